"""Making the data folder ready for use."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from kombu import Queue

from common.errors import Refusal


def set_up() -> None:
    """Start Django, bring the database up to date and install the shipped cases."""
    start_django()
    from accounts import keyring
    from audit import planner, row_inspection
    from evaluations import library, packs
    from labsite import schema
    from scoring.models import Derived

    with _one_machine_at_a_time():
        schema.create(connection)
        call_command("migrate", verbosity=0)
        planner.expect_average_groups()
        planner.tune_role()
        row_inspection.write_baseline()
        keyring.protect_pins()
        library.install_packs()
        # From here on the library has them.
        packs.load_cases.cache_clear()
        # Another release may have made them.
        Derived.objects.all().delete()
    if broker_is_embedded():
        # Makes its table, before two processes race to.
        declare_queue()


@contextmanager
def _one_machine_at_a_time() -> Iterator[None]:
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(hashtext('gradelab set-up'))")
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock_all()")


def require_own_folder() -> None:
    """Before `set_up`, which would give a lab's database a second folder and new keys."""
    from accounts import keyring
    from accounts.models import Lab

    # A lab from an earlier release may not have made its folder of keys yet.
    if not (keyring.folder().exists() or _is_behind()) and Lab.objects.exists():
        raise Refusal(
            f"The database holds a lab, but {settings.HOME} is not its data folder: it has no "
            "folder `keys`. Mount the lab's folder there, or correct GRADELAB_HOME."
        )


def _is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def open_lab() -> None:
    """Start Django on a lab that is already there, and change nothing."""
    start_django()
    if _is_behind():
        raise Refusal(
            f"{settings.HOME} holds no lab, or one from an earlier release. "
            "Check GRADELAB_HOME, or start `gradelab serve` on it once."
        )


def broker_is_embedded() -> bool:
    return settings.CELERY_BROKER_URL.startswith("embedded")


def declare_queue() -> None:
    """Raises if the broker does not answer."""
    from labsite.celery import app

    with app.connection_for_write() as broker:
        Queue(app.conf.task_default_queue)(broker.default_channel).queue_declare()


def start_django() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "labsite.settings")
    # Queries and migrations make many short-lived objects; collecting after every 700 is a waste.
    gc.set_threshold(50_000)
    # A second set-up would close every logging handler of the process.
    if not apps.ready:
        django.setup()
    if connection.vendor == "sqlite":
        # After each query the one writer waits this long for a busy thread's GIL.
        sys.setswitchinterval(0.0005)
