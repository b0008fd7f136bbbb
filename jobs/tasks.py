from django.conf import settings

from audit import batch_writing
from jobs import operations, outbox, scheduler, smtp


@outbox.task
def run_operation(id: str) -> None:
    operations.run(id)


scheduler.every(settings.LEASE_SECONDS / 4, outbox.sweep, on="worker")
scheduler.every(settings.LEASE_SECONDS, batch_writing.sweep)
scheduler.every(settings.LEASE_SECONDS, operations.prune)
scheduler.every(5, smtp.send_due)
