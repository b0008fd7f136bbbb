"""`jobs` takes over the outbox's tables, with their rows."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("accounts", "0007_plain_names"), ("jobs", "0001_initial")]
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.DeleteModel("Errand"), migrations.DeleteModel("Letter")]
        )
    ]
