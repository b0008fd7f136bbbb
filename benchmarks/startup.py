"""How soon `gradelab --help` and each command's help answer, beside a bare Python.

Run `python -m benchmarks.startup`.
"""

import os
import platform
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path

from tabulate import tabulate

from labsite import cli

REPEATS = 21
LIMIT_MS = 300
PEER = "python -c pass"


def _milliseconds(command: list[str], environment: dict[str, str]) -> float:
    started = time.perf_counter()
    subprocess.run(command, env=environment, stdout=subprocess.DEVNULL, check=True)
    return 1000 * (time.perf_counter() - started)


def main() -> int:
    gradelab = str(Path(sysconfig.get_path("scripts"), "gradelab"))
    commands = {PEER: [sys.executable, "-c", "pass"], "gradelab --help": [gradelab, "--help"]}
    for name in sorted(cli.main.commands):
        commands[f"gradelab {name} --help"] = [gradelab, name, "--help"]
    with tempfile.TemporaryDirectory(prefix="gradelab-benchmark-") as bytecode:
        # The first round compiles the modules, as pip does when it installs them.
        environment = os.environ | {"PYTHONPYCACHEPREFIX": bytecode, "PYTHONDONTWRITEBYTECODE": ""}
        # In turns, so that a slow minute slows every command alike.
        rounds = [
            [_milliseconds(command, environment) for command in commands.values()]
            for _ in range(REPEATS + 1)
        ]
    rows = [
        (name, statistics.median(times), max(times))
        for name, *times in zip(commands, *rounds[1:], strict=True)
    ]
    print(f"{REPEATS} runs each, Python {platform.python_version()}, {os.cpu_count()} cores\n")
    print(tabulate(rows, ["", "Median ms", "Slowest ms"], tablefmt="github", floatfmt=".0f"))
    return any(median > LIMIT_MS for _name, median, _slowest in rows)


if __name__ == "__main__":
    sys.exit(main())
