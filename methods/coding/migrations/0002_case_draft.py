"""Only the model's name changes. Its table stays as it is."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("coding", "0001_initial")]
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterModelTable("Draft", "coding_draft"),
                migrations.RenameModel("Draft", "CaseDraft"),
            ]
        )
    ]
