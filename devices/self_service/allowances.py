"""The manager's switch, limits and hosts for one client."""

from contextlib import suppress
from typing import Any

from accounts.models import Organisation, Role, User
from audit import chains
from common.errors import Refusal
from common.hosts import AllowedHosts
from devices import limits
from devices.engine import control
from devices.models import UNDER_WAY, AutomaticRun
from evaluations import self_service
from evaluations.hooks import every_method
from evaluations.models import Allowance


def judges_on_offer() -> dict[str, str]:
    offers = (method.self_service for method in every_method() if method.self_service)
    return {id: name for offer in offers for id, name in offer.judges().items()}


def change(*, actor: User, client: Organisation, **fields: Any) -> Allowance:
    """Runs under way that the new allowance forbids are cancelled."""
    actor.require(Role.MANAGER)
    AllowedHosts(fields.get("hosts", ()))
    with chains.change(chains.LAB, actor, "self-service.changed") as entry:
        allowance = self_service.allowance_of(client.id)
        for name, value in fields.items():
            setattr(allowance, name, value)
        allowance.save()
        too_wide = limits.endpoints_of(client.id).filter(capacity__gt=allowance.at_once)
        too_wide.update(capacity=allowance.at_once)
        entry.note(name=client.name, **fields)
    for run in AutomaticRun.objects.filter(device__client=client, state__in=UNDER_WAY):
        if fault := limits.why_cannot_use(run.device, run.run.plan):
            # It may have ended meanwhile.
            with suppress(Refusal):
                control.cancel(actor=actor, auto_run=run, reason=fault)
    return allowance
