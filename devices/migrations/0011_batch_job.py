from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("devices", "0010_self_service"),
    ]

    operations = [
        migrations.AlterField(
            model_name="lease",
            name="job",
            field=models.CharField(
                choices=[
                    ("prepare", "Preparing the device"),
                    ("case", "Running a case"),
                    ("batch", "Running cases in batches"),
                    ("restore", "Restoring the device"),
                ],
                max_length=10,
            ),
        ),
    ]
