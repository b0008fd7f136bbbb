"""MBPP's and EvalPlus's files, rewritten as lines with a case set's own columns."""

import json
import re
from collections.abc import Container
from contextlib import suppress
from typing import Any

from common.errors import Refusal
from common.errors import gettext as _
from common.tables import reading
from common.tables.jsonlines import is_json
from common.tables.text import decode, unfenced
from common.tables.workbooks import is_workbook
from methods.coding.execution.languages.base import HARNESS

Line = dict[str, Any]
# What only these files have.
_SIGN = re.compile(r'"(?:test_list|plus_input)"\s*:|\\ndef assertion\(out, exp, atol\)')
_REWRITTEN = {
    *("text", "code", "test", "test_list", "test_imports", "test_setup_code", "source_file"),
    *("challenge_test_list", "base_input", "plus_input", "atol", "contract", "assertion"),
}
_EVERY_DEPTH = range(100)
# JSON has no tuples. By MBPP+ task: which arguments have them, or None for all, and at what depths.
_TUPLES: dict[int, tuple[int | None, Container[int]]] = {
    int(task): shape
    for tasks, shape in {
        "2 116 132 143 222 261 273 394 399 421 424 429 470 560 579 596 616": (None, (0,)),
        "630 726 740 744 809": (None, (0,)),
        "63 64 70 94 120 237 272 299 400 409 417 438 473 614 780": (None, (1,)),
        "259 278 401 445": (None, (0, 1)),
        "580 615 791": (None, _EVERY_DEPTH),
        "250 307 405 446 617 720 763 808": (0, (0,)),
        "75 413 444 722 753": (0, (1,)),
        "106 750": (1, (0,)),
    }.items()
    for task in tasks.split()
}
# The tasks for which EvalPlus accepts more than the reference's result, by the harness's rule.
_RULES = {
    "HumanEval/32": "root",
    "Mbpp/558": "padded digits",
    "Mbpp/581": "upright height",
    **{f"Mbpp/{task}": "any order" for task in (2, 7, 111, 140, 232, 249, 579, 769)},
    **{f"Mbpp/{task}": "found" for task in (737, 787, 794)},
}


def as_own_lines(content: bytes, name: str) -> tuple[bytes, str]:
    """Any other file is given back, as is one that the table reader will refuse with its place."""
    content, name = reading.unpacked(content, name)
    reading.require_size(content, name)
    lines: list[Any] = []
    with suppress(Refusal, ValueError, RecursionError):
        text = "" if is_workbook(content) else unfenced(decode(content, name))
        if is_json(text, name) and _SIGN.search(text):
            if text.lstrip().startswith("["):
                lines = json.loads(text)
            else:
                rows = (row.strip().lstrip("\ufeff") for row in re.split(r"\r\n?|\n", text))
                lines = [json.loads(row or "{}") for row in rows]
    if not lines:
        return content, name
    rewritten = []
    for number, line in enumerate(lines, 1):
        try:
            rewritten.append(json.dumps(_rewritten(line)) if line else "")
        except (KeyError, TypeError, ValueError, AttributeError, IndexError, RecursionError) as why:
            message = _("%(file)s, row %(row)s: This is not as MBPP or EvalPlus write it: %(why)s")
            raise Refusal(message % {"file": name, "row": number, "why": repr(why)[:80]}) from None
    return "\n".join(rewritten).encode(), name


def _rewritten(line: Line) -> Line:
    if not line.keys() & {"plus_input", "test_list", "test"}:
        return line
    own = {key: value for key, value in line.items() if key not in _REWRITTEN}
    if "plus_input" in line:
        own |= _evalplus(line)
    elif "test_list" in line:
        own |= _mbpp(line)
    else:
        own["tests"] = line["test"]
    if "import numpy" in own["tests"]:
        own.setdefault("environment", "numpy")
    return {"language": "python"} | own


def _mbpp(line: Line) -> Line:
    """The assertions are shown, since nothing else names the function."""
    shown = "\n".join(_texts(line["test_list"]))
    setup = [*_texts(line.get("test_imports") or []), line.get("test_setup_code") or ""]
    request = (line.get("prompt") or line["text"]).strip()
    return {
        "prompt": request
        and f"{request}\nYour code should pass these tests:\n\n```python\n{shown}\n```",
        "reference": line["code"],
        "tests": "\n".join([*filter(None, setup), line.get("test") or shown]),
    }


def _texts(listed: object) -> list[str]:
    if not isinstance(listed, list):
        raise TypeError("a list is needed")
    return listed


def _evalplus(line: Line) -> Line:
    """It has inputs and no results, so the tests hold the reference and compare with that."""
    task, prompt = line["task_id"], line["prompt"]
    inputs = [*line["base_input"], *line["plus_input"]]
    if task.startswith("Mbpp/"):
        inputs = [_typed(int(task.removeprefix("Mbpp/")), given) for given in inputs]
    data = {
        "REFERENCE": prompt + line["canonical_solution"],
        "NAME": line["entry_point"],
        "RULE": _RULES.get(task, ""),
        "TOLERANCE": float(line.get("atol") or 0),
        # As text, which is quicker to pass over than to parse.
        "INPUTS": repr(inputs),
    }
    tests = (HARNESS / "evalplus.txt").read_text("utf-8")
    tests += "".join(f"{name} = {value!r}\n" for name, value in data.items())
    tests += f"compare_with_reference({line['entry_point']})\n"
    docstring = re.fullmatch(r'\s*"""(.*)"""\s*', prompt, re.DOTALL)
    return {"prompt": docstring[1].strip() if docstring else prompt, "tests": tests}


def _typed(task: int, given: list[Any]) -> list[Any]:
    if task == 115:
        return [[set(item) if item and isinstance(item, list) else {} for item in given[0]]]
    if task == 124:
        return [float(given[0]), complex(given[1])]
    if task == 252:
        return [complex(given[0])]
    only, depths = _TUPLES.get(task, (None, ()))
    return [_tupled(v, depths) if only in (None, n) else v for n, v in enumerate(given)]


def _tupled(value: Any, depths: Container[int], depth: int = 0) -> Any:
    if isinstance(value, dict) and depth + 1 in depths and depths is not _EVERY_DEPTH:
        return {key: _tupled(item, depths, depth + 1) for key, item in value.items()}
    if not (depths and isinstance(value, list)):
        return value
    items = [_tupled(item, depths, depth + 1) for item in value]
    return tuple(items) if depth in depths else items
