"""What a method adds to the one pipeline. Its `hooks.py` holds one `Method`, as `METHOD`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from evaluations import registry

if TYPE_CHECKING:
    from django import forms
    from django.db.models import Q
    from django.http import HttpRequest, HttpResponse

    from accounts.models import User
    from audit.chains import Change
    from devices.adapters.contract import Finish, Job, Question, Watcher
    from evaluations.case_sets.sheets import CaseSheet
    from evaluations.models import Commission, SetVersion
    from evaluations.outline import CaseOutline
    from evaluations.packs.parts import Text
    from evaluations.packs.schema import Standard
    from evaluations.packs.script import Script
    from reports.content.sections import ReportSections
    from scoring.graders.attempts import CaseResult
    from scoring.graders.panels import Marks
    from scoring.graders.records import AttemptRecord, JudgementRecord, Status
    from scoring.history import Evaluation
    from scoring.models import Attempt, Judgement
    from web.pages import Words

    # A route's name, and its label.
    Tabs = Sequence[tuple[str, Words]]
    # A number for each plan item that has one, on the evaluation's build.
    Measure = Callable[[Evaluation], Mapping[str, float]]
    # From a dimension's judgements, its value and the judgement that waits for a reviewer.
    Fold = Callable[[Sequence[JudgementRecord]], tuple[object, JudgementRecord | None]]

# `Any` below stands for the method's own class of standard, adapter or grade.
_RESULT, _NOT_PASSED = _("Result"), _("Not passed")
# A figure's name, and how close it is to its limit.
Borderline = tuple[str, str]


@dataclass(frozen=True, kw_only=True)
class Planning:
    # More fields for the commission's form. Their values become `Commission.declared`.
    declaration: Callable[[Any], dict[str, forms.Field]] = lambda standard: {}
    # Fields for the commission's columns `target` and `terminal`. Without them, the target is 1.
    target_fields: Callable[[Any], dict[str, forms.Field]] = lambda standard: {}
    # A subclass of `PlanForm`. Without one, a plan holds each case of the library once.
    plan_form: Any = None
    # The library's editor, a subclass of `CaseForm`. Without one, a case is edited as YAML.
    case_form: Any = None
    takes_case_sets: bool = True
    # What a case has said aloud, in order. With it, the standard has a voice library.
    utterances: Callable[[Any], Sequence[str]] | None = None
    # Whether a first plan takes the library's speakers unless the planner says otherwise.
    spoken_by_default: bool = False
    # How a set's cases stand in a table. Without one, each is a cell of YAML.
    case_sheet: CaseSheet | None = None
    # The pack's tables whose keys its code relies on, so that a lab's revision must keep them.
    fixed_tables: Sequence[str] = ("requirements", "conditions")
    # A place in the pack, to the convention note that spells out its value in reports.
    stated_in_notes: Mapping[str, str] = field(default_factory=dict)
    # What else is wrong with a revised pack: each a message, then the path to its field.
    revision_problems: Callable[[Any], Iterable[tuple[Any, ...]]] = lambda standard: ()


class Setup(NamedTuple):
    """A state that the device is put in for some cases, in words."""

    name: Text | None = None
    # At a case that needs it; what the tester confirms; and an automatic run's log line.
    needed: Words = _("Prepare the device first.")
    confirmation: Words = ""
    done: Words = ""


class Pool(NamedTuple):
    """Pooled cases whose outputs are judged together."""

    name: str
    status: Status
    cases: list[CaseResult]
    shortfall: str


@dataclass(frozen=True, kw_only=True)
class Running:
    # By the `side` of a case, which may be "". With none, a tester confirms no preparation.
    setups: Callable[[Any], Mapping[str, Setup]] = lambda standard: {}
    # A case's steps, if the method's cases are scripts that any of its adapters can follow.
    script: Callable[[Any], Script] | None = None
    # Whether a tester may start an attempt at the case with `scoring.bench.start`.
    by_hand: Callable[[CaseOutline], bool] = lambda case: True
    # Whether the bench offers it as the next case. Scripted ones are left to an automatic run.
    at_bench: Callable[[CaseOutline], bool] = lambda case: not case.scripted
    run_attempt: Callable[[Any, Job, Watcher], Finish | Question] = lambda adapter, job, watcher: (
        adapter.run(job, watcher)
    )
    # How often one run tries a case that is interrupted, before it goes on without it.
    gives_up_after: int | None = None
    # Whether a fast device may take its cases in batches. Then attempts need no room, side or
    # person, and `run_attempt` uses one adapter for many.
    in_batches: bool = False


@dataclass(frozen=True, kw_only=True)
class Judging:
    # Why no person can make an ended attempt a pass, or "".
    why_cannot_pass: Callable[[CaseOutline, AttemptRecord], str] = lambda case, record: ""
    # Whether a person can pass only an attempt that has an output or evidence.
    needs_proof: bool = False
    # May judge a run's `unjudged` or pooled attempt, in the change that records it.
    auto_judge: Callable[[Change, Evaluation, Attempt], None] = lambda *_given: None
    # What else people judge and a reviewer may have to approve, each with its label.
    dimensions: Mapping[str, tuple[str, Fold]] = field(default_factory=dict)
    # Whether people judge later, so that an unjudged attempt holds up no new build.
    verdicts_can_wait: bool = False
    # Whether an attempt that still waits for its verdict is sure to fail.
    has_failed: Callable[[AttemptRecord], bool] | None = None
    # Whether an earlier build's verdicts can still be given or changed.
    scores_earlier_builds: bool = False
    # What a panel's raters pass or fail.
    panel: Mapping[str, Words] = field(default_factory=lambda: {"pass": _RESULT})
    # Whether the case passed, by the panel's marks. None where a panel only advises.
    panel_verdict: Callable[[CaseResult, Marks], bool] | None = None
    # What of an attempt's output must be unchanged for a panel's verdict to carry over.
    panel_reply: Callable[[str], object] = str


@dataclass(frozen=True, kw_only=True)
class Explaining:
    """A case and its result as plain text, for lists, spreadsheets, JUnit and the API."""

    # Which checks the deciding attempt failed. Every client reads it, so it never quotes the case.
    failed_checks: Callable[[Evaluation, CaseResult], str] = lambda evaluation, result: ""
    # A case's input, and what is expected. Without it, the input is the case as YAML.
    case: Callable[[Any], tuple[str, str]] | None = None
    # What the product answered, from an attempt's output.
    actual: Callable[[str], str] = str


@dataclass(frozen=True, kw_only=True)
class Reporting:
    sections: type[ReportSections]
    # What the outcome is called, and its words where the standard's level 1 is not reached.
    outcome: Words = _RESULT
    missed: Words = _NOT_PASSED
    # Other words for that, where the grade's figures tell more.
    missed_for: Callable[[Mapping[str, Any]], Words | None] = lambda figures: None
    # Why no report can be made yet, or "". By default, any unfinished case.
    unfinished: Callable[[Evaluation, Any], str] | None = None
    # Raises a `Refusal` at submission, review and issue, even if testing ended early.
    require_ready: Callable[[Evaluation], None] = lambda evaluation: None
    # Unsaved scores to replace those that this release no longer reproduces.
    rescored: Callable[[Evaluation], Sequence[Judgement]] = lambda evaluation: ()
    # Those of a requirement's result.
    pools: Callable[[Any], Iterable[Pool]] = lambda result: ()
    # For the reviewer, from the grade. `scoring.borderline` has the usual tests.
    borderline: Callable[[Evaluation, Any], Iterable[Borderline]] = lambda evaluation, grade: ()
    # For the reviewer: how the plan departs from the standard, in a sentence, or "".
    plan_deviation: Callable[[Evaluation], str] = lambda evaluation: ""
    # Whether a retest under the standard draws its tasks afresh.
    retest_draws: Callable[[Any], bool] = lambda standard: True


@dataclass(frozen=True, kw_only=True)
class Analysis:
    # Besides the pass rate, each with its label.
    measures: Mapping[str, tuple[Words, Measure]] = field(default_factory=dict)
    # Those of `measures` that give 1 for a pass and 0 for a failure, and so have root causes.
    pass_measures: Sequence[str] = ()
    # Whether the variants of a case tend to fail together, so that they count as one.
    variants_agree: bool = False


@dataclass(frozen=True, kw_only=True)
class Pages:
    # Of a commission, for staff and for everyone; and of the standard, for staff.
    tabs: Tabs = ()
    open_tabs: Tabs = ()
    library_tabs: Tabs = ()
    # The routes of the staff's tabs that a standard has no use for.
    hidden_tabs: Callable[[Any], Sequence[str]] = lambda standard: ()
    # And those that one commission has no use for, as at its level.
    unused_tabs: Callable[[Commission], Sequence[str]] = lambda commission: ()
    # By route, the group of a commission's tab: "plan" or "results". Otherwise it is "testing".
    tab_groups: Mapping[str, str] = field(default_factory=dict)
    # The route at which a manager adds a standard of this method.
    new_standard: str = ""
    # In place of the frozen plan's page and the page of `plan_form`.
    plan_page: Callable[[HttpRequest, Commission], HttpResponse] | None = None
    grade_page: Callable[[HttpRequest, Evaluation], HttpResponse] | None = None
    requirement_page: Callable[[HttpRequest, Evaluation, Any], HttpResponse] | None = None
    # Its own page for a case at the bench, or None for the usual one.
    bench_page: Callable[[HttpRequest, Evaluation, CaseOutline], HttpResponse | None] = (
        lambda *_given: None
    )
    # Loads what a web process's first tester would otherwise wait for. It has no database.
    preload: Callable[[], object] = lambda: None


@dataclass(frozen=True, kw_only=True)
class Step:
    """A tester's job between the last attempt and the report."""

    action: Words
    # The name of a route that takes the commission's id.
    page: str
    # `is_due` is asked only where a plan item matches, since it reads the whole evaluation.
    items: Q
    is_due: Callable[[Evaluation], object]


