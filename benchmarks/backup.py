"""`gradelab backup` and `restore` of a lab with about 918,000 rows, while another user writes.

Run `python -m benchmarks.backup`, or under `python -m tools.servers` for PostgreSQL.
"""

import os
import re
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import click

from benchmarks import other_writer, signing
from benchmarks.bulk import CASES, GROWTH
from benchmarks.setting import open_lab
from tests.server import GRADELAB
from tools import servers

AIMS = {"backup": 10, "restore": 30}


def _bare(scratch: Path) -> str:
    """The database's own copy, with no encryption and no move between databases."""
    from django.db import connection

    began = time.perf_counter()
    if connection.vendor == "sqlite":
        with closing(sqlite3.connect(scratch / "copy")) as copy:
            connection.connection.backup(copy)
        return f"SQLite's own copy {time.perf_counter() - began:.1f} s"
    program = Path(servers.postgresql_programs() or "") / "pg_dump"
    dump = [program, "--format=custom", "--compress=1", "--file", scratch / "copy"]
    subprocess.run([*dump, os.environ["DATABASE_URL"]], check=True)
    return f"pg_dump {time.perf_counter() - began:.1f} s"


def _restored(file: Path, key: Path, home: Path, audited: bool) -> tuple[float, str]:
    """Seconds until the lab is restored, and a few words on the audit that follows."""
    variables = servers.afresh() | {"GRADELAB_HOME": str(home), "PYTHONUNBUFFERED": "1"}
    command, began = [*GRADELAB, "restore", file, "--key", key], time.perf_counter()
    with subprocess.Popen(command, env=variables, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        said = process.stdout.readline()
        restored = time.perf_counter()
        if said.startswith("Restored") and not audited:
            process.terminate()
            return restored - began, "not awaited"
        said += process.stdout.read()
    if process.returncode:
        sys.exit(f"The restore failed:\n{said}")
    return restored - began, f"{time.perf_counter() - restored:.1f} s"


def measure(cases: int, audited: bool) -> dict[str, float]:
    with tempfile.TemporaryDirectory(prefix="gradelab-benchmark-") as folder:
        scratch = Path(folder)
        open_lab(scratch / "lab")
        signing.prepare(cases, 5)
        with other_writer.writing() as other:
            began = time.perf_counter()
            said = subprocess.run(
                [*GRADELAB, "backup", scratch / "lab.age"],
                capture_output=True,
                check=True,
                text=True,
            )
            backup = time.perf_counter() - began
        rows, bare = int(re.findall(r"(\d+) rows", said.stdout)[0]), _bare(scratch)
        key = scratch / "lab" / "recovery-key.txt"
        restore, audit = _restored(scratch / "lab.age", key, scratch / "restored", audited)
    print(
        f"{rows:,} rows: backup {backup:.1f} s ({bare}), restore {restore:.1f} s, "
        f"its audit {audit}, another's longest write {other['wait']:.2f} s",
        flush=True,
    )
    return {"backup": backup, "restore": restore, **other}


@click.command()
@click.option("--cases", default=round(CASES * 1.05), help="Each gives 29 rows.")
@click.option("--large", is_flag=True, help="Also with ten times the rows.")
@click.option("--aims", type=(float, float), default=tuple(AIMS.values()), hidden=True)
@click.option("--audit/--no-audit", default=True, hidden=True)
def main(cases: int, large: bool, aims: tuple[float, float], audit: bool) -> None:
    got = measure(cases, audit)
    met = got["backup"] <= aims[0] and got["restore"] <= aims[1]
    if large:
        # A process of its own, since Django is set up on one lab.
        limits = [str(GROWTH * got[name]) for name in AIMS]
        command = [sys.executable, "-m", "benchmarks.backup", f"--cases={10 * cases}"]
        command += ["--no-audit", "--aims", *limits]
        met &= subprocess.run(command, env=servers.afresh()).returncode == 0
    sys.exit(not (met and got["wait"] < other_writer.AIM_SECONDS))


if __name__ == "__main__":
    main()
