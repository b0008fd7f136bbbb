from datetime import UTC, datetime
from typing import Any

from django.db import migrations, models


def move_out_of_memory(apps: Any, _editor: Any) -> None:
    for lease in apps.get_model("devices", "Lease").objects.filter(memory__has_key="answered"):
        lease.answered = datetime.fromtimestamp(lease.memory.pop("answered"), UTC)
        lease.save(update_fields=["answered", "memory"])


class Migration(migrations.Migration):
    dependencies = [
        ("devices", "0004_workers"),
    ]

    operations = [
        migrations.AddField(
            model_name="lease",
            name="answered",
            field=models.DateTimeField(null=True),
        ),
        migrations.RunPython(move_out_of_memory, migrations.RunPython.noop),
    ]
