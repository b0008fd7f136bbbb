"""How long an attempt at the bench took, by the browser's clock and by the server's."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Any, Self

_MILLISECOND = Decimal("0.001")


@dataclass(frozen=True)
class Stop:
    # When the tester stopped the clock, which is the attempt's time.
    seconds: Decimal
    # When the server heard of it. A slow or absent server makes this later.
    server_seconds: Decimal

    @classmethod
    def at(cls, started: datetime, now: datetime, reported: Decimal | None) -> Self:
        """`reported` is the browser's or the program's own reading, if it sent one."""
        heard = max((now - started) // timedelta(milliseconds=1), 1) * _MILLISECOND
        own = heard if reported is None else max(reported, _MILLISECOND).quantize(_MILLISECOND)
        return cls(min(own, heard), heard)

    @classmethod
    def from_measures(cls, measures: Mapping[str, Any]) -> Self:
        seconds = measures["seconds"]
        return cls(Decimal(seconds), Decimal(measures.get("server_seconds", seconds)))

    def as_measures(self) -> dict[str, str]:
        gap = {"server_seconds": str(self.server_seconds)} if self.delay else {}
        return {"seconds": str(self.seconds), **gap}

    @property
    def delay(self) -> Decimal:
        return self.server_seconds - self.seconds

    def straddles(self, limit: int) -> bool:
        """In time by the browser's clock, and late by the server's."""
        return self.seconds <= limit < self.server_seconds
