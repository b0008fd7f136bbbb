"""Email. A service only writes to the outbox, in its own transaction; `jobs.smtp` sends."""

from collections.abc import Callable, Iterable

from django.conf import settings
from django.utils import translation

from accounts.models import Invitation, Lab, User
from jobs.models import OutgoingEmail
from web.tags import say

# Gives a subject and a text in the active language.
Wording = Callable[[], tuple[str, str]]

_SUBJECT_LENGTH = 100


def link(path: str) -> str:
    return settings.PUBLIC_URL + path


def tell(people: Iterable[User], wording: Wording) -> None:
    write({person.email for person in people if person.is_active and person.email}, wording)


def write(addresses: set[str], wording: Wording, invitation: Invitation | None = None) -> None:
    """One email for each address, with both languages in it."""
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
    OutgoingEmail.objects.bulk_create(
        OutgoingEmail(address=address, invitation=invitation, **fields)
        for address in sorted(addresses)
    )


def quoted(text: str) -> str:
    """Set a person's words apart, so that they cannot pass for the lab's."""
    return "\n".join(f"> {line}" for line in text.splitlines())
