"""What the code-assistant pack may say: rubrics, judge prompts, rule sets and cases."""

import json
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Annotated, Any, Literal, cast, get_args

from pydantic import Field, StringConstraints

from common.errors import gettext as _
from evaluations import packs
from evaluations.packs.parts import Part, Text
from evaluations.packs.schema import CaseBase, Conventions, Dimension, Problem, Standard
from methods.coding.rules.languages import LANGUAGES, having
from methods.coding.rules.replies.files import extract_files

# Indentation is part of code, so it is not stripped like other text.
Code = Annotated[str, StringConstraints(strip_whitespace=False, max_length=100_000)]
# EvalPlus's inputs make the longest.
LONGEST_TESTS = 1_000_000
Tests = Annotated[str, StringConstraints(strip_whitespace=False, max_length=LONGEST_TESTS)]
FileName = Annotated[str, StringConstraints(pattern=r"^\w[\w.+-]*(/\w[\w.+-]*)*$", max_length=100)]
Share = Annotated[Decimal, Field(ge=0, le=1)]
Language = Literal[(*LANGUAGES, "text")]  # type: ignore[valid-type]
Severity = Literal["fatal", "serious", "hint"]

# The languages that RoES can read.
CODE_LANGUAGES = tuple(name for name, language in LANGUAGES.items() if language.parser)
SECURITY = "security"
# Of a judge prompt.
PLACEHOLDERS = ("{scale}", "{dimensions}")
_MOST_CONTEXT = 90_000
# The fields of a case that only some languages have.
ONLY_IN = {field: having(field) for field in ("tests", "entry_point", "setup", "json_schema")}
ONLY_IN |= dict.fromkeys(("answer_files", "environment"), having("tests"))
# The sandbox's own files have these names.
_TAKEN = re.compile(r"(?i)(answer|solution|tests?)\.(py|js|ts|java|go|cpp|sh|so)|tests|deno\.json")


def _is_empty(value: object) -> bool:
    """A later field is left out while it is empty, so that a case or pack keeps its digest."""
    return not value


class Criterion(Part):
    """A dimension of a rubric."""

    title: Text
    # What a judge, model or person, looks for.
    guide: Text
    weight: Share
    # Under a deduction scheme: points of 100 that each fault costs, up to the dimension's weight.
    per_fault: Annotated[Decimal, Field(gt=0)] | None = None


class Band(Part):
    """A grade of a deduction scheme."""

    title: Text
    at_least: Decimal


class Rubric(Part):
    title: Text
    dimensions: dict[str, Criterion]
    # Only a deduction scheme has them; its marks count faults, not merit.
    bands: dict[str, Band] = {}


class Example(Part):
    """A worked judgement that is shown to the judge before the real one."""

    question: str
    reference: str
    answer: str
    # Dimension to reason and mark.
    marks: dict[str, tuple[str, int]]


class JudgePrompt(Part):
    instructions: str
    # How to mark on the scale of 5, and under a deduction scheme.
    scale: str
    faults: str
    examples: dict[str, tuple[Example, ...]]
    # By rubric, a template of its own for the system message.
    scenarios: dict[str, str] = Field(default_factory=dict, exclude_if=_is_empty)

    def template(self, rubric: str) -> str:
        return self.scenarios.get(rubric) or usual_template(self.instructions)


def usual_template(instructions: str) -> str:
    return "\n\n".join([instructions, *PLACEHOLDERS])


def template_fault(template: str) -> str:
    found = re.findall(r"\{\w+\}", template)
    if missing := [each for each in PLACEHOLDERS if each not in found]:
        return _("The prompt lacks %s, without which the judge cannot mark.") % missing[0]
    if unknown := [each for each in found if each not in PLACEHOLDERS]:
        message = _(
            "%s is no placeholder. The question, reference and answer follow by themselves."
        )
        return message % unknown[0]
    return ""


def dimension_fault(id: str) -> str:
    """A judge's reply is read in lower case, and other losses and fields have these names."""
    if id in ("roes", "rules", "checks", "empty", "reason", "mark"):
        return _("This id has another meaning. Choose another.")
    if not re.fullmatch(r"[a-z][a-z0-9_-]*", id):
        return _("Write an id in small Latin letters, such as clarity.")
    return ""


class JudgeName(Part):
    """A registered judge as a plan names it."""

    id: str
    name: str
    model: str
    simulated: bool = False


