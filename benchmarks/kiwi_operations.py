"""Kiwi TCMS's side of `benchmarks.kiwi`, which runs this file in Kiwi's own environment.

It works in the current folder, on SQLite, and prints a row of JSON for each operation.
"""

import inspect
import json
import os
import statistics
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

# Kiwi refuses a form with 1,000 fields, so its largest run is a little smaller than our plan.
RUN_CASES, LISTED = 990, 1000
_SETTINGS = """
from tcms.settings.common import *
DEBUG = False
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "kiwi.sqlite3"}}
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
"""


def measure(name: str, request: Callable[[], None], repeats: int) -> None:
    """The first request warms up."""
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    walls = []
    for _ in range(repeats + 1):
        connection.queries_log.clear()
        with CaptureQueriesContext(connection) as queries:
            started = time.perf_counter()
            request()
            walls.append(1000 * (time.perf_counter() - started))
    print(json.dumps([name, statistics.median(walls[1:]), len(queries)]))


def make_plan(tester: Any) -> tuple[Any, list[Any]]:
    from tcms.management.models import Classification, Priority, Product
    from tcms.testcases.models import TestCase, TestCaseStatus
    from tcms.testplans.models import PlanType, TestPlan

    phones = Classification.objects.create(name="Phones")
    product = Product.objects.create(name="Example Phone", classification=phones)
    plan = TestPlan.objects.create(
        name="L3",
        author=tester,
        product=product,
        product_version=product.version.create(value="1.0"),
        type=PlanType.objects.create(name="Acceptance"),
    )
    shared = {
        "author": tester,
        "category": product.category.first(),
        "priority": Priority.objects.create(value="P1"),
        "case_status": TestCaseStatus.objects.create(name="CONFIRMED", is_confirmed=True),
    }
    cases = [TestCase.objects.create(summary=f"Case {n}", **shared) for n in range(LISTED)]
    for place, case in enumerate(cases, 1):
        plan.add_case(case, sortkey=place)
    return plan, cases


def run() -> None:
    from django.contrib.auth.models import User
    from django.db import transaction
    from django.test import Client
    from django.urls import reverse
    from tcms.testruns.models import TestExecutionStatus, TestRun

    tester = User.objects.create_superuser("tester", "tester@example.com")
    with transaction.atomic():
        plan, cases = make_plan(tester)
    TestExecutionStatus.objects.create(name="IDLE", weight=0)
    passed = TestExecutionStatus.objects.create(name="PASSED", weight=20).pk
    browser = Client()
    browser.force_login(tester)
    form = {
        "summary": "Run",
        "plan": plan.pk,
        "build": plan.product_version.build.create(name="1.0").pk,
        "manager": tester.email,
        "default_tester": tester.email,
        "matrix_type": "full",
        "case": [case.pk for case in cases[:RUN_CASES]],
    }

    def start_run() -> None:
        if browser.post(reverse("testruns-new"), form).status_code != 302:
            raise RuntimeError("Kiwi refused the run")

    def call(method: str, *params: object) -> Any:
        body = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        answer = browser.post("/json-rpc/", body, content_type="application/json").json()
        if "error" in answer:
            raise RuntimeError(answer["error"])
        return answer["result"]

    measure("run", start_run, 3)
    started = TestRun.objects.last()
    for case in cases[RUN_CASES:]:
        started.create_execution(case=case, sortkey=LISTED)
    results = iter(started.executions.values_list("pk", flat=True))

    def record() -> None:
        call("TestExecution.update", next(results), {"status": passed})

    def list_results() -> None:
        if len(call("TestExecution.filter", {"run": started.pk})) != LISTED:
            raise RuntimeError("Kiwi listed another number of results")

    measure("verdict", record, 21)
    measure("list", list_results, 21)


def main() -> None:
    import django
    from django.apps import apps
    from django.conf import settings
    from django.core.management import call_command

    Path("kiwi_settings.py").write_text(_SETTINGS)
    os.environ["DJANGO_SETTINGS_MODULE"] = "kiwi_settings"
    # Kiwi 12.4 is older than Python 3.11, which dropped a name that its RPC library uses.
    inspect.getargspec = inspect.getfullargspec
    django.setup()
    # Its migrations take minutes on SQLite, so the tables are made straight from the models.
    settings.MIGRATION_MODULES = {app.label: None for app in apps.get_app_configs()}
    call_command("migrate", run_syncdb=True, verbosity=0, skip_checks=True)
    run()


if __name__ == "__main__":
    main()
