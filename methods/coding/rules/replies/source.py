"""Telling code from prose. Both versions of RoES rest on this, so a change needs a new version."""

import ast
import re
import warnings
from dataclasses import dataclass

from methods.coding.rules.syntax import whole_tree

# Longer answers are not searched for code, and fail their checks.
MAX_CODE = 200_000
FENCE = re.compile(r"( *)(`{3,}|~{3,})[ \t]*([^\s`]*)[^`]*")
TAGS = {
    "python": ("python", "python3", "py", "py3"),
    "javascript": ("javascript", "js", "node", "nodejs", "mjs", "cjs", "jsx"),
    "sql": ("sql", "sqlite", "sqlite3", "mysql", "postgresql", "postgres", "pgsql", "tql"),
    "json": ("json", "jsonc"),
    "bpmn": ("bpmn", "xml"),
}
# How a line of code starts, for an answer that has prose around its code but no fence.
OPENINGS = {
    "python": r"(def|class|import|async def) \w|from [\w.]+ import |@\w",
    "javascript": r"(async )?function\b|(const|let|var|class|import|export) [\w{\[*]",
    "sql": r"(?i:(select|insert|update|delete|create|alter|drop)\b|with .*\bas\b)",
    "json": r"[{\[]",
    "bpmn": r"<[?\w]",
}
_ENDINGS = {"javascript": "};)", "json": "}]", "bpmn": ">"}
_MAX_TRIES = 20


@dataclass(frozen=True)
class Block:
    tag: str
    code: str
    # The last line of prose before it.
    lead: str = ""


def closes(fence: re.Match[str], opening: re.Match[str]) -> bool:
    # One that is indented further is inside the code, as in a docstring.
    return not fence[3] and len(fence[1]) < len(opening[1]) + 4


def defines(code: str, name: str, language: str) -> re.Match[str] | None:
    keywords = {
        "python": r"(?:async def |def |class |(?=\w+ *=[^=]))",
        "javascript": r"(?:export |default |async )*(?:function\*? ?|class |const |let |var )",
    }
    return (
        re.search(rf"(?m)^{keywords[language]}{re.escape(name)}(?![\w$])", code) if name else None
    )


def quotes_fence(code: str) -> bool:
    """Whether the first fence stands in a comment."""
    source = code.encode(errors="replace")
    place, root = re.search(rb"```|~~~", source), whole_tree(source, "javascript")
    node = place and root and root.descendant_for_byte_range(*place.span())
    return bool(node and node.type == "comment")


def parses(code: str, language: str) -> bool:
    if language == "javascript":
        return whole_tree(code.encode(errors="replace"), language) is not None
    if language != "python":
        return False
    with warnings.catch_warnings(action="ignore"):
        for text in (code, f"def body():\n{code}"):
            try:
                return bool(ast.parse(text))
            except (SyntaxError, ValueError, RecursionError, MemoryError):
                continue
    return False


def without_talk(answer: str, language: str) -> str:
    lines = answer.splitlines(keepends=True)
    start = next((n for n, line in enumerate(lines) if re.match(OPENINGS[language], line)), None)
    if start is None or (start and lines[0][:1] in " \t" and lines[0].strip()):
        return answer
    if language == "sql":
        ends = (n + 1 for n, line in enumerate(lines) if line.rstrip().endswith(";"))
        end = max(ends, default=len(lines))
        # A last statement may lack its semicolon.
        rest = "".join(lines[end:]).lstrip()
        return "".join(lines[start : None if re.match(OPENINGS["sql"], rest) else end]) or answer
    if language == "python":
        # Prose after the code starts a paragraph at the margin.
        margins = [n for n in range(start + 1, len(lines)) if lines[n][:1].strip()]
        ends_at = [len(lines), *reversed(margins)][:_MAX_TRIES]
        pieces = ("".join(lines[start:end]) for end in ends_at)
        return next((piece for piece in pieces if parses(piece, language)), answer)
    closing = tuple(_ENDINGS[language])
    ends = (n + 1 for n, line in enumerate(lines) if line.rstrip().endswith(closing))
    return "".join(lines[start : max(ends, default=len(lines))]) or answer
