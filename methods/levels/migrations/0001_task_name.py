"""A pending task names its function, which has moved into this package."""

from django.db import migrations

RENAME = "UPDATE accounts_errand SET task = '{}.propose_alphas' WHERE task = '{}.propose_alphas'"
OLD, NEW = "scoring.tasks", "methods.levels.tasks"


class Migration(migrations.Migration):
    dependencies = [("jobs", "0001_initial")]
    operations = [migrations.RunSQL(RENAME.format(NEW, OLD), RENAME.format(OLD, NEW))]
