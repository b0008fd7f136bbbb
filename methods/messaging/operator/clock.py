"""One clock for a web server and a worker on different machines: the database's."""

import time
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from types import SimpleNamespace

from django.db import connection

_KEPT_SECONDS = 60
_SAMPLES = 9
_known = SimpleNamespace(offset=0.0, trip=float("inf"), until=0.0)


def now() -> datetime:
    return shared(time.time())


def shared(local: float) -> datetime:
    """A reading of this machine's clock, as the database's would have shown it."""
    if connection.vendor == "postgresql" and time.monotonic() > _known.until:
        _calibrate()
    return datetime.fromtimestamp(local + _known.offset, UTC)


def seconds(span: timedelta) -> Decimal:
    return Decimal(span // timedelta(milliseconds=1)).scaleb(-3)


def _calibrate() -> None:
    """As NTP does: the shortest round trip bounds the error at half its length."""
    samples = []
    with connection.cursor() as cursor:
        for _ in range(_SAMPLES):
            before = time.time()
            cursor.execute("SELECT clock_timestamp()")
            after = time.time()
            samples.append(
                (after - before, cursor.fetchone()[0].timestamp() - (before + after) / 2)
            )
    trip, offset = min(samples)
    # A busy process measures worse, so the old offset stays unless this one disproves it.
    if trip < _known.trip or abs(offset - _known.offset) > trip / 2:
        _known.offset, _known.trip = offset, trip
    _known.until = time.monotonic() + _KEPT_SECONDS
