import gc
import weakref
from uuid import UUID

from common.batch_contents import batch_of, new_batch
from common.memory import gc_paused


def test_new_batches_have_distinct_uuids_that_ascend_with_time():
    ids = [new_batch() for _ in range(2000)]
    assert len(set(ids)) == 2000
    assert [id[:13] for id in ids] == sorted(id[:13] for id in ids)
    assert {(batch_of(str(UUID(id))) == id, UUID(id).version) for id in ids} == {(True, 7)}


def test_a_cycle_dropped_while_the_collector_is_paused_is_still_collected():
    class Node:
        pass

    with gc_paused():
        _many, node = [[] for _ in range(150_000)], Node()
        node.itself, watched = node, weakref.ref(node)
        del node
    assert gc.isenabled()
    gc.collect()
    assert watched() is None
