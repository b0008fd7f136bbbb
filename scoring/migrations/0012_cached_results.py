import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("evaluations", "0013_fewer_indexes"),
        ("scoring", "0011_fewer_indexes"),
    ]

    operations = [
        migrations.AlterField(
            model_name="result",
            name="item",
            field=models.ForeignKey(
                db_constraint=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="results",
                to="evaluations.planitem",
            ),
        ),
        migrations.AlterField(
            model_name="result",
            name="run",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="results",
                to="scoring.run",
            ),
        ),
    ]
