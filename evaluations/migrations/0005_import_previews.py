from typing import Any

from django.db import migrations, models


def check_again(apps: Any, schema_editor: Any) -> None:
    """A preview now holds the changes, so an import that awaits its confirmation gets a new one."""
    imports = apps.get_model("evaluations", "SetImport").objects.using(
        schema_editor.connection.alias
    )
    imports.filter(state="checked").update(state="mapping")
    imports.update(preview={})


class Migration(migrations.Migration):
    dependencies = [("evaluations", "0004_published_packs")]

    operations = [
        migrations.AlterField("setimport", "preview", models.JSONField(default=dict)),
        migrations.RunPython(check_again, migrations.RunPython.noop),
    ]
