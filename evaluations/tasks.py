"""Work that takes too long for a web request."""

from evaluations import previewed
from evaluations.case_sets import importing
from jobs import outbox, scheduler


@outbox.task
def import_set(import_id: str, job: int) -> None:
    importing.process(import_id, job)


scheduler.every(60, previewed.prune, on="worker")
