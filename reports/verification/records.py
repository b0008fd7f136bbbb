"""A bundle's records, with only the fields that verifying reads. docs/bundle.md lists them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, Any, get_args

import msgspec

from reports.verification import layout
from reports.verification.layout import Body

if TYPE_CHECKING:
    Shared = Any
else:
    # Read as text, and replaced by a value that other records may hold too.
    Shared = msgspec.Raw


@lru_cache(maxsize=4096)
def _shared(text: bytes) -> Any:
    return None if text == b"null" else layout.parse(text)


class Record(msgspec.Struct, gc=False):
    id: str


class Batch(Record):
    build: str
    contents: dict[str, Body]


class PackVersion(Record):
    digest: str


class CaseVersion(Record):
    digest: str
    owner_id: str | None
    # As text, which takes a fifth of the memory.
    facts_text: msgspec.Raw = msgspec.field(name="facts")

    def __post_init__(self) -> None:
        # It would keep its whole line alive.
        self.facts_text = self.facts_text.copy()

    def facts(self) -> Body:
        return layout.parse(bytes(self.facts_text))


class PlanItem(Record):
    version_id: str
    variant: str


class Plan(Record):
    recorded: str
    revision: int
    pack_digest: str
    # Each part as text: the cases of most plans are never read.
    content: dict[str, msgspec.Raw]

    def settings(self) -> Body:
        """The `content` but for its cases."""
        parts = {name: text for name, text in self.content.items() if name != "cases"}
        return layout.parse(msgspec.json.encode(parts))

    def cases(self) -> Iterator[Body]:
        texts = msgspec.json.decode(self.content["cases"], type=list[msgspec.Raw])
        return map(layout.parse, map(bytes, texts))


class Run(Record):
    number: int
    plan_id: str
    build: str
    purpose: str
    driven: bool
    simulated: bool


class Preparation(Record):
    room_id: str | None


class CarryOver(Record):
    item_id: str
    from_build: str
    to_build: str


class Reading(Record):
    recorded: str
    room_id: str
    instrument_id: str | None
    time: str
    values: Body
    outdoor: bool


class Attempt(Record):
    run_id: str
    item_id: str
    seq: int
    started: str
    preparation_id: str | None
    readings: Shared

    def __post_init__(self) -> None:
        self.readings = _shared(bytes(self.readings))


class OfAttempt(Record):
    attempt_id: str


class Ending(OfAttempt):
    ended: str
    measures: Shared
    output: str

    def __post_init__(self) -> None:
        self.measures = _shared(bytes(self.measures))


class Judgement(OfAttempt):
    seq: int
    round: int
    dimension: str
    value: Shared
    judge_id: str | None
    scorer: Shared
    inherited_from_id: str | None

    def __post_init__(self) -> None:
        self.value, self.scorer = _shared(bytes(self.value)), _shared(bytes(self.scorer))


class Approval(Record):
    judgement_id: str
    approved: bool


class Evidence(OfAttempt):
    file: str
    actor_id: str | None = None
    source: str = ""


@dataclass
class Records:
    """Each of `layout.KINDS`, by id."""

    batch: dict[str, Batch] = field(default_factory=dict)
    packversion: dict[str, PackVersion] = field(default_factory=dict)
    caseversion: dict[str, CaseVersion] = field(default_factory=dict)
    planitem: dict[str, PlanItem] = field(default_factory=dict)
    waiver: dict[str, Record] = field(default_factory=dict)
    plan: dict[str, Plan] = field(default_factory=dict)
    run: dict[str, Run] = field(default_factory=dict)
    preparation: dict[str, Preparation] = field(default_factory=dict)
    carryover: dict[str, CarryOver] = field(default_factory=dict)
    reading: dict[str, Reading] = field(default_factory=dict)
    attempt: dict[str, Attempt] = field(default_factory=dict)
    ending: dict[str, Ending] = field(default_factory=dict)
    judgement: dict[str, Judgement] = field(default_factory=dict)
    approval: dict[str, Approval] = field(default_factory=dict)
    voiding: dict[str, OfAttempt] = field(default_factory=dict)
    evidence: dict[str, Evidence] = field(default_factory=dict)

    def case_of(self, attempt: Attempt) -> CaseVersion:
        return self.caseversion[self.planitem[attempt.item_id].version_id]


def decoder(kind: str) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(get_args(Records.__annotations__[kind])[1])
