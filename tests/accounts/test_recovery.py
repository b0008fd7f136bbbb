"""The recovery key, and the encryption of backups."""

import errno
import io

import pytest
from click.testing import CliRunner
from django.core.files.base import ContentFile
from django.urls import reverse
from pyrage import x25519

from accounts import recovery
from common.errors import Refusal
from labsite import diagnosis
from labsite.backup import encryption
from labsite.cli import main
from tests.lab import PASSWORD


@pytest.fixture(autouse=True)
def _own_home(settings, tmp_path):
    settings.HOME = tmp_path / "home"
    settings.HOME.mkdir()


def backed_up(path, content=b"rows"):
    with path.open("wb") as file, encryption.encrypting(file, recovery.recipients()) as plain:
        plain.write(content)
    return path


def restored(path, text):
    with encryption.opened(path, text and recovery.parse(text)) as plain:
        plain.seek(0)
        return plain.read()


def test_the_manager_is_told_until_the_key_is_elsewhere_and_then_the_server_has_none(
    lab, client, settings, tmp_path
):
    first = backed_up(tmp_path / "first")
    client.force_login(lab.manager)
    assert "Store the recovery key" in client.get("/").text
    assert not diagnosis.examine("recovery")[0]
    assert "AGE-SECRET" not in client.post(reverse("recovery-key"), {"password": "wrong"}).text
    key = client.post(reverse("recovery-key"), {"password": PASSWORD}).context["key"]

    def check(text):
        form = {"key_file": ContentFile(text.encode("utf-8-sig"), "key.txt")}
        return client.post(reverse("recovery-key-stored"), form, follow=True).text

    assert "not the key that was shown" in check(str(x25519.Identity.generate()))
    assert "Your copy is right" in check(f"{key[:40].lower()} \r\n{key[40:]}")
    assert "Store the recovery key" not in client.get("/").text
    assert diagnosis.examine("recovery")[0]
    assert [
        f for f in settings.HOME.rglob("*") if f.is_file() and key.encode() in f.read_bytes()
    ] == []
    assert restored(first, key) == restored(backed_up(tmp_path / "second"), key) == b"rows"


def test_the_command_hands_the_key_over_once_and_a_new_one_opens_only_new_backups(lab, tmp_path):
    def take(name, *options):
        return CliRunner().invoke(main, ["recovery-key", str(tmp_path / name), *options]).exit_code

    assert take("a") == 0
    first = backed_up(tmp_path / "first")
    assert (take("b"), take("a", "--replace")) == (2, 2)
    between = backed_up(tmp_path / "between")
    assert take("b", "--replace") == 0
    a, b = ((tmp_path / name).read_text() for name in "ab")
    last = backed_up(tmp_path / "last")
    for path, key in ((first, a), (between, a), (between, b), (last, b)):
        assert restored(path, key) == b"rows"
    for key, cause in ((a, "another recovery key"), (None, "--key"), (b[:-3], "mistyped")):
        with pytest.raises(Refusal, match=cause):
            restored(last, key)


def test_a_backup_that_was_cut_short_is_refused(tmp_path):
    path = backed_up(tmp_path / "lab", bytes(200_000))
    path.write_bytes(path.read_bytes()[:-1000])
    with pytest.raises(Refusal, match="damaged"):
        restored(path, recovery.waiting_path().read_text())


@pytest.mark.parametrize("size", [10, 10**6])
def test_a_full_disk_fails_the_backup(size):
    class Full(io.BytesIO):
        def write(self, data):
            raise OSError(errno.ENOSPC, "No space left")

    writing = encryption.encrypting(Full(), recovery.recipients())
    with pytest.raises(OSError, match="No space left"), writing as plain:
        plain.write(bytes(size))
