"""An empty database, migrated once for all the tests that only need one to start from."""

import hashlib
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from pathlib import Path

import psycopg

from tests.server import DATABASE_OF_HOME, environment
from tools.servers import new_database

CHECKOUT = Path(__file__).parents[1]
_SOURCES = ("constraints.txt", "[a-z]*/migrations/*.py", "[a-z]*/*/migrations/*.py")


def _digest():
    sources = sorted(path for pattern in _SOURCES for path in CHECKOUT.glob(pattern))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()


def _migrate(home, extra=None):
    command = [sys.executable, CHECKOUT / "manage.py", "migrate", "--verbosity=0"]
    subprocess.run(command, env=environment(home, extra), check=True)


def migrated_sqlite():
    kept = CHECKOUT / ".pytest_cache" / f"{_digest()}.sqlite3"
    if not kept.exists():
        kept.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=kept.parent) as home:
            _migrate(home)
            Path(home, "lab.sqlite3").replace(kept)
    return kept


def migrated_postgresql():
    """The address of a new copy of a template, which the first process to ask migrates."""
    url, template = os.environ["DATABASE_URL"], f"migrated_{_digest()[:16]}"
    with psycopg.connect(url, autocommit=True) as server:
        server.execute("SELECT pg_advisory_lock(hashtext(%s))", [template])
        if not server.execute("SELECT FROM pg_database WHERE datname = %s", [template]).rowcount:
            empty = new_database(url)
            with tempfile.TemporaryDirectory() as home:
                _migrate(home, {"DATABASE_URL": empty})
            server.execute(f"ALTER DATABASE {empty.rpartition('/')[2]} RENAME TO {template}")
    return new_database(url, template)


def sqlite_home(home):
    home.mkdir(mode=0o700)
    shutil.copy(migrated_sqlite(), home / "lab.sqlite3")
    return home


def new_home(home):
    """A data folder that is not there yet, with an empty database of the suite's kind."""
    if url := os.environ.get("DATABASE_URL"):
        DATABASE_OF_HOME[str(home)] = {"DATABASE_URL": new_database(url)}
    return home


def migrated_home(home):
    """A data folder whose commands and servers use the kind of database that the suite does."""
    if not os.environ.get("DATABASE_URL"):
        return sqlite_home(home)
    home.mkdir(mode=0o700)
    DATABASE_OF_HOME[str(home)] = {"DATABASE_URL": migrated_postgresql()}
    return home


def database_of(home):
    if url := environment(home).get("DATABASE_URL"):
        return psycopg.connect(url, autocommit=True)
    return sqlite3.connect(home / "lab.sqlite3")


if __name__ == "__main__":
    migrated_sqlite()
