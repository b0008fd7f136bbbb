"""The models move to `evaluations.writing`. Their tables stay, and a batch gains its standard."""

from typing import Any

from django.db import migrations, models


def _rename_pending_tasks(apps: Any, _editor: object) -> None:
    pending = apps.get_model("jobs", "PendingTask").objects
    pending.filter(task="methods.coding.tasks.write_drafts").update(
        task="evaluations.tasks.write_drafts"
    )


class Migration(migrations.Migration):
    dependencies = [
        ("coding", "0002_case_draft"),
        ("jobs", "0001_initial"),
        ("writing", "0001_initial"),
    ]
    operations = [
        migrations.AddField(
            "Batch",
            "standard",
            models.CharField(default="code-assistant", max_length=60),
            preserve_default=False,
        ),
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.DeleteModel("CaseDraft"),
                migrations.DeleteModel("Batch"),
                migrations.DeleteModel("Judge"),
            ]
        ),
        migrations.RunPython(_rename_pending_tasks, migrations.RunPython.noop),
    ]
