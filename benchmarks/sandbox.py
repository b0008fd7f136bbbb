"""HumanEval in the sandbox, beside plain processes: python -m benchmarks.sandbox DATA_FOLDER.

Every reference solution must pass and every emptied one must fail. The plain processes have no
isolation, so give it only data that you trust. With --language, HumanEval-X is run instead.
"""

import json
import statistics
import subprocess
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import click
from django.conf import settings

from common.tables import read_table
from evaluations import packs
from methods.coding.execution import LabFault, idle_answer, require_sandbox, run_tests
from methods.coding.execution.languages.python import interpreter
from methods.coding.rules.likeness import code_in
from methods.coding.rules.replies.stubs import program
from methods.coding.rules.roes import roes
from methods.coding.rules.schema import CodingCase

Problem = dict[str, str]
# As HumanEval-X's files name them.
LANGUAGES = ("python", "js", "java", "go", "cpp")
# Their references are wrong or need a package, as docs/performance.md explains.
FAULTY = ("JavaScript-112", "JavaScript-155", "JavaScript-162")


def whole(problem: Problem, body: str) -> str:
    return program(body, "python", stub=problem["prompt"], entry_point=problem["entry_point"])


def sandboxed(problem: Problem, body: str) -> str:
    code = whole(problem, body)
    case = {"reference": whole(problem, problem["canonical_solution"]), "stub": problem["prompt"]}
    entry = problem["entry_point"]
    return run_tests("python", code, problem["test"], entry_point=entry, limits=None, **case).cause


def plain(problem: Problem, body: str) -> str:
    source = f"{whole(problem, body)}\n{problem['test']}\ncheck({problem['entry_point']})\n"
    command = [str(interpreter()[0]), "-IS", "-"]
    done = subprocess.run(command, input=source.encode(), capture_output=True, timeout=60)
    return "failed" if done.returncode else "passed"


def measure(
    name: str, run: Callable[[Problem, str], str], problems: list[Problem], emptied: bool
) -> int:
    causes, times = Counter[str](), []
    for problem in problems:
        started = time.perf_counter()
        causes[run(problem, "    pass\n" if emptied else problem["canonical_solution"])] += 1
        times.append(time.perf_counter() - started)
    click.echo(
        f"{name:20} {causes['passed']:3} of {len(problems)} pass"
        f"  median {1000 * statistics.median(times):5.1f} ms  total {sum(times):5.1f} s"
        f"  {dict(causes)}"
    )
    return causes["passed"]


def measure_roes(problems: list[Problem], tokens: int) -> None:
    solutions = [whole(problem, problem["canonical_solution"]) for problem in problems]
    started = time.process_time()
    for reference, output in zip(solutions, solutions[1:] + solutions[:1], strict=True):
        roes(reference, output, "python")
    each = (time.process_time() - started) / len(solutions)
    lines = range(tokens // 5)
    reference, output = ("".join(f"a=b+{n % step}\n" for n in lines) for step in (7, 11))
    started = time.process_time()
    roes(reference, output, "python")
    longest = time.process_time() - started
    click.echo(f"RoES: {1000 * each:.1f} ms a pair; {longest:.2f} s for {tokens} tokens a side")


def read_cases(file: Path) -> list[CodingCase]:
    """As a case set reads them."""
    from methods.coding.writing.sheet import SHEET

    standard = packs.load_standard("code-assistant")
    rows = read_table(file.read_bytes(), file.name, SHEET.columns)
    return [SHEET.read(standard, row) for row in rows]


def measure_cases(cases: list[CodingCase], emptied: bool) -> bool:
    """Prints each exception, and says whether only the known ones occurred."""
    causes, times = Counter[str](), []
    for case in cases:
        reference = code_in(case, case.reference)
        code = idle_answer(case.language, reference) if emptied else reference
        started = time.perf_counter()
        try:
            outcome = run_tests(
                case.language, code, case.tests, reference=reference, stub=case.stub
            )
            cause, detail = outcome.cause, outcome.detail or outcome.output
        except LabFault as fault:
            cause, detail = "undetermined", str(fault)
        times.append(time.perf_counter() - started)
        causes[cause] += 1
        if cause not in (("failed", "error") if emptied else ("passed",)):
            click.echo(f"  {case.key}: {cause}. {' '.join(detail.split())[:300]}")
    click.echo(
        f"{cases[0].language:10} {'emptied' if emptied else 'reference':9}"
        f" {causes['passed']:3} of {len(cases)} pass"
        f"  median {1000 * statistics.median(times):5.0f} ms  {dict(causes)}"
    )
    return causes["passed"] == (0 if emptied else sum(case.key not in FAULTY for case in cases))


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--problems", "count", default=164, show_default=True)
@click.option("--tokens", default=20_000, show_default=True, help="The longest code for RoES.")
@click.option("--language", "languages", type=click.Choice(LANGUAGES), multiple=True)
@click.option("--only", type=int, multiple=True, help="The number of a HumanEval-X problem.")
def main(
    folder: Path, count: int, tokens: int, languages: tuple[str, ...], only: tuple[int, ...]
) -> None:
    settings.configure(USE_I18N=False)
    as_aimed = []
    for language in languages:
        cases = read_cases(folder / "humaneval-x" / f"humaneval_{language}.jsonl.gz")
        cases = [cases[number] for number in only] or cases[:count]
        require_sandbox(cases[0].language)
        as_aimed += [measure_cases(cases, emptied) for emptied in (False, True)]
    if languages:
        raise SystemExit(not all(as_aimed))
    lines = (folder / "humaneval.jsonl").read_bytes().splitlines()
    problems = [json.loads(line) for line in lines[:count]]
    require_sandbox()
    right = measure("sandbox, reference", sandboxed, problems, emptied=False)
    measure("plain, reference", plain, problems, emptied=False)
    wrong = measure("sandbox, emptied", sandboxed, problems, emptied=True)
    measure("plain, emptied", plain, problems, emptied=True)
    measure_roes(problems, tokens)
    click.echo("Aim: every reference solution passes in the sandbox, and no emptied one.")
    raise SystemExit(right < len(problems) or wrong > 0)


if __name__ == "__main__":
    main()
