"""A plan as graders see it: what each case decides, without its secret material."""

from dataclasses import dataclass, field, fields
from typing import Any, Self

from common.caching import cached_property
from evaluations.packs.schema import Conventions, Requirement

# The version of `scoring.graders.rules` that a commission's first plan takes.
CURRENT_RULES = 2


@dataclass(slots=True, kw_only=True)
class CaseOutline:
    item: str
    key: str
    side: str
    level: int
    requirements: list[str]
    title: dict[str, str] = field(default_factory=dict)
    scenario: str = ""
    proposed: bool = False
    task: str = ""
    steps: list[str] = field(default_factory=list)
    kind: str = ""
    sample_task: str = ""
    scripted: bool = False
    time_limit: int = 300
    varies: list[str] = field(default_factory=list)
    digest: str = ""
    # Tells apart the repeats, trials or samples of one case.
    variant: str = ""
    labels: dict[str, str] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return f"{self.key} {self.variant}".strip()

    @property
    def pooled(self) -> bool:
        """It neither passes nor fails: its one output is entered, and judged with others."""
        return bool(self.sample_task)

    @property
    def slices(self) -> dict[str, str]:
        """Its value on each of `Standard.dimensions`."""
        if not self.side:
            return self.labels
        return {"scenario": self.scenario, "level": str(self.level), "side": self.side}

    def as_json(self) -> dict[str, Any]:
        """A case with a side stores every field of format 1, and any other only those in use."""
        kept = _FORMAT_1 if self.side else _ALWAYS
        return {name: value for name in _FIELDS if (value := getattr(self, name)) or name in kept}

    @property
    def task_id(self) -> str:
        """Its name in a task list. A specialised terminal's own list may hold any case."""
        return self.task or self.key

    def can_fail(self, requirement: Requirement) -> bool:
        return self.level <= requirement.level


_FIELDS = tuple(each.name for each in fields(CaseOutline))
_ALWAYS = {"side", "requirements"}
_FORMAT_1 = set(_FIELDS) - {"variant", "labels"}


@dataclass(kw_only=True)
class PlanOutline:
    target: int
    # Of the method's own subclass of `Conventions`.
    conventions: Any
    cases: list[CaseOutline]
    # Task id to difficulty: the pack's catalogue, or a specialised terminal's own list.
    catalogue: dict[str, int] = field(default_factory=dict)
    # Requirement id to the smaller number of kinds granted to a specialised terminal.
    reduced: dict[str, int] = field(default_factory=dict)
    # Where the cases come from a case set: its version's `id` and `name`, and whose it is.
    source: dict[str, Any] = field(default_factory=dict)
    rules: int = CURRENT_RULES
    # Whether a person's pass needs an observation. No grader reads it.
    observed: bool = False
    # Each with its frozen clips, as docs/bundle.md describes. No grader reads them.
    speakers: list[dict[str, Any]] = field(default_factory=list)
    wake_word: str = ""

    @cached_property
    def clip_ids(self) -> set[str]:
        return {clip["id"] for speaker in self.speakers for clip in speaker["clips"]}

    @cached_property
    def by_item(self) -> dict[str, CaseOutline]:
        return {case.item: case for case in self.cases}

    def by_requirement(self) -> dict[str, list[CaseOutline]]:
        cases: dict[str, list[CaseOutline]] = {}
        for case in self.cases:
            for requirement in case.requirements:
                cases.setdefault(requirement, []).append(case)
        return cases

    def as_json(self) -> dict[str, Any]:
        return {
            "target": self.target,
            "conventions": self.conventions.model_dump(mode="json"),
            "cases": [case.as_json() for case in self.cases],
            "catalogue": self.catalogue,
            "reduced": self.reduced,
            "rules": self.rules,
            **({"observed": True} if self.observed else {}),
            **({"source": self.source} if self.source else {}),
            **({"speakers": self.speakers} if self.speakers else {}),
            **({"wake_word": self.wake_word} if self.wake_word else {}),
        }

    @classmethod
    def from_json(cls, data: dict[str, Any], schema: type[Conventions] = Conventions) -> Self:
        conventions = schema.model_validate(data["conventions"])
        # Thousands of cases have one title, one set of labels or the same lists, which they share.
        texts: dict[object, dict[str, str]] = {}
        lists: dict[object, list[str]] = {}
        cases = []
        for each in data["cases"]:
            cases.append(case := CaseOutline(**each))
            case.title = texts.setdefault(tuple(case.title.items()), case.title)
            case.labels = texts.setdefault(tuple(case.labels.items()), case.labels)
            case.requirements = lists.setdefault(tuple(case.requirements), case.requirements)
            case.steps = lists.setdefault(tuple(case.steps), case.steps)
            case.varies = lists.setdefault(tuple(case.varies), case.varies)
        return cls(**{"rules": 1, **data, "conventions": conventions, "cases": cases})
