"""What a pack may say: a standard, its conventions and its cases."""

from collections.abc import Iterator
from decimal import Decimal
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, NamedTuple

from pydantic import Field, StringConstraints

from evaluations.packs.parts import Part, Text
from evaluations.packs.script import Script

Key = Annotated[str, StringConstraints(pattern=r"^\w[\w.\-]*$", max_length=60)]
Passage = Annotated[str, StringConstraints(min_length=1, max_length=20_000)]
Side = Literal["on-device", "device-cloud"]
TextTask = Literal["summary", "translation"]
# A field of a case, and what is wrong with it.
Problem = tuple[str, str]

# Whose fault an interruption is, under every standard. The product's own fault is a failure.
OTHER_CAUSE, VENDOR_OUTAGE, LAB_FAULT = "other", "vendor-outage", "lab-fault"
_COMMON_CAUSES = {
    LAB_FAULT: Text(zh="实验室自身原因", en="The lab's own fault"),
    OTHER_CAUSE: Text(zh="其他客观原因", en="Another objective cause"),
    VENDOR_OUTAGE: Text(zh="厂商服务中断", en="The vendor's outage"),
}


class Count(Part):
    """A requirement met by passing enough different kinds."""

    needed: int
    kinds: tuple[str, ...]
    reducible: bool = False


class Measure(Part):
    """A requirement met by the speed and quality of generated text."""

    speed_above: Decimal
    quality_at_least: Decimal


class Requirement(Part):
    id: Key
    side: Side | Literal[""] = ""
    level: int = 1
    area: str = ""
    title: Text
    text: Text
    method: str = ""
    steps: tuple[str, ...] = ()
    count: Count | None = None
    measure: Measure | None = None


class Scenario(Part):
    side: Side | Literal[""] = ""
    title: Text


class Task(Part):
    difficulty: int
    title: Text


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


class Conventions(Part):
    """The numbers and choices that a plan freezes."""

    attempts: int
    interruptions_before_review: int
    reading_hours: int = 4
    # The rest is for standards with levels.
    scenarios: int = 0
    task_share: Decimal = Decimal(0)
    samples: int = 0
    # Which variant of each task's metric decides, such as `word-f1`.
    metrics: dict[TextTask, str] = {}
    alpha_threshold: Decimal = Decimal(0)

    def reviews_interruption(self, earlier: int, seconds: Decimal) -> bool:
        """Whether an interruption after `seconds`, with `earlier` ones before it, is reviewed."""
        return earlier >= self.interruptions_before_review


class Sample(Part):
    """Material for a summary or a translation, with its reference answers."""

    task: TextTask
    source: Passage
    references: Annotated[tuple[Passage, ...], Field(min_length=1, max_length=5)]


class Material(Part):
    """A file that the tester gives to the device."""

    name: str
    sha256: str


class Dimension(NamedTuple):
    """One of the labels that results can be sliced by. A value without words shows as it is."""

    title: Text
    values: dict[str, Text]


class CaseBase(Part):
    """What the cases of every method have."""

    key: Key
    title: Text
    time_limit: Annotated[int, Field(ge=1, le=86_400)] = 300
    materials: tuple[Material, ...] = ()

    def facts(self) -> dict[str, Any]:
        """What is not secret: the fields of a `CaseOutline` that follow from the content."""
        shown = self.model_dump(mode="json", include={"key", "title", "time_limit"})
        return {**shown, "side": "", "level": 1, "requirements": [], "sample_task": ""}

    def problems(self, standard: Any) -> Iterator[Problem]:
        """Where the case makes no sense under its standard."""
        return iter(())


class CaseContent(CaseBase):
    """A case of a standard with levels."""

    method: ClassVar[str] = "levels"

    # One of the standard's sides, if it has any.
    side: str = ""
    level: int
    # Empty for a case that follows the standard's method outside any scenario.
    scenario: Annotated[str, StringConstraints(max_length=60)] = ""
    task: str = ""
    requirements: Annotated[tuple[str, ...], Field(min_length=1)]
    steps: tuple[str, ...] = ()
    kind: str = ""
    preconditions: Text
    instructions: Text
    expected: Text
    varies: tuple[str, ...] = ()
    sample: Sample | None = None
    script: Script = ()

    def facts(self) -> dict[str, Any]:
        secret = {"preconditions", "instructions", "expected", "materials", "sample", "script"}
        facts = self.model_dump(mode="json", exclude=secret)
        sample_task = self.sample.task if self.sample else ""
        facts |= {"sample_task": sample_task, "scripted": bool(self.script)}
        if not self.side:
            facts["labels"] = {"scenario": self.scenario, "level": str(self.level)}
        return facts


def method_of_grader(grader: str) -> str:
    return grader.rpartition("-")[0]


class Standard(Part):
    id: Key
    version: int
    grader: str
    designation: str
    title: Text
    provenance: Text
    decision_rule: Text
    levels: dict[int, Text]
    sides: dict[Side, Text] = {}
    areas: dict[str, Text] = {}
    kinds: dict[str, Text] = {}
    conventions: Conventions
    convention_notes: dict[str, Text]
    conditions: dict[str, Quantity] = {}
    checklist: dict[str, Text] = {}
    interruptions: dict[str, Text]
    scenarios: dict[str, Scenario] = {}
    methods: dict[str, Text] = {}
    steps: dict[str, Text] = {}
    requirements: tuple[Requirement, ...] = ()
    tasks: dict[str, Task] = {}

    @property
    def method(self) -> str:
        return method_of_grader(self.grader)

    @property
    def has_levels(self) -> bool:
        """Any other standard has the one level 1: the outcome that earns its certificate."""
        return self.method == "levels"

    @property
    def has_text_tasks(self) -> bool:
        return any(requirement.measure for requirement in self.requirements)

    @property
    def has_waivers(self) -> bool:
        """Whether there is anything that a specialised terminal can be granted."""
        reducible = (r.count and r.count.reducible for r in self.requirements)
        return self.has_levels and bool(self.tasks or any(reducible))

    @property
    def needs_preparation(self) -> bool:
        """Whether a tester confirms the device's state and room before an attempt at the bench."""
        return self.has_levels and bool(self.sides or self.checklist or self.conditions)

    @property
    def parts(self) -> dict[Any, Text]:
        """The headings that its requirements stand under, by their side."""
        return self.sides or {"": Text(zh="要求", en="Requirements")}

    def dimensions(self) -> dict[str, Dimension]:
        """The labels of its cases, in the order in which to offer them."""
        levels = {str(number): text for number, text in self.levels.items()}
        scenarios = {id: scenario.title for id, scenario in self.scenarios.items()}
        sides = {str(id): title for id, title in self.sides.items()}
        every = {
            "scenario": Dimension(Text(zh="场景", en="Scenario"), scenarios),
            "level": Dimension(Text(zh="等级", en="Level"), levels),
            "side": Dimension(Text(zh="测试侧", en="Side"), sides),
        }
        return {name: dimension for name, dimension in every.items() if dimension.values}

    @property
    def causes(self) -> dict[str, Text]:
        """The causes of an interruption: the pack's own, then those of every standard."""
        return {**self.interruptions, **_COMMON_CAUSES, **self.interruptions}

    @cached_property
    def by_id(self) -> dict[str, Requirement]:
        return {requirement.id: requirement for requirement in self.requirements}

    def up_to(self, level: int) -> list[Requirement]:
        return [requirement for requirement in self.requirements if requirement.level <= level]
