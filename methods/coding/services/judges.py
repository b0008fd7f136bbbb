"""Registering judge models, and how well they agree with people's marks."""

from collections import defaultdict
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import Role, User
from audit import chains
from common.errors import Refusal
from common.stats.agreement import agreement
from common.stats.arithmetic import mean_or_none, rounded_fraction
from devices import credentials, registry
from devices.adapters import adapter_class
from devices.adapters.contract import Connection
from evaluations import packs
from evaluations.writing.models import Judge
from methods.coding.rules import answers, totals
from methods.coding.rules.schema import CodingStandard
from methods.coding.services import ballots, marking
from scoring.models import Attempt, Judgement

PACK = "code-assistant"


def register(
    *,
    actor: User,
    name: str,
    url: str,
    model: str,
    kind: str = "openai",
    options: Mapping[str, Any] | None = None,
    key: str = "",
) -> Judge:
    """The endpoint is asked once, so a judge that does not answer is never registered."""
    actor.require(Role.MANAGER)
    options = dict(options or {})
    if kind == "openai":
        options = {**options, "model": model}
    registry.check_connection(packs.load_standard(PACK), kind, url, options, key, 1)
    judge = Judge(name=name, kind=kind, url=url, model=model, options=options)
    judge.credentials = credentials.encrypt(key)
    judge.simulated = _try_steady(judge) if kind == "openai" else _try(judge)
    with chains.change(chains.LAB, actor, "judge.changed") as change:
        if Judge.objects.filter(name=name).exists():
            raise Refusal(_("There is a judge of this name already."))
        judge.save()
        change.note(judge=judge.id, name=name, url=url, model=model, simulated=judge.simulated)
    return judge


def change_key(*, actor: User, judge: Judge, key: str) -> None:
    actor.require(Role.MANAGER)
    judge.credentials = credentials.encrypt(key)
    _try(judge)
    with chains.change(chains.LAB, actor, "judge.changed") as change:
        judge.save(update_fields=["credentials"])
        change.note(judge=judge.id, name=judge.name, key_changed=True)


def retire(*, actor: User, judge: Judge, retired: bool = True) -> None:
    """New plans cannot name it. Those that do keep it."""
    actor.require(Role.MANAGER)
    with chains.change(chains.LAB, actor, "judge.changed") as change:
        judge.retired = retired
        judge.save(update_fields=["retired"])
        change.note(judge=judge.id, name=judge.name, retired=retired)


def connect(judge: Judge, **options: Any) -> closing[Any]:
    connection = Connection(
        url=judge.url,
        options={**judge.options, **options},
        credentials=credentials.decrypt(judge.credentials),
    )
    return closing(adapter_class(judge.kind)(connection))


def _try_steady(judge: Judge) -> bool:
    def try_with(options: dict[str, Any]) -> bool:
        judge.options = options
        return _try(judge)

    return ballots.steadily(try_with, judge.options)


def _try(judge: Judge) -> bool:
    """Checks the connection, with one retry as a person waits. True if the judge is simulated."""
    with connect(judge, retries=1) as adapter:
        adapter.check()
        return adapter.is_simulated()


@dataclass(frozen=True)
class Pair:
    """One answer's rubric score, of 5, from a judge and from a person."""

    rubric: str
    judge: Decimal
    person: Decimal

    @property
    def gap(self) -> Decimal:
        return self.judge - self.person


@dataclass
class Trust:
    pass_mark: Decimal
    pairs: list[Pair] = field(default_factory=list)
    # Of the answers that people marked, those on which the judge gave no marks.
    unread: int = 0

    @property
    def same_side(self) -> Decimal | None:
        return mean_or_none(Decimal(judge == person) for judge, person in self._sides)

    @property
    def kappa(self) -> Decimal | None:
        return rounded_fraction(agreement(self._sides).sigma, 2)

    @property
    def distance(self) -> Decimal | None:
        return mean_or_none(abs(pair.gap) for pair in self.pairs)

    @property
    def bias(self) -> Decimal | None:
        return mean_or_none(pair.gap for pair in self.pairs)

    @property
    def by_rubric(self) -> dict[str, "Trust"]:
        return {
            name: Trust(self.pass_mark, [pair for pair in self.pairs if pair.rubric == name])
            for name in sorted({pair.rubric for pair in self.pairs})
        }

    @property
    def _sides(self) -> list[tuple[bool, bool]]:
        return [(p.judge >= self.pass_mark, p.person >= self.pass_mark) for p in self.pairs]


def measure_trust(
    standard: CodingStandard, attempts: QuerySet[Attempt]
) -> dict[tuple[str, str], Trust]:
    """By a judge's id and the prompt's version. An answer that recurs counts once."""
    labels = marking.labels().filter(attempt__in=attempts)
    marked = {value["answer"]: (id, value) for id, value in labels.values_list("attempt", "value")}
    polls = Judgement.objects.filter(dimension=answers.VOTES, attempt__in=labels.values("attempt"))
    latest: dict[object, tuple[Any, Any]] = {
        id: (value["votes"], (scorer or {})["prompt"])
        for id, value, scorer in polls.order_by("seq").values_list("attempt", "value", "scorer")
    }
    found: dict[tuple[str, str], Trust] = defaultdict(lambda: Trust(standard.conventions.pass_mark))
    for attempt, label in marked.values():
        rubric = standard.rubrics.get(label["rubric"])
        # Marks under an earlier pack's rubric cannot be weighed by this one.
        if attempt not in latest or not rubric or label["marks"].keys() != rubric.dimensions.keys():
            continue
        votes, prompt = latest[attempt]
        person = totals.rubric_score(rubric, totals.read_marks(label["marks"]))
        for vote in votes:
            trust = found[vote["judge"], prompt]
            if vote["marks"]:
                judge = totals.rubric_score(rubric, totals.read_marks(vote["marks"]))
                trust.pairs.append(Pair(label["rubric"], judge, person))
            else:
                trust.unread += 1
    return dict(found)
