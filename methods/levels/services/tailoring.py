"""Departures from the library that need a reviewer: a client's scenarios, and waivers."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import Role, User
from common.errors import Refusal
from common.tables import label_key
from evaluations import library, planning
from evaluations.commissions import (
    OPEN_STAGES,
    Stage,
    changing,
    changing_for_client,
    require_not_ended,
)
from evaluations.models import Case, CaseVersion, Commission, Proposal, SetVersion, Waiver
from evaluations.outline import CaseOutline
from methods.levels.case_fields import CLIENT_KEY_LENGTH
from methods.levels.rules import coverage
from methods.levels.rules.schema import CLIENT_PREFIX, LevelsCase, LevelsStandard, require_levels
from methods.levels.services import drafts

PROPOSAL_STAGES = (Stage.SUBMITTED, *OPEN_STAGES)


def standard_of(commission: Commission) -> LevelsStandard:
    return require_levels(planning.standard_of(commission, planning.current_plan(commission)))


def propose_scenarios(
    *,
    actor: User,
    commission: Commission,
    contents: Sequence[LevelsCase],
    rationale: str,
    source: SetVersion | None = None,
) -> Proposal:
    if not require_levels(commission.pack).scenarios:
        raise Refusal(_("This standard has no scenarios."))
    with changing_for_client(commission, actor, "proposal.submitted", PROPOSAL_STAGES) as change:
        require_not_ended(commission)
        if commission.proposals.exclude(state=Proposal.State.REJECTED).exists():
            raise Refusal(_("The commission already has scenarios under review or approved."))
        proposal = Proposal.objects.create(
            commission=commission, rationale=rationale, source=source
        )
        scenarios: dict[str, str] = {}
        cases, versions, origin = [], [], CaseVersion.Origin.CLIENT
        by: dict[str, Any] = {"origin": origin, "owner": commission.client, "actor": actor}
        for content in contents:
            if len(content.key) > CLIENT_KEY_LENGTH:
                raise Refusal(_("The id %s is longer than 50 characters.") % content.key)
            if content.script:
                raise Refusal(_("Only the lab writes scripts. Leave this empty."))
            # The prefix keeps the client's ids apart from the library's in plans and reports.
            key = f"{CLIENT_PREFIX}{content.key}"
            # "Driving" and "driving" are one scenario, not two of the three that clause 6 asks for.
            scenario = scenarios.setdefault(label_key(content.scenario), content.scenario)
            content = content.model_copy(update={"key": key, "scenario": scenario})
            cases.append(Case(standard=commission.standard, key=content.key, proposal=proposal))
            versions.append(library.first_version(cases[-1], content, **by))
        library.keep(change, cases, versions)
        change.note(proposal=proposal.id, rationale=rationale)
    return proposal


def sets_of_client(commission: Commission) -> QuerySet[SetVersion]:
    return SetVersion.owned_by(commission.client_id, commission.standard)


def propose_set(
    *, actor: User, commission: Commission, source: SetVersion, rationale: str
) -> Proposal:
    """Its cases are copied, so the review holds for this version and this commission only."""
    if not sets_of_client(commission).filter(id=source.id).exists():
        raise Refusal(_("Choose one of the client's case sets."))
    contents = [version.parsed for version in source.cases.all()]
    return propose_scenarios(
        actor=actor, commission=commission, contents=contents, rationale=rationale, source=source
    )


def proposal_gaps(proposal: Proposal) -> list[coverage.Gap]:
    """What the scenarios leave uncovered. The lab's own draw supplies the tool-calling tasks."""
    space = drafts.workspace(proposal.commission)
    facts = proposal.cases.values_list("current__facts", flat=True)
    outline = replace(space.empty, cases=[CaseOutline(item="", **case) for case in facts])
    gaps = coverage.gaps(space.standard, outline, outline.target)
    return [gap for gap in gaps if gap.rule != "tasks"]


def review_proposal(*, actor: User, proposal: Proposal, approved: bool, reason: str) -> None:
    actor.require(Role.REVIEWER)
    with changing(proposal.commission, actor, "proposal.reviewed", PROPOSAL_STAGES) as change:
        if approved and proposal_gaps(proposal):
            raise Refusal(_("Scenarios that leave gaps cannot be approved."))
        state = Proposal.State.APPROVED if approved else Proposal.State.REJECTED
        waiting = Proposal.objects.filter(id=proposal.id, state=Proposal.State.WAITING)
        if not waiting.update(state=state, reviewer=actor, reason=reason):
            raise Refusal(_("This has already been decided."))
        change.note(proposal=proposal.id, state=state, reason=reason)


def grant_fewer_kinds(
    *, actor: User, commission: Commission, requirement: str, kinds: int, reason: str
) -> None:
    standard = standard_of(commission)
    count = standard.by_id[requirement].count if requirement in standard.by_id else None
    if not (count and count.reducible and 1 <= kinds <= count.needed):
        raise Refusal(_("The number of modalities can be lowered, but never to none."))
    _grant(actor, commission, requirement, kinds, reason)


def grant_task_list(
    *, actor: User, commission: Commission, cases: Collection[str], reason: str
) -> None:
    available = drafts.workspace(commission).available
    tasks = {case.task_id: case.level for id, case in available.items() if id in cases}
    if not set(tasks.values()) >= set(range(1, commission.target + 1)):
        raise Refusal(_("The list needs a task of every difficulty up to the target."))
    _grant(actor, commission, Waiver.TASKS, tasks, reason)


def _grant(actor: User, commission: Commission, subject: str, value: object, reason: str) -> None:
    actor.require(Role.REVIEWER)
    with changing(commission, actor, "waiver.granted", OPEN_STAGES) as change:
        require_not_ended(commission)
        if commission.terminal != Commission.Terminal.SPECIALISED:
            raise Refusal(_("Only a specialised terminal can be granted this."))
        change.add(
            Waiver(commission=commission, subject=subject, value=value, actor=actor, reason=reason)
        )
