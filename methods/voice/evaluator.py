"""Voice assistants in `gradelab eval`."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any, cast

from django.utils.translation import gettext as _

from devices.adapters.contract import Finish, Job, Outage, Responder, Watcher
from evaluations.outline import CaseOutline
from labsite.evaluating.hooks import Evaluator, ReadyAnswers, Verdict
from methods.voice import labels
from methods.voice.explanations import EXPLAINING
from methods.voice.rules import checks, grader
from methods.voice.rules.schema import SCORES
from methods.voice.services import asking
from methods.voice.sheets.case_rows import SHEET
from methods.voice.sheets.result_rows import Listed, read_results
from scoring.graders.attempts import CaseResult, CaseState


class VoiceEvaluator(Evaluator):
    sheet = SHEET
    explaining = EXPLAINING

    def read_answers(self, cases: Sequence[CaseOutline], content: bytes, name: str) -> ReadyAnswers:
        read = read_results(cases, content, name)
        return ReadyAnswers({row.key: [row] for row in read.whole()}, read.not_read)

    def ask(self, adapter: Responder, job: Job, watcher: Watcher) -> Finish:
        return asking.run_attempt(adapter, job, watcher)

    def check(self, answer: Listed, job: Job, watcher: Watcher) -> Finish:
        if (said := answer.answer_to(job.case)) is None:
            raise Outage(_("The file marks it as lost to an outage."))
        value = checks.check(job.case, said)
        return Finish(
            outcome=checks.outcome(value),
            seconds=answer.seconds or Decimal(0),
            measures={"untimed": "1"} if answer.seconds is None else {},
            output=said.as_output(),
            judgements={checks.DIMENSION: (value, checks.SCORER)},
        )

    def verdict(self, grade: grader.VoiceGrade, result: CaseResult) -> Verdict:
        scores = dict(zip(SCORES, grader.machine_scores(result), strict=True))
        if result.state == CaseState.PASSED:
            return Verdict(True, "", scores)
        if result.state == CaseState.FAILED:
            return Verdict(False, EXPLAINING.failed_checks(cast(Any, None), result), scores)
        reason = _(
            "Nothing can be compared. Map the reply's intent under “reply” in --options, "
            "or give the case words under “contains”."
        )
        return Verdict(None, reason, scores)

    def figures(self, grade: grader.VoiceGrade) -> dict[str, Any]:
        return {name: grade.figures[name] for name in ("cases", "machine", "models")}

    def headlines(self, figures: Mapping[str, Any]) -> dict[str, str]:
        titles = {"s3": _("Completion rate"), "s2": _("Intent rate")}
        sheets = {title: figures["machine"][score] for score, title in titles.items()}
        return {t: labels.percent(grader.headline(s)) for t, s in sheets.items() if s["cases"]}
