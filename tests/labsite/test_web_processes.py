"""Several web processes on one port, with one gateway."""

import signal
import sys

import httpx2
import psutil
import pytest

from tests.migrated import migrated_home
from tests.server import serving, wait_for

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="finds processes by their sockets")
PING = f"/maap/{'0' * 32}/ping"


def further(server):
    children = psutil.Process(server.process.pid).children()
    return [each for each in children if each.status() != "zombie" and "--beside" in each.cmdline()]


def client_of(server, process):
    """A client whose connection that process has accepted, or None."""
    client = httpx2.Client(base_url=server.url, trust_env=False, verify=False)
    port = client.get("/health/").extensions["network_stream"].get_extra_info("client_addr")[1]
    if any(each.raddr and each.raddr.port == port for each in process.net_connections()):
        return client
    client.close()
    return None


def test_each_process_serves_pages_and_the_one_gateway_knows_of_a_dead_one(tmp_path):
    with serving(migrated_home(tmp_path / "lab"), {"GRADELAB_WEB_PROCESSES": "2"}) as server:
        [other] = wait_for(lambda: further(server))
        client = wait_for(lambda: client_of(server, other))
        assert client.get("/sign-in/").status_code == 200
        assert (
            client.post(PING.replace("ping", "messages"), content=b"x" * 200_000).status_code == 404
        )
        age = client.get(PING).json()["seconds_without_loss"]
        client.close()

        other.kill()
        [again] = wait_for(lambda: [each for each in further(server) if each != other])
        first = wait_for(lambda: client_of(server, psutil.Process(server.process.pid)))
        assert first.get(PING).json()["seconds_without_loss"] < age
        first.close()

        server.process.send_signal(signal.SIGKILL)
        wait_for(lambda: not again.is_running() or again.status() == "zombie", 15)
        assert "Traceback" not in server.output
