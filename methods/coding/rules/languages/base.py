"""What reading a reply, RoES and a case's form need to know of a language."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from methods.coding.rules.roes.tokens import Token

# The fields of a case whose answers run in the sandbox.
TESTED = ("stub", "tests", "entry_point")


class Language:
    """The defaults suit a format that is not a program, such as JSON."""

    name: str
    title: str
    # Of a fenced block. A table may name the language by any of them.
    tags: tuple[str, ...]
    # How a line of code starts and ends, for an answer with prose but no fence.
    opening: str
    endings = ""
    # Its place in lists, and the scenario of a case that names none.
    order = 50
    scenario = "script"
    # The fields of a case that not every language has.
    fields: tuple[str, ...] = ()
    # What suggests this language in a case that names none.
    sign = ""
    # The package that gives RoES its tokens. Without one, RoES does not apply.
    parser = ""
    # Whether a reply's blocks can be parts of one program.
    has_parts = False

    @property
    def grammar(self) -> str:
        return self.parser.removeprefix("tree-sitter-")

    def tokens(self, code: str) -> "list[Token]":
        """For RoES, whose modules are imported here since they are slow to load."""
        raise NotImplementedError

    def parses(self, code: str) -> bool:
        return False

    def only_quotes_fences(self, answer: str) -> bool:
        """Whether the answer is code, with fences in a comment or string."""
        return False

    def could_be_code(self, text: str) -> bool:
        """Of the text before a lone fence, which may then be a closing one."""
        return not text.rstrip().endswith((":", "：", ".", "。"))

    def without_talk(self, answer: str) -> str:
        """The code of an answer that has no fence."""
        if self.parses(answer):
            return answer
        lines = answer.splitlines(keepends=True)
        start = next((n for n, line in enumerate(lines) if re.match(self.opening, line)), None)
        if start is None or (start and lines[0][:1] in " \t" and lines[0].strip()):
            return answer
        return self.code_from(lines, start) or answer

    def code_from(self, lines: list[str], start: int) -> str:
        """The lines up to the prose that follows the code."""
        closing = tuple(self.endings)
        ends = (n + 1 for n, line in enumerate(lines) if line.rstrip().endswith(closing))
        return "".join(lines[start : max(ends, default=len(lines))])

    def function_names(self, code: str) -> set[str]:
        """Of the functions and classes at the top level."""
        return set()

    def defines(self, code: str, name: str) -> bool:
        return bool(name) and name in self.function_names(code)

    def is_whole(self, code: str) -> bool:
        """Whether a block is surely a program, and so preferred to those that may not be."""
        return False

    def is_header(self, statement: str) -> bool:
        """Whether it is one that stands at the top of a file, and binds no name that shows."""
        return False

    def joined(self, codes: Sequence[str]) -> str:
        return "\n".join(codes)

    def is_stub(self, prompt: str, entry_point: str) -> bool:
        """Whether a prompt is the start of the function, and not a request in words."""
        return False

    def finished_helpers(self, stub: str, reference: str, entry_point: str) -> list[str]:
        """The stub's functions that the reference keeps as they are."""
        return []

    def completed(self, stub: str, code: str, entry_point: str) -> str:
        """The program made of a stub and the code that completes or repeats it."""
        return code
