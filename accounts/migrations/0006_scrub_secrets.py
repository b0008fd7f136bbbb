from typing import Any

from django.db import migrations

_CLEAR = ("otp_totp_totpdevice", "otp_static_statictoken", "accounts_letter", "django_session")


def scrub(apps: Any, editor: Any) -> None:
    """A deleted row stays readable in the database's files until they are rewritten."""
    if not apps.get_model("accounts", "User").objects.exists():
        return
    if editor.connection.vendor == "postgresql":
        editor.execute(f"VACUUM FULL {', '.join(_CLEAR)}")
    else:
        editor.execute("VACUUM")
        editor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


class Migration(migrations.Migration):
    # VACUUM cannot run in a transaction.
    atomic = False

    dependencies = [("accounts", "0005_protect_secrets")]

    operations = [migrations.RunPython(scrub, migrations.RunPython.noop)]
