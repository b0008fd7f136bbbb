"""The tables were made by `accounts`, and stay as they are."""

import uuid

from django.db import migrations, models
from django.utils import timezone

TASK: list[tuple[str, models.Field]] = [
    (
        "id",
        models.BigAutoField(
            auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
        ),
    ),
    ("task", models.CharField(max_length=200)),
    ("arguments", models.JSONField()),
    ("queue", models.CharField(blank=True, max_length=200)),
    ("due", models.DateTimeField()),
    ("holder", models.UUIDField(null=True)),
    ("resent", models.PositiveIntegerField(default=0)),
    ("starts", models.PositiveIntegerField(default=0)),
]
EMAIL: list[tuple[str, models.Field]] = [
    ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
    ("address", models.EmailField(max_length=254)),
    ("subject", models.TextField()),
    ("encrypted_body", models.TextField()),
    ("written", models.DateTimeField(default=timezone.now)),
    ("due", models.DateTimeField(db_index=True, default=timezone.now, null=True)),
    ("tries", models.PositiveIntegerField(default=0)),
    ("error", models.TextField(blank=True)),
    (
        "invitation",
        models.ForeignKey("accounts.invitation", models.CASCADE, null=True, related_name="+"),
    ),
]


class Migration(migrations.Migration):
    initial = True
    dependencies = [("accounts", "0007_plain_names")]
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel("PendingTask", TASK, {"db_table": "accounts_errand"}),
                migrations.CreateModel(
                    "OutgoingEmail", EMAIL, {"db_table": "accounts_letter", "ordering": ["written"]}
                ),
            ]
        )
    ]
