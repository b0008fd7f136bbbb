"""What the voice-assistant pack may say: its taxonomy, its pass marks and its cases."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Annotated, Any, Literal

from pydantic import Field, StringConstraints, model_validator

from common.errors import gettext as _
from evaluations.packs.noises import SCENES
from evaluations.packs.parts import Part, Text
from evaluations.packs.schema import CaseBase, Conventions, Dimension, Problem, Standard

Name = Annotated[str, StringConstraints(max_length=125)]
Words = Annotated[str, StringConstraints(min_length=1, max_length=2000)]
Share = Annotated[Decimal, Field(ge=0, le=1)]

MOST_TURNS = 20
# Between a first-level and a second-level name, as in `climate/fan`.
LEVELS = "/"
# Every case of a file that lacks the column, and a case without an environment.
UNLABELLED = "unlabelled"
# Each two-level dimension, and the label that holds its first level.
GROUPS = {"skill": "skill_group", "semantic": "semantic_group"}
# The labels of a spoken plan's items. `IDLE` is the item's seconds of watching for false wake-ups.
SPEAKER, NOISE, IDLE = "speaker", "noise", "idle"
# A case's further dimensions: its expected intents, and each slot's expected value.
INTENT, SLOT = "intent", "slot:"
SCORES = ("s1", "s2", "s3")


class Label(Text):
    # Other spellings that teams use for it.
    also: tuple[str, ...] = ()


class SemanticItem(Label):
    # The kind of model behind it, which chooses its metric. A first level has none.
    task: Literal["classification", "labelling", "matching", "generation"] | None = None


class VoiceConventions(Conventions):
    completion_at_least: Share
    intent_at_least: Share
    top: tuple[int, ...]
    thin_below: int


class VoiceStandard(Standard):
    conventions: VoiceConventions
    scores: dict[str, Text]
    score_guides: dict[str, Text]
    # Both levels in one table: `climate` and `climate/fan`.
    skills: dict[str, Label]
    semantics: dict[str, SemanticItem]
    intelligence: dict[str, Label]
    difficulties: dict[str, Label]
    environments: dict[str, Label]
    # By semantic item, the skills with which it makes no sense. Left out of the digest while empty.
    inapplicable: dict[str, tuple[str, ...]] = Field(
        default_factory=dict, exclude_if=lambda value: not value
    )

    def dimensions(self) -> dict[str, Dimension]:
        none = {UNLABELLED: Text(zh="未标注", en="Unlabelled")}

        def named(zh: str, en: str, values: Mapping[str, Text]) -> Dimension:
            return Dimension(Text(zh=zh, en=en), {**values, **none})

        return {
            "skill_group": named("一级技能", "Skill group", _first_level(self.skills)),
            "skill": named("二级技能", "Skill", self.skills),
            "semantic_group": named("一级语义", "Semantic group", _first_level(self.semantics)),
            "semantic": named("二级语义", "Semantic item", self.semantics),
            "level": named("智能等级", "Intelligence level", self.intelligence),
            "difficulty": named("难度", "Difficulty", self.difficulties),
            SPEAKER: Dimension(Text(zh="发音人", en="Speaker"), {}),
            NOISE: Dimension(Text(zh="噪声场景", en="Noise scene"), SCENES),
            "environment": named("驾驶环境", "Environment", self.environments),
        }

    def further_title(self, name: str) -> Text:
        if name == INTENT:
            return Text(zh="期望意图", en="Expected intent")
        if (slot := name.removeprefix(SLOT)) != name:
            return Text(zh=f"槽位 {slot}", en=f"Slot {slot}")
        return super().further_title(name)


def _first_level(labels: Mapping[str, Text]) -> dict[str, Text]:
    return {name: text for name, text in labels.items() if LEVELS not in name}


class EarlierTurn(Part):
    """What is expected of a turn before the last. What it leaves out is not checked."""

    turn: Annotated[int, Field(ge=1, lt=MOST_TURNS)]
    reject: bool = False
    intents: Annotated[tuple[Words, ...], Field(max_length=10)] = ()
    slots: Annotated[dict[Words, Words], Field(max_length=50)] | None = None
    action: Name = ""
    contains: Annotated[tuple[Words, ...], Field(max_length=10)] = ()


class VoiceCase(CaseBase):
    method: Literal["voice"] = "voice"
    time_limit: Annotated[int, Field(ge=1, le=3600)] = 30
    # The pack's names, or a team's own.
    skill: Annotated[Name, StringConstraints(min_length=1)]
    semantic: Annotated[Name, StringConstraints(min_length=1)]
    intelligence: Literal["L1", "L2", "L3", "L4", "unlabelled"]
    difficulty: Literal["easy", "medium", "hard", "unlabelled"]
    environment: Name = ""
    turns: Annotated[tuple[Words, ...], Field(min_length=1, max_length=MOST_TURNS)]
    # Left out while empty, so that a case keeps its digest.
    earlier: tuple[EarlierTurn, ...] = Field(default=(), exclude_if=lambda value: not value)
    # All that follows is expected of the last turn.
    reject: bool = False
    intents: Annotated[tuple[Words, ...], Field(max_length=10)] = ()
    # None where the case does not say; empty where there must be no slots.
    slots: Annotated[dict[Words, Words], Field(max_length=50)] | None = None
    action: Name = ""
    contains: Annotated[tuple[Words, ...], Field(max_length=10)] = ()
    # Reference replies, for BLEU.
    answers: Annotated[tuple[Words, ...], Field(max_length=5)] = ()
    # The right candidate for Top@N, where it is not the intent.
    match: Name = ""
    # How a model or a rule wrote it, if one did: `keywords`, `document` or `rewrite`.
    generated: Name = Field(default="", exclude_if=lambda value: not value)

    @model_validator(mode="before")
    @classmethod
    def _named_by_skill(cls, data: Any) -> Any:
        # A title is not secret, so it cannot be the utterance.
        if isinstance(data, dict) and "title" not in data:
            return {**data, "title": {"en": str(data.get("skill") or "?")[:125]}}
        return data

    @property
    def labels(self) -> dict[str, str]:
        return {
            "skill_group": self.skill.partition(LEVELS)[0],
            "skill": self.skill,
            "semantic_group": self.semantic.partition(LEVELS)[0],
            "semantic": self.semantic,
            "level": self.intelligence,
            "difficulty": self.difficulty,
            "environment": self.environment or UNLABELLED,
            **({"generated": self.generated} if self.generated else {}),
        }

    def further_dimensions(self) -> dict[str, str]:
        intents = {INTENT: " + ".join(sorted(self.intents))} if self.intents else {}
        slots = {SLOT + name: value for name, value in (self.slots or {}).items()}
        return super().further_dimensions() | intents | slots

    def facts(self) -> dict[str, Any]:
        kind = "rejection" if self.reject else ""
        return {**super().facts(), "scripted": True, "kind": kind, "labels": self.labels}

    def problems(self, standard: Standard) -> Iterator[Problem]:
        turns: list[EarlierTurn | VoiceCase] = [*self.earlier, self]
        for turn in turns:
            if turn.reject and (turn.intents or turn.slots or turn.action):
                yield "reject", _("A case to be rejected has no intent, slots or action.")
        numbers = [each.turn for each in self.earlier]
        if numbers != sorted(set(numbers)) or max(numbers, default=0) >= len(self.turns):
            yield "utterance", _("Give each earlier turn's expectations once, in the turns' order.")
        for each in self.earlier:
            if each == EarlierTurn(turn=each.turn):
                yield "utterance", _("Nothing is expected of turn %d. Leave it out.") % each.turn
        if not self.reject and not self.intents:
            yield "intent", _("Give the expected intent, or mark the case as one to reject.")
