import os

import psutil
import pytest

from common.low_priority import Child


@pytest.fixture
def child():
    child = Child()
    child.enabled = True
    yield child
    child.stop()


def test_one_process_of_low_priority_answers_and_raises(child):
    process = psutil.Process(child.call(os.getpid))
    assert process.ppid() == os.getpid()
    assert process.nice() >= 10
    assert child.call(os.write, 1, b"A library's chatter\n") == 20
    with pytest.raises(ValueError, match="中文"):
        child.call(int, "中文")
    assert child.call(os.getpid) == process.pid


def test_a_process_that_dies_fails_that_call_only(child):
    with pytest.raises(ChildProcessError):
        child.call(os._exit, 1)
    assert child.call(abs, -1) == 1


def test_it_ends_when_its_parent_is_gone(child):
    child.call(abs, -1)
    child._process.stdin.close()
    assert child._process.wait(30) == 0


def test_a_command_computes_in_its_own_process():
    assert Child().call(os.getpid) == os.getpid()
