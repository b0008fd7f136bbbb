"""Why a case failed and, for those who may read it, its input, expectation and answer."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from accounts.models import User
from audit import batches
from evaluations import case_text
from evaluations.labels import clause
from evaluations.models import CaseVersion, PlanItem
from evaluations.packs import parse_case
from scoring import verdicts
from scoring.graders.attempts import AttemptState, CaseResult, JudgedAttempt
from scoring.graders.records import JudgementRecord
from scoring.history import Evaluation
from scoring.models import AttemptEnd, Judgement
from web.languages import for_reader
from web.tags import commas


@dataclass(slots=True)
class Explanation:
    # Empty unless the case failed.
    reason: str = ""
    # The id of the attempt that decided it.
    attempt: str | None = None
    # None where the viewer may not read the case, and the last two also without an attempt.
    input: str | None = None
    expected: str | None = None
    actual: str | None = None
    output: str | None = None


def explain(
    evaluation: Evaluation, results: Sequence[CaseResult], viewer: User
) -> dict[str, Explanation]:
    """By plan item."""
    explained = {result.case.item: Explanation() for result in results}
    rated, marks = verdicts.with_marks(evaluation)
    failures = reasons(evaluation, ((r, r.deciding) for r in results if r.deciding))
    for result in results:
        own, item = explained[result.case.item], result.case.item
        own.attempt = result.deciding.record.id if result.deciding else None
        if not rated.get(item):
            own.reason = failures.get(own.attempt or "", "")
        if rated.get(item) is False:
            labels = evaluation.method.judging.panel
            if failed := [labels[name] for name, passed in marks[item].items() if not passed]:
                own.reason = _("Failed by the panel: %s.") % commas(failed)
    hooks = evaluation.method.explaining
    for items in batches.split(list(explained)):
        readable = PlanItem.objects.filter(id__in=items)
        if not viewer.in_lab:
            client = viewer.organisation_id
            assert client, "whoever is not in the lab is a client"
            readable = readable.filter(CaseVersion.open_to(client, "version__"))
        answered = {}
        for id, content in readable.values_list("id", "version__content"):
            own, case = explained[str(id)], parse_case(content)
            own.input, own.expected = (
                hooks.case(case) if hooks.case else (case_text.write(case), "")
            )
            if own.attempt:
                answered[own.attempt] = own
        endings = AttemptEnd.objects.filter(attempt__in=list(answered))
        for attempt, output in endings.values_list("attempt", "output"):
            own = answered[str(attempt)]
            own.output, own.actual = output, hooks.actual(output) if output else ""
    return explained


def reasons(
    evaluation: Evaluation, attempts: Iterable[tuple[CaseResult, JudgedAttempt]]
) -> dict[str, str]:
    """By the id of each attempt that failed. A client reads them, so they never quote the case."""
    failed = [
        (result, judged, _standing(judged))
        for result, judged in attempts
        if judged.state == AttemptState.FAILED
    ]
    notes: dict[str, str] = {}
    for ids in batches.split([verdict.id for _result, _judged, verdict in failed if verdict]):
        rows = Judgement.objects.filter(id__in=ids).exclude(note="").values_list("id", "note")
        notes |= {str(id): for_reader(note) for id, note in rows}
    return {
        judged.record.id: " ".join(
            _sentences(evaluation, result, judged, notes.get(verdict.id, "") if verdict else "")
        )
        for result, judged, verdict in failed
    }


def _standing(judged: JudgedAttempt) -> JudgementRecord | None:
    return next((v for v in reversed(judged.record.verdicts) if v.approved is not False), None)


def _sentences(
    evaluation: Evaluation, result: CaseResult, judged: JudgedAttempt, note: str
) -> Iterator[str]:
    found, verdict = "", _standing(judged)
    by_person = bool(verdict and verdict.judge)
    if judged.late:
        found = _("The time limit passed.")
    elif judged is result.deciding:
        found = evaluation.method.explaining.failed_checks(evaluation, result)
    # A machine's note says less than its method does, and a person's says something else.
    if note and (by_person or not found):
        found = note if found in note else f"{found} {note}"
    if not found:
        found = _("The tester did not see the expected result.") if by_person else _("Failed")
    yield found
    if narrowed := (judged.verdict or {}).get("failed"):
        yield _("Requirements: %s.") % commas(clause(evaluation.standard, id) for id in narrowed)
