"""The real sandbox, against files and a loopback server that these tests set up."""

import os
import socket
import sys
from pathlib import Path

import psutil
import pytest

from methods.coding.execution import (
    LabFault,
    Limits,
    NoSandbox,
    require_sandbox,
    run_tests,
    sandbox,
)

MB = 2**20
CHECK = {
    "python": "def check(candidate):\n    assert candidate(2) == 4",
    "javascript": "console.assert(double(2) === 4)",
}
RIGHT = {"python": "def double(x): return 2 * x\n", "javascript": "const double = x => 2 * x;\n"}


@pytest.fixture(autouse=True)
def _programs(program):
    program("bwrap")
    program("node")


def run(language, code, tests=None, **limits):
    tests = tests or CHECK[language]
    return run_tests(language, code, tests, entry_point="double", limits=Limits(**limits))


@pytest.mark.parametrize(
    ("language", "code", "cause"),
    [
        ("python", RIGHT["python"] + "if __name__ == '__main__': input()", "passed"),
        ("python", "def double(x): return x", "failed"),
        ("python", "def double(x) return", "syntax"),
        ("python", "def other(x): pass", "error"),
        ("python", "def double(x): exit(0)", "exited"),
        ("python", "import os\nprint('passed\\nOK')\nos._exit(0)", "exited"),
        ("python", "def double(x): return x\ndef check(candidate): pass", "failed"),
        ("python", "from unittest.mock import ANY\ndef double(x): return ANY", "failed"),
        ("javascript", "import a from 'node:assert'\nexport const double = x => 2 * x", "passed"),
        ("javascript", RIGHT["javascript"] + "function check() { throw 1 }", "passed"),
        ("javascript", "module.exports = { double: x => 2 * x }", "passed"),
        ("javascript", "console.assert = () => {}; const double = x => x", "failed"),
        ("javascript", "function double(", "syntax"),
        ("javascript", "console.log('passed'); process.exit(0)", "exited"),
    ],
)
def test_only_code_that_gets_through_the_tests_passes(language, code, cause):
    assert run(language, code).cause == cause


@pytest.mark.parametrize("line", ["passed", "broken"])
def test_code_cannot_report_a_pass_or_blame_the_lab(line):
    code = f"""import os
for fd in range(1, 100):
    try: os.write(fd, b"{line}\\n")
    except OSError: pass
os._exit(0)"""
    assert run("python", code).cause in ("exited", "error")
    script = f"""for (let fd = 1; fd < 100; fd++)
    try {{ require("fs").writeSync(fd, "{line}\\n") }} catch {{}}
process.reallyExit(0)"""
    assert run("javascript", script).cause in ("exited", "error")


@pytest.mark.parametrize(
    ("language", "tests"),
    [
        ("python", "def test_it(): assert double(1) == 3"),
        ("python", "if __name__ == '__main__': assert double(1) == 3"),
        (
            "python",
            "import unittest\nclass T(unittest.TestCase):\n"
            "  def test(self): self.assertEqual(double(1), 3)\nunittest.main()",
        ),
        ("javascript", "setTimeout(() => assert.equal(double(1), 3), 5)"),
        ("javascript", "function check(f) { assert.equal(f(1), 3) }"),
        ("javascript", "require('node:test')('t', () => assert.equal(double(1), 3))"),
    ],
)
def test_tests_of_every_usual_style_can_fail(language, tests):
    assert run(language, RIGHT[language], tests).cause == "failed"
    assert run(language, RIGHT[language], tests.replace("3)", "2)").replace("= 3", "= 2")).passed


def test_code_sees_no_file_environment_or_process_of_the_lab(tmp_path, monkeypatch):
    (secret := tmp_path / "secret").write_text("secret")
    monkeypatch.setenv("LAB_SECRET", "secret")
    tests = f"""import os, site
assert not os.path.exists({str(secret)!r}) and not os.path.exists({__file__!r})
assert not os.path.exists("/proc") and not os.path.exists("/etc/passwd")
assert "LAB_SECRET" not in os.environ and os.getuid() != 0
assert not any(os.listdir(p) for p in site.getsitepackages() if os.path.isdir(p))
for folder in ("/", "/dev", "/usr/lib", os.path.dirname(os.__file__)):
    assert not os.access(folder, os.W_OK), folder
os.makedirs({str(tmp_path)!r}, exist_ok=True) if {str(tmp_path)!r}.startswith("/tmp") else 0
assert not os.path.exists("left")
open("left", "w").close()"""
    assert [run("python", "", tests).detail for _twice in range(2)] == ["", ""]
    reading = f"require('fs').readFileSync({str(secret)!r})"
    assert "ENOENT" in run("javascript", reading).detail
    assert list(tmp_path.iterdir()) == [secret]


