"""`gradelab worker` and `gradelab beat`."""

import os
import re
import shutil
import subprocess
import sys
import threading
import warnings

import click

from common.errors import Refusal
from labsite.commands.children import GRADELAB, exit_with_parent

# For heartbeats and periodic work, while every job holds a connection.
_SPARE_CONNECTIONS = 6


@click.command()
@click.option("--bench", default="", help="Drive only the devices registered at this bench.")
@click.option(
    "--concurrency",
    default=64,
    show_default=True,
    type=click.IntRange(1, 500),
    help="Jobs at once.",
)
@click.option(
    "--beat/--no-beat",
    "with_beat",
    default=True,
    show_default=True,
    help="Start scheduled runs too. A bench's worker never does.",
)
@click.option(
    "--self-service", is_flag=True, help="Take only clients' own work, without the signing key."
)
@click.option("--until-input-ends", is_flag=True, hidden=True)
def worker(
    bench: str, concurrency: int, with_beat: bool, self_service: bool, until_input_ends: bool
) -> None:
    """Start one more worker. `serve` starts its own."""
    if not re.fullmatch(r"[\w-]*", bench, re.ASCII):
        raise Refusal("A bench's name has letters, digits, hyphens and underscores only.")
    if self_service and bench:
        raise Refusal("A self-service worker has no bench.")
    if self_service:
        _hide_keys()
    if until_input_ends:
        exit_with_parent()

    from celery.signals import task_postrun, task_prerun
    from django.conf import settings
    from django.db import close_old_connections

    from common import low_priority
    from jobs import connections, scheduler
    from labsite.celery import app
    from labsite.startup import start_django

    # Celery would connect anew for each job, which takes longer than the job's own queries.
    if not connections.share(concurrency + _SPARE_CONNECTIONS):
        settings.DATABASES["default"]["CONN_MAX_AGE"] = 300
    low_priority.child.enabled = True
    app.conf["CELERY_DB_REUSE_MAX"] = sys.maxsize
    task_prerun.connect(close_old_connections)
    task_postrun.connect(lambda **_details: connections.give_back(), weak=False)
    start_django()
    from accounts import keyless
    from devices.models import Worker
    from devices.models.registry import bench_queue

    queue = bench_queue(bench) if bench else app.conf.task_default_queue
    if self_service:
        keyless.start()
        queue = keyless.QUEUE

    # Containers run as root, and the worker has no more rights than the server beside it.
    warnings.filterwarnings("ignore", message=r"\s*You're running the worker with superuser")
    # A bench's worker has nobody to restart it, so it waits for the broker however long it takes.
    app.conf.broker_connection_max_retries = None
    scheduler.every(5, lambda: Worker.report(bench, self_service), on="worker")
    scheduler.start("worker")
    # The signing key stays on the server.
    if not (bench or self_service):
        scheduler.start("server")
        if with_beat:
            scheduler.start("beat")
    options = [
        # Threads share one copy of the sentence model, and mostly wait for devices.
        "--pool=threads",
        f"--concurrency={concurrency}",
        f"--queues={queue}",
        "--loglevel=WARNING",
        "--without-mingle",
        "--without-gossip",
    ]
    app.worker_main(["--quiet", "worker", *options])


@click.command()
def beat() -> None:
    """Start scheduled runs, for workers that run with --no-beat."""
    from jobs import scheduler
    from labsite.startup import start_django

    start_django()
    scheduler.start("beat")
    threading.Event().wait()


def _hide_keys() -> None:
    """Start this command again under bubblewrap, with an empty folder in place of the keys."""
    from labsite.home import data_folder

    keys, bwrap = data_folder() / "keys", shutil.which("bwrap")
    if not (bwrap and os.access(keys, os.R_OK) and any(keys.iterdir())):
        return
    # Its own /proc, since another process's entry there leads to that one's view of the files.
    hidden = [bwrap, "--dev-bind", "/", "/", "--unshare-pid", "--proc", "/proc"]
    hidden += ["--tmpfs", str(keys), "--remount-ro", str(keys), "--die-with-parent", "--"]
    if subprocess.run([*hidden, "true"], check=False).returncode == 0:
        # As its parent, so that it ends with this process and not with the shell.
        raise SystemExit(subprocess.call([*hidden, *GRADELAB, *sys.argv[1:]]))
