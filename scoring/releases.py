"""Releasing one of the lab's cases to the client whose product failed it."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from accounts.models import User
from common.errors import Refusal
from evaluations import library
from evaluations.commissions import Stage, changing
from evaluations.models import CaseVersion, Release
from scoring import derived, verdicts
from scoring.graders.attempts import CaseResult, CaseState
from scoring.graders.records import Status
from scoring.history import Evaluation
from scoring.models import Attempt

RELEASERS = library.EDITORS


def release(*, actor: User, attempt: Attempt) -> None:
    """The client can then read the attempt's case, with all its outputs and evidence."""
    actor.require(*RELEASERS)
    commission, version = attempt.run.commission, attempt.item.version
    with changing(commission, actor, "case.released", Stage.values) as change:
        if CaseVersion.objects.filter(CaseVersion.open_to(commission.client_id), id=version.id):
            return
        evaluation = Evaluation.of(commission).on_build(attempt.run.build)
        if not failed_items(evaluation, [evaluation.result(attempt.item_id)]):
            raise Refusal(_("Only a case that has failed for good can be released."))
        repeats = [c.item for c in evaluation.outline.cases if c.digest == version.digest]
        left = sum(not result.finished for result in evaluation.results(repeats).values())
        if left and commission.takes_tests:
            raise Refusal(_("Finish the case's other repeats or trials first: %d are left.") % left)
        change.add(
            Release(version=version, client=commission.client, commission=commission, actor=actor)
        )
        change.note(case=version.facts["key"])


def failed_items(evaluation: Evaluation, results: Sequence[CaseResult]) -> set[str]:
    """Not a case with attempts left: the product could be taught it in between."""
    failed = {result.case.item for result in results if result.state == CaseState.FAILED}
    if pooled := [result.case for result in results if result.case.pooled and result.deciding]:
        requirements = derived.grade(evaluation).requirements
        unmet = {id for id, result in requirements.items() if result.status == Status.NOT_MET}
        failed |= {case.item for case in pooled if unmet.intersection(case.requirements)}
    rated = verdicts.by_panel(evaluation)
    return {r.case.item for r in results if not rated.get(r.case.item, r.case.item not in failed)}
