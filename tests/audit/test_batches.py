import gc
import weakref
from uuid import UUID

from audit import batches


def test_new_ids_are_distinct_ascending_uuids():
    ids = batches.new_ids(2000)
    assert len(ids) == 2000
    assert ids == sorted(set(ids))
    assert {(str(UUID(id)) == id, UUID(id).version) for id in ids} == {(True, 7)}


def test_a_cycle_dropped_while_the_collector_is_paused_is_still_collected():
    class Node:
        pass

    with batches.gc_paused():
        _many, node = [[] for _ in range(150_000)], Node()
        node.itself, watched = node, weakref.ref(node)
        del node
    assert gc.isenabled()
    gc.collect()
    assert watched() is None
