"""Backups on SQLite. test_deployment.py moves a working lab to PostgreSQL."""

import io
import json
import lzma
import os
import sqlite3
import stat
import subprocess
import sys
import zipfile
from contextlib import closing
from pathlib import Path

import pyrage
import pytest

from tests.server import GRADELAB, environment

pytestmark = pytest.mark.sqlite_only
RELEASED = Path(__file__).parents[1] / "fixtures" / "format-1" / "lab.sqlite3.xz"
FROZEN = RELEASED.parents[1] / "0.1.0" / "backup.zip"


def gradelab(home, *arguments):
    command = [*GRADELAB, *map(str, arguments)]
    ended = subprocess.run(command, env=environment(home), capture_output=True, text=True)
    assert "Traceback" not in ended.stderr, ended.stderr
    return ended.returncode, ended.stdout + ended.stderr


def rows(home, table):
    with closing(sqlite3.connect(home / "lab.sqlite3")) as database:
        return set(database.execute(f"SELECT id, recorded FROM {table}"))


@pytest.fixture
def old(tmp_path):
    home = tmp_path / "old"
    home.mkdir()
    (home / "lab.sqlite3").write_bytes(lzma.decompress(RELEASED.read_bytes()))
    return home


def test_a_backup_of_an_earlier_release_restores_whole_and_a_damaged_one_leaves_no_lab(
    old, tmp_path
):
    new, backup, key = tmp_path / "new", tmp_path / "lab.zip", old / "recovery-key.txt"
    status, said = gradelab(old, "backup", backup)
    assert not zipfile.is_zipfile(backup)
    assert (status, "gradelab recovery-key" in said) == (0, True)
    assert {stat.S_IMODE(file.stat().st_mode) for file in (backup, key)} == {0o600}

    identity = pyrage.x25519.Identity.from_str(key.read_text().split()[-1])
    plain = io.BytesIO(pyrage.decrypt(backup.read_bytes(), [identity]))
    with zipfile.ZipFile(plain) as whole, zipfile.ZipFile(tmp_path / "cut.zip", "w") as cut:
        assert key.name not in whole.namelist()
        cut.writestr("files/../../escaped", "")
        for name in whole.namelist():
            lines = whole.read(name).splitlines(keepends=True)
            cut.writestr(name, b"".join(lines[:-1] if "scoring_ending" in name else lines))
    status, said = gradelab(new, "restore", tmp_path / "cut.zip")
    assert (status, "rows of scoring_ending are missing" in said) == (2, True)
    assert not (tmp_path / "escaped").exists()

    status, said = gradelab(new, "restore", backup, "--key", key)
    # The fixture has no file store, and the audit that follows a restore must say so.
    assert (status, "was removed" in said, "was changed" in said) == (1, True, False)
    assert rows(new, "scoring_judgement") == rows(old, "scoring_judgement") != set()
    assert (new / "secret.key").read_text() == (old / "secret.key").read_text()
    assert (new / "recovery.pub").read_text().strip() == str(identity.to_public())
    status, said = gradelab(new, "restore", backup, "--key", key)
    assert (status, "A lab is already here" in said) == (2, True)


TOTP_KEY, SPARE, COOKIE = "0123456789" * 4, "abcd2345", "c" * 32
SIGN_IN = f"""
from labsite.startup import start_django
start_django()
from django_otp.oath import totp
from accounts import identity, people
from common.errors import Refusal
from accounts.models import User
from accounts.sessions import SessionStore

person = User.objects.get(username="signatory")
people.change_password(actor=person, password="a-test-password")
for code in ("", "{SPARE}", "{SPARE}", str(totp(bytes.fromhex("{TOTP_KEY}")))):
    try:
        print(bool(identity.identify(username="signatory", password="a-test-password", code=code)))
    except Refusal:
        print(False)
print(SessionStore().exists("{COOKIE}"))
"""


@pytest.mark.slow
def test_an_old_backups_authenticators_work_and_are_no_longer_in_the_clear(tmp_path):
    home, backup = tmp_path / "lab", tmp_path / "old.zip"
    with zipfile.ZipFile(FROZEN) as frozen, zipfile.ZipFile(backup, "w") as copy:
        users = map(json.loads, frozen.read("database/accounts_user.jsonl").splitlines())
        names = next(users)
        person = next(u[names.index("id")] for u in users if "signatory" in u)
        added = {
            "otp_totp_totpdevice": {"id": 1, "user_id": person, "key": TOTP_KEY},
            "otp_static_staticdevice": {"id": 1, "user_id": person},
            "otp_static_statictoken": {"id": 1, "device_id": 1, "token": SPARE},
            "django_session": {"session_key": COOKIE, "expire_date": "2999-01-01T00:00Z"},
        }
        index = json.loads(frozen.read("backup.json"))
        index["rows"] |= dict.fromkeys(added, 1)
        changed = {"backup.json": json.dumps(index)} | {
            f"database/{table}.jsonl": f"{json.dumps([*row])}\n{json.dumps([*row.values()])}\n"
            for table, row in added.items()
        }
        for name in frozen.namelist():
            copy.writestr(name, changed.get(name) or frozen.read(name))
    assert gradelab(home, "restore", backup)[0] == 0
    stored = b"".join(file.read_bytes() for file in home.glob("lab.sqlite3*"))
    assert [secret for secret in (TOTP_KEY, SPARE, COOKIE) if secret.encode() in stored] == []
    said = subprocess.check_output([sys.executable, "-c", SIGN_IN], env=environment(home))
    assert said.split() == [b"False", b"True", b"False", b"True", b"True"]

    with closing(sqlite3.connect(home / "lab.sqlite3")) as database, database:
        database.execute("UPDATE accounts_lab SET shared_roles = 1")
    status, said = gradelab(home, "audit")
    assert (status, "Problems: 1. The first: lab 1 was changed (shared_roles)" in said) == (1, True)


KILLED = """
import os, sys
from labsite.startup import start_django
start_django()
from pathlib import Path
from labsite.backup import archive, tables
tables.dump = lambda *_arguments: os.kill(os.getpid(), 9)
archive.write(Path(sys.argv[1]))
"""


def test_a_killed_backup_leaves_nothing_and_clears_away_what_earlier_ones_left(old, tmp_path):
    folder = tmp_path / "backups"
    folder.mkdir()
    for name in (".lab-2026-12-31.zip.k3_x9a0b", ".other.zip.k3_x9a0b"):
        (folder / name).touch()
        os.utime(folder / name, (0, 0))
    command = [sys.executable, "-c", KILLED, folder / "lab-2027-01-01.zip"]
    assert subprocess.run(command, env=environment(old)).returncode == -9
    assert [file.name for file in folder.iterdir()] == [".other.zip.k3_x9a0b"]
