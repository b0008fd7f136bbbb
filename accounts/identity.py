"""Proving who one is: by password and, for whoever has an authenticator, by its code."""

import unicodedata

from django.contrib.auth.backends import ModelBackend
from django.db import transaction
from django.utils.translation import gettext as _
from django_otp import devices_for_user
from django_otp.plugins.otp_totp.models import TOTPDevice

from accounts import throttle
from accounts.errors import Refusal
from accounts.models import Lab, Role, User


def has_authenticator(person: User) -> bool:
    return TOTPDevice.objects.filter(user=person).exists()


def anyone_has_authenticator() -> bool:
    return TOTPDevice.objects.exists()


def needs_authenticator(person: User) -> bool:
    return person.has_role(Role.SIGNATORY) and Lab.current().signatory_codes


def lacks_authenticator(person: User) -> bool:
    return needs_authenticator(person) and not has_authenticator(person)


def identify(*, username: str, password: str, code: str = "") -> User:
    """The answer is the same whether the name, the password or the code was wrong."""
    username, person = User.normalize_username(username), None

    def is_right() -> bool:
        nonlocal person
        person = ModelBackend().authenticate(None, username=username, password=password)
        return person is not None and _spend_code(person, code)

    if throttle.attempt("sign-in", username, is_right) and person:
        return person
    if anyone_has_authenticator():
        raise Refusal(_("The user name, password or code is wrong."))
    raise Refusal(_("The user name or password is wrong."))


def confirm(person: User, password: str, code: str = "") -> None:
    """Ask again of someone who is signed in: the screen may have been left unlocked."""

    def is_right() -> bool:
        return person.check_password(password) and _spend_code(person, code)

    if throttle.attempt("confirmation", person.username, is_right):
        return
    if has_authenticator(person):
        raise Refusal(_("The password or code is wrong. A code works once: wait for the next."))
    raise Refusal(_("The password is wrong."))


def confirm_signature(signer: User, password: str, code: str) -> None:
    if signer.reset_by_manager:
        raise Refusal(
            _(
                "A manager's link has reset this account, so it cannot sign. "
                "Ask the server's administrator for a link from “gradelab reset-password”."
            )
        )
    if lacks_authenticator(signer):
        raise Refusal(_("The lab requires an authenticator for signing. Set one up first."))
    confirm(signer, password, code)


def tidy(code: str) -> str:
    """Apps show a space in a code, and a Chinese input method types full-width digits."""
    return "".join(unicodedata.normalize("NFKC", code).lower().split())


def _spend_code(person: User, code: str) -> bool:
    with transaction.atomic():
        devices = list(devices_for_user(person, for_verify=True))
        return not devices or any(device.verify_token(tidy(code)) for device in devices)
