"""The whole program that a completion makes. Both versions of RoES rest on this."""

import re
import textwrap

from methods.coding.rules.replies.source import defines, parses


def program(code: str, language: str, *, stub: str = "", entry_point: str = "") -> str:
    """Joins a stub, such as HumanEval's signature, with the code that completes or repeats it."""
    if not stub.strip() or language not in ("python", "javascript"):
        return code
    entry_point = entry_point or last_function(stub, language)
    stub = stub.rstrip("\n") + "\n"
    if defines(code, entry_point, language):
        # The stub's imports and helpers stay, since an answer may rely on them.
        return _joined(before_entry(stub, entry_point, language), code, language)
    if language == "javascript":
        whole = stub + code
        return (
            whole
            if parses(whole, language) or not parses(f"{whole}\n}}", language)
            else f"{whole}\n}}\n"
        )
    # A body may come without its indentation, or with only its first line's stripped.
    bodies = (code, textwrap.indent(code, "    "), f"    {code}")
    first = next((line for line in code.splitlines() if line.strip()), " ")
    fitting = (b for b in bodies[not first[0].isspace() :] if parses(stub + b, language))
    return stub + next(fitting, code)


def _joined(preamble: str, code: str, language: str) -> str:
    if code.lstrip().startswith(preamble.strip() + "\n"):
        return code
    if language == "python":
        # `from __future__` has to come first.
        future = re.findall(r"(?m)^from __future__ import .*\n", code)
        return "".join(future) + preamble + re.sub(r"(?m)^from __future__ import .*\n", "", code)
    # JavaScript refuses a second `const` of one name.
    declared = re.findall(r"(?m)^(?:const|let|class) (\w+)", preamble)
    return code if any(defines(code, name, language) for name in declared) else preamble + code


def before_entry(stub: str, entry_point: str, language: str) -> str:
    found = defines(stub, entry_point, language)
    before = stub[: found.start()] if found else stub
    return re.sub(r"(?m)(^@.*\n)+\Z", "", before)


def last_function(stub: str, language: str) -> str:
    keyword = "def|class" if language == "python" else "function|class|const|let|var"
    return ["", *re.findall(rf"(?m)^(?:async )?(?:{keyword}) ([\w$]+)", stub)][-1]
