"""Drafting a plan and freezing it."""

import json
from collections.abc import Collection
from dataclasses import dataclass, replace

from django.db.models import Q, QuerySet
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.models import Lab, Role, User
from audit import chains
from common import canonical
from common.errors import Refusal
from evaluations.commissions import OPEN_STAGES, changing, require_not_ended
from evaluations.models import (
    Case,
    CaseVersion,
    Commission,
    Draft,
    PackVersion,
    Plan,
    PlanItem,
    Proposal,
    Retest,
    Waiver,
)
from evaluations.outline import CURRENT_RULES, CaseOutline, PlanOutline
from evaluations.packs.schema import Conventions, Standard
from methods.levels.rules import coverage
from methods.levels.services import selection
from web.tags import commas

PLANNERS = (Role.MANAGER, Role.TESTER)


def current_plan(commission: Commission) -> Plan | None:
    return Plan.objects.filter(commission=commission).defer("content").last()


def standard_of(commission: Commission, plan: Plan | None) -> Standard:
    """Once a plan is frozen, the commission stays with the pack that the plan used."""
    return plan.standard if plan else commission.pack


def rules_version(plan: Plan | None) -> int:
    """Fixed for the commission, so that a revision cannot regrade its attempts."""
    return plan.outline.rules if plan else CURRENT_RULES


def seed_of(commission: Commission, plan: Plan | None) -> int:
    """Fixed for the commission, so that planning again cannot draw easier tasks."""
    return plan.seed if plan else int(salted_hmac("plan", str(commission.id)).hexdigest()[:8], 16)


@dataclass
class Workspace:
    """What a draft is made from. Until it is frozen, a case's `item` is the case's own id."""

    plan: Plan | None
    standard: Standard
    seed: int
    waivers: list[Waiver]
    empty: PlanOutline
    available: dict[str, CaseOutline]
    versions: dict[str, str]
    attempted: set[str]
    # In a retest: the cases that failed in the earlier round, and those of them not offered now.
    kept: set[str]
    inherited: set[str]

    def outline(self, chosen: Collection[str]) -> PlanOutline:
        fixed = self.attempted | self.kept
        cases = (case for id, case in self.available.items() if id in chosen or id in fixed)
        return replace(self.empty, cases=selection.in_bench_order(cases))


def workspace(commission: Commission) -> Workspace:
    plan = current_plan(commission)
    standard = standard_of(commission, plan)
    if not standard.has_levels:
        raise Refusal(_("This is only for standards with levels."))
    waivers = list({waiver.subject: waiver for waiver in commission.waivers.all()}.values())
    granted = {waiver.subject: waiver.value for waiver in waivers}
    catalogue = granted.pop(Waiver.TASKS, {id: t.difficulty for id, t in standard.tasks.items()})
    empty = PlanOutline(
        target=commission.target,
        conventions=plan.outline.conventions if plan else _conventions(standard),
        cases=[],
        catalogue=catalogue,
        reduced=granted,
        rules=rules_version(plan),
    )
    # An attempted case keeps its version, even if the library has changed or retired it since.
    tried = commission.items.filter(attempts__isnull=False).values("version")
    pinned = _version_rows(CaseVersion.objects.filter(id__in=tried))
    offered = _version_rows(CaseVersion.objects.filter(current_of__in=_offered(commission)))
    failed = _failed_before(commission)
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
    )


def drafted(commission: Commission) -> set[str]:
    chosen = Draft.cases.through.objects.filter(draft_id=commission.id)
    return set(map(str, chosen.values_list("case_id", flat=True)))


def propose(*, actor: User, commission: Commission) -> None:
    actor.require(*PLANNERS)
    with changing(commission, actor, "plan.proposed", OPEN_STAGES) as change:
        space = workspace(commission)
        available = [case for id, case in space.available.items() if id not in space.inherited]
        cases = selection.propose(space.standard, space.outline(()), available, space.seed)
        chosen = {case.item for case in cases}
        _save_draft(commission, chosen, _standing_swaps(space, chosen))
        change.note(seed=space.seed, cases=len(cases))


def revise(*, actor: User, commission: Commission) -> None:
    """Start a draft from the plan in force."""
    actor.require(*PLANNERS)
    with changing(commission, actor, "plan.revising", OPEN_STAGES) as change:
        plan = current_plan(commission)
        if (
            plan is None
            or not plan.standard.has_levels
            or Draft.objects.filter(commission=commission).exists()
        ):
            return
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


def freeze(*, actor: User, commission: Commission, reason: str = "") -> Plan:
    actor.require(*PLANNERS)
    pack_digest = keep_pack(standard_of(commission, current_plan(commission)))
    with changing(commission, actor, "plan.frozen", OPEN_STAGES) as change:
        require_not_ended(commission)
        draft, space = _draft(commission), workspace(commission)
        if space.plan and not reason:
            raise Refusal(_("Give a reason for revising the plan."))
        outline = space.outline(drafted(commission))
        levels = range(1, commission.target + 1)
        if any(coverage.gaps(space.standard, outline, level) for level in levels):
            raise Refusal(_("A plan with gaps cannot be frozen. Close them first."))
        items = {str(v): str(id) for v, id in commission.items.values_list("version", "id")}
        versions = [space.versions[case.item] for case in outline.cases]
        new = [PlanItem(commission=commission, version_id=v) for v in versions if v not in items]
        items |= {str(item.version_id): str(item.id) for item in new}
        outline.cases = [replace(c, item=items[space.versions[c.item]]) for c in outline.cases]
        plan = Plan(
            commission=commission,
            revision=space.plan.revision + 1 if space.plan else 1,
            pack_digest=pack_digest,
            seed=space.seed,
            content=outline.as_json(),
            swaps=draft.swaps,
            waivers=[str(waiver.id) for waiver in space.waivers],
            actor=actor,
            reason=reason,
        )
        change.add(*new, plan)
        draft.delete()
    return plan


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


def _offered(commission: Commission) -> QuerySet[Case]:
    approved = commission.proposals.filter(state=Proposal.State.APPROVED)
    library = Q(proposal=None, standard=commission.standard, retired=False)
    return Case.objects.filter(library | Q(proposal__in=approved))


def _failed_before(commission: Commission) -> dict[str, tuple[str, CaseOutline]]:
    failed = Retest.objects.filter(commission=commission).values_list("failed", flat=True).first()
    rows = _version_rows(CaseVersion.objects.filter(id__in=failed or []))
    return {id: row for id, row in rows.items() if row[1].level <= commission.target}


def _version_rows(versions: QuerySet[CaseVersion]) -> dict[str, tuple[str, CaseOutline]]:
    rows = versions.order_by("case__key").values_list("case", "id", "owner", "digest", "facts")
    return {
        str(case): (
            str(id),
            CaseOutline(item=str(case), proposed=bool(owner), digest=digest, **facts),
        )
        for case, id, owner, digest, facts in rows
    }


def _conventions(standard: Standard) -> Conventions:
    lab, defaults = Lab.current(), standard.conventions
    return defaults.model_copy(
        update={
            "samples": max(defaults.samples, lab.samples or 0),
            "reading_hours": lab.reading_hours or defaults.reading_hours,
        }
    )


def keep_pack(standard: Standard) -> str:
    content = standard.model_dump(mode="json")
    digest = canonical.digest("pack", content)
    with chains.change(chains.LAB, None, "pack.kept") as change:
        if not PackVersion.objects.filter(digest=digest).exists():
            change.add(
                PackVersion(standard=standard.id, digest=digest, content=json.dumps(content))
            )
    return digest
