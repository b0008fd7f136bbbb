"""The demo's phones."""

from django.db import transaction

from labsite.demo.cast import Cast
from methods.levels.demo import phone, story
from methods.levels.demo.phone import switched_on

__all__ = ["switched_on", "tell"]


def tell(cast: Cast) -> None:
    # One transaction is far quicker, but an automatic run must commit each step.
    with transaction.atomic():
        story.tell(cast)
    phone.run_some_cases(cast)
