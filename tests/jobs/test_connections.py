"""The pool of a server or a worker."""

import pytest
from django.db import connection
from django.db.backends.signals import connection_created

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
