from jobs import outbox, scheduler
from scoring import derived


@outbox.task
def derive(call: str) -> None:
    derived.make(call)


scheduler.every(3600, derived.prune)
