import ast
import re
import textwrap
import warnings
from typing import TYPE_CHECKING

from methods.coding.rules.languages.scripting import Scripting

if TYPE_CHECKING:
    from methods.coding.rules.roes.tokens import Token

_MAX_TRIES = 20
_FUTURE = re.compile(r"(?m)^from __future__ import .*\n")


class Python(Scripting):
    name, title, order = "python", "Python", 1
    tags = ("python", "python3", "py", "py3")
    opening = r"(def|class|import|async def) \w|from [\w.]+ import |@\w"
    sign = r"(?m)^(async )?def \w+\(|^assert \w[^;\n]*$"
    parser = "tree-sitter-python"
    functions = re.compile(r"(?m)^(?:(?:async )?def +|class +|(?=\w+ *= *lambda\b))(\w+)")
    defining = r"(?:async def |def |class |(?=\w+ *=[^=]))"
    keywords = "def|class"

    def tokens(self, code: str) -> "list[Token]":
        from methods.coding.rules.roes.python import PythonReader

        return PythonReader().read(code)

    def parses(self, code: str) -> bool:
        with warnings.catch_warnings(action="ignore"):
            for text in (code, f"def body():\n{code}"):
                try:
                    return bool(ast.parse(text))
                except (SyntaxError, ValueError, RecursionError, MemoryError):
                    continue
        return False

    def only_quotes_fences(self, answer: str) -> bool:
        return self.parses(answer)

    def could_be_code(self, text: str) -> bool:
        return self.parses(text) or self.parses(f"    {text}")

    def code_from(self, lines: list[str], start: int) -> str:
        # Prose after the code starts a paragraph at the margin.
        margins = [n for n in range(start + 1, len(lines)) if lines[n][:1].strip()]
        pieces = (
            "".join(lines[start:end]) for end in [len(lines), *reversed(margins)][:_MAX_TRIES]
        )
        return next(filter(self.parses, pieces), "")

    def is_stub(self, prompt: str, entry_point: str) -> bool:
        name = re.escape(entry_point) or r"\w+"
        opening = re.match(r"\s*(def |class |import |from |async |#|@|\w+ = )", prompt)
        return bool(opening and re.search(rf"(?m)^(async )?def {name}\(", prompt))

    def with_body(self, stub: str, body: str) -> str:
        # It may come without its indentation, or with only its first line's stripped.
        bodies = (body, textwrap.indent(body, "    "), f"    {body}")
        first = next((line for line in body.splitlines() if line.strip()), " ")
        fitting = (b for b in bodies[not first[0].isspace() :] if self.parses(stub + b))
        return stub + next(fitting, body)

    def with_preamble(self, preamble: str, code: str) -> str:
        # `from __future__` has to come first.
        return "".join(_FUTURE.findall(code)) + preamble + _FUTURE.sub("", code)


LANGUAGE = Python()
