"""Only the models' names change. Their tables stay as they are."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("messaging", "0001_initial")]
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterModelTable("Account", "messaging_account"),
                migrations.RenameModel("Account", "ChatbotAccount"),
            ]
        )
    ]
