"""Asking the judges again about answers that they left undetermined."""

from contextlib import suppress

from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.authorisations import require_tester
from accounts.models import User
from common.completions import FinishReason
from common.errors import Refusal
from devices.adapters.contract import Unwatched
from jobs import outbox
from methods.coding.rules.replies import read
from methods.coding.services import marking, voting
from scoring.history import Evaluation
from scoring.models import Attempt


def poll_later(*, actor: User, evaluation: Evaluation) -> int:
    """Returns how many of the build's answers the judges will be asked about."""
    require_tester(actor, evaluation.commission.standard)
    if not (evaluation.commission.takes_tests and marking.conventions_of(evaluation).judges):
        raise Refusal(_("There is no judge to ask. Revise the plan to name one."))
    answers = marking.grade_of(evaluation).answers.values()
    waiting = [a.attempt.record.id for a in answers if a.attempt and a.waits_for_marks]
    with transaction.atomic():
        for attempt in waiting:
            outbox.send(poll_again.name, attempt, translation.get_language())
    return len(waiting)


@outbox.task
def poll_again(attempt_id: str, language: str) -> None:
    """Safe to run twice. A refusal means that testing has moved on."""
    attempt = Attempt.objects.select_related("run__commission", "ending").get(id=attempt_id)
    evaluation = marking.works_of(attempt)[-1]
    with translation.override(language), suppress(Refusal):
        answer = marking.answer_of(evaluation, attempt)
        if answer.checks and answer.waits_for_marks:
            ending = answer.checks.get("ending", FinishReason.COMPLETE)
            poll = voting.poll(
                marking.standard_of(evaluation),
                marking.conventions_of(evaluation),
                attempt.item.version.parsed,
                read(attempt.ending.output, ending=ending),
                Unwatched(),
                simulated=attempt.run.simulated,
                earlier=answer.votes,
            )
            marking.record_votes(attempt, poll)
