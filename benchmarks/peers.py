"""promptfoo and Inspect AI, for benchmarks that time them beside GradeLab.

Each is installed once, into the user's cache folder. `python -m benchmarks.peers` does it ahead.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import venv
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

PROMPTFOO, INSPECT = "0.126.0", "0.3.299"
_NODE = (22, 22)
_PROMPTFOO_OFF = ("TELEMETRY", "UPDATE", "SHARING", "REMOTE_GENERATION")


@dataclass(frozen=True)
class Peer:
    name: str
    command: list[str]
    environment: dict[str, str]


def promptfoo(scratch: Path) -> Peer:
    """Its database goes into `scratch`. Telemetry, update check, sharing and cache are off."""
    path = _path_with_node()

    def install(folder: Path) -> None:
        npm = ["npm", "install", "--no-audit", "--no-fund", "--ignore-scripts", "--prefix"]
        environment = {**os.environ, "PATH": path}
        subprocess.run([*npm, folder, f"promptfoo@{PROMPTFOO}"], check=True, env=environment)

    program = _installed(f"promptfoo-{PROMPTFOO}", install) / "node_modules/.bin/promptfoo"
    environment = {
        **{f"PROMPTFOO_DISABLE_{name}": "1" for name in _PROMPTFOO_OFF},
        "PROMPTFOO_CACHE_ENABLED": "false",
        "PROMPTFOO_CONFIG_DIR": str(scratch / "promptfoo"),
        "PATH": path,
    }
    return Peer(f"promptfoo {PROMPTFOO}", [str(program)], environment)


def write_promptfoo(folder: Path, url: str, cases: Iterable[tuple[str, str]]) -> None:
    """Each case is a question, and words that the chat endpoint's reply must hold."""
    config = {
        "prompts": ["{{question}}"],
        "providers": [{"id": "openai:chat:m", "config": {"apiBaseUrl": url, "apiKey": "none"}}],
        "tests": [
            {"vars": {"question": question}, "assert": [{"type": "contains", "value": words}]}
            for question, words in cases
        ],
    }
    (folder / "promptfooconfig.json").write_text(json.dumps(config))


def promptfoo_eval(at_once: int) -> list[str]:
    """Its arguments, in the folder of `write_promptfoo`."""
    quiet = ["--no-cache", "--no-share", "--no-table", "--no-progress-bar"]
    return ["eval", "--config", "promptfooconfig.json", "--max-concurrency", str(at_once), *quiet]


def promptfoo_passed(output: str) -> int:
    return int(re.findall(r"([\d,]+) passed", output)[-1].replace(",", ""))


def inspect_ai(scratch: Path) -> Peer:
    """Its logs and traces go into `scratch`."""

    def install(folder: Path) -> None:
        venv.create(folder, symlinks=True)
        pip = [sys.executable, "-m", "pip", "--python", folder / "bin/python", "install", "--quiet"]
        subprocess.run([*pip, f"inspect-ai=={INSPECT}", "openai"], check=True)

    programs = _installed("inspect-ai", install) / "bin"
    environment = {
        "INSPECT_LOG_DIR": str(scratch / "inspect"),
        "XDG_DATA_HOME": str(scratch / "inspect-data"),
        "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}",
    }
    return Peer(f"Inspect AI {INSPECT}", [str(programs / "inspect")], environment)


def _path_with_node() -> str:
    """promptfoo needs a newer Node than Debian 12's, which conda-forge has."""
    if shutil.which("node"):
        version = subprocess.check_output(["node", "--version"], text=True).strip("v\n")
        if tuple(map(int, version.split(".")[:2])) >= _NODE:
            return os.environ["PATH"]
    if not shutil.which("micromamba"):
        sys.exit("promptfoo needs Node {}.{} or newer. Install it, or micromamba.".format(*_NODE))

    def install(folder: Path) -> None:
        create = ["micromamba", "create", "--yes", "--quiet", "--channel", "conda-forge"]
        subprocess.run([*create, "--prefix", folder, "nodejs>={}.{}".format(*_NODE)], check=True)

    return f"{_installed('node', install) / 'bin'}{os.pathsep}{os.environ['PATH']}"


def _installed(name: str, install: Callable[[Path], None]) -> Path:
    folder = user_cache_path("gradelab-benchmarks", ensure_exists=True) / name
    with FileLock(f"{folder}.lock"):
        if not (done := folder / ".installed").exists():
            shutil.rmtree(folder, ignore_errors=True)
            install(folder)
            done.touch()
    return folder


if __name__ == "__main__":
    for peer in (promptfoo, inspect_ai):
        print(peer(Path()).name)
