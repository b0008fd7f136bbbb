"""PostgreSQL expects a new build to be as large as it is, without waiting for autovacuum."""

import json

import pytest
from django.db import connection

from audit import planner, triggers
from scoring.history import Evaluation
from scoring.models import Attempt
from tests.reports.nightly import NightlyLab


@pytest.mark.servers_only
def test_a_new_builds_rows_are_expected(db, monkeypatch, django_capture_on_commit_callbacks):
    def expected():
        rows = Attempt._base_manager.filter(run=Evaluation.of(lab.job).run)
        return json.loads(rows.explain(format="json"))[0]["Plan"]["Plan Rows"]

    # A rollback leaves the size that an earlier test measured, which this one would not outgrow.
    triggers.remove()
    with connection.cursor() as cursor:
        cursor.execute("TRUNCATE scoring_attempt CASCADE")
    planner.expect_average_groups()
    lab = NightlyLab(monkeypatch)
    lab.night("1")
    with django_capture_on_commit_callbacks(execute=True):
        lab.night("2")
    assert expected() == 4
    lab.night("3")
    assert expected() >= 3


@pytest.mark.servers_only
def test_later_connections_do_not_compile_queries(committed_lab):
    planner.tune_role()
    connection.close()
    with connection.cursor() as cursor:
        cursor.execute("SELECT setting, source FROM pg_settings WHERE name = 'jit'")
        assert cursor.fetchone() == ("off", "database user")
        cursor.execute("SHOW default_toast_compression")
        assert cursor.fetchone() == ("lz4",)
