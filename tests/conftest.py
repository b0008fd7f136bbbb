"""Fixtures that every room's tests share."""

import os
import shutil
import uuid
from functools import cache
from itertools import count

import pytest
from cryptography.hazmat.primitives.asymmetric import rsa
from django.db import connection

from audit import triggers
from tests.lab import SmallLab
from tests.migrated import migrated_postgresql, migrated_sqlite
from tests.time_authority import running


def pytest_collection_modifyitems(config, items):
    other = "servers_only" if connection.vendor == "sqlite" else "sqlite_only"
    config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker(other)])
    items[:] = [item for item in items if not item.get_closest_marker(other)]


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_modify_db_settings):
    test = connection.settings_dict["TEST"]
    if connection.vendor == "sqlite":
        shutil.copy(migrated_sqlite(), test["NAME"])
    else:
        test["NAME"] = migrated_postgresql().rpartition("/")[2]
    return True


@cache
def _nth_key(place, *arguments, make=rsa.generate_private_key, **options):
    return make(*arguments, **options)


@pytest.fixture(autouse=True)
def _shared_keys(monkeypatch):
    """An RSA key takes half a second to make. Those within one test still differ."""
    places = count()
    monkeypatch.setattr(
        rsa, "generate_private_key", lambda *size, **named: _nth_key(next(places), *size, **named)
    )


@pytest.fixture
def lab(db):
    return SmallLab()


@pytest.fixture
def committed_lab(transactional_db):
    """A lab that other connections can see. The flush after the test must pass the triggers."""
    triggers.install()
    yield SmallLab()
    triggers.remove()
    connection.close()


@pytest.fixture(autouse=True)
def _own_checkpoints(settings):
    """Files outlast the rollback, and a later test's audit would find one by an unknown key."""
    settings.CHECKPOINTS = settings.HOME / f"checkpoints-{uuid.uuid4().hex}"


@pytest.fixture(autouse=True)
def _english(settings):
    settings.LANGUAGE_CODE = "en"


@pytest.fixture(scope="session")
def program():
    """The path of a system program. Without it a test is skipped, or fails in CI."""

    def find(*names):
        if path := next(filter(None, map(shutil.which, names)), None):
            return path
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(f"{names[0]} is not installed")

    return find


@pytest.fixture
def time_authority(program, tmp_path):
    """OpenSSL's, on loopback. A manager has yet to name its `url`."""
    program("openssl")
    with running(tmp_path / "time-authority") as authority:
        yield authority
