"""Setting up and removing a person's authenticator app (TOTP) and its recovery codes."""

from django.utils.translation import gettext as _
from django_otp.oath import TOTP
from django_otp.plugins.otp_static.models import StaticDevice, StaticToken
from django_otp.plugins.otp_totp.models import TOTPDevice

from accounts import audit, identity
from accounts.errors import Refusal
from accounts.models import User

_RECOVERY_CODES = 8


def enrol(*, actor: User, key: str, new_code: str, password: str, code: str = "") -> list[str]:
    """Replace any earlier authenticator, whose `code` is then needed. Returns recovery codes."""
    # Tried first, so that a slip here does not use up a recovery code.
    totp, typed = TOTP(bytes.fromhex(key)), identity.tidy(new_code)
    if not (typed.isdecimal() and totp.verify(int(typed), tolerance=1)):
        raise Refusal(_("The new code is wrong. Check the phone's clock, and try the next code."))
    identity.confirm(actor, password, code)
    codes = [StaticToken.random_token() for _number in range(_RECOVERY_CODES)]
    with audit.change(audit.LAB, actor, "authenticator.added") as change:
        forget(actor)
        TOTPDevice.objects.create(user=actor, name="app", key=key, last_t=totp.t())
        spare = StaticDevice.objects.create(user=actor, name="recovery")
        StaticToken.objects.bulk_create(StaticToken(device=spare, token=one) for one in codes)
        change.note(person=actor.id)
    return codes


def remove(*, actor: User, password: str, code: str = "") -> None:
    if identity.needs_authenticator(actor):
        raise Refusal(_("The lab requires an authenticator of signatories. Replace it instead."))
    identity.confirm(actor, password, code)
    with audit.change(audit.LAB, actor, "authenticator.removed") as change:
        if forget(actor):
            change.note(person=actor.id)


def forget(person: User) -> bool:
    """Whether there was one. The caller writes the audit entry."""
    StaticDevice.objects.filter(user=person).delete()
    return bool(TOTPDevice.objects.filter(user=person).delete()[0])


def recovery_codes_left(person: User) -> int:
    return StaticToken.objects.filter(device__user=person).count()
