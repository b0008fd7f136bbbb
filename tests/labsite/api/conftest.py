import pytest

from tests.devices.rig import Rig, install
from tests.labsite.api.caller import Caller


@pytest.fixture
def rig(lab, monkeypatch):
    # The test's transaction never commits, so messages are sent at once.
    monkeypatch.setattr("django.db.transaction.on_commit", lambda send, **_: send())
    return install(Rig(lab, target=3), monkeypatch)


@pytest.fixture
def api(lab):
    return Caller(lab.tester)


@pytest.fixture
def offline(monkeypatch):
    """Operations that try an address, such as a judge's, must not reach one that was drawn."""

    def refuse(*_arguments, **_options):
        raise OSError("No connection is made in this test.")

    for name in ("getaddrinfo", "socket.connect", "socket.connect_ex"):
        monkeypatch.setattr(f"socket.{name}", refuse)
