"""What a method adds to the one pipeline. docs/methods.md says how to write one."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pkgutil import resolve_name
from typing import Any

from django import forms
from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _

from evaluations.outline import CaseOutline
from evaluations.packs.schema import Standard
from web.pages import Words

# A route's name, and its label.
Tabs = Sequence[tuple[str, Words]]
_RESULT = _("Result")


@dataclass(frozen=True, kw_only=True)
class Method:
    """Packages above this one call the hooks, so their arguments are untyped here."""

    # What the outcome is called, and its words where the standard's level 1 is not reached.
    outcome: Words = _RESULT
    missed: Words
    # (the grade's figures): other words for that, where they tell more.
    missed_for: Callable[[Mapping[str, Any]], Words | None] = lambda figures: None
    # Of a commission, for staff and for everyone; and of the standard, for staff.
    tabs: Tabs = ()
    open_tabs: Tabs = ()
    library_tabs: Tabs = ()
    # More fields for the commission's form. Their values become `Commission.declared`.
    declaration: Callable[[Any], dict[str, forms.Field]] = lambda standard: {}
    # An `evaluations.freezing.PlanForm`.
    plan_form: Any = None
    # (request, work)
    grade_page: Callable[..., HttpResponse] | None = None
    # (request, work, a requirement's result)
    requirement_page: Callable[..., HttpResponse] | None = None
    # (request, work, case): its own page for a case at the bench, or None for the usual one.
    bench_page: Callable[..., HttpResponse | None] = lambda request, work, case: None
    # Whether a tester may start an attempt at the case with `scoring.bench.start`.
    by_hand: Callable[[CaseOutline], bool] = lambda case: True
    # Whether the bench offers it as the next case. Scripted ones are left to an automatic run.
    at_bench: Callable[[CaseOutline], bool] = lambda case: not case.scripted
    # (case, attempt's record): why no person can make it a pass after it has ended, or "".
    bars_pass: Callable[..., str] = lambda case, record: ""
    # Whether a person can pass only an attempt that has an output or evidence.
    needs_proof: bool = False
    # (adapter, job, watcher): a `Finish` or a `Question`.
    carry_out: Callable[..., Any] = lambda adapter, job, watcher: adapter.run(job, watcher)
    # How often one run tries a case that is interrupted, before it goes on without it.
    gives_up_after: int | None = None
    # Whether people judge later, so that an unjudged attempt holds up no new build.
    verdicts_can_wait: bool = False
    # (change, work, attempt): may give an `unjudged` attempt its verdict, as the run records it.
    settle: Callable[..., None] = lambda change, work, attempt: None
    # (work, grade): why no report can be made yet, or "". By default, any unfinished case.
    unfinished: Callable[..., str] | None = None
    # A `reports.content.sections.Printing`.
    printing: Any
    # Besides the pass rate: each one's label, and a function of a `Work` on some build that
    # gives a number for each plan item that has one.
    measures: Mapping[str, tuple[Words, Callable[[Any], Mapping[str, float]]]] = field(
        default_factory=dict
    )
    # Those of `measures` that give 1 for a pass and 0 for a failure, and so have root causes.
    pass_measures: Sequence[str] = ()
    # Whether the variants of a case tend to fail together, so that analysis counts them as one.
    variants_agree: bool = False
    # An `evaluations.case_sets.sheets.CaseSheet`, if its cases can be imported as sets.
    case_sheet: Any = None
    # What a panel's raters pass or fail.
    panel: Mapping[str, Words] = field(default_factory=lambda: {"pass": _RESULT})
    # (result, the panel's marks): whether the case passed. None where a panel only advises.
    panel_verdict: Callable[..., bool] | None = None
    # (record): whether an attempt that still waits for its verdict is sure to fail.
    has_failed: Callable[..., bool] | None = None
    # Whether an earlier build's verdicts can still be given or changed.
    scores_earlier_builds: bool = False
    # What of an attempt's output must be unchanged for a panel's verdict to carry over.
    panel_reply: Callable[[str], object] = str


def method_of(standard: Standard) -> Method:
    return resolve_name(f"methods.{standard.method}.method:METHOD")
