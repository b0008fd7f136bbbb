"""What a pack may say: a standard, its conventions and its cases."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import cached_property  # noqa: TID251 (pydantic knows no other)
from typing import Annotated, Any, NamedTuple

from pydantic import Field, StringConstraints

from evaluations.packs.parts import Part, Stored, Text

Key = Annotated[str, StringConstraints(pattern=r"^\w[\w.\-]*$", max_length=60)]
Passage = Annotated[str, StringConstraints(min_length=1, max_length=20_000)]
# Before the heading of a case set's further column, in the name of its dimension.
COLUMN = "column:"
_LONGEST_VALUE = 100
# A field of a case, and what is wrong with it.
Problem = tuple[str, str]

# Whose fault an interruption is, under every standard. The product's own fault is a failure.
OTHER_CAUSE, VENDOR_OUTAGE, LAB_FAULT = "other", "vendor-outage", "lab-fault"
_COMMON_CAUSES = {
    LAB_FAULT: Text(zh="实验室自身原因", en="The lab's own fault"),
    OTHER_CAUSE: Text(zh="其他客观原因", en="Another objective cause"),
    VENDOR_OUTAGE: Text(zh="厂商服务中断", en="The vendor's outage"),
}


class Requirement(Stored):
    RESERVED = {"side": "", "method": "", "steps": [], "count": None, "measure": None}

    id: Key
    level: int = 1
    area: str = ""
    title: Text
    text: Text


class Range(Part):
    low: Decimal | None = None
    high: Decimal | None = None
    below: Decimal | None = None

    def holds(self, value: Decimal) -> bool:
        return (
            (self.low is None or value >= self.low)
            and (self.high is None or value <= self.high)
            and (self.below is None or value < self.below)
        )

    def __str__(self) -> str:
        return f"< {self.below}" if self.below is not None else f"{self.low}–{self.high}"


class Quantity(Part):
    title: Text
    unit: str
    indoor: Range
    outdoor: Range | None = None

    def limits(self, outdoor: bool) -> Range:
        return self.outdoor if outdoor and self.outdoor else self.indoor


class Conventions(Stored):
    """The numbers and choices that a plan freezes."""

    RESERVED = {
        "scenarios": 0,
        "task_share": "0",
        "samples": 0,
        "metrics": {},
        "alpha_threshold": "0",
    }

    attempts: int
    interruptions_before_review: int
    reading_hours: int = 4

    def reviews_interruption(self, earlier: int, seconds: Decimal) -> bool:
        """Whether an interruption after `seconds`, with `earlier` ones before it, is reviewed."""
        return earlier >= self.interruptions_before_review


class Material(Part):
    """A file that the tester gives to the device."""

    name: str
    sha256: str


class Dimension(NamedTuple):
    """One of the labels that results can be sliced by. A value without words shows as it is."""

    title: Text
    values: dict[str, Text]

    def word(self, value: str, say: Callable[[Text], str]) -> str:
        """A team's own value, under a group of the standard's, is stored as `group/own`."""
        if value in self.values:
            return say(self.values[value])
        group, slash, own = value.partition("/")
        return say(self.values[group]) + slash + own if group in self.values else value


class CaseBase(Part):
    """What the cases of every method have."""

    key: Key
    title: Text
    time_limit: Annotated[int, Field(ge=1, le=86_400)] = 300
    materials: tuple[Material, ...] = ()
    # By heading, a case set's further cells. Left out while empty, so that a case keeps its digest.
    columns: dict[str, Annotated[str, StringConstraints(min_length=1)]] = Field(
        default_factory=dict, exclude_if=lambda value: not value
    )

    def further_dimensions(self) -> dict[str, str]:
        """What it can be sliced by besides its labels. They are as secret as the case."""
        cells = self.columns.items()
        return {COLUMN + heading: cell[:_LONGEST_VALUE] for heading, cell in cells if cell != "-"}

    def facts(self) -> dict[str, Any]:
        """What is not secret: the fields of a `CaseOutline` that follow from the content."""
        title = {"zh": self.title.zh, "en": self.title.en}
        shown = {"key": self.key, "title": title, "time_limit": self.time_limit}
        return {**shown, "side": "", "level": 1, "requirements": [], "sample_task": ""}

    def problems(self, standard: Any) -> Iterator[Problem]:
        """Where the case makes no sense under its standard."""
        return iter(())


def method_of_grader(grader: str) -> str:
    return grader.rpartition("-")[0]


class Revision(Part):
    """Marks a pack as the lab's revision of a shipped one."""

    number: int
    name: str
    reason: str
    # The shipped pack that was revised, whole, so that anyone can compute the changes.
    base: dict[str, Any]


class Standard(Stored):
    RESERVED = {name: {} for name in ("sides", "kinds", "scenarios", "methods", "steps", "tasks")}

    id: Key
    version: int
    grader: str
    designation: str
    title: Text
    provenance: Text
    decision_rule: Text
    levels: dict[int, Text]
    areas: dict[str, Text] = {}
    conventions: Conventions
    convention_notes: dict[str, Text]
    conditions: dict[str, Quantity] = {}
    checklist: dict[str, Text] = {}
    interruptions: dict[str, Text]
    requirements: tuple[Requirement, ...] = ()
    # Left out where there is none, so that a pack keeps its digest.
    revision: Revision | None = Field(default=None, exclude_if=lambda value: value is None)

    @property
    def method(self) -> str:
        return method_of_grader(self.grader)

    def dimensions(self) -> dict[str, Dimension]:
        """The labels of its cases, in the order in which to offer them."""
        return {}

    def further_title(self, name: str) -> Text:
        """Of one of a case's `further_dimensions`."""
        return Text(en=name.removeprefix(COLUMN) or name)

    def level_code(self, level: int) -> str:
        """Such as `L2`, where a client chooses among levels. Otherwise level 1 is the pass."""
        return ""

    @property
    def causes(self) -> dict[str, Text]:
        """The causes of an interruption: the pack's own, then those of every standard."""
        return {**self.interruptions, **_COMMON_CAUSES, **self.interruptions}

    # `Any` is the method's own class of requirement.
    @cached_property
    def by_id(self) -> dict[str, Any]:
        return {requirement.id: requirement for requirement in self.requirements}

    def up_to(self, level: int) -> list[Any]:
        return [requirement for requirement in self.requirements if requirement.level <= level]
