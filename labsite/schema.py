"""An empty database's tables, made in one step. Replaying every migration takes ten times as long.

As in a squashed migration, data migrations do not run: there are no rows for them to change.
`tests/labsite/test_schema.py` fails if one ever leaves something that this does not.
"""

from collections.abc import Collection

from django.apps import apps
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from evaluations import registry


def create(
    connection: BaseDatabaseWrapper, within: Collection[tuple[str, str]] | None = None
) -> None:
    """Leaves to `migrate` a database that has tables, and the methods of other packages.

    Does nothing if `within`, the migrations of a backup, lacks any of today's.
    """
    recorder = MigrationRecorder(connection)
    if set(connection.introspection.table_names()) - {recorder.Migration._meta.db_table}:
        return
    loader = MigrationLoader(connection)
    packages = {spec.package for spec in registry.installed().values()}
    others = {package for package in packages if not package.startswith("methods.")}
    leaves = [
        leaf
        for leaf in loader.graph.leaf_nodes()
        if apps.get_app_config(leaf[0]).name not in others
    ]
    steps = dict.fromkeys(step for leaf in leaves for step in loader.graph.forwards_plan(leaf))
    if within is not None and steps.keys() - within:
        return
    recorder.ensure_schema()
    with connection.schema_editor() as editor:
        for model in loader.project_state(leaves).apps.get_models():
            if model._meta.can_migrate(connection):
                editor.create_model(model)
        recorder.migration_qs.bulk_create(
            recorder.Migration(app=app, name=name) for app, name in steps
        )
