"""`gradelab eval` beside promptfoo, Inspect AI and a bare HTTP client, on one mock endpoint.

Run `python -m benchmarks.eval [DATA]`. With DATA, the folder of humaneval.jsonl, code is run too.
"""

import json
import os
import platform
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import click
from tabulate import tabulate

from benchmarks import peers
from benchmarks.chat_mock import ChatMock

AT_ONCE = 16
# So that a tool which checks nothing is found out.
WRONG_ONE_IN = 10
Rows = Sequence[dict[str, Any]]

_BARE = """import json, sys, threading, httpx2
url, lines, passed = sys.argv[1], open("cases.jsonl").readlines(), []
tls = httpx2.create_ssl_context()
def work(lines):
    with httpx2.Client(verify=tls) as client:
        for case in map(json.loads, lines):
            body = {{"model": "m", "messages": [{{"role": "user", "content": case["utterance"]}}]}}
            reply = client.post(url + "/chat/completions", json=body).json()
            passed.append(case["contains"] in reply["choices"][0]["message"]["content"])
threads = [threading.Thread(target=work, args=[lines[n::{at_once}]]) for n in range({at_once})]
[thread.start() for thread in threads], [thread.join() for thread in threads]
print(sum(passed))
"""
_INSPECT_TASKS = """import json, re
from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.scorer import CORRECT, INCORRECT, Score, accuracy, includes, scorer
from inspect_ai.util import sandbox

CASES = [json.loads(line) for line in open("cases.jsonl")]

@task
def one_turn():
    return Task([Sample(c["utterance"], target=c["contains"]) for c in CASES], scorer=includes())

@scorer(metrics=[accuracy()])
def tests():
    async def score(state, target):
        case, code = state.metadata, re.search("```python(.*)```", state.output.completion, re.S)[1]
        program = f"{code}\\n{case['test']}\\ncheck({case['entry_point']})"
        ran = await sandbox().exec(["python", "-c", program], timeout=30)
        return Score(value=CORRECT if ran.success else INCORRECT)
    return score

@task
def humaneval():
    return Task([Sample(c["prompt"], metadata=c) for c in CASES], scorer=tests(), sandbox="local")
"""


class Tool(NamedTuple):
    name: str
    command: list[str]
    environment: dict[str, str]
    # From its output and the number of cases.
    passed: Callable[[str, int], int]


def _gradelab(standard: str, url: str, folder: Path) -> Tool:
    command = [sys.executable, "-m", "labsite", "eval", "cases.jsonl", "--standard", standard]
    command += ["--endpoint", url, "--model", "m", "--concurrency", str(AT_ONCE), "--json"]

    def passed(output: str, _cases: int) -> int:
        return json.loads(output)["builds"][0]["passed"]

    return Tool("gradelab eval", command, _compiling(folder), passed)


def _bare(url: str, folder: Path) -> Tool:
    command = [sys.executable, "-c", _BARE.format(at_once=AT_ONCE), url]
    return Tool("httpx2 alone", command, _compiling(folder), lambda output, _cases: int(output))


def _compiling(folder: Path) -> dict[str, str]:
    """The warm-up compiles the modules, as pip does when it installs them."""
    return {"PYTHONPYCACHEPREFIX": str(folder / "bytecode"), "PYTHONDONTWRITEBYTECODE": ""}


def _promptfoo(folder: Path) -> Tool:
    peer = peers.promptfoo(folder)
    command = [*peer.command, *peers.promptfoo_eval(AT_ONCE)]
    return Tool(peer.name, command, peer.environment, lambda out, _n: peers.promptfoo_passed(out))


def _inspect(task: str, url: str, folder: Path) -> Tool:
    peer = peers.inspect_ai(folder)
    (folder / "tasks.py").write_text(_INSPECT_TASKS)
    command = [*peer.command, "eval", f"tasks.py@{task}", "--model", "openai-api/mock/m"]
    command += ["--max-connections", str(AT_ONCE), "--display", "plain"]
    environment = {**peer.environment, "MOCK_BASE_URL": url, "MOCK_API_KEY": "none"}

    def passed(output: str, cases: int) -> int:
        return round(cases * float(re.findall(r"accuracy:? +([\d.]+)", output)[-1]))

    return Tool(peer.name, command, environment, passed)


