"""Only the models' names change. Their tables stay as they are."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("reports", "0003_comments_by_author")]
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterModelTable("Issue", "reports_issue"),
                migrations.RenameModel("Issue", "IssuedReport"),
            ]
        )
    ]
