"""Making many objects at once."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_MANY = 100_000


@contextmanager
def gc_paused() -> Iterator[None]:
    """Pause the search for cycles, which making many lasting objects would set off in vain."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            if gc.get_count()[0] > _MANY:
                # Makes them old, where the collector would walk them once for each generation.
                gc.freeze()
                gc.unfreeze()
            gc.enable()