def _race(
    tools: Sequence[Tool],
    write: Callable[[Rows], None],
    rows: Rows,
    mock: ChatMock,
    folder: Path,
    rounds: int,
) -> list[float]:
    """Each tool's median seconds. They take turns, after a warm-up on two cases."""

    def seconds(tool: Tool, cases: int) -> float:
        mock.asked.clear()
        began, environment = time.perf_counter(), os.environ | tool.environment
        done = subprocess.run(
            tool.command, cwd=folder, env=environment, capture_output=True, text=True
        )
        took, right = time.perf_counter() - began, cases - cases // WRONG_ONE_IN
        if len(mock.asked) != cases or tool.passed(done.stdout, cases) != right:
            sys.exit(f"{tool.name} went wrong:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
        return took

    write(rows[:2])
    for tool in tools:
        seconds(tool, 2)
    write(rows)
    timed = [[seconds(tool, len(rows)) for tool in tools] for _round in range(rounds)]
    medians = [median(times) for times in zip(*timed, strict=True)]
    table = [(t.name, s, medians[0] / s) for t, s in zip(tools, medians, strict=True)]
    headers = [f"{len(rows)} cases", "Seconds", "Our time ÷ its time"]
    print(tabulate(table, headers, tablefmt="github", floatfmt=".2f"), end="\n\n", flush=True)
    return medians


def _write_cases(folder: Path, rows: Rows) -> None:
    (folder / "cases.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))


def _is_wrong(number: int) -> bool:
    return number % WRONG_ONE_IN == WRONG_ONE_IN - 1


def one_turn(folder: Path, count: int, rounds: int) -> bool:
    rows = [
        {"id": f"c{n}", "utterance": f"导航去{n}号门", "intent": "go", "contains": f"{n}号门"}
        for n in range(count)
    ]
    replies = {
        row["utterance"]: "没听清" if _is_wrong(n) else f"好的，前往{row['contains']}"
        for n, row in enumerate(rows)
    }
    with ChatMock(replies.__getitem__) as mock:

        def write(rows: Rows) -> None:
            _write_cases(folder, rows)
            peers.write_promptfoo(folder, mock.url, [(r["utterance"], r["contains"]) for r in rows])

        tools = [
            _gradelab("voice-assistant", mock.url, folder),
            _promptfoo(folder),
            _inspect("one_turn", mock.url, folder),
            _bare(mock.url, folder),
        ]
        ours, promptfoo, *_others = _race(tools, write, rows, mock, folder, rounds)
    return ours <= promptfoo / 2


def humaneval(folder: Path, file: Path, rounds: int) -> bool:
    rows = [json.loads(line) for line in file.read_text().splitlines()]

    def answer(question: str) -> str:
        number, row = next((n, r) for n, r in enumerate(rows) if r["prompt"].strip() in question)
        body = "    return None\n" if _is_wrong(number) else row["canonical_solution"]
        return f"```python\n{row['prompt']}{body}```"

    with ChatMock(answer) as mock:
        tools = [
            _gradelab("code-assistant", mock.url, folder),
            _inspect("humaneval", mock.url, folder),
        ]
        ours, theirs = _race(tools, lambda r: _write_cases(folder, r), rows, mock, folder, rounds)
    return ours < theirs


@click.command()
@click.argument("data", required=False, type=click.Path(file_okay=False, path_type=Path))
@click.option("--cases", default=2000, help="One-turn cases; 0 leaves them out.")
@click.option("--rounds", default=3)
def main(data: Path | None, cases: int, rounds: int) -> None:
    machine = f"Python {platform.python_version()}, {os.cpu_count()} cores"
    print(f"Medians of {rounds}, {AT_ONCE} at once, {machine}\n")
    with tempfile.TemporaryDirectory(prefix="gradelab-benchmark-") as folder:
        met = [one_turn(Path(folder), cases, rounds)] if cases else []
        met += [humaneval(Path(folder), data / "humaneval.jsonl", rounds)] if data else []
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
