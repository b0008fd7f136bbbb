"""Work that takes too long for a web request."""

from celery import shared_task

from evaluations.case_sets import importing


@shared_task
def import_set(import_id: str, job: int) -> None:
    importing.work(import_id, job)