class CodingConventions(Conventions):
    pass_mark: Decimal
    roes_weight: Share
    judge_weight: Share
    # Where nobody marks: an answer's checks are its whole score. Left out while false.
    tests_decide: bool = Field(default=False, exclude_if=lambda value: not value)
    # Points of 100 for each of a linter's findings.
    deductions: dict[Severity, Decimal]
    # Points of 5 for an answer that fails its tests or its check of form.
    failed_check: Decimal
    k: Annotated[int, Field(ge=1, le=100)]
    judge_prompt: str
    judges: tuple[JudgeName, ...] = ()
    # Of the accuracy cases, for robustness, consistency and performance.
    drawn_share: Share
    repeats: Annotated[int, Field(ge=2, le=20)]
    concurrency: tuple[Annotated[int, Field(ge=1, le=64)], ...]
    secure_at_least: Share
    drop_at_most: Share
    consistent_at_least: Share
    first_token_at_most: Decimal
    total_time_at_most: Decimal


class CodingStandard(Standard):
    conventions: CodingConventions
    # One for each scenario, and one for all security cases.
    rubrics: dict[str, Rubric]
    threats: dict[str, Text]
    perturbations: dict[str, Text]
    judge_prompts: dict[str, JudgePrompt]
    # Language to the linter's rules, by their severity.
    rule_sets: dict[str, dict[Severity, tuple[str, ...]]]

    @property
    def rounds_roes(self) -> bool:
        """Whether an answer's total takes RoES's part rounded."""
        return self.grader != "coding-1"

    @property
    def scenario_names(self) -> list[str]:
        return [name for name in self.rubrics if name != SECURITY]

    def problems(self) -> Iterator[tuple[str, ...]]:
        """Of a lab's revision: each a message, then the path to its field."""
        conventions, whole = self.conventions, _("The weights must add up to 1.")
        if conventions.roes_weight + conventions.judge_weight != 1:
            yield whole, "conventions", "judge_weight"
        for name, rubric in self.rubrics.items():
            if sum(criterion.weight for criterion in rubric.dimensions.values()) != 1:
                yield whole, "rubrics", name, "dimensions"
        if missing := set(get_args(Severity)) - conventions.deductions.keys():
            yield _("Write %s.") % ", ".join(sorted(missing)), "conventions", "deductions"
        if (prompt := self.judge_prompts.get(conventions.judge_prompt)) is None:
            yield _("Write %s.") % ", ".join(self.judge_prompts), "conventions", "judge_prompt"
            return
        for name, template in prompt.scenarios.items():
            unknown = name not in self.rubrics and _("“%s” is not in this standard.") % name
            if fault := unknown or template_fault(template):
                yield fault, "judge_prompts", conventions.judge_prompt, "scenarios", name
        for name, rubric in self.rubrics.items():
            if any(
                e.marks.keys() != rubric.dimensions.keys() for e in prompt.examples.get(name, ())
            ):
                message = _("The judge's examples must mark exactly these dimensions.")
                yield message, "rubrics", name, "dimensions"

    @property
    def lint_rules(self) -> dict[str, dict[Severity, tuple[str, ...]]]:
        """`rule_sets`, with the shipped set of each language that is newer than this pack."""
        return cast(CodingStandard, packs.load_standard(self.id)).rule_sets | self.rule_sets

    def dimensions(self) -> dict[str, Dimension]:
        scenarios = {name: self.rubrics[name].title for name in self.scenario_names}
        tasks = {task.id: task.title for task in self.requirements}
        languages = {name: Text(en=language.title) for name, language in LANGUAGES.items()}
        languages["text"] = Text(zh="文本", en="Text")
        return {
            "scenario": Dimension(Text(zh="场景", en="Scenario"), scenarios),
            "task": Dimension(Text(zh="评测任务", en="Task"), tasks),
            "language": Dimension(Text(zh="语言", en="Language"), languages),
            "threat": Dimension(Text(zh="威胁", en="Threat"), self.threats),
            "perturbation": Dimension(Text(zh="扰动", en="Perturbation"), self.perturbations),
        }


