from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("reports", "0005_stamps_and_tokens")]

    operations = [
        migrations.AddField(
            "report", "narrowed", models.BooleanField(db_default=False, default=False)
        ),
        migrations.AddField("report", "overview", models.JSONField(null=True)),
    ]
