"""Handing attempts to the people who judge them, and recording their answers."""

from collections.abc import Collection, Mapping
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.authorisations import require_tester
from accounts.models import User
from common.errors import Refusal, joined
from common.errors import gettext as _
from devices.judging.replays import Replay
from devices.models import JudgingEntry
from evaluations.commissions import OPEN_STAGES, changing
from evaluations.models import Commission
from evaluations.packs.schema import LAB_FAULT
from scoring import automatic, deferred, first_verdicts
from scoring.graders.attempts import CaseResult
from scoring.graders.records import Outcome
from scoring.history import Evaluation
from scoring.models import Attempt
from web.languages import in_both

YES, NO, UNCLEAR = ANSWERS = ("yes", "no", "unclear")
HOLD = timedelta(minutes=5)
_LONGEST_NOTE = 2000


def waiting(commission: Commission) -> QuerySet[Attempt]:
    """Oldest first, those of the build in test before the rest."""
    evaluation = Evaluation.of(commission)
    if not (commission.is_open and evaluation.run):
        return Attempt.objects.none()
    found = deferred.waiting(commission)
    # A revised plan may have dropped a case.
    items = [id for id in found.values_list("item", flat=True) if str(id) in evaluation.cases]
    rows = found.filter(item__in=items).select_related("run__commission", "item__version", "ending")
    return rows.alias(current=Q(run__build=evaluation.run.build)).order_by("-current", "started")


def take(
    *,
    actor: User,
    commission: Commission,
    count: int = 1,
    keep: Collection[UUID] = (),
    skip: Collection[UUID] = (),
) -> list[Attempt]:
    """Hold the next attempts for the person. Of those held so far, only `keep` stay held."""
    require_tester(actor, commission.standard)
    now = timezone.now()
    taken: list[Attempt] = []
    own = JudgingEntry.objects.filter(holder=actor, attempt__run__commission=commission)
    with transaction.atomic():
        own.exclude(attempt__in=keep).update(holder=None, held_until=None)
        own.update(held_until=now + HOLD)
        free = Q(held_until=None) | Q(held_until__lt=now)
        offered = waiting(commission).exclude(id__in=[*keep, *skip])
        for attempt in offered.exclude(entry__held_until__gte=now).iterator(chunk_size=10):
            if len(taken) == count:
                break
            JudgingEntry.objects.get_or_create(attempt=attempt)
            entry = JudgingEntry.objects.filter(free, attempt=attempt)
            if entry.update(holder=actor, held_until=now + HOLD):
                taken.append(attempt)
    return taken


def answer(
    *, actor: User, attempt: Attempt, answers: Mapping[int, str], note: str = ""
) -> CaseResult:
    """`answers` are by step. After a no, the other questions need none."""
    commission = attempt.run.commission
    require_tester(actor, commission.standard)
    with changing(commission, actor, "attempt.judged", OPEN_STAGES) as change:
        evaluation = Evaluation.of(commission).on_build(attempt.run.build)
        first_verdicts.require_unjudged(evaluation, attempt)
        if not deferred.attempts().filter(id=attempt.id).exists():
            raise Refusal(_("This attempt has no open question. Judge it at the bench."))
        asked = {question.step: question for question in Replay(attempt).questions}
        whole = NO in answers.values() or answers.keys() == asked.keys()
        if not (whole and answers.keys() <= asked.keys() and set(answers.values()) <= {*ANSWERS}):
            steps = ", ".join(map(str, asked))
            raise Refusal(_("Answer the question of each of these steps: %s.") % steps)
        for step, given in sorted(answers.items()):
            yes = None if given == UNCLEAR else given == YES
            words = asked[step].text.model_dump()
            automatic.record_answer(change, attempt, actor, words, yes, "", step=step)
        outcome, printed = _verdict(answers)
        JudgingEntry.objects.filter(attempt=attempt).delete()
        return first_verdicts.add_first_verdict(
            change,
            evaluation,
            actor=actor,
            attempt=attempt,
            outcome=outcome,
            cause=LAB_FAULT if outcome == Outcome.INTERRUPTED else "",
            note=automatic.storable(in_both(joined(printed, note[:_LONGEST_NOTE]))),
        )


def outcome_of(answers: Collection[str]) -> Outcome:
    if NO in answers:
        return Outcome.FAIL
    return Outcome.INTERRUPTED if UNCLEAR in answers else Outcome.PASS


def _verdict(answers: Mapping[int, str]) -> tuple[Outcome, str]:
    """With a note for the client, which names the step and never quotes the case."""
    if (outcome := outcome_of(list(answers.values()))) == Outcome.PASS:
        return outcome, ""
    deciding, found = (
        (NO, _("The tester did not see the expected result."))
        if outcome == Outcome.FAIL
        else (UNCLEAR, _("The lab's recording does not show the result."))
    )
    number = min(step for step, given in answers.items() if given == deciding)
    return outcome, _("Step %(number)d: %(found)s") % {"number": number, "found": found}
