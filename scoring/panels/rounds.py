"""Opening a round, carrying verdicts over, and recording ratings."""

from collections.abc import Collection, Iterable, Mapping
from uuid import UUID

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.authorisations import require_tester
from accounts.models import Role, User
from audit import chains
from audit.batch_writing import BatchWriter
from common.errors import Refusal
from evaluations.commissions import OPEN_STAGES, changing, require_reason
from evaluations.models import Commission
from scoring.graders.attempts import CaseResult, CaseState
from scoring.graders.panels import DIMENSION, RATERS, Marks, Panel, fold, is_answered
from scoring.history import Evaluation
from scoring.models import Attempt, Judgement, PanelRound

ORGANISERS = (Role.MANAGER, Role.TESTER)
_CARRIER = {"name": "carry-over", "version": "1"}


def rounds_of(evaluation: Evaluation) -> QuerySet[PanelRound]:
    rounds = PanelRound.objects.filter(commission=evaluation.commission)
    return rounds.filter(build=evaluation.run.build) if evaluation.run else rounds.none()


def evaluation_of(panel_round: PanelRound) -> Evaluation:
    """A round stays with its build when a nightly run brings the next."""
    return Evaluation.of(panel_round.commission).on_build(panel_round.build)


def panel_of(evaluation: Evaluation) -> Panel:
    return fold(evaluation.results().values()) if rounds_of(evaluation).exists() else Panel()


def open_round(
    *, actor: User, commission: Commission, raters: Collection[User], reason: str = ""
) -> PanelRound:
    actor.require(*ORGANISERS)
    if len(set(raters)) != RATERS or not all(each.has_role(Role.TESTER) for each in raters):
        raise Refusal(_("Choose three people who have the tester's role."))
    for rater in raters:
        require_tester(rater, commission.standard)
    ids = sorted(str(each.id) for each in raters)

    def prepare() -> tuple[Evaluation, PanelRound | None, int, BatchWriter | None]:
        evaluation = Evaluation.of(commission)
        evaluation.started()
        last, results = rounds_of(evaluation).last(), evaluation.results()
        if not any(map(is_answered, results.values())):
            raise Refusal(_("No case is finished on this build, so there is nothing to rate."))
        if last and fold(results.values()).reportable:
            raise Refusal(_("The round is valid, so it cannot be rated again."))
        if last:
            require_reason(reason)
        number = 1 + (last.number if last else _other_panels_round(results.values(), ids))
        return evaluation, last, number, None if last else _carried_over(evaluation, results)

    prepared = chains.prepared(commission.id, prepare)
    with changing(commission, actor, "panel.opened", OPEN_STAGES) as change:
        evaluation, last, number, carried = prepared()
        build = evaluation.started().build
        if number > 1 and not last:
            reason = reason or _("Results carried from another build were rated in another round.")
        opened = PanelRound.objects.create(
            commission=commission, build=build, number=number, reason=reason
        )
        opened.raters.set(raters)
        change.note(build=build, round=opened.number, raters=ids, reason=reason)
        if carried:
            carried.close(change)
        if not rateable(evaluation).exists() or _is_complete(opened, besides={}):
            _reveal(opened)
    return opened


def rate(*, actor: User, panel_round: PanelRound, ratings: Mapping[UUID, Marks]) -> None:
    """`ratings` are by attempt. A rater may change one until the round is revealed."""
    require_tester(actor, panel_round.commission.standard)
    # Near its end, a large round takes long to search.
    completes = chains.prepared(
        panel_round.commission_id, lambda: _is_complete(panel_round, besides={actor: ratings})
    )
    with changing(panel_round.commission, actor, "panel.rated", OPEN_STAGES) as change:
        evaluation = evaluation_of(panel_round)
        current = rounds_of(evaluation).last()
        if current != panel_round or not current.raters.filter(id=actor.id).exists():
            raise Refusal(_("This round is over, or you are not one of its raters."))
        if any(
            marks.keys() != evaluation.method.judging.panel.keys() for marks in ratings.values()
        ):
            raise Refusal(_("Pass or fail each score."))
        attempts = rateable(evaluation).filter(id__in=ratings).annotate(judged=Count("judgements"))
        places = dict(attempts.values_list("id", "judged"))
        if places.keys() != ratings.keys():
            raise Refusal(_("A case is no longer in this round. Reload the page."))
        earlier = {j.attempt_id: j for j in _ratings(current, actor).filter(attempt__in=ratings)}
        new = []
        for id, marks in ratings.items():
            old = earlier.get(id)
            if old and old.value == marks:
                continue
            if old and current.revealed and old.recorded <= current.revealed:
                raise Refusal(_("The round has been revealed, so its ratings are final."))
            new.append(
                Judgement(
                    attempt_id=id,
                    seq=places[id] + 1,
                    round=current.number,
                    dimension=DIMENSION,
                    value=dict(marks),
                    judge=actor,
                    supersedes=old,
                )
            )
        change.add(*new)
        if completes():
            _reveal(current)


def rateable(evaluation: Evaluation) -> QuerySet[Attempt]:
    """Each answered case's last attempt, as `fold` takes it, unless it has inherited a verdict."""
    attempts = evaluation.attempts()
    decided = evaluation.started().results.filter(
        Q(state__in=(CaseState.PASSED, CaseState.FAILED)) | Q(state=CaseState.OPEN, active=True)
    )
    later = attempts.filter(item=OuterRef("item"), seq__gt=OuterRef("seq"))
    inherited = Judgement.objects.filter(
        attempt=OuterRef("id"), dimension=DIMENSION, inherited_from__isnull=False
    )
    return attempts.filter(ending__isnull=False).filter(
        Exists(decided.filter(item=OuterRef("item"))), ~Exists(later), ~Exists(inherited)
    )


