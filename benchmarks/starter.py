"""Whether the code starter cases tell right from wrong: python -m benchmarks.starter [KEY]..."""

import sys
from collections import Counter
from collections.abc import Iterator

import click

from evaluations import packs
from methods.coding.practice.mistakes import wrong_answer
from methods.coding.rules.replies import read
from methods.coding.rules.schema import CodingCase
from methods.coding.services import checks

PACK = "code-assistant"
# Not a syntax error or a limit, which would show nothing about the tests.
_BY_A_TEST = ("failed", "error")


def has_tests(case: CodingCase) -> bool:
    return bool(case.tests or case.setup or case.json_schema)


def faults(case: CodingCase) -> Iterator[str]:
    """The reference must pass with no lint finding, and the wrong answer compile and fail."""
    right = _check(case, case.reference)
    if not (right.value["passed"] and all(right.value["passed"].values())):
        yield f"The reference fails: {right.value['passed']} {right.details}"
    if findings := right.details.get("findings"):
        yield f"The reference breaks rules: {findings}"
    if has_tests(case):
        wrong = _check(case, wrong_answer(case))
        if (cause := wrong.value["cause"]) not in (("form",) if case.json_schema else _BY_A_TEST):
            yield f"The wrong answer is not failed by a test: {cause} {wrong.details}"


def _check(case: CodingCase, answer: str) -> checks.Checked:
    return checks.check(packs.load_standard(PACK), case, read(answer))


@click.command()
@click.argument("keys", nargs=-1)
def main(keys: tuple[str, ...]) -> None:
    """Check every case, or those whose keys start with one of KEYS. Exits 1 on a fault."""
    shipped = (case for case in packs.load_cases(PACK) if case.language != "text")
    cases = [case for case in shipped if case.key.startswith(keys or "")]
    faulty = 0
    for case in cases:
        found = list(faults(case))
        faulty += bool(found)
        for fault in found:
            click.echo(f"{case.key}: {fault}")
    tested = Counter(case.language for case in cases if has_tests(case))
    click.echo(f"With tests: {tested.total()}, {dict(tested)}")
    click.echo(f"Checked: {len(cases)}. Faulty: {faulty}.")
    sys.exit(bool(faulty or not cases))


if __name__ == "__main__":
    main()
