import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

from audit.migrating import DropKeyIndex


class Migration(migrations.Migration):
    dependencies = [
        ("evaluations", "0012_self_service"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        DropKeyIndex(
            model_name="case",
            name="case_set",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="cases",
                to="evaluations.caseset",
            ),
        ),
        DropKeyIndex(
            model_name="caseversion",
            name="actor",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        DropKeyIndex(
            model_name="caseversion",
            name="case",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="versions",
                to="evaluations.case",
            ),
        ),
        DropKeyIndex(
            model_name="planitem",
            name="commission",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="items",
                to="evaluations.commission",
            ),
        ),
    ]
