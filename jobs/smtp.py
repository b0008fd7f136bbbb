"""Sending the outbox's emails. `accounts.mail` writes them."""

import logging
import smtplib
from contextlib import suppress
from datetime import timedelta
from email.utils import parseaddr

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.utils import timezone

from jobs import outbox
from jobs.models import OutgoingEmail

_GIVE_UP_AFTER = timedelta(days=3)
_KEPT = timedelta(days=30)
# Longer than a whole exchange with a server that stalls at every step.
_CLAIM = timedelta(minutes=10)
_log = logging.getLogger(__name__)


def send_due() -> None:
    """Send what is due. An email is claimed first, so that only one worker sends it."""
    if not settings.MAIL_ENABLED:
        return
    OutgoingEmail.objects.filter(due=None, written__lt=timezone.now() - _KEPT).delete()
    while email := OutgoingEmail.objects.filter(due__lte=timezone.now()).order_by("due").first():
        unclaimed = OutgoingEmail.objects.filter(id=email.id, tries=email.tries)
        if not unclaimed.update(tries=email.tries + 1, due=timezone.now() + _CLAIM):
            continue
        try:
            _send(email)
        except Exception as error:
            _postpone(email, error)
        else:
            OutgoingEmail.objects.filter(id=email.id).delete()


def _send(email: OutgoingEmail) -> None:
    domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2].encode("idna").decode()
    headers = {
        # The same on every try, so that a mailbox can drop a copy sent after a crash.
        "Message-ID": f"<{email.id}@{domain}>",
        "Auto-Submitted": "auto-generated",
    }
    # A reader would decode "=?…?=" in a header as an encoded word.
    subject = email.subject.replace("=?", "= ?")
    message = EmailMessage(subject, email.body, to=[email.address], headers=headers)
    connection = get_connection()
    try:
        connection.open()
        connection.send_messages([message])
    finally:
        # A server that took the email and then hung up must not get it again.
        with suppress(OSError):
            connection.close()


def _postpone(email: OutgoingEmail, error: Exception) -> None:
    now, reason = timezone.now(), f"{type(error).__name__}: {error}"[:500].replace("\0", "")
    _log.warning("Mail to %s was not sent: %s", email.address, reason)
    unknown = isinstance(error, smtplib.SMTPRecipientsRefused) and all(
        code >= 500 for code, _text in error.recipients.values()
    )
    stored = OutgoingEmail.objects.filter(id=email.id)
    if unknown or now - email.written > _GIVE_UP_AFTER:
        stored.update(due=None, error=reason, encrypted_body="")
    else:
        stored.update(due=now + outbox.backoff(email.tries, 60, 3600), error=reason)
