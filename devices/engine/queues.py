"""Which worker takes a run's jobs."""

from functools import lru_cache
from uuid import UUID

from accounts import keyless
from devices.models import AutomaticRun, Lease, Worker
from evaluations import self_service


def queue_of(lease: Lease) -> str | None:
    """A client's code keeps away from the signing key wherever the lab has a worker for that.

    A device on a bench stays there, since no other worker may reach it.
    """
    if (queue := lease.device.queue) or not (client := _owner_of_code(lease.auto_run_id)):
        return queue
    apart = self_service.allowance_of(client).enabled or Worker.alive(self_service=True).exists()
    return keyless.QUEUE if apart else None


@lru_cache(maxsize=256)
def _owner_of_code(auto_run: UUID) -> UUID | None:
    """The client whose tests the run executes, if any. A run's plan never changes."""
    run = AutomaticRun.objects.select_related("run__commission").get(pk=auto_run).run
    offer = self_service.offer_of(run.commission.standard)
    holds_code = offer and offer.runs_code and run.plan.outline.source.get("clients_own")
    return run.commission.client_id if holds_code else None
