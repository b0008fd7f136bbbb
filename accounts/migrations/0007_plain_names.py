"""Only the models' names change. Their tables stay as they are."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0006_scrub_secrets"),
        ("audit", "0001_initial"),
        ("reports", "0003_comments_by_author"),
    ]
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterModelTable("Notice", "accounts_notice"),
                migrations.RenameModel("Notice", "WorkQueueItem"),
                migrations.DeleteModel("Entry"),
                migrations.DeleteModel("Chain"),
            ]
        )
    ]
