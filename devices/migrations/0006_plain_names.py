"""Only the models' names change. Their tables stay as they are."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("devices", "0005_lease_answered")]
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterModelTable("Drive", "devices_drive"),
                migrations.RenameModel("Drive", "AutomaticRun"),
                migrations.AlterModelTable("Turn", "devices_turn"),
                migrations.RenameModel("Turn", "QueuedCase"),
            ]
        )
    ]