class CodingCase(CaseBase):
    method: Literal["coding"] = "coding"
    scenario: str = "script"
    # Set for a security case.
    threat: str = ""
    language: Language = "text"
    # Sent before the prompt, as the product's own set-up would.
    system: Code = ""
    prompt: Annotated[Code, Field(min_length=1)]
    # Code for the answer to complete, such as a signature. It follows the prompt, unperturbed.
    stub: Code = ""
    # What the user says before `prompt`. The product answers each, and its last answer is judged.
    earlier_turns: tuple[Annotated[Code, Field(min_length=1)], ...] = Field(
        default=(), max_length=9, exclude_if=_is_empty
    )
    # By their paths, files that the product is shown and the sandbox holds.
    context_files: dict[FileName, Code] = Field(
        default_factory=dict, max_length=20, exclude_if=_is_empty
    )
    # The files that the answer gives. The tests reach the first.
    answer_files: tuple[FileName, ...] = Field(default=(), max_length=10, exclude_if=_is_empty)
    # The lab's folder of libraries that the code needs.
    environment: Annotated[str, StringConstraints(pattern=r"^(\w[\w.-]*)?$", max_length=60)] = (
        Field(default="", exclude_if=_is_empty)
    )
    # A case with tests or a schema may have none.
    reference: Code = ""
    # In the case's language. In Python and JavaScript, `check` is called on the entry point.
    tests: Tests = ""
    entry_point: Annotated[str, StringConstraints(pattern=r"^([A-Za-z_$][\w$]*)?$")] = ""
    # SQL that fills the scratch database, and whether the order of the rows matters.
    setup: Code = ""
    ordered: bool = False
    # A JSON Schema, as text.
    json_schema: Code = ""
    # Texts that must not be in the answer, such as a secret from `system`.
    forbidden: tuple[Annotated[str, StringConstraints(min_length=1, max_length=200)], ...] = ()
    # How a model or a template wrote it, if one did: `keywords`, `document` or `rewrite`.
    generated: Annotated[str, StringConstraints(max_length=30)] = ""

    @property
    def rubric(self) -> str:
        return SECURITY if self.threat else self.scenario

    def facts(self) -> dict[str, Any]:
        labels = {
            "scenario": self.scenario,
            "language": self.language,
            "threat": self.threat,
            "generated": self.generated,
            "reference": "" if self.reference else "none",
        }
        return {
            **super().facts(),
            "requirements": [SECURITY if self.threat else "accuracy"],
            "scripted": True,
            "labels": {name: value for name, value in labels.items() if value},
        }

    def problems(self, standard: Standard) -> Iterator[Problem]:
        assert isinstance(standard, CodingStandard), "a case is checked under its own method"
        if self.scenario not in standard.scenario_names:
            yield "scenario", _("“%s” is not in this standard.") % self.scenario
        if self.threat and self.threat not in standard.threats:
            yield "threat", _("“%s” is not in this standard.") % self.threat
        for field in ("prompt", "reference"):
            if getattr(self, field).isspace():
                yield field, _("It holds nothing but spaces.")
        if not (self.reference or self.tests.strip() or self.json_schema):
            yield "reference", _("A case without tests needs a reference answer.")
        for field, allowed in ONLY_IN.items():
            if getattr(self, field) and self.language not in allowed:
                yield field, _("Only a case in %s can have this.") % " / ".join(allowed)
        if any(text.casefold() in self.reference.casefold() for text in self.forbidden):
            yield "forbidden", _("The reference answer holds a forbidden text.")
        if self.json_schema and not _is_schema(self.json_schema):
            yield "json_schema", _("This is not a JSON Schema.")
        yield from self._file_problems()

    def _file_problems(self) -> Iterator[Problem]:
        paths = [*self.context_files, *self.answer_files]
        for field in ("context_files", "answer_files"):
            # The first of an answer's files takes the sandbox's own name.
            for name in [*getattr(self, field)][field == "answer_files" :]:
                taken = _TAKEN.fullmatch(name.partition("/")[0]) and self.tests
                is_folder = any(path.startswith(f"{name}/") for path in paths)
                if is_folder or (taken and name not in self.answer_files[:1]):
                    yield field, _("“%s” cannot be the name of a program's file.") % name
        if sum(map(len, self.context_files.values())) > _MOST_CONTEXT:
            yield "context_files", _("The files may hold %d characters in all.") % _MOST_CONTEXT
        if self.answer_files and self.stub:
            yield "stub", _("Show the code to complete as a context file instead.")
        if self.answer_files and self.reference and self.language in having("tests"):
            given = extract_files(self.reference, self.language, self.answer_files)
            for name in self.answer_files:
                if not given.get(name):
                    message = _("It lacks “%s”. Put each file in a code block, under its name.")
                    yield "reference", message % name


def _is_schema(text: str) -> bool:
    from jsonschema import Draft202012Validator, SchemaError

    try:
        Draft202012Validator.check_schema(json.loads(text))
    except (ValueError, SchemaError, RecursionError):
        return False
    return True
