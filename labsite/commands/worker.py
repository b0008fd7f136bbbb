"""`gradelab worker`, and keeping one alive beside the web server."""

import os
import re
import subprocess
import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import click

from common.errors import Refusal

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
@click.option("--until-input-ends", is_flag=True, hidden=True)
def worker(bench: str, concurrency: int, with_beat: bool, until_input_ends: bool) -> None:
    """Start one more worker. `serve` starts its own."""
    if not re.fullmatch(r"[\w-]*", bench, re.ASCII):
        raise Refusal("A bench's name has letters, digits, hyphens and underscores only.")
    if until_input_ends:
        threading.Thread(target=_exit_with_parent, daemon=True).start()

    from celery.signals import task_postrun, task_prerun
    from django.conf import settings
    from django.db import close_old_connections

    from jobs import connections, scheduler
    from labsite.celery import app
    from labsite.startup import start_django

    # Celery would connect anew for each job, which takes longer than the job's own queries.
    if not connections.share(concurrency + _SPARE_CONNECTIONS):
        settings.DATABASES["default"]["CONN_MAX_AGE"] = 300
    app.conf["CELERY_DB_REUSE_MAX"] = sys.maxsize
    task_prerun.connect(close_old_connections)
    task_postrun.connect(lambda **_details: connections.give_back(), weak=False)
    start_django()
    from devices.models import Worker
    from devices.models.registry import bench_queue

    # Containers run as root, and the worker has no more rights than the server beside it.
    warnings.filterwarnings("ignore", message=r"\s*You're running the worker with superuser")
    # A bench's worker has nobody to restart it, so it waits for the broker however long it takes.
    app.conf.broker_connection_max_retries = None
    scheduler.every(5, lambda: Worker.report(bench), on="worker")
    scheduler.start("worker")
    # The signing key stays on the server.
    if not bench:
        scheduler.start("server")
    if with_beat and not bench:
        scheduler.start("beat")
    options = [
        # Threads share one copy of the sentence model, and mostly wait for devices.
        "--pool=threads",
        f"--concurrency={concurrency}",
        f"--queues={bench_queue(bench) if bench else app.conf.task_default_queue}",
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


@contextmanager
def kept_alive() -> Iterator[None]:
    """Run a worker, and start another whenever it dies, until the block ends."""
    stopping = threading.Event()

    def supervise() -> None:
        while not stopping.is_set():
            with subprocess.Popen(
                # -P keeps a file in the current folder from being imported in place of a library.
                [sys.executable, "-P", "-m", "labsite", "worker", "--until-input-ends"],
                stdin=subprocess.PIPE,
                # Out of the terminal's reach, so that Ctrl+C stops it once, through this process.
                start_new_session=True,
            ) as process:
                while not stopping.wait(1) and process.poll() is None:
                    pass
                _stop(process)

    supervisor = threading.Thread(target=supervise, daemon=True)
    supervisor.start()
    try:
        yield
    finally:
        stopping.set()
        supervisor.join()


def _exit_with_parent() -> None:
    """The system closes `serve`'s end of the pipe however it ends, even on SIGKILL."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def _stop(process: subprocess.Popen[bytes]) -> None:
    process.terminate()
    try:
        process.wait(10)
    except subprocess.TimeoutExpired:
        process.kill()
