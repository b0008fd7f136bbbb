"""The attempts that a person kept from counting, and why."""

from collections import defaultdict

from django.utils.translation import gettext as _

from accounts.models import User
from audit.plain_rows import among
from evaluations.labels import case_name
from reports.content.blocks import Block, Subject, section, table
from scoring import labels
from scoring.graders.attempts import AttemptState, JudgedAttempt
from scoring.imports import sources
from scoring.models import Attempt, Voiding
from web.languages import for_reader
from web.tags import some

_NOT_COUNTED = (AttemptState.VOID, AttemptState.INTERRUPTED)
# The cause, the reason and the person.
Decision = tuple[str, str, str]


def listing(subject: Subject) -> Block:
    """One row for each decision, however many attempts it covers."""
    cases = defaultdict(list)
    withdrawn = {
        each.request_key: _("Import %(file)s withdrawn by %(who)s")
        % {"file": each.name, "who": each.actor}
        for each in sources.in_force(subject.commission).select_related("actor")
    }
    lost = [
        (result.case, judged)
        for result in subject.grade.cases.values()
        for judged in result.attempts
        if judged.state in _NOT_COUNTED
    ]
    decisions = _voidings([judged.record.id for _case, judged in lost], withdrawn)
    reviewed = {
        judged.record.id: judged
        for _case, judged in lost
        if judged.record.id not in decisions
        and any(
            call.approved is not None for calls in judged.record.calls.values() for call in calls
        )
    }
    attempts = subject.loaded(reviewed) if reviewed else {}
    for id, judged in reviewed.items():
        if approved := _approval(subject, attempts[id], judged):
            decisions[id] = approved
    for case, judged in lost:
        if decision := decisions.get(judged.record.id):
            name = case_name(subject.standard, case)
            late = f" ({judged.record.seconds} s > {case.time_limit} s)"
            cases[decision].append(name + late if judged.late else name)
    columns = [(_("Cases"), 30), (_("Attempts"), 10), (_("Cause"), 20), (_("Reason"), 27)]
    rows = ((some(names), len(names), *decision) for decision, names in cases.items())
    return section(_("Attempts set aside"), table([*columns, (_("Decided by"), 13)], rows))


def _voidings(ids: list[str], withdrawn: dict[str, str]) -> dict[str, Decision]:
    voidings = Voiding.objects.filter(attempt__in=among(ids), actor__isnull=False)
    names = {user.id: str(user) for user in User.objects.filter(id__in=voidings.values("actor"))}
    void = str(labels.STATES["void"])
    rows = voidings.values_list("attempt", "attempt__request_key", "reading", "reason", "actor")
    return {
        str(id): (void if reading else withdrawn.get(key, void), reason, names[actor])
        for id, key, reading, reason, actor in rows
    }


def _approval(subject: Subject, attempt: Attempt, judged: JudgedAttempt) -> Decision | None:
    verdict = next((j for j in attempt.judgements.all()[::-1] if j.value == judged.verdict), None)
    if verdict and (approval := getattr(verdict, "approval", None)):
        said = [for_reader(verdict.note), approval.reason]
        reasons = "\n".join(dict.fromkeys(filter(None, said)))
        return labels.verdict(subject.standard, verdict.value), reasons, str(approval.actor)
    return None
