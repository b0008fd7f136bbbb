"""Three operations in GradeLab and in Kiwi TCMS, counted and timed in one run.

Run `python -m benchmarks.kiwi`. It installs Kiwi with pip into a temporary environment.
"""

import json
import os
import platform
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from tabulate import tabulate

from benchmarks import pages
from benchmarks.setting import temporary_lab

KIWI = "kiwitcms==12.4"
_OURS = {"run": "Start a run", "verdict": "Record a verdict", "list": "Bench, list of cases"}
_REQUIREMENTS = "import importlib.metadata as m; print(*m.requires('kiwitcms'), sep='\\n')"


def _install(folder: Path) -> Path:
    venv.create(folder, symlinks=True)
    python = folder / "bin" / "python"
    pip = [sys.executable, "-m", "pip", "--python", python, "install", "--quiet", "--no-compile"]
    subprocess.run([*pip, "--no-deps", KIWI], check=True)
    required = subprocess.check_output([python, "-c", _REQUIREMENTS], text=True).splitlines()
    # Its web server would need a C compiler, and is not used. Its settings need pkg_resources.
    wanted = [name for name in required if not name.startswith("uWSGI")]
    subprocess.run([*pip, "--no-warn-conflicts", *wanted, "setuptools<80"], check=True)
    return python


def measure() -> dict[str, list[float]]:
    """Median milliseconds and queries, by operation."""
    with tempfile.TemporaryDirectory(prefix="gradelab-benchmark-") as folder:
        python = _install(Path(folder, "environment"))
        # Through its input, so that the working folder is on its path and this one is not.
        program = Path(__file__).with_name("kiwi_operations.py").read_bytes()
        printed = subprocess.check_output([python, "-"], input=program, cwd=folder)
    return {name: figures for name, *figures in map(json.loads, printed.splitlines())}


def main() -> None:
    with temporary_lab():
        shown, operations = pages.run()
    ours, theirs = {timing.name: timing for timing in (*shown, *operations)}, measure()
    rows = [
        (name, ours[name].wall_ms, ours[name].queries, *theirs[operation])
        for operation, name in _OURS.items()
    ]
    headers = ["", "Median ms", "Queries", "Kiwi's median ms", "Kiwi's queries"]
    print(f"{KIWI}, Python {platform.python_version()}, {os.cpu_count()} cores\n")
    print(tabulate(rows, headers, tablefmt="github", floatfmt=".0f"))


if __name__ == "__main__":
    main()
