"""Asking a plan's judges about one answer."""

from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from typing import Any

from common.errors import gettext as _
from devices.adapters.contract import DeviceError, Watcher
from evaluations.writing.models import Judge
from methods.coding.rules.replies import Reading
from methods.coding.rules.schema import CodingCase, CodingConventions, CodingStandard
from methods.coding.rules.totals import Value
from methods.coding.services import ballots, judges


def poll(
    standard: CodingStandard,
    conventions: CodingConventions,
    case: CodingCase,
    reading: Reading,
    watcher: Watcher,
    *,
    simulated: bool,
    earlier: Sequence[Value] = (),
) -> ballots.Poll:
    registered = connections(conventions, simulated=simulated)
    return ballots.poll(standard, conventions, case, reading, watcher, registered, earlier)


def connections(
    conventions: CodingConventions, *, simulated: bool
) -> dict[str, Callable[[], closing[Any]]]:
    """By id, what connects to each of the plan's judges."""

    def connect(judge: Judge) -> closing[Any]:
        if judge.simulated and not simulated:
            raise DeviceError(_("A simulated judge cannot mark a real product."))
        return judges.connect(judge)

    named = Judge.objects.filter(id__in=[judge.id for judge in conventions.judges])
    return {str(judge.id): partial(connect, judge) for judge in named}
