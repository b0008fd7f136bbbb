"""Work that takes too long for a web request."""

from django.utils import translation

from evaluations import previewed
from evaluations.case_sets import importing
from evaluations.writing import batches
from jobs import outbox, scheduler


@outbox.task
def import_set(import_id: str, job: int) -> None:
    importing.process(import_id, job)


@outbox.task
def write_drafts(batch_id: str, language: str) -> None:
    with translation.override(language):
        batches.write(batch_id)


scheduler.every(60, previewed.prune, on="worker")
