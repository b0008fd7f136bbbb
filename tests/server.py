"""The real `gradelab serve`, with its real worker, in a process of its own."""

import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

GRADELAB = (sys.executable, "-m", "labsite")
_NOT_INHERITED = ("DJANGO_SETTINGS_MODULE", "DATABASE_URL", "REDIS_URL", "GRADELAB_URL")
# The setting for each data folder whose database is not the SQLite file inside it.
DATABASE_OF_HOME = {}


@dataclass
class Server:
    process: subprocess.Popen
    log: Path
    url: str = ""

    @property
    def output(self):
        """All that the server and its worker have printed so far."""
        return self.log.read_text(encoding="utf-8", errors="replace")

    @property
    def first_link(self):
        return re.search(r"http://\S+/join/\S+", self.output)[0]


def environment(home, extra=None):
    """This process's environment, without what would lead a command to another lab's data."""
    inherited = {name: value for name, value in os.environ.items() if name not in _NOT_INHERITED}
    # A further web process takes seconds to start, so only the tests of that have one.
    own = {"GRADELAB_HOME": str(home), "GRADELAB_WEB_PROCESSES": "1"}
    return inherited | own | DATABASE_OF_HOME.get(str(home), {}) | (extra or {})


def wait_for(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (answer := condition()):
        assert time.monotonic() < deadline, f"still waiting after {seconds} s"
        time.sleep(0.1)
    return answer


@contextmanager
def serving(home, env=None, command=GRADELAB):
    """Serve the data folder `home` on a free port, from outside the checkout."""
    with tempfile.TemporaryDirectory() as scratch:
        log = Path(scratch, "serve.log")
        with log.open("wb") as output:
            process = subprocess.Popen(
                [*command, "serve", "--port", "0"],
                env=environment(home, env),
                cwd=scratch,
                stdout=output,
                stderr=subprocess.STDOUT,
            )
        server = Server(process, log)

        def announced():
            assert process.poll() is None, server.output
            return re.search(r"GradeLab is at (\S+)/ .*\n", server.output)

        try:
            server.url = wait_for(announced)[1]
            yield server
        finally:
            process.terminate()
            try:
                process.wait(30)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()
            # pytest shows this when the test fails.
            print(server.output)
