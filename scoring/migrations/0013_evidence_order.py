from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("scoring", "0012_cached_results"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="evidence",
            options={"ordering": ["recorded", "id"]},
        ),
    ]