@dataclass(frozen=True, kw_only=True)
class Site:
    """Its part of the pages that span all methods."""

    # For the timeline: its audit actions' labels, and the actions that are hidden by default.
    actions: Mapping[str, Words] = field(default_factory=dict)
    routine_actions: Sequence[str] = ()
    # The labels of its own adapters.
    device_kinds: Mapping[str, Words] = field(default_factory=dict)
    # For the work queue: a person's jobs outside any commission, each a label and a URL.
    jobs: Callable[[User], Iterable[tuple[str, str]]] = lambda user: ()
    # The scripted plan items for which the work queue leads to the bench, not to a run.
    bench_items: Q | None = None
    last_step: Step | None = None


@dataclass(frozen=True, kw_only=True)
class SelfService:
    """What lets a client test its own case sets with no one from the lab."""

    # The kinds of endpoint on offer. Their adapters must heed `Connection.hosts`.
    kinds: Sequence[str]
    # (form, set version, samples, judges' ids): the form's choices, over its initial ones.
    choices: Callable[[Any, SetVersion, int, Sequence[str]], Mapping[str, Any]] = lambda *_given: {}
    most_samples: int = 1
    # Whether importing a case set runs code of the set's.
    runs_code: bool = False
    # The lab's judges that a manager may offer, by id; and those that a plan names.
    judges: Callable[[], Mapping[str, str]] = dict
    judges_of: Callable[[Any], Iterable[str]] = lambda outline: ()
    # The route, with a commission's id, at which results are imported.
    import_page: str = ""


@dataclass(frozen=True, kw_only=True)
class Method:
    planning: Planning = Planning()
    running: Running = Running()
    judging: Judging = Judging()
    explaining: Explaining = Explaining()
    reporting: Reporting
    analysis: Analysis = Analysis()
    pages: Pages = Pages()
    site: Site = Site()
    self_service: SelfService | None = None


def method_of(standard: Standard) -> Method:
    return resolve_name(f"{registry.spec_of(standard.method).package}.hooks:METHOD")


def every_method() -> list[Method]:
    return [hooks.METHOD for hooks in registry.modules("hooks")]


def templates(name: str, owner: Any) -> list[str]:
    """For a standard or a case: its method's template of that file name, or else the core's."""
    return [f"{owner.method}/{name.rpartition('/')[2]}", name]
