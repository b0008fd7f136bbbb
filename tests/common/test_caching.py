"""One slow object holds up no other of its class."""

import threading
from concurrent.futures import ThreadPoolExecutor

from common.caching import cached_property


def test_two_objects_compute_at_once_and_each_only_once():
    both, computed = threading.Barrier(2, timeout=10), []

    class Plan:
        @cached_property
        def outline(self):
            both.wait()
            computed.append(self)
            return [self]

    plans = [Plan(), Plan()]
    with ThreadPoolExecutor(2) as pool:
        first = list(pool.map(lambda plan: plan.outline, plans))
    assert first == [plan.outline for plan in plans] == [[plan] for plan in plans]
    assert len(computed) == 2
