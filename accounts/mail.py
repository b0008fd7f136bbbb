"""Email. A service only writes to the outbox, in its own transaction; a worker sends."""

import logging
import smtplib
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import timedelta
from email.utils import parseaddr

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.utils import timezone, translation

from accounts.models import Invitation, Lab, Letter, User
from web.tags import say

# Gives a subject and a text in the active language.
Wording = Callable[[], tuple[str, str]]

_PATIENCE = timedelta(days=3)
_KEPT = timedelta(days=30)
# Longer than a whole exchange with a server that stalls at every step.
_CLAIM = timedelta(minutes=10)
_SUBJECT_LENGTH = 100
_log = logging.getLogger(__name__)


def link(path: str) -> str:
    return settings.PUBLIC_URL + path


def tell(people: Iterable[User], wording: Wording) -> None:
    write({person.email for person in people if person.is_active and person.email}, wording)


def write(addresses: set[str], wording: Wording, invitation: Invitation | None = None) -> None:
    """One letter for each address, with both languages in it."""
    if not (settings.MAIL_ENABLED and addresses):
        return
    lab, subjects, texts = Lab.current(), [], []
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            subject, text = wording()
            mark = translation.gettext("Demo data: no real product was tested.")
            subjects.append(" ".join(subject.split())[:_SUBJECT_LENGTH])
            texts.append("\n\n".join([text, *([mark] if lab.is_demo else []), say(lab.name)]))
    fields = {"subject": " / ".join(subjects), "body": "\n\n----------\n\n".join(texts)}
    Letter.objects.bulk_create(
        Letter(address=address, invitation=invitation, **fields) for address in sorted(addresses)
    )


def quoted(text: str) -> str:
    """Set a person's words apart, so that they cannot pass for the lab's."""
    return "\n".join(f"> {line}" for line in text.splitlines())


def drain() -> None:
    """Send what is due. A letter is claimed first, so that only one worker sends it."""
    if not settings.MAIL_ENABLED:
        return
    Letter.objects.filter(due=None, written__lt=timezone.now() - _KEPT).delete()
    while letter := Letter.objects.filter(due__lte=timezone.now()).order_by("due").first():
        unclaimed = Letter.objects.filter(id=letter.id, tries=letter.tries)
        if not unclaimed.update(tries=letter.tries + 1, due=timezone.now() + _CLAIM):
            continue
        try:
            _send(letter)
        except Exception as error:
            _postpone(letter, error)
        else:
            Letter.objects.filter(id=letter.id).delete()


def _send(letter: Letter) -> None:
    domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2].encode("idna").decode()
    headers = {
        # The same on every try, so that a mailbox can drop a copy sent after a crash.
        "Message-ID": f"<{letter.id}@{domain}>",
        "Auto-Submitted": "auto-generated",
    }
    # A reader would decode "=?…?=" in a header as an encoded word.
    subject = letter.subject.replace("=?", "= ?")
    message = EmailMessage(subject, letter.body, to=[letter.address], headers=headers)
    connection = get_connection()
    try:
        connection.open()
        connection.send_messages([message])
    finally:
        # A server that took the letter and then hung up must not get it again.
        with suppress(OSError):
            connection.close()


def _postpone(letter: Letter, error: Exception) -> None:
    now, reason = timezone.now(), f"{type(error).__name__}: {error}"[:500].replace("\0", "")
    _log.warning("Mail to %s was not sent: %s", letter.address, reason)
    unknown = isinstance(error, smtplib.SMTPRecipientsRefused) and all(
        code >= 500 for code, _text in error.recipients.values()
    )
    stored = Letter.objects.filter(id=letter.id)
    if unknown or now - letter.written > _PATIENCE:
        stored.update(due=None, error=reason, encrypted_body="")
    else:
        stored.update(due=now + timedelta(minutes=min(2**letter.tries, 60)), error=reason)
