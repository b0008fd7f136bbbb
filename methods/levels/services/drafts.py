"""Drafting a plan: the lab's proposal, changes to it, and freezing it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import Lab, User
from audit.plain_rows import as_text, dashed
from common.errors import Refusal
from evaluations import freezing
from evaluations.commissions import OPEN_STAGES, changing, require_not_ended
from evaluations.models import (
    Case,
    CaseVersion,
    Commission,
    Draft,
    Plan,
    Proposal,
    Retest,
    SetVersion,
    Waiver,
)
from evaluations.outline import CaseOutline, PlanOutline
from evaluations.planning import PLANNERS, current_plan, seed_of, standard_of
from methods.levels.labels import coverage_matrix
from methods.levels.rules import coverage
from methods.levels.rules.schema import LevelsConventions, LevelsStandard, require_levels
from methods.levels.services import selection
from web.tags import commas

# By a case's id: its version's, and its outline.
Rows = dict[str, tuple[UUID, CaseOutline]]


@dataclass
class Workspace:
    """What a draft is made from. Until it is frozen, a case's `item` is the case's own id."""

    plan: Plan | None
    standard: LevelsStandard
    seed: int
    waivers: list[Waiver]
    empty: PlanOutline
    available: dict[str, CaseOutline]
    versions: dict[str, UUID]
    attempted: set[str]
    # In a retest: the cases that failed in the earlier round, and those of them not offered now.
    kept: set[str]
    inherited: set[str]
    # The lab's case set, if one is chosen, and those of `available` that are its cases.
    source: SetVersion | None
    of_source: set[str]

    def outline(self, chosen: Collection[str]) -> PlanOutline:
        fixed = self.attempted | self.kept
        cases = (case for id, case in self.available.items() if id in chosen or id in fixed)
        return replace(self.empty, cases=selection.in_bench_order(cases))


def workspace(commission: Commission) -> Workspace:
    plan = current_plan(commission)
    standard = require_levels(standard_of(commission, plan))
    waivers = list({waiver.subject: waiver for waiver in commission.waivers.all()}.values())
    granted = {waiver.subject: waiver.value for waiver in waivers}
    catalogue = granted.pop(Waiver.TASKS, {id: t.difficulty for id, t in standard.tasks.items()})
    empty = PlanOutline(
        target=commission.target,
        conventions=plan.outline.conventions if plan else _conventions(standard),
        cases=[],
        catalogue=catalogue,
        reduced=granted,
    )
    # An attempted case keeps its version, even if the library has changed or retired it since.
    tried = commission.items.filter(attempts__isnull=False).values("version")
    pinned = _version_rows(CaseVersion.objects.filter(id__in=tried))
    failed, source = _failed_before(commission), _source(commission, plan)
    of_source = _version_rows(source.cases.all()) if source else {}
    listed = _version_rows(CaseVersion.objects.filter(current_of__in=_offered(commission)))
    offered = _one_for_each_id(failed | pinned, of_source, listed)
    rows = failed | offered | pinned
    return Workspace(
        plan=plan,
        standard=standard,
        seed=seed_of(commission, plan),
        waivers=waivers,
        empty=empty,
        available={id: case for id, (_version, case) in rows.items()},
        versions={id: version for id, (version, _case) in rows.items()},
        attempted=set(pinned),
        kept=set(failed),
        inherited=failed.keys() - offered.keys(),
        source=source,
        of_source=of_source.keys() & offered.keys(),
    )


def drafted(commission: Commission) -> set[str]:
    chosen = Draft.cases.through.objects.filter(draft_id=commission.id)
    return set(map(dashed, chosen.values_list(as_text("case"), flat=True)))


def propose(*, actor: User, commission: Commission) -> None:
    """With the case set of the draft or of the plan in force, if it has one."""
    propose_from(
        actor=actor, commission=commission, source=_source(commission, current_plan(commission))
    )


def propose_from(*, actor: User, commission: Commission, source: SetVersion | None) -> None:
    """From one of the lab's case sets and what clause 6 needs besides, or from the library."""
    actor.require(*PLANNERS)
    if source and not sets_for(commission).filter(id=source.id).exists():
        raise Refusal(_("Choose one of the lab's case sets. A client's counts only after review."))
    with changing(commission, actor, "plan.proposed", OPEN_STAGES) as change:
        Draft.objects.update_or_create(commission=commission, defaults={"source": source})
        space = workspace(commission)
        available = [case for id, case in space.available.items() if id not in space.inherited]
        cases = selection.propose(
            space.standard, space.outline(()), available, space.seed, space.of_source
        )
        chosen = {case.item for case in cases}
        _save_draft(commission, chosen, _standing_swaps(space, chosen))
        change.note(seed=space.seed, cases=len(cases), **({"source": source.id} if source else {}))


