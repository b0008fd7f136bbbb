"""Which worker takes a run's jobs."""

from functools import lru_cache
from uuid import UUID

from accounts import keyless
from devices.models import AutomaticRun, Lease, Worker
from evaluations import self_service
from evaluations.models import Commission, Plan


def queue_of(lease: Lease) -> str | None:
    """A client's code keeps away from the signing key wherever the lab has a worker for that.

    A device on a bench stays there, since no other worker may reach it.
    """
    return lease.device.queue or queue_for_code(_owner_in_run(lease.auto_run_id))


def queue_for_code(client: UUID | None) -> str | None:
    """`client` is the one that `owner_of_code` gives."""
    if not client:
        return None
    apart = self_service.allowance_of(client).enabled or Worker.alive(self_service=True).exists()
    return keyless.QUEUE if apart else None


def owner_of_code(commission: Commission, plan: Plan) -> UUID | None:
    """The client whose tests the plan executes, if any."""
    offer = self_service.offer_of(commission.standard)
    holds_code = offer and offer.runs_code and plan.outline.source.get("clients_own")
    return commission.client_id if holds_code else None


@lru_cache(maxsize=256)
def _owner_in_run(auto_run: UUID) -> UUID | None:
    """A run's plan never changes."""
    run = AutomaticRun.objects.select_related("run__commission").get(pk=auto_run).run
    return owner_of_code(run.commission, run.plan)
