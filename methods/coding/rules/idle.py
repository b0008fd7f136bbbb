"""Python tests that plainly reject an idle answer, so that no sandbox need show it.

An idle answer's functions return None, so it fails any `assert f(…) == 3` that it must reach.
"""

import ast
import warnings
from collections.abc import Collection, Sequence
from itertools import takewhile

# None equals none of these.
_VALUES = (ast.List, ast.Tuple, ast.Dict, ast.Set)


def is_rejected(tests: str, entry_point: str, asked_for: Collection[str]) -> bool:
    """`asked_for` are the answer's functions. False says only that it has to be tried."""
    try:
        with warnings.catch_warnings(action="ignore"):
            body = ast.parse(tests).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    # The first could rename a function, and the second would keep `check` from running.
    if ":=" in tests or "yield" in tests:
        return False
    match body:
        case [*data, ast.FunctionDef("check", ast.arguments([], [given]), lines, [])] if (
            entry_point
        ):
            return all(_is_data(line, entry_point) for line in data) and _fails(lines, [given.arg])
    return _fails(body, asked_for)


def _is_data(line: ast.stmt, entry_point: str) -> bool:
    """As HumanEval's METADATA. Other statements might define the entry point."""
    match line:
        case ast.Assign([ast.Name(name)], ast.Dict()):
            return name != entry_point
    return False


def _fails(lines: Sequence[ast.stmt], functions: Collection[str]) -> bool:
    for line in takewhile(lambda line: isinstance(line, ast.Assert | ast.Expr), lines):
        match line:
            case ast.Assert(ast.Compare(ast.Call(ast.Name(name)), [ast.Eq()], [expected])):
                is_value = isinstance(expected, ast.Constant) and expected.value is not None
                if name in functions and (is_value or isinstance(expected, _VALUES)):
                    return True
    return False