def sets_for(commission: Commission) -> QuerySet[SetVersion]:
    return SetVersion.owned_by(None, commission.standard)


def revise(*, actor: User, commission: Commission) -> None:
    """Start a draft from the plan in force."""
    actor.require(*PLANNERS)
    with changing(commission, actor, "plan.revising", OPEN_STAGES) as change:
        plan = current_plan(commission)
        drafts = Draft.objects.filter(commission=commission)
        if plan is None or not isinstance(plan.standard, LevelsStandard) or drafts.exists():
            return
        Draft.objects.create(commission=commission, source=_source(commission, plan))
        planned = {case.item for case in plan.outline.cases}
        items = commission.items.values_list("id", "version__case")
        _save_draft(commission, {str(c) for id, c in items if str(id) in planned}, plan.swaps)
        change.note(revision=plan.revision)


def edit(
    *, actor: User, commission: Commission, add: set[str], remove: set[str], reason: str = ""
) -> None:
    actor.require(*PLANNERS)
    with changing(commission, actor, "plan.edited", OPEN_STAGES) as change:
        draft, space, chosen = _draft(commission), workspace(commission), drafted(commission)
        add, remove = add - chosen, remove & chosen
        if (add | remove) - space.available.keys():
            raise Refusal(_("A case is no longer available. Reload the page."))
        if kept := sorted(space.available[id].key for id in remove & space.attempted):
            raise Refusal(_("Attempted cases stay in the plan: %s.") % commas(kept))
        if kept := sorted(space.available[id].key for id in remove & space.kept):
            raise Refusal(_("A retest keeps the cases that failed: %s.") % commas(kept))
        swaps = [
            {"case": case.key, "added": id in add, "reason": reason}
            for id, case in space.available.items()
            if id in add | remove and case.task_id in space.empty.catalogue
        ]
        if swaps and not reason:
            raise Refusal(_("Give a reason for changing the drawn tool-calling tasks."))
        if add or remove:
            _save_draft(commission, (chosen | add) - remove, draft.swaps + swaps)
            change.note(added=sorted(add), removed=sorted(remove), reason=reason)


def discard(*, actor: User, commission: Commission) -> None:
    actor.require(*PLANNERS)
    with changing(commission, actor, "plan.discarded", OPEN_STAGES) as change:
        _draft(commission).delete()
        change.note(draft=None)


class DraftForm(freezing.PlanForm):
    """Its only fields are the voices: the other choices are in the draft."""

    from_draft = True

    def __init__(self, commission: Commission, **options: Any) -> None:
        super().__init__(commission, **options)
        self.fields.pop("source", None)

    def picks(self) -> Iterable[freezing.Pick]:
        self._draft, self._space = _draft(self.commission), workspace(self.commission)
        # Kept, since `complete` deletes the draft before the outline is made.
        self._drafted = drafted(self.commission)
        outline = self._space.outline(self._drafted)
        if any(coverage.gaps(self.standard, outline, n) for n in range(1, outline.target + 1)):
            raise Refusal(_("A plan with gaps cannot be frozen. Close them first."))
        ids = [self._space.versions[case.item] for case in outline.cases]
        versions = CaseVersion.objects.defer("content").in_bulk(ids)
        return (
            freezing.Pick(versions[id], proposed=case.proposed)
            for id, case in zip(ids, outline.cases, strict=True)
        )

    def outline(self, cases: list[CaseOutline]) -> PlanOutline:
        space = self._space
        used = space.of_source & (self._drafted | space.attempted | space.kept)
        source = space.source.as_source() if space.source and used else {}
        return replace(space.empty, cases=cases, source=source)

    def complete(self, plan: Plan) -> None:
        plan.swaps = self._draft.swaps
        plan.waivers = [str(waiver.id) for waiver in self._space.waivers]
        self._draft.delete()

    def draft(self) -> dict[str, Any] | None:
        if not Draft.objects.filter(commission=self.commission).exists():
            return None
        space = workspace(self.commission)
        outline = space.outline(drafted(self.commission))
        return {
            "cases": [case.item for case in outline.cases],
            "gaps": coverage_matrix(self.standard, outline)["gaps"],
            "set_version": space.source.id if space.source else None,
            "sets": {str(version.id): str(version) for version in sets_for(self.commission)},
        }


