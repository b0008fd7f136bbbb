"""A trial's seed differs from build to build, so that no build can have learnt its scenes."""

import hashlib
from collections.abc import Callable

from evaluations.models import Commission
from scoring.history import Evaluation


def for_build(commission: Commission, build: str | None) -> Callable[[int], int]:
    """From a plan item's secret seed to its trial's. The first build takes it as it is."""
    first = commission.runs.values_list("build", flat=True).first()
    if build in (None, first):
        return lambda secret: secret
    return lambda secret: int(hashlib.sha256(f"{secret}:{build}".encode()).hexdigest()[:12], 16)


def at_bench(commission: Commission) -> Callable[[int], int]:
    """For the build that is being tested."""
    run = Evaluation.of(commission).run
    return for_build(commission, run.build if run else None)
