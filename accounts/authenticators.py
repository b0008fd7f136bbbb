"""Setting up and removing a person's authenticator app (TOTP) and its recovery codes."""

import secrets
from base64 import b32encode

from django.utils.translation import gettext as _
from django_otp.oath import TOTP

from accounts import identity
from accounts.models import Authenticator, User
from audit import chains
from common.errors import Refusal

_RECOVERY_CODES = 8


def enrol(*, actor: User, key: str, new_code: str, password: str, code: str = "") -> list[str]:
    """Replace any earlier authenticator, whose `code` is then needed. Returns recovery codes."""
    # Tried first, so that a slip here does not use up a recovery code.
    totp, typed = TOTP(bytes.fromhex(key)), identity.tidy(new_code)
    if not (typed.isdecimal() and totp.verify(int(typed), tolerance=1)):
        raise Refusal(_("The new code is wrong. Check the phone's clock, and try the next code."))
    identity.confirm(actor, password, code)
    codes = [b32encode(secrets.token_bytes(5)).decode().lower() for _n in range(_RECOVERY_CODES)]
    authenticator = Authenticator(person=actor, last_step=totp.t())
    authenticator.key = key
    authenticator.recovery_codes = [authenticator.digest_of(one) for one in codes]
    with chains.change(chains.LAB, actor, "authenticator.added") as change:
        authenticator.save()
        change.note(person=actor.id)
    return codes


def remove(*, actor: User, password: str, code: str = "") -> None:
    if identity.needs_authenticator(actor):
        raise Refusal(_("The lab requires an authenticator of signatories. Replace it instead."))
    identity.confirm(actor, password, code)
    with chains.change(chains.LAB, actor, "authenticator.removed") as change:
        if forget(actor):
            change.note(person=actor.id)


def forget(person: User) -> bool:
    """Whether there was one. The caller writes the audit entry."""
    return bool(Authenticator.objects.filter(person=person).delete()[0])


def recovery_codes_left(person: User) -> int:
    authenticator = Authenticator.objects.filter(person=person).first()
    return len(authenticator.recovery_codes) if authenticator else 0
