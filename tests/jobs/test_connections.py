"""The pool of a server or a worker."""

import sqlite3
import threading
from contextlib import closing

import pytest
from django.db import OperationalError, connection, transaction
from django.db.backends.signals import connection_created

from audit.models import AuditChain
from jobs import connections


@pytest.fixture
def pooled(committed_lab):
    connection.close()
    assert connections.share(3)
    yield connection
    connection.close()
    connection.close_pool()
    del connection.settings_dict["OPTIONS"]["pool"]
    connection_created.disconnect(connections._replace_dead)


@pytest.mark.servers_only
def test_connections_that_the_database_dropped_are_replaced_unnoticed(pooled):
    def backend():
        with pooled.cursor() as cursor:
            [pid] = cursor.execute("SELECT pg_backend_pid()").fetchone()
        connections.give_back()
        return pid

    backend()
    idle = [pooled.pool.getconn() for _ in range(3)]
    dropped = [each.info.backend_pid for each in idle]
    for each in idle:
        pooled.pool.putconn(each)
    assert backend() in dropped
    with pooled.Database.connect(**pooled.get_connection_params()) as outside:
        for pid in dropped:
            outside.execute("SELECT pg_terminate_backend(%s, 10000)", [pid])
    assert not {backend() for _ in range(4)} & set(dropped)


@pytest.mark.sqlite_only
def test_a_writer_waits_for_another_process_and_gives_up_in_time(transactional_db, monkeypatch):
    with closing(
        sqlite3.connect(connection.settings_dict["NAME"], check_same_thread=False)
    ) as other:
        other.execute("BEGIN IMMEDIATE")
        with monkeypatch.context() as patch:
            patch.setitem(connection.settings_dict["OPTIONS"], "timeout", 0.05)
            with pytest.raises(OperationalError, match="locked"):
                AuditChain.objects.create(key="late")
        threading.Timer(0.1, other.commit).start()
        with transaction.atomic():
            AuditChain.objects.create(key="waited")
    assert AuditChain.objects.get().key == "waited"
