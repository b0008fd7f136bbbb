"""Only the models' names change. Their tables stay as they are."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("scoring", "0005_withdrawals")]
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterModelTable("Ending", "scoring_ending"),
                migrations.RenameModel("Ending", "AttemptEnd"),
                migrations.AlterModelTable("Finding", "scoring_finding"),
                migrations.RenameModel("Finding", "RoomDeviation"),
            ]
        )
    ]
