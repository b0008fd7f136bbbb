"""Work that needs the sentence model, which only workers load."""

from dataclasses import asdict
from decimal import Decimal
from typing import Any, cast

from django.utils import translation
from django.utils.translation import gettext as _

from common import canonical
from evaluations.models import Commission
from jobs import outbox
from methods.levels.alpha import embeddings, proposal
from methods.levels.rules.generation import alphas_of
from methods.levels.rules.grader import LevelsGrade
from methods.levels.services import alphas
from scoring.graders.attempts import CaseState
from scoring.history import Evaluation
from scoring.models import Attempt


def propose_later(commission: Commission) -> None:
    outbox.send(propose_alphas.name, str(commission.id), translation.get_language())


@outbox.task
def propose_alphas(commission_id: str, language: str) -> None:
    """Propose α for each output that nobody has answered for. Safe to run twice."""
    evaluation = Evaluation.of(Commission.objects.get(id=commission_id))
    threshold = evaluation.outline.conventions.alpha_threshold
    waiting = [
        sample.result.deciding.record.id
        for task in cast(LevelsGrade, evaluation.grade()).tasks
        for sample in task.samples
        if sample.result.state == CaseState.PASSED
        and sample.result.deciding
        and all("unavailable" in call.value for call in alphas_of(sample.result.deciding.record))
    ]
    unavailable = ""
    for attempt in Attempt.objects.filter(id__in=waiting).select_related("ending", "item__version"):
        with translation.override(language):
            try:
                value = _propose(attempt, threshold, unavailable)
            except ChildProcessError:
                # Perhaps of this very output, which must not keep the others from their turn.
                value = {"alpha": None, "unavailable": _("The model stopped on this output.")}
            else:
                unavailable = value.get("unavailable", unavailable)
        alphas.record_proposed(attempt, value, proposal.scorer(threshold))


def _propose(attempt: Attempt, threshold: Decimal, unavailable: str) -> dict[str, Any]:
    sample = attempt.item.version.parsed.sample
    assert sample, "only text samples have α"
    # A model that could not be fetched is not tried again for every output.
    if unavailable and not proposal.screen(sample.source, attempt.ending.output):
        return {"alpha": None, "unavailable": unavailable}
    try:
        proposed = proposal.propose(sample.task, sample.source, attempt.ending.output, threshold)
    except embeddings.ModelUnavailable as error:
        return {"alpha": None, "unavailable": str(error)}
    return canonical.plain(asdict(proposed))
