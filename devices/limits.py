"""Holding a client's endpoints and schedules to its allowance."""

from uuid import UUID

from accounts.models import User
from audit.models import Scoped
from common.errors import FieldRefusal, Refusal
from common.errors import gettext as _
from common.hosts import AllowedHosts
from devices.models import Device, Schedule
from evaluations import self_service
from evaluations.models import Allowance, Commission, Plan


def endpoints_of(client: UUID) -> Scoped[Device]:
    return Device.objects.filter(client=client, retired=False)


def schedules_of(client: UUID) -> Scoped[Schedule]:
    return Schedule.objects.filter(device__in=endpoints_of(client), enabled=True)


def check_endpoint(actor: User, commission: Commission, kind: str, url: str, at_once: int) -> None:
    allowance = self_service.require_owner(actor, commission.client_id)
    offer = self_service.offer_of(commission.standard)
    if kind not in (kinds := offer.kinds if offer else ()):
        raise FieldRefusal("kind", _("Write %s.") % ", ".join(kinds))
    if at_once > allowance.at_once:
        raise FieldRefusal("capacity", _("The lab allows %d at once.") % allowance.at_once)
    try:
        AllowedHosts(allowance.hosts).addresses(url)
    except Refusal as refusal:
        raise FieldRefusal("url", str(refusal)) from refusal
    except (OSError, UnicodeError):
        raise FieldRefusal("url", _("The lab's server cannot find this name.")) from None


def require_room_for_endpoint(client: UUID, endpoint: Device) -> None:
    allowance = self_service.locked_allowance(client)
    if endpoints_of(client).exclude(id=endpoint.id).count() >= allowance.most_endpoints:
        raise Refusal(_too_many_endpoints(allowance))


def require_room_for_schedule(client: UUID, schedule: Schedule) -> None:
    most = self_service.locked_allowance(client).most_schedules
    if schedules_of(client).exclude(id=schedule.id).count() >= most:
        raise Refusal(_("Schedules that the lab allows: %d. Stop another one first.") % most)


def why_cannot_use(device: Device, plan: Plan | None) -> str:
    """Asked at a run's start and before each attempt, so that a change holds at once."""
    if device.client_id is None:
        return ""
    allowance = self_service.allowance_of(device.client_id)
    if fault := self_service.plan_fault(allowance, plan):
        return fault
    try:
        AllowedHosts(allowance.hosts).require_listed(device.url)
    except Refusal as refusal:
        return str(refusal)
    surplus = endpoints_of(device.client_id).count() > allowance.most_endpoints
    return _too_many_endpoints(allowance) if surplus else ""


def _too_many_endpoints(allowance: Allowance) -> str:
    return _("Endpoints that the lab allows: %d. Remove one first.") % allowance.most_endpoints
