"""The recovery key: an age key to which backups are encrypted, and which the server does not keep.

It lives in files, so that whoever can write to the database cannot put their own in its place.
A new key waits in the data folder until a manager has stored it elsewhere.
"""

from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _
from pyrage import IdentityError, RecipientError, x25519

from accounts.models import User
from audit import chains
from common.errors import Refusal
from common.secret_files import create_once

_PREFIX = "AGE-SECRET-KEY-1"


def public_key() -> str | None:
    """Of the key that the lab keeps elsewhere."""
    with suppress(FileNotFoundError):
        return _public_path().read_text().strip()
    return None


def waiting_path() -> Path:
    return settings.HOME / "recovery-key.txt"


def waiting() -> x25519.Identity | None:
    with suppress(FileNotFoundError):
        return parse(waiting_path().read_text())
    return None


def prepare() -> x25519.Identity:
    """The waiting key, made now if there is none."""
    return parse(create_once(waiting_path(), as_file(x25519.Identity.generate())))


def recipients() -> list[x25519.Recipient]:
    """A lab without a key gets one, so that an unattended backup neither fails nor lies open."""
    # In this order, so that a key that is being handed over is seen as one or the other.
    new, public = waiting(), public_key()
    if public is None:
        return [(new or prepare()).to_public()]
    try:
        return [x25519.Recipient.from_str(public), *([new.to_public()] if new else [])]
    except RecipientError:
        message = f"{_public_path()} is damaged. Run `gradelab recovery-key --replace FILE`."
        raise Refusal(message) from None


def hand_over(*, actor: User | None, key: x25519.Identity) -> None:
    """The key is stored elsewhere, so the server keeps only its public half."""
    with chains.change(chains.LAB, actor, "recovery.stored") as change:
        if str(key) != str(waiting()):
            raise Refusal(_("This is not the key that was shown. Choose the file that you saved."))
        change.note(public_key=str(key.to_public()))
        adopt(key)
        waiting_path().unlink()


def adopt(key: x25519.Identity) -> None:
    draft = _public_path().with_suffix(".part")
    draft.write_text(f"{key.to_public()}\n")
    draft.replace(_public_path())


def as_file(key: x25519.Identity) -> str:
    """As `age-keygen` writes it, so that `age --decrypt --identity` reads it too."""
    return f"# GradeLab's recovery key\n# public key: {key.to_public()}\n{key}\n"


def parse(text: str) -> x25519.Identity:
    """From its file, or as typed from paper: in any letter case, with spaces and line breaks."""
    lines = (line for line in text.upper().splitlines() if not line.startswith("#"))
    try:
        return x25519.Identity.from_str("".join("".join(lines).split()))
    except IdentityError:
        message = _("This is not a recovery key, or it is mistyped. One begins with %s.")
        raise Refusal(message % _PREFIX) from None


def _public_path() -> Path:
    return settings.HOME / "recovery.pub"
