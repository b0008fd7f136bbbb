"""A client's own tests: who may carry them out, and the commission that holds them.

Each case set that a client tests has one commission, which stays at the stage `SELF_SERVICE`. No
service of the lab's accepts that stage, so nothing in it can be rated, reported or signed.
"""

from collections.abc import Sequence
from typing import cast
from uuid import UUID, uuid5

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from accounts.authorisations import require_tester
from accounts.models import Role, User
from audit import chains
from common.errors import Refusal
from common.errors import gettext as _
from evaluations import commissions
from evaluations.hooks import SelfService, method_of
from evaluations.models import Allowance, CaseSet, Commission, Plan, Sample, standard_named
from evaluations.models.commissions import SELF_SERVICE


def allowance_of(client: UUID | None) -> Allowance:
    """One that allows nothing, if the client has none."""
    return Allowance.objects.filter(client=client).first() or Allowance(
        client_id=cast(UUID, client)
    )


def locked_allowance(client: UUID) -> Allowance:
    """For counting against a limit. Take it after the chains' locks."""
    rows = Allowance.objects.select_for_update()
    return rows.filter(client=client).first() or Allowance(client_id=client)


def is_on(user: User) -> bool:
    return user.has_role(Role.CLIENT) and allowance_of(user.organisation_id).enabled


def offer_of(standard: str) -> SelfService | None:
    return method_of(standard_named(standard)).self_service


def roles_for(commission: Commission, lab_roles: Sequence[Role] = (Role.TESTER,)) -> Sequence[Role]:
    """Who carries out a commission's tests."""
    return (Role.CLIENT,) if commission.is_self_service else lab_roles


def require_testing(actor: User, commission: Commission) -> None:
    """An authorised tester or, in self-service, the client while that is switched on."""
    if commission.is_self_service:
        require_owner(actor, commission.client_id)
    else:
        require_tester(actor, commission.standard)


def require_owner(actor: User, client: UUID | None) -> Allowance:
    actor.require(Role.CLIENT)
    if actor.organisation_id != client:
        raise PermissionDenied
    if not (allowance := allowance_of(client)).enabled:
        raise Refusal(_switched_off())
    return allowance


def plan_fault(allowance: Allowance, plan: Plan | None) -> str:
    """Why the client may not test under this plan now, or ""."""
    if not allowance.enabled:
        return _switched_off()
    if plan is None:
        return ""
    offer = method_of(plan.standard).self_service
    if offer and not set(offer.judges_of(plan.outline)) <= set(allowance.judges):
        return _("The lab no longer offers a judge of this run. Start another run.")
    return size_fault(allowance, len(plan.outline.cases))


def size_fault(allowance: Allowance, cases: int) -> str:
    if cases <= allowance.most_cases:
        return ""
    message = _("This run has %(count)d cases and samples, and the lab allows %(most)d.")
    return message % {"count": cases, "most": allowance.most_cases}


def require_offered(case_set: CaseSet) -> SelfService:
    if (offer := offer_of(case_set.standard)) is None:
        raise Refusal(_("This standard is tested by the lab only."))
    return offer


def commission_of(case_set: CaseSet) -> Commission | None:
    return Commission.objects.filter(case_set=case_set).first()


def opened(*, actor: User, case_set: CaseSet) -> Commission:
    """The set's commission, made on first use. It takes no number from the lab's series."""
    require_owner(actor, case_set.owner_id)
    require_offered(case_set)
    # Derived, so that two first uses wait for the same lock.
    id = uuid5(case_set.id, SELF_SERVICE)
    commission, number = Commission(id=id), f"SELF-{id.hex[:12].upper()}"
    with transaction.atomic():
        with chains.change(id, actor, "self-service.opened") as change:
            if known := commission_of(case_set):
                return known
            commissions.update(
                commission,
                change,
                number=number,
                client_id=case_set.owner_id,
                case_set_id=case_set.id,
                standard=case_set.standard,
                stage=SELF_SERVICE,
                product=case_set.name,
                target=1,
                first_target=1,
                decision_rule={},
            )
        with chains.change(id, actor, "sample.received") as receipt:
            fields = {"code": number, "serial": case_set.name, "received": timezone.localdate()}
            receipt.note(sample=Sample.objects.create(commission=commission, **fields).id, **fields)
    return commission


def _switched_off() -> str:
    return _("The lab has not switched self-service on for your company.")
