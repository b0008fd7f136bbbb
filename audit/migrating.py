"""Migration operations for tables of millions of rows."""

from typing import Any

from django.db import migrations, models


class DropKeyIndex(migrations.AlterField):
    """Gives a foreign key `db_index=False`, without copying its table as SQLite's editor would."""

    def database_forwards(self, app_label: str, editor: Any, before: Any, _after: Any) -> None:
        model = before.apps.get_model(app_label, self.model_name)
        column, named = model._meta.get_field(self.name).column, model._meta.indexes
        with editor.connection.cursor() as cursor:
            found = editor.connection.introspection.get_constraints(cursor, model._meta.db_table)
        for name in found.keys() - {index.name for index in named}:
            about = found[name]
            if about["index"] and not about["unique"] and about["columns"] == [column]:
                editor.remove_index(model, models.Index(fields=[self.name], name=name))

    def database_backwards(self, app_label: str, editor: Any, before: Any, after: Any) -> None:
        super().database_forwards(app_label, editor, before, after)
