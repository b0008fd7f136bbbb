"""A person's email address counts once they have read an email sent to it.

A mistyped one would give a stranger their mail, and with it a link to reset their password.
"""

from datetime import timedelta

from django.conf import settings
from django.core import signing
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from accounts import mail
from accounts.models import Reset, User
from audit import chains
from common.errors import Refusal

_LINK_LIFETIME = timedelta(days=7)


def propose(*, actor: User, email: str) -> None:
    """Mail a link that works only for the person, signed in. The email does not name them."""
    if not settings.MAIL_ENABLED:
        raise Refusal(_("The lab has not set up email, so none is sent."))
    query = urlencode({"token": signing.dumps(email, salt=_salt(actor))})
    link = mail.link(f"{reverse('address-confirm')}?{query}")

    def wording() -> tuple[str, str]:
        text = _("To get the lab's mail at this address, open this link and sign in.")
        return _("Confirm your email address"), f"{text}\n\n{link}"

    mail.write({email}, wording)


def confirm(*, actor: User, token: str) -> None:
    try:
        email = signing.loads(token, salt=_salt(actor), max_age=_LINK_LIFETIME)
    except signing.BadSignature:
        raise Refusal(_("This link has been used or has expired. Ask for a new one.")) from None
    change(actor=actor, email=email)


def change(*, actor: User, email: str) -> None:
    actor.email = email
    with chains.change(chains.LAB, actor, "address.changed") as entry:
        actor.save(update_fields=["email"])
        actor.resets.filter(way=Reset.Way.MAIL).delete()
        entry.note(person=actor.id)


def _salt(person: User) -> str:
    """A link ends when the address or the password changes."""
    return f"address {person.id} {person.email} {person.get_session_auth_hash()}"