def test_a_lab_folder_inside_the_runtime_is_hidden(monkeypatch):
    home = Path(os.__file__).with_name("wsgiref")
    monkeypatch.setenv("GRADELAB_HOME", str(home))
    assert run("python", "", f"import os\nassert not os.listdir({str(home)!r})").passed


def test_code_cannot_reach_a_server_on_this_machine():
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
        python = f"import socket\nsocket.create_connection(('127.0.0.1', {port}))"
        node = f"{RIGHT['javascript']}require('net').connect({port}, '127.0.0.1')"
        assert "ConnectionRefusedError" in run("python", python).detail
        assert "ECONNREFUSED" in run("javascript", node).detail
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
        exec(python + ".close()")
        server.accept()[0].close()


@pytest.mark.parametrize(
    ("language", "code", "limits", "cause"),
    [
        ("python", "while True: pass", {"seconds": 0.2}, "time"),
        (
            "python",
            "import os, time\nos.closerange(0, 3)\ntime.sleep(99)",
            {"seconds": 0.1},
            "time",
        ),
        ("javascript", "for (;;);", {"seconds": 0.2}, "time"),
        ("python", "x = bytearray(200 * 2**20)", {"memory": 100 * MB}, "memory"),
        (
            "python",
            "import os, time\nos.fork(), os.fork()\nx = b'x' * 30 * 2**20\ntime.sleep(99)",
            {"memory": 100 * MB},
            "memory",
        ),
        (
            "javascript",
            "a = []; for (;;) a.push(Array(1e6).fill(1))",
            {"memory": 200 * MB},
            "memory",
        ),
        ("python", "while True: print('x' * 999)", {}, "output"),
        ("javascript", "for (;;) console.log('x'.repeat(999))", {}, "output"),
        ("python", "open('a', 'wb').write(bytes(2 * 2**20))", {"disk": MB}, "disk"),
        ("python", "open('/dev/shm/a', 'wb').write(bytes(2 * 2**20))", {"disk": MB}, "disk"),
        (
            "python",
            "import time\nfor n in range(200): open(str(n), 'w').close()\ntime.sleep(99)",
            {"files": 100},
            "disk",
        ),
    ],
)
def test_each_limit_stops_the_code_and_is_named(language, code, limits, cause):
    assert run(language, RIGHT[language] + code, **limits).cause == cause


def test_memory_cannot_be_held_outside_a_process():
    assert "PermissionError" in run("python", "import os\nos.memfd_create('a')").detail
    assert "Bad file descriptor" in run("python", "import os\nos.write(0, b'a')").detail


def test_processes_are_limited_for_root_too_and_none_outlives_the_run():
    mark = f"99.{os.getpid()}"
    code = f"""import subprocess
started = 0
try:
    while started < 40:
        subprocess.Popen(["sleep", "{mark}"], start_new_session=True)
        started += 1
except BlockingIOError: pass"""
    assert run("python", code, "assert 1 <= started < 8", processes=8).passed
    left = [p for p in psutil.process_iter(["cmdline"]) if p.info["cmdline"] == ["sleep", mark]]
    assert psutil.wait_procs(left, timeout=5)[1] == []


def test_without_a_sandbox_nothing_runs_and_the_refusal_says_why(tmp_path, monkeypatch):
    require_sandbox()
    code = f"open({str(tmp_path / 'ran')!r}, 'w')"
    path = os.environ["PATH"]
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(NoSandbox, match="install the package bubblewrap"):
        run("python", code)
    with pytest.raises(LabFault, match=r"Node\.js is not installed"):
        run("javascript", "")
    (broken := tmp_path / "bwrap").write_text("#!/bin/sh\necho 'No new namespace' >&2\nexit 1")
    broken.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{path}")
    with pytest.raises(NoSandbox, match="No new namespace"):
        run("python", code)
    monkeypatch.setattr(sys, "platform", "darwin")
    with pytest.raises(NoSandbox, match="needs Linux"):
        sandbox.system_call_filter()
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("language", ["python", "javascript"])
def test_broken_or_missing_tests_are_the_labs_fault(language):
    with pytest.raises(LabFault, match="tests cannot be run"):
        run(language, RIGHT[language], "assert (")
    with pytest.raises(LabFault, match="no tests"):
        run(language, RIGHT[language], " ")
    with pytest.raises(LabFault, match="no entry point"):
        run_tests("python", "", CHECK["python"])
