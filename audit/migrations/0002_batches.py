import uuid

import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("audit", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="ClosedBatch",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("recorded", models.DateTimeField(default=django.utils.timezone.now)),
                ("chain", models.CharField(db_index=True, max_length=40)),
                ("build", models.CharField(blank=True, max_length=100)),
                ("contents", models.JSONField()),
                ("checksums", models.JSONField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="OpenBatch",
            fields=[
                ("id", models.UUIDField(primary_key=True, serialize=False)),
                ("chain", models.CharField(max_length=40)),
                ("steps", models.JSONField()),
                ("touched", models.DateTimeField(default=django.utils.timezone.now)),
                ("abandoned", models.BooleanField(default=False)),
            ],
        ),
    ]
