"""Which attempts were judged from their recordings, and whether a model proposed the verdict."""

from collections import Counter
from collections.abc import Iterator

from django.utils.translation import gettext as _

from reports.content.blocks import Block, Subject, paragraph, section, table
from scoring.deferred import PROPOSAL
from scoring.models import Judgement


def listing(subject: Subject) -> Block:
    return section(_("Judging afterwards"), *_blocks(subject))


def _blocks(subject: Subject) -> Iterator[Block | None]:
    if not subject.dimensions & {"answer", PROPOSAL}:
        return
    judgements = Judgement.objects.filter(attempt__in=subject.evaluation.attempts())
    answers = judgements.filter(dimension="answer", value__has_key="step")
    if count := answers.order_by().values("attempt").distinct().count():
        said = _("Attempts that a tester judged afterwards from their recordings: %d.")
        yield paragraph(said % count)
    proposals = judgements.filter(dimension=PROPOSAL)
    if not proposals:
        return
    verdicts = judgements.filter(dimension="verdict", attempt__in=proposals.values("attempt"))
    given = dict(verdicts.order_by("seq").values_list("attempt", "value__outcome"))
    made, agreed = Counter[str](), Counter[str]()
    for proposal in proposals:
        model = (proposal.scorer or {})["model"]
        made[model] += 1
        agreed[model] += given.get(proposal.attempt_id) == proposal.value["proposes"]
    yield paragraph(
        _("A vision model proposed verdicts. None counted by itself: a tester gave each verdict.")
    )
    yield table(
        [(_("Vision model"), 50), (_("Proposals"), 25), (_("Same as the verdict"), 25)],
        ([model, made[model], agreed[model]] for model in sorted(made)),
    )
