"""Only the fields' names change. Their columns stay as they are."""

from django.db import migrations, models

RUN = "devices.automaticrun"
COLUMN = "drive_id"
FIELDS: dict[str, models.Field] = {
    "queuedcase": models.ForeignKey(
        RUN, models.CASCADE, related_name="queued_cases", db_column=COLUMN
    ),
    "lease": models.ForeignKey(RUN, models.PROTECT, related_name="leases", db_column=COLUMN),
    "event": models.ForeignKey(RUN, models.CASCADE, related_name="events", db_column=COLUMN),
    "picture": models.OneToOneField(
        RUN,
        models.CASCADE,
        primary_key=True,
        serialize=False,
        related_name="picture",
        db_column=COLUMN,
    ),
}
ONE_A_PLACE = models.UniqueConstraint(fields=("auto_run", "place"), name="one_turn_a_place")


class Migration(migrations.Migration):
    dependencies = [("devices", "0006_plain_names")]
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RemoveConstraint("queuedcase", ONE_A_PLACE.name),
                *(migrations.RenameField(model, "drive", "auto_run") for model in FIELDS),
                *(migrations.AlterField(model, "auto_run", new) for model, new in FIELDS.items()),
                migrations.AddConstraint("queuedcase", ONE_A_PLACE),
                migrations.AlterField(
                    "automaticrun",
                    "run",
                    models.OneToOneField(
                        "scoring.run",
                        models.PROTECT,
                        primary_key=True,
                        serialize=False,
                        related_name="auto_run",
                    ),
                ),
                migrations.AlterField(
                    "automaticrun",
                    "device",
                    models.ForeignKey("devices.device", models.PROTECT, related_name="auto_runs"),
                ),
            ]
        )
    ]