def waiting_for(evaluation: Evaluation, panel_round: PanelRound, rater: User) -> QuerySet[Attempt]:
    return rateable(evaluation).filter(
        ~Exists(_ratings(panel_round, rater).filter(attempt=OuterRef("id")))
    )


def is_first_under_way(evaluation: Evaluation) -> bool:
    """Then there is no verdict yet. Each rating would otherwise make a page fold them all again."""
    current = rounds_of(evaluation).last()
    if current is None or current.number > 1 or current.revealed:
        return False
    waiting = (waiting_for(evaluation, current, rater)[:1] for rater in current.raters.all())
    return any(str(each.item_id) in evaluation.cases for some in waiting for each in some)


def last_rated(panel_round: PanelRound, rater: User, most: int) -> list[Judgement]:
    """The rater's standing ratings of their last attempts, oldest first, until the reveal."""
    if panel_round.revealed:
        return []
    own = _ratings(panel_round, rater).filter(attempt__in=rateable(evaluation_of(panel_round)))
    standing = own.exclude(id__in=own.exclude(supersedes=None).values("supersedes"))
    rows = standing.select_related("attempt__item__version", "attempt__ending")
    return list(rows.order_by("-recorded")[:most])[::-1]


def unreportable(evaluation: Evaluation) -> str:
    """Why a panel that has been convened stands in the way of a report, or ""."""
    if (current := rounds_of(evaluation).last()) is None:
        return ""
    panel = panel_of(evaluation)
    if panel.unrated or (panel.rounds and panel.rounds[-1].number != current.number):
        return _("The panel has not finished rating.")
    if not panel.reportable:
        return _("The panel's round is not valid, so it cannot be reported. Have it rated again.")
    return ""


def _ratings(panel_round: PanelRound, rater: User) -> QuerySet[Judgement]:
    # Not by the bare column, whose index SQLite would search once for each attempt.
    own = Judgement.objects.alias(rater=Coalesce("judge", "judge")).filter(rater=rater.id)
    return own.filter(dimension=DIMENSION, round=panel_round.number)


def _other_panels_round(results: Iterable[CaseResult], raters: Collection[str]) -> int:
    """A carried result brings its ratings, and only a first round by the same raters can use them.

    Any other must come after theirs, since the last round stands. 0 if there is none to follow.
    """
    calls = [
        call
        for result in filter(is_answered, results)
        for call in result.attempts[-1].record.calls.get(DIMENSION, ())
        if not call.inherited
    ]
    usable = all(call.round == 1 and str(call.judge) in raters for call in calls)
    return 0 if usable else max(call.round for call in calls)


def _is_complete(panel_round: PanelRound, besides: Mapping[User, Collection[UUID]]) -> bool:
    """Nothing waits for any rater, apart from the attempts that they are about to rate."""
    evaluation = evaluation_of(panel_round)
    return not any(
        waiting_for(evaluation, panel_round, rater).exclude(id__in=besides.get(rater, ())).exists()
        for rater in panel_round.raters.all()
    )


def _reveal(panel_round: PanelRound) -> None:
    panel_round.revealed = timezone.now()
    panel_round.save(update_fields=["revealed"])


def _carried_over(evaluation: Evaluation, results: Mapping[str, CaseResult]) -> BatchWriter | None:
    """From the last build with a valid panel. A plan item is one version of a case."""
    rated = set(evaluation.commission.panel_rounds.values_list("build", flat=True))
    for build in reversed(evaluation.builds()):
        if build in rated and build != evaluation.started().build:
            before = evaluation.on_build(build)
            if verdicts := fold((earlier := before.results()).values()).verdicts:
                break
    else:
        return None
    reply = evaluation.method.judging.panel_reply
    old, new = _outputs(before), _outputs(evaluation)
    carried = []
    for item, marks in verdicts.items():
        if not is_answered(results[item]):
            continue
        source, record = earlier[item].attempts[-1].record, results[item].attempts[-1].record
        # Without an output, nothing shows that the product did the same.
        then, now = old.get(source.id), new.get(record.id)
        if source.id != record.id and then and now and reply(then) == reply(now):
            seq = sum(map(len, record.calls.values())) + 1
            carried.append((record.id, seq, dict(marks), source.calls[DIMENSION][-1].id))
    if not carried:
        return None
    # A result that was carried over to this build is still an attempt on its own.
    build = evaluation.started().build
    is_mixed = evaluation.attempts().exclude(run__build=build).exists()
    batch = BatchWriter(evaluation.commission.id, "" if is_mixed else build)
    names = ("attempt_id", "seq", "value", "inherited_from_id")
    columns = dict(zip(names, zip(*carried, strict=True), strict=True))
    template = Judgement(dimension=DIMENSION, scorer=_CARRIER)
    batch.add(template, {"id": batch.ids(len(carried)), **columns})
    return batch


def _outputs(evaluation: Evaluation) -> dict[str, str]:
    rows = evaluation.attempts().values_list("id", "ending__output")
    return {str(id): output for id, output in rows}
