from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("scoring", "0008_observations"),
    ]

    operations = [
        migrations.AddField(
            model_name="result",
            name="batch",
            field=models.UUIDField(null=True),
        ),
    ]
