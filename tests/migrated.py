"""An empty SQLite database, migrated once for all the tests that only need one to start from."""

import hashlib
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.server import environment

CHECKOUT = Path(__file__).parents[1]
_SOURCES = ("constraints.txt", "[a-z]*/migrations/*.py", "methods/*/migrations/*.py")


def migrated():
    sources = sorted(path for pattern in _SOURCES for path in CHECKOUT.glob(pattern))
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()
    kept = CHECKOUT / ".pytest_cache" / f"{digest}.sqlite3"
    if not kept.exists():
        kept.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=kept.parent) as home:
            command = [sys.executable, CHECKOUT / "manage.py", "migrate", "--verbosity=0"]
            subprocess.run(command, env=environment(home), check=True)
            Path(home, "lab.sqlite3").replace(kept)
    return kept


def migrated_home(home):
    home.mkdir(mode=0o700)
    shutil.copy(migrated(), home / "lab.sqlite3")
    return home


if __name__ == "__main__":
    migrated()
