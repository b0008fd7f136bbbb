"""`gradelab serve` as a real process."""

import http.client
import signal
import socket
import stat
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.conf import settings

from labsite.home import secret_key
from tests.migrated import new_home
from tests.server import GRADELAB, environment, serving, wait_for

reads_proc = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return new_home(tmp_path_factory.mktemp("serve") / "lab")


@pytest.fixture(scope="module")
def server(home):
    with serving(home) as running:
        yield running


def ask(server, path, method="GET", headers=None):
    """Sends the headers alone, so a refusal that waited for the body would time out."""
    with closing(http.client.HTTPConnection(urlsplit(server.url).netloc, timeout=30)) as connection:
        connection.request(method, path, headers=headers or {})
        response = connection.getresponse()
        return response.status, response.read().decode()


def refusal(home, *options, env=None):
    ended = subprocess.run(
        [*GRADELAB, "serve", *options],
        env=environment(home, env),
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert ended.returncode == 2
    assert "Traceback" not in ended.stderr
    return ended.stderr


def status_of(pid):
    try:
        return Path(f"/proc/{pid}/status").read_text()
    except (FileNotFoundError, ProcessLookupError):
        return ""


def worker_of(server):
    """The worker's id, once Celery has started and catches SIGTERM."""
    pid = server.process.pid

    def children():
        return "".join(p.read_text() for p in Path(f"/proc/{pid}/task").glob("*/children")).split()

    wait_for(children)
    [worker] = children()
    wait_for(lambda: int(status_of(worker).split("SigCgt:")[1].split()[0], 16) >> 14 & 1)
    return worker


def has_ended(pid):
    status = status_of(pid)
    return not status or "(zombie)" in status


@reads_proc
def test_it_listens_on_loopback_only_by_default(server):
    port = f":{urlsplit(server.url).port:04X}"
    table = Path(f"/proc/{server.process.pid}/net/tcp").read_text()
    rows = [line.split() for line in table.splitlines()]
    listening = [row[1] for row in rows if row[1].endswith(port) and row[3] == "0A"]
    assert listening == [f"0100007F{port}"]


def test_an_empty_folder_gets_a_link_for_creating_the_lab(server):
    status, page = ask(server, urlsplit(server.first_link).path)
    assert status == 200
    assert 'name="name_zh"' in page


@reads_proc
def test_starting_prints_only_the_address_and_the_link(server):
    worker_of(server)
    assert len(server.output.splitlines()) == 3


def test_each_data_folder_has_a_private_secret_of_its_own(server, home, tmp_path):
    kept = home / "secret.key"
    assert len(kept.read_text()) >= 50
    assert secret_key(home) == kept.read_text() != secret_key(tmp_path)
    assert stat.S_IMODE(kept.stat().st_mode) == 0o600
    assert stat.S_IMODE(home.stat().st_mode) == 0o700


def test_a_request_past_the_size_limit_is_refused_before_its_body_is_read(server):
    length = {"Content-Length": str(settings.REQUEST_LIMIT + 1)}
    status, message = ask(server, "/sign-in/", "POST", length)
    assert status == 413
    assert "200 MB" in message


def test_a_request_of_unstated_size_is_refused(server):
    assert ask(server, "/sign-in/", "POST", {"Transfer-Encoding": "chunked"})[0] == 411


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Cannot listen on 127.0.0.1:{port}" in refusal(tmp_path, "--port", str(port))


@pytest.mark.parametrize("host", ["0.0.0.0", ""])
def test_listening_everywhere_needs_the_public_address(tmp_path, host):
    assert "Set GRADELAB_URL" in refusal(tmp_path, "--port", "0", "--host", host)


@pytest.mark.parametrize("url", ["localhost:8000", "http://localhost/lab", "http://[::1"])
def test_a_public_address_that_could_not_work_is_refused(tmp_path, url):
    assert "Set GRADELAB_URL" in refusal(tmp_path, "--port", "0", env={"GRADELAB_URL": url})


@reads_proc
@pytest.mark.parametrize(
    ("ending", "code"), [(signal.SIGTERM, 0), (signal.SIGINT, 0), (signal.SIGKILL, -9)]
)
@pytest.mark.slow
def test_no_worker_outlives_the_server(home, ending, code):
    with serving(home) as server:
        worker = worker_of(server)
        assert not has_ended(worker)
        server.process.send_signal(ending)
        assert server.process.wait(30) == code
        wait_for(lambda: has_ended(worker), 15)
        assert "Traceback" not in server.output
