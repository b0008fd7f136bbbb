from collections.abc import Iterator, Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from evaluations.hooks import (
    Analysis,
    Borderline,
    Explaining,
    Judging,
    Method,
    Pages,
    Planning,
    Reporting,
    Running,
    Site,
)
from evaluations.labels import case_name, clause
from evaluations.outline import CaseOutline
from methods.coding import explanations
from methods.coding.measures import MEASURES
from methods.coding.planning import CodingPlanForm
from methods.coding.report import CodingReport
from methods.coding.rules import answers, grader
from methods.coding.self_service import SELF_SERVICE
from methods.coding.services import marking, running
from methods.coding.views.answers import answer_page
from methods.coding.views.grades import grade
from methods.coding.writing.sheet import SHEET
from scoring import borderline
from scoring.graders.attempts import CaseResult
from scoring.graders.records import AttemptRecord
from scoring.history import Evaluation


def _declaration(_standard: object) -> dict[str, Any]:
    return {
        "base_model": forms.CharField(label=_("Underlying model"), max_length=200, required=False)
    }


def _unfinished(evaluation: Evaluation, grade: grader.CodingGrade) -> str:
    if not (waiting := [answer for answer in grade.answers.values() if not answer.decided]):
        return ""
    return _(
        "Answers without a score: %(count)d, such as %(case)s. "
        "Run and mark them, or have the commission ended early."
    ) % {"count": len(waiting), "case": case_name(evaluation.standard, waiting[0].case)}


def _why_cannot_pass(_case: CaseOutline, record: AttemptRecord) -> str:
    if explanations.failed_a_check(record):
        return _("An answer that is empty or failed a check cannot pass. Set it aside instead.")
    return ""


def _failed_checks(evaluation: Evaluation, result: CaseResult) -> str:
    standard = marking.standard_of(evaluation)
    answer = answers.read(standard, marking.conventions_of(evaluation), result)
    return explanations.why_failed(standard, answer)


def _borderline(evaluation: Evaluation, grade: grader.CodingGrade) -> Iterator[Borderline]:
    conventions = evaluation.outline.conventions
    limits = {
        "accuracy": ("score", conventions.pass_mark),
        "security": ("rate", conventions.secure_at_least),
        "robustness": ("drop", conventions.drop_at_most),
        "consistency": ("same_verdict", conventions.consistent_at_least),
    }
    times = {
        "first_token": (_("First token"), conventions.first_token_at_most),
        "total": (_("Total time"), conventions.total_time_at_most),
    }
    for task, found in grade.figures.items():
        title = clause(evaluation.standard, task)
        if task in limits:
            figure, limit = limits[task]
            ends = found.get("low"), found.get("high")
            yield from borderline.near(title, found[figure], limit, *ends)
        for load in found.get("loads", ()):
            for figure, (label, limit) in times.items():
                name = f"{title} · {_('%s at once') % load['concurrency']} · {label} P95 (s)"
                yield from borderline.near(name, load[figure].get("95"), limit)


def _undetermined(figures: Mapping[str, Any]) -> str | None:
    return str(_("Undetermined")) if any(task["open"] for task in figures.values()) else None


METHOD = Method(
    planning=Planning(
        case_sheet=SHEET,
        declaration=_declaration,
        plan_form=CodingPlanForm,
        fixed_tables=("requirements", "conditions", "rubrics", "perturbations", "rule_sets"),
        revision_problems=lambda standard: standard.problems(),
    ),
    running=Running(by_hand=lambda case: False, run_attempt=running.run_attempt),
    judging=Judging(
        why_cannot_pass=_why_cannot_pass,
        auto_judge=marking.auto_judge,
        verdicts_can_wait=True,
        has_failed=explanations.failed_a_check,
        scores_earlier_builds=True,
        panel_reply=explanations.actual,
    ),
    explaining=Explaining(
        failed_checks=_failed_checks, case=explanations.case_text, actual=explanations.actual
    ),
    reporting=Reporting(
        missed_for=_undetermined,
        borderline=_borderline,
        unfinished=_unfinished,
        sections=CodingReport,
    ),
    analysis=Analysis(measures=MEASURES, pass_measures=("tests",), variants_agree=True),
    pages=Pages(
        open_tabs=(("coding-answers", gettext_lazy("Answers")),),
        library_tabs=(
            ("coding-criteria", gettext_lazy("Rubrics and rules")),
            ("coding-judges", gettext_lazy("Judges")),
        ),
        grade_page=grade,
        bench_page=answer_page,
    ),
    self_service=SELF_SERVICE,
    site=Site(
        actions={
            "answer.marked": gettext_lazy("Marked an answer"),
            "answer.polled": gettext_lazy("Asked the judges again"),
            "judge.changed": gettext_lazy("Registered or changed a judge"),
        },
        device_kinds={"openai": gettext_lazy("OpenAI-compatible endpoint")},
    ),
)
