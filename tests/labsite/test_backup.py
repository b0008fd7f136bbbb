"""Backups on SQLite. test_deployment.py moves a working lab to PostgreSQL."""

import lzma
import sqlite3
import stat
import subprocess
import zipfile
from contextlib import closing
from pathlib import Path

from tests.server import GRADELAB, environment

RELEASED = Path(__file__).parents[1] / "fixtures" / "format-1" / "lab.sqlite3.xz"


def gradelab(home, *arguments):
    command = [*GRADELAB, *map(str, arguments)]
    ended = subprocess.run(command, env=environment(home), capture_output=True, text=True)
    assert "Traceback" not in ended.stderr, ended.stderr
    return ended.returncode, ended.stdout + ended.stderr


def rows(home, table):
    with closing(sqlite3.connect(home / "lab.sqlite3")) as database:
        return set(database.execute(f"SELECT id, recorded FROM {table}"))


def test_a_backup_of_an_earlier_release_restores_whole_and_a_damaged_one_leaves_no_lab(tmp_path):
    old, new, backup = tmp_path / "old", tmp_path / "new", tmp_path / "lab.zip"
    old.mkdir()
    (old / "lab.sqlite3").write_bytes(lzma.decompress(RELEASED.read_bytes()))
    assert gradelab(old, "backup", backup)[0] == 0
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600

    with zipfile.ZipFile(backup) as whole, zipfile.ZipFile(tmp_path / "cut.zip", "w") as cut:
        cut.writestr("files/../../escaped", "")
        for name in whole.namelist():
            lines = whole.read(name).splitlines(keepends=True)
            cut.writestr(name, b"".join(lines[:-1] if "scoring_ending" in name else lines))
    status, said = gradelab(new, "restore", tmp_path / "cut.zip")
    assert (status, "rows of scoring_ending are missing" in said) == (2, True)
    assert not (tmp_path / "escaped").exists()

    status, said = gradelab(new, "restore", backup)
    # The fixture has no file store, and the audit that follows a restore must say so.
    assert (status, "was removed" in said, "was changed" in said) == (1, True, False)
    assert rows(new, "scoring_judgement") == rows(old, "scoring_judgement") != set()
    assert (new / "secret.key").read_text() == (old / "secret.key").read_text()
    status, said = gradelab(new, "restore", backup)
    assert (status, "A lab is already here" in said) == (2, True)
