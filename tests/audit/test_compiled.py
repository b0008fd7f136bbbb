"""A compiled query gives what the query set would, for any values and in any thread."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import connection
from django.db.models.sql.compiler import SQLCompiler
from django.utils import timezone

from audit.compiled import LONGEST_LIST, compiled, set_prefetched
from audit.models import AuditChain, AuditEntry, OpenBatch

pytestmark = [pytest.mark.django_db, pytest.mark.servers]
NOW = timezone.now()
NAMES = ["a", "", "100%s", 'it\'s "so"', "中文", str(uuid4())]


@compiled
def batches(ids, chain, since, abandoned):
    rows = OpenBatch.objects.filter(id__in=ids, touched__gte=since, abandoned=abandoned)
    return rows.exclude(chain=chain).exclude(chain="fixed").order_by("touched")


@compiled
def named(chain):
    return OpenBatch.objects.filter(chain=chain).exclude(steps=[]).values_list("steps", flat=True)


def stored():
    return [
        OpenBatch.objects.create(
            id=uuid4(), chain=name, steps=[n], touched=NOW + timedelta(n), abandoned=n == 3
        )
        for n, name in enumerate([*NAMES, "fixed"])
    ]


@pytest.mark.parametrize("as_id", [str, lambda id: id, lambda id: id.hex])
def test_it_finds_the_query_sets_rows(as_id):
    ids, seen = [as_id(row.id) for row in stored()], set()
    for chosen in ([], ids[:1], ids[1:2], ids, ids[:2] * 2, ids * LONGEST_LIST):
        for n, name in enumerate(NAMES):
            given = chosen, name, NOW + timedelta(n % 3), n == 4
            rows = [(r.id, r.touched, r.steps) for r in batches(*given)]
            assert rows == list(batches.query(*given).values_list("id", "touched", "steps"))
            seen.add(len(rows))
    assert len(seen) > 3


def test_it_compiles_once_and_reads_the_database_each_time(monkeypatch):
    assert named.first("a") is None
    stored()
    monkeypatch.setattr(SQLCompiler, "as_sql", None)
    assert [named.first(name) for name in NAMES] == [[n] for n in range(len(NAMES))]


def test_threads_keep_their_own_values(committed_lab):
    stored()

    def ask(name):
        try:
            return {named.first(name)[0] for _ in range(20)}
        finally:
            connection.close()

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(ask, NAMES)) == [{n} for n in range(len(NAMES))]


def test_a_value_that_the_function_makes_is_not_kept():
    stored()
    altered = compiled(lambda end: OpenBatch.objects.filter(chain="fix" + end))
    assert [len(altered(end)) for end in ("", "ed")] == [0, 1]
    past = compiled(lambda: OpenBatch.objects.filter(touched__lte=timezone.now()))
    assert len(past()) == 1
    OpenBatch.objects.create(id=uuid4(), steps=[])
    assert len(past()) == 2


def test_a_prefetch_is_not_dropped(django_assert_num_queries):
    AuditChain.objects.create(key="a")
    [chain] = compiled(lambda: AuditChain.objects.filter(key="a").prefetch_related("entries"))()
    with django_assert_num_queries(0):
        assert not chain.entries.all()


def test_children_that_are_read_need_no_query(django_assert_num_queries):
    one, other = AuditChain(key="one"), AuditChain(key="other")
    entries = [AuditEntry(chain_id="one", seq=seq) for seq in (1, 2)]
    with django_assert_num_queries(0):
        set_prefetched([one, other], "entries", entries)
        assert [(entry.chain, entry.seq) for entry in one.entries.all()] == [(one, 1), (one, 2)]
        assert not other.entries.all()
