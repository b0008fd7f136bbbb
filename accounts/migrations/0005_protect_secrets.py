"""Encrypts or hashes the secrets that the database held in the clear."""

from typing import Any

from django.db import migrations

from accounts.sessions import stored_key
from audit import encryption


def protect(apps: Any, editor: Any) -> None:
    codes = apps.get_model("otp_static", "StaticToken").objects
    devices = apps.get_model("otp_totp", "TOTPDevice").objects
    for device in devices.filter(confirmed=True):
        person = device.user_id
        apps.get_model("accounts", "Authenticator").objects.create(
            person_id=person,
            secret=encryption.encrypt(f"authenticator {person}", device.key),
            recovery_codes=[
                encryption.keyed_digest(f"recovery code {person}", code.token)
                for code in codes.filter(device__user=person)
            ],
            last_step=device.last_t,
            drift=device.drift,
        )
    devices.all().delete()
    apps.get_model("otp_static", "StaticDevice").objects.all().delete()
    for letter in apps.get_model("accounts", "Letter").objects.exclude(encrypted_body=""):
        letter.encrypted_body = encryption.encrypt("mail", letter.encrypted_body)
        letter.save()
    sessions = apps.get_model("sessions", "Session").objects
    for key in list(sessions.values_list("pk", flat=True)):
        sessions.filter(pk=key).update(session_key=stored_key(key))


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_authenticators"),
        ("otp_static", "0003_add_timestamps"),
        ("otp_totp", "0003_add_timestamps"),
        ("sessions", "0001_initial"),
    ]

    operations = [migrations.RunPython(protect, migrations.RunPython.noop)]
