"""The lab in which a benchmark works."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def open_lab(home: Path) -> None:
    """Set Django up on this data folder. Import models only afterwards."""
    os.environ.update(GRADELAB_HOME=str(home), DJANGO_SETTINGS_MODULE="labsite.settings")
    from labsite.startup import set_up

    set_up()


@contextmanager
def temporary_lab() -> Iterator[Path]:
    """An empty lab on SQLite, whatever servers the environment names."""
    for server in ("DATABASE_URL", "REDIS_URL"):
        os.environ.pop(server, None)
    with tempfile.TemporaryDirectory(prefix="gradelab-benchmark-") as home:
        open_lab(Path(home))
        yield Path(home)
