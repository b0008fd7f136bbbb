import os
import sys
from contextlib import nullcontext, suppress
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import click

from common.errors import Refusal
from labsite.commands.children import exit_with_parent, kept_alive

if TYPE_CHECKING:
    from socket import socket

_ALL_INTERFACES = ("0.0.0.0", "::", "")
# With a default worker's, they stay under PostgreSQL's default of 100.
_CONNECTIONS, _CONNECTIONS_BESIDE = 16, 5
_MOST_BY_DEFAULT = 8
_WORKER = ("worker", "--until-input-ends")
_SELF_SERVICE = (*_WORKER, "--self-service", "--concurrency=16")


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port",
    default=8000,
    show_default=True,
    type=click.IntRange(0, 65535),
    help="0 takes a free one.",
)
@click.option(
    "--worker/--no-worker",
    default=True,
    show_default=True,
    help="Run a worker too. Without one, start `gradelab worker` yourself.",
)
@click.option(
    "--processes",
    type=click.IntRange(1, 64),
    envvar="GRADELAB_WEB_PROCESSES",
    help="Web processes. By default one a core, up to 8.",
)
@click.option("--beside", type=(int, str), hidden=True)
def serve(
    host: str, port: int, worker: bool, processes: int | None, beside: tuple[int, str] | None
) -> None:
    """Start the web server and a worker on the data folder (GRADELAB_HOME)."""
    if beside:
        return _serve_beside(*beside)
    url = os.environ.get("GRADELAB_URL", "")
    if (url or host in _ALL_INTERFACES) and not _is_origin(url):
        raise Refusal(
            "Set GRADELAB_URL to the address that people will open, such as http://lab-pc:8000."
        )
    listener = _listen(host, port)
    name = f"[{host}]" if ":" in host else host
    url = url or f"http://{name}:{listener.getsockname()[1]}"
    os.environ["GRADELAB_URL"] = url

    import signal

    from jobs import connections
    from labsite.startup import require_own_folder, set_up, start_django

    start_django()
    connections.share(_CONNECTIONS)
    require_own_folder()
    set_up()
    from labsite import demo, web_processes

    # uvicorn raises the signal again after its shutdown; exiting lets the worker be stopped too.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with (
        demo.switched_on(),
        kept_alive(*_WORKER) if worker else nullcontext(),
        kept_alive(*_SELF_SERVICE, wanted=_has_self_service) if worker else nullcontext(),
        suppress(KeyboardInterrupt),
    ):
        click.echo(_welcome(url.rstrip("/")))
        web_processes.warm_up()
        # Only POSIX lets processes share a socket so.
        others = (processes or min(_cores(), _MOST_BY_DEFAULT)) - 1 if os.name == "posix" else 0
        web_processes.serve_first(listener, others)


def _serve_beside(descriptor: int, gateways: str) -> None:
    exit_with_parent()
    from jobs import connections
    from labsite.startup import start_django

    start_django()
    connections.share(_CONNECTIONS_BESIDE)
    from labsite import web_processes

    web_processes.warm_up()
    web_processes.serve_beside(descriptor, gateways)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _has_self_service() -> bool:
    from django.db import Error, connection

    from evaluations.models import Allowance

    try:
        return Allowance.objects.filter(enabled=True).exists()
    except Error:
        return False
    finally:
        connection.close()


def _is_origin(url: str) -> bool:
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    origins = [f"{scheme}://{parts.netloc}" for scheme in ("http", "https")]
    return bool(parts.hostname) and url.rstrip("/") in origins


def _listen(host: str, port: int) -> "socket":
    from socket import AF_INET, AF_INET6, create_server

    try:
        return create_server((host, port), family=AF_INET6 if ":" in host else AF_INET)
    except OSError as error:
        raise Refusal(
            f"Cannot listen on {host}:{port}: {error.strerror}. Try another --host or --port."
        ) from error


def _welcome(url: str) -> str:
    from django.conf import settings
    from django.urls import reverse

    from accounts import people
    from accounts.models import Lab

    lines = [f"GradeLab is at {url}/ with its data in {settings.HOME}. Ctrl+C stops it."]
    if not Lab.objects.exists():
        link = url + reverse("join", args=[people.first_manager_link()])
        lines.append(f"Create the lab and its first manager with this one-time link:\n  {link}")
    return "\n".join(lines)
