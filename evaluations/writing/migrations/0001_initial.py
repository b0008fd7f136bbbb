"""Takes over three models whose tables the code-assistant method's migrations make.

A later migration that alters these tables must run after that method's `0003_writing_in_core`.
"""

import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("evaluations", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="Judge",
                    fields=[
                        (
                            "id",
                            models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False),
                        ),
                        ("name", models.CharField(max_length=100, unique=True)),
                        ("kind", models.CharField(max_length=20)),
                        ("url", models.CharField(max_length=300)),
                        ("model", models.CharField(max_length=200)),
                        ("options", models.JSONField(default=dict)),
                        ("credentials", models.TextField(blank=True)),
                        ("simulated", models.BooleanField(default=False)),
                        ("retired", models.BooleanField(default=False)),
                    ],
                    options={
                        "db_table": "coding_judge",
                        "ordering": ["retired", "name"],
                    },
                ),
                migrations.CreateModel(
                    name="Batch",
                    fields=[
                        (
                            "id",
                            models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False),
                        ),
                        ("standard", models.CharField(max_length=60)),
                        (
                            "way",
                            models.CharField(
                                choices=[
                                    ("keywords", "From keywords"),
                                    ("document", "From a document"),
                                    ("rewrite", "By rewriting"),
                                ],
                                max_length=20,
                            ),
                        ),
                        ("created", models.DateTimeField(default=django.utils.timezone.now)),
                        ("prefix", models.CharField(max_length=40)),
                        ("title", models.CharField(max_length=100)),
                        ("request", models.JSONField()),
                        ("done", models.PositiveIntegerField(default=0)),
                        ("total", models.PositiveIntegerField()),
                        ("fruitless", models.PositiveIntegerField(default=0)),
                        ("error", models.TextField(blank=True)),
                        (
                            "author",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.PROTECT,
                                related_name="+",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                        (
                            "writer",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.PROTECT,
                                related_name="+",
                                to="writing.judge",
                            ),
                        ),
                    ],
                    options={
                        "db_table": "coding_batch",
                        "ordering": ["-created"],
                    },
                ),
                migrations.CreateModel(
                    name="CaseDraft",
                    fields=[
                        (
                            "id",
                            models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False),
                        ),
                        ("key", models.CharField(max_length=60, unique=True)),
                        ("content", models.JSONField()),
                        ("question", models.CharField(db_index=True, max_length=64)),
                        ("source", models.TextField(blank=True)),
                        ("revision", models.PositiveIntegerField(default=1)),
                        (
                            "state",
                            models.CharField(
                                choices=[
                                    ("waiting", "Awaiting review"),
                                    ("approved", "Approved"),
                                    ("rejected", "Rejected"),
                                ],
                                default="waiting",
                                max_length=20,
                            ),
                        ),
                        (
                            "batch",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.PROTECT,
                                related_name="drafts",
                                to="writing.batch",
                            ),
                        ),
                        (
                            "case",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.PROTECT,
                                related_name="+",
                                to="evaluations.case",
                            ),
                        ),
                        (
                            "editor",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.PROTECT,
                                related_name="+",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                        (
                            "reviewer",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.PROTECT,
                                related_name="+",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                    ],
                    options={
                        "db_table": "coding_draft",
                        "ordering": ["key"],
                    },
                ),
            ]
        )
    ]
