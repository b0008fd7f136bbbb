"""The tables were made by `accounts`, and stay as they are."""

from django.conf import settings
from django.db import migrations, models

CHAIN: list[tuple[str, models.Field]] = [
    ("key", models.CharField(max_length=40, primary_key=True, serialize=False)),
    ("seq", models.PositiveIntegerField(default=0)),
    ("head", models.CharField(blank=True, max_length=64)),
]
ENTRY = [
    (
        "id",
        models.BigAutoField(
            auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
        ),
    ),
    ("seq", models.PositiveIntegerField()),
    ("previous", models.CharField(blank=True, max_length=64)),
    ("time", models.DateTimeField()),
    ("action", models.CharField(max_length=60)),
    ("details", models.JSONField()),
    ("records", models.JSONField()),
    ("digest", models.CharField(max_length=64)),
    (
        "actor",
        models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"),
    ),
    ("chain", models.ForeignKey("audit.auditchain", models.PROTECT, related_name="entries")),
]
ONE_A_PLACE = models.UniqueConstraint(fields=("chain", "seq"), name="one_entry_a_place")


class Migration(migrations.Migration):
    initial = True
    dependencies = [("accounts", "0006_scrub_secrets")]
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel("AuditChain", CHAIN, {"db_table": "accounts_chain"}),
                migrations.CreateModel(
                    "AuditEntry",
                    ENTRY,
                    {"db_table": "accounts_entry", "constraints": [ONE_A_PLACE]},
                ),
            ]
        )
    ]
