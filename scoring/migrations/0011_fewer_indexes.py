import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

from audit.migrating import DropKeyIndex


class Migration(migrations.Migration):
    dependencies = [
        ("evaluations", "0013_fewer_indexes"),
        ("scoring", "0010_derived_figures"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        DropKeyIndex(
            model_name="attempt",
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
            model_name="attempt",
            name="item",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="attempts",
                to="evaluations.planitem",
            ),
        ),
        DropKeyIndex(
            model_name="attempt",
            name="preparation",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="scoring.preparation",
            ),
        ),
        DropKeyIndex(
            model_name="attempt",
            name="run",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="attempts",
                to="scoring.run",
            ),
        ),
        DropKeyIndex(
            model_name="attemptend",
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
            model_name="judgement",
            name="attempt",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="judgements",
                to="scoring.attempt",
            ),
        ),
        DropKeyIndex(
            model_name="judgement",
            name="inherited_from",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="scoring.judgement",
            ),
        ),
        DropKeyIndex(
            model_name="judgement",
            name="judge",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        DropKeyIndex(
            model_name="reading",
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
            model_name="reading",
            name="instrument",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="readings",
                to="scoring.instrument",
            ),
        ),
        DropKeyIndex(
            model_name="reading",
            name="room",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="readings",
                to="scoring.room",
            ),
        ),
        DropKeyIndex(
            model_name="result",
            name="run",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="results",
                to="scoring.run",
            ),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                condition=models.Q(("preparation__isnull", False)),
                fields=["preparation"],
                name="prepared_attempts",
            ),
        ),
        migrations.AddIndex(
            model_name="judgement",
            index=models.Index(
                condition=models.Q(("judge__isnull", False)),
                fields=["judge"],
                name="peoples_judgements",
            ),
        ),
        migrations.AddIndex(
            model_name="judgement",
            index=models.Index(
                condition=models.Q(("inherited_from__isnull", False)),
                fields=["inherited_from"],
                name="inherited_judgements",
            ),
        ),
    ]
