"""Work that takes too long for a web request."""

from accounts import errands
from evaluations.case_sets import importing


@errands.task
def import_set(import_id: str, job: int) -> None:
    importing.work(import_id, job)
