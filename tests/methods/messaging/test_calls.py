import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from common.errors import Refusal
from devices.adapters.contract import DeviceError
from methods.messaging.adapters.maap import calls
from methods.messaging.adapters.maap.wire import Request


class Files(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        target = self.path.partition("/to/")[2] or ("/loop" if self.path == "/loop" else "")
        self.send_response(302 if target else 200)
        self.send_header("Location", target)
        self.send_header("Content-Length", "9" if self.path in ("/short", "/slow") else "4")
        self.end_headers()
        self.wfile.write(b"file")
        if self.path == "/slow":
            self.rfile.read()

    def log_message(self, *_arguments):
        pass


@pytest.fixture
def sites():
    """A registered server, and one that is not."""
    servers = [ThreadingHTTPServer(("127.0.0.1", 0), Files) for _ in range(2)]
    for server in servers:
        server.asked, server.host = [], f"127.0.0.1:{server.server_port}"
        server.url = f"http://{server.host}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield servers
    for server in servers:
        server.shutdown()
        server.server_close()


def test_only_registered_hosts_are_called_even_through_a_redirect(sites):
    ours, other = sites
    assert calls.fetch(f"{ours.url}/to/{ours.url}/a.png?sign=1", [ours.host]) == b"file"
    assert ours.asked[-1] == "/a.png?sign=1"
    for url in (other.url, f"{ours.url}/to/{other.url}/a", f"http://{ours.host}@{other.host}/"):
        assert calls.fetch(url, [ours.host]) is None
    with pytest.raises(DeviceError, match="not registered"):
        calls.call(other.url, Request("GET", ""), [ours.host, "127.0.0.1"], 5)
    assert other.asked == []


def test_a_name_that_leads_to_a_private_address_needs_that_registered_too(sites):
    ours, name = sites[0], f"localhost:{sites[0].server_port}"
    with pytest.raises(DeviceError, match="private address"):
        calls.call(f"http://{name}", Request("GET", ""), [name], 5)
    assert ours.asked == []
    assert calls.fetch(f"http://{name}/a", [name, ours.host]) == b"file"


def test_a_file_that_is_endless_cut_short_or_too_large_is_not_read(sites, monkeypatch):
    ours = sites[0]
    assert calls.fetch(f"{ours.url}/loop", [ours.host]) is None
    assert calls.fetch(f"{ours.url}/short", [ours.host]) is None
    assert calls.fetch(f"{ours.url}/slow", [ours.host], 0.1) is None
    monkeypatch.setattr(calls, "MEDIA_BYTES", 3)
    assert calls.fetch(f"{ours.url}/a", [ours.host]) is None


def test_a_call_is_timed_after_its_connection_is_made(sites, monkeypatch):
    connect, connected = calls._connect, []
    monkeypatch.setattr(
        calls, "_connect", lambda *given: (connect(*given), connected.append(time.time()))[0]
    )
    assert calls.call(sites[0].url, Request("GET", ""), [sites[0].host], 5).sent >= connected[0]


@pytest.mark.parametrize(
    ("typed", "entry"),
    [
        (" Bot.Example.COM. ", "bot.example.com"),
        ("https://bot.example.com:443/hook", "bot.example.com"),
        ("192.0.2.7：8080", "192.0.2.7:8080"),
        ("[2001:db8::1]:81", "[2001:db8::1]:81"),
        ("例子.example", "xn--fsqu00a.example"),
    ],
)
def test_a_host_is_registered_in_one_spelling(typed, entry):
    assert calls.host_entry(typed) == entry


@pytest.mark.parametrize("typed", ["*.example.com", "a b", "host:port", "", "a..b"])
def test_what_is_no_host_is_refused(typed):
    with pytest.raises(Refusal, match="not a host"):
        calls.host_entry(typed)