def freeze(*, actor: User, commission: Commission, reason: str = "") -> Plan:
    return freezing.freeze(actor=actor, form=DraftForm(commission), reason=reason)


def _standing_swaps(space: Workspace, chosen: set[str]) -> list[dict[str, object]]:
    """Where a fresh proposal still departs from the draw, and why."""
    attempted = {space.available[id].key for id in space.attempted}
    earlier = space.plan.swaps if space.plan else []
    return [swap for swap in earlier if swap["added"] and swap["case"] in attempted] + [
        {"case": task, "added": False, "reason": _("The library has no case for it.")}
        for task in selection.passed_over(space.outline(chosen), space.seed)
    ]


def _draft(commission: Commission) -> Draft:
    if draft := Draft.objects.filter(commission=commission).first():
        return draft
    raise Refusal(_("There is no draft. It may have just been frozen."))


def _save_draft(commission: Commission, cases: set[str], swaps: list[dict[str, object]]) -> None:
    require_not_ended(commission)
    draft, _created = Draft.objects.update_or_create(
        commission=commission, defaults={"swaps": swaps}
    )
    draft.cases.set(cases)  # type: ignore[arg-type]


def _source(commission: Commission, plan: Plan | None) -> SetVersion | None:
    chosen = Draft.objects.filter(commission=commission).values_list("source", flat=True)
    id = next(iter(chosen), plan.outline.source.get("id") if plan else None)
    return SetVersion.objects.select_related("case_set").get(id=id) if id else None


def _one_for_each_id(fixed: Rows, *offers: Rows) -> Rows:
    """A case that must stay keeps its id from the others; then an earlier offer from a later."""
    holders = {case.key.casefold(): id for id, (_version, case) in fixed.items()}
    return {
        id: (version, case)
        for offer in offers
        for id, (version, case) in offer.items()
        if case.proposed or id in fixed or holders.setdefault(case.key.casefold(), id) == id
    }


def _offered(commission: Commission) -> QuerySet[Case]:
    approved = commission.proposals.filter(state=Proposal.State.APPROVED)
    library = Q(proposal=None, case_set=None, standard=commission.standard, retired=False)
    return Case.objects.filter(library | Q(proposal__in=approved))


def _failed_before(commission: Commission) -> Rows:
    failed = Retest.objects.filter(commission=commission).values_list("failed", flat=True).first()
    rows = _version_rows(CaseVersion.objects.filter(id__in=failed or []))
    return {id: row for id, row in rows.items() if row[1].level <= commission.target}


def _version_rows(versions: QuerySet[CaseVersion]) -> Rows:
    columns = (as_text("case"), "id", "owner", "digest", "facts")
    rows = {}
    for case, id, owner, digest, facts in versions.order_by("case__key").values_list(*columns):
        outline = CaseOutline(item=dashed(case), proposed=bool(owner), digest=digest, **facts)
        rows[outline.item] = id, outline
    return rows


def _conventions(standard: LevelsStandard) -> LevelsConventions:
    lab, defaults = Lab.current(), standard.conventions
    return defaults.model_copy(
        update={
            "samples": max(defaults.samples, lab.samples or 0),
            "reading_hours": lab.reading_hours or defaults.reading_hours,
        }
    )
