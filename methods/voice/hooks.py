from collections.abc import Iterator

from django.utils.translation import gettext_lazy as _

from evaluations.hooks import (
    Analysis,
    Borderline,
    Judging,
    Method,
    Pages,
    Planning,
    Reporting,
    Running,
    SelfService,
)
from methods.voice import views
from methods.voice.explanations import EXPLAINING
from methods.voice.measures import MEASURES
from methods.voice.planning import VoicePlanForm
from methods.voice.report import VoiceReport
from methods.voice.rules.checks import AssistantAnswer
from methods.voice.rules.grader import VoiceGrade, rated_scores
from methods.voice.services import asking
from methods.voice.sheets.case_rows import SHEET
from scoring import borderline
from scoring.history import Evaluation
from scoring.imports import withdrawals


def _unfinished(evaluation: Evaluation, grade: VoiceGrade) -> str:
    """Cases that were lost are reported as such."""
    # A revision is for the next build. On this one it could drop the cases that went badly.
    tried = evaluation.attempts().values_list("item", flat=True)
    if dropped := set(map(str, tried)) - evaluation.cases.keys():
        message = _(
            "Cases tested on this build that have since left the plan: %d. "
            "Test a new build, or revise the plan back to the earlier cases."
        )
        return str(message) % len(dropped)
    imported = withdrawals.voided_ids(evaluation.commission)
    # The grader counts a case as lost after its import is withdrawn, though it can be tested.
    last = (result.attempts[-1] for result in grade.cases.values() if result.attempts)
    withdrawn = sum(a.record.id in imported for a in last)
    if not (count := grade.figures["cases"]["open"] + withdrawn):
        return ""
    message = _("Cases without a result: %d. Test them, or have the commission ended early.")
    return str(message) % count


def _rated_part(output: str) -> object:
    """All that the raters see, which leaves out the candidates."""
    answer = AssistantAnswer.from_output(output)
    if answer.transcript is not None and answer.reply is None:
        # They judged the recording, and two that are misheard alike may differ.
        return object()
    answer.candidates = None
    return answer


def _borderline(evaluation: Evaluation, grade: VoiceGrade) -> Iterator[Borderline]:
    conventions, sheets = (
        evaluation.outline.conventions,
        grade.figures["rated" if grade.rated else "machine"],
    )
    marks = {"s2": conventions.intent_at_least, "s3": conventions.completion_at_least}
    for score, mark in marks.items():
        rate = sheets[score]["mean"] or sheets[score]["pooled"]
        yield from borderline.near(evaluation.method.judging.panel[score], rate, mark)


METHOD = Method(
    planning=Planning(
        plan_form=VoicePlanForm,
        case_sheet=SHEET,
        utterances=lambda case: case.turns,
        fixed_tables=("requirements", "conditions", "scores", "score_guides"),
    ),
    running=Running(
        by_hand=lambda case: False,
        run_attempt=asking.run_attempt,
        gives_up_after=2,
        in_batches=True,
    ),
    judging=Judging(
        verdicts_can_wait=True,
        panel={"s1": _("S1 Semantics"), "s2": _("S2 Intent"), "s3": _("S3 Task")},
        panel_verdict=lambda result, marks: all(rated_scores(result, marks)),
        panel_reply=_rated_part,
    ),
    explaining=EXPLAINING,
    self_service=SelfService(kinds=("http",), import_page="voice-import"),
    reporting=Reporting(
        borderline=_borderline,
        missed=_("No certificate"),
        unfinished=_unfinished,
        sections=VoiceReport,
    ),
    analysis=Analysis(
        measures=MEASURES,
        pass_measures=(
            *("s1", "s2", "s3", "panel-s1", "panel-s2", "panel-s3", "panel", "top-1"),
            *("woke", "recognised"),
        ),
    ),
    pages=Pages(
        tabs=(("voice-plan-matrix", _("Matrix")),),
        tab_groups={"voice-plan-matrix": "plan"},
        library_tabs=(("voice-matrix", _("Matrix")),),
        grade_page=views.grade,
    ),
)
