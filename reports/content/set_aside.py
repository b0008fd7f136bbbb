"""The attempts that a person kept from counting, and why."""

from collections import defaultdict

from django.utils.translation import gettext as _

from evaluations.labels import case_name
from reports.content.blocks import Block, Subject, section, table
from scoring import labels
from scoring.graders.attempts import AttemptState, JudgedAttempt
from scoring.imports import withdrawals
from scoring.models import Attempt
from web.languages import for_reader
from web.tags import some

_NOT_COUNTED = (AttemptState.VOID, AttemptState.INTERRUPTED)


def listing(subject: Subject) -> Block:
    """One row for each decision, however many attempts it covers."""
    cases = defaultdict(list)
    withdrawn = {
        each.request_key: _("Import %(file)s withdrawn by %(who)s")
        % {"file": each.name, "who": each.actor}
        for each in withdrawals.in_force(subject.commission).select_related("actor")
    }
    for result in subject.grade.cases.values():
        for judged in result.attempts:
            if judged.state in _NOT_COUNTED and (decision := _decision(subject, judged, withdrawn)):
                name = case_name(subject.standard, result.case)
                late = f" ({judged.record.seconds} s > {result.case.time_limit} s)"
                cases[decision].append(name + late if judged.late else name)
    columns = [(_("Cases"), 30), (_("Attempts"), 10), (_("Cause"), 20), (_("Reason"), 27)]
    rows = ((some(names), len(names), *decision) for decision, names in cases.items())
    return section(_("Attempts set aside"), table([*columns, (_("Decided by"), 13)], rows))


def _decision(
    subject: Subject, judged: JudgedAttempt, withdrawn: dict[str, str]
) -> tuple[str, str, str] | None:
    """The cause, the reason and the person."""
    attempt: Attempt = subject.attempts[judged.record.id]
    if (voiding := getattr(attempt, "voiding", None)) and voiding.actor:
        cause = None if voiding.reading_id else withdrawn.get(attempt.request_key)
        return cause or str(labels.STATES["void"]), voiding.reason, str(voiding.actor)
    verdict = next((j for j in attempt.judgements.all()[::-1] if j.value == judged.verdict), None)
    if verdict and (approval := getattr(verdict, "approval", None)):
        said = [for_reader(verdict.note), approval.reason]
        reasons = "\n".join(dict.fromkeys(filter(None, said)))
        return labels.verdict(subject.standard, verdict.value), reasons, str(approval.actor)
    return None
