"""The code in an assistant's answer, and the whole program that a completion makes."""

import ast
import re
import textwrap
import warnings
from collections.abc import Iterator
from dataclasses import dataclass

from scoring.execution.outcomes import MAX_CODE
from scoring.metrics.syntax import whole_tree

_FENCE = re.compile(r"( *)(`{3,}|~{3,})[ \t]*([^\s`]*)[^`]*")
_TAGS = {
    "python": ("python", "python3", "py", "py3"),
    "javascript": ("javascript", "js", "node", "nodejs", "mjs", "cjs", "jsx"),
    "sql": ("sql", "sqlite", "sqlite3", "mysql", "postgresql", "postgres", "pgsql", "tql"),
    "json": ("json", "jsonc"),
    "bpmn": ("bpmn", "xml"),
}
# How a line of code starts, for an answer that has talk around its code but no fence.
_OPENINGS = {
    "python": r"(def|class|import|async def) \w|from [\w.]+ import |@\w",
    "javascript": r"(async )?function\b|(const|let|var|class|import|export) [\w{\[*]",
    "sql": r"(?i:(select|insert|update|delete|create|alter|drop)\b|with .*\bas\b)",
    "json": r"[{\[]",
    "bpmn": r"<[?\w]",
}
_ENDINGS = {"javascript": "};)", "json": "}]", "bpmn": ">"}
_MAX_TRIES = 20
_DEFINITIONS = {
    "python": r"(?m)^(async |)(def|class) |^(import|from) ",
    "javascript": r"(?m)^((export|async|function|class|import)\b|(const|let) .*(=>|function))",
}


@dataclass(frozen=True)
class _Block:
    tag: str
    code: str


def extract_code(answer: str, language: str, entry_point: str = "") -> str:
    """Leaves out reasoning, talk and examples of use. A plain piece of code stays as it is."""
    if len(answer) > MAX_CODE or language not in _TAGS:
        return answer
    answer = _without_reasoning(answer)
    if fenced := fenced_code(answer, language, entry_point):
        return fenced
    return answer if _parses(answer, language) else _without_talk(answer, language)


def fenced_code(answer: str, language: str, entry_point: str = "") -> str | None:
    """None if the answer has no fence, or is code that only quotes one."""
    blocks = [block for block in _blocks(answer) if block.code.strip()]
    if not blocks or (language == "python" and _parses(answer, language)):
        return None
    if language == "javascript" and not _FENCE.match(answer.lstrip()) and _quotes_fence(answer):
        return None
    tagged = [block.code for block in blocks if block.tag in _TAGS[language]]
    codes = tagged or [block.code for block in blocks if not block.tag] or [blocks[0].code]
    if language not in _DEFINITIONS:
        return codes[0]
    defining = [code for code in codes if re.search(_DEFINITIONS[language], code)]
    entries = [code for code in codes if _defines(code, entry_point, language)]
    if entries or (language == "javascript" and defining):
        # Of two versions of the function, the first is the answer and the other an alternative.
        chosen = entries[:1] or defining[:1]
        return "\n".join(c for c in codes if c in chosen or (c in defining and c not in entries))
    return "\n".join(defining) or codes[0]


def program(code: str, language: str, *, stub: str = "", entry_point: str = "") -> str:
    """Joins a stub, such as HumanEval's signature, with the code that completes or repeats it."""
    if not stub.strip() or language not in _DEFINITIONS:
        return code
    entry_point = entry_point or _last_function(stub, language)
    stub = stub.rstrip("\n") + "\n"
    if _defines(code, entry_point, language):
        # The stub's imports and helpers stay, since an answer may rely on them.
        return _joined(_preamble(stub, entry_point, language), code, language)
    if language == "javascript":
        whole = stub + code
        return (
            whole
            if _parses(whole, language) or not _parses(f"{whole}\n}}", language)
            else f"{whole}\n}}\n"
        )
    # A body may come without its indentation, or with only its first line's stripped.
    bodies = (code, textwrap.indent(code, "    "), f"    {code}")
    first = next((line for line in code.splitlines() if line.strip()), " ")
    fitting = (b for b in bodies[not first[0].isspace() :] if _parses(stub + b, language))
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
    return code if any(_defines(code, name, language) for name in declared) else preamble + code


def _preamble(stub: str, entry_point: str, language: str) -> str:
    found = _defines(stub, entry_point, language)
    before = stub[: found.start()] if found else stub
    return re.sub(r"(?m)(^@.*\n)+\Z", "", before)


def _defines(code: str, name: str, language: str) -> re.Match[str] | None:
    keywords = {
        "python": r"(?:async def |def |class |(?=\w+ *=[^=]))",
        "javascript": r"(?:export |default |async )*(?:function\*? ?|class |const |let |var )",
    }
    return (
        re.search(rf"(?m)^{keywords[language]}{re.escape(name)}(?![\w$])", code) if name else None
    )


def _last_function(stub: str, language: str) -> str:
    keyword = "def|class" if language == "python" else "function|class|const|let|var"
    return ["", *re.findall(rf"(?m)^(?:async )?(?:{keyword}) ([\w$]+)", stub)][-1]


def _without_reasoning(answer: str) -> str:
    if answer.lstrip().startswith("<think>"):
        return answer.partition("</think>")[2].lstrip("\n")
    return answer


def _blocks(answer: str) -> Iterator[_Block]:
    """A block that a cut reply left open counts too."""
    opening, lines = None, list[str]()
    for line in re.split(r"\r\n?|\n", answer):
        fence = _FENCE.fullmatch(line)
        if opening is None:
            opening, lines = fence, []
        elif fence and fence[2].startswith(opening[2]) and _closes(fence, opening):
            yield _Block(opening[3].lower(), "".join(lines))
            opening = None
        else:
            lines.append(line.removeprefix(opening[1]) + "\n")
    if opening:
        yield _Block(opening[3].lower(), "".join(lines))


def _closes(fence: re.Match[str], opening: re.Match[str]) -> bool:
    # One that is indented further is inside the code, as in a docstring.
    return not fence[3] and len(fence[1]) < len(opening[1]) + 4


def _quotes_fence(code: str) -> bool:
    """Whether the first fence stands in a comment."""
    source = code.encode(errors="replace")
    place, root = re.search(rb"```|~~~", source), whole_tree(source, "javascript")
    node = place and root and root.descendant_for_byte_range(*place.span())
    return bool(node and node.type == "comment")


def _parses(code: str, language: str) -> bool:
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


def _without_talk(answer: str, language: str) -> str:
    lines = answer.splitlines(keepends=True)
    start = next((n for n, line in enumerate(lines) if re.match(_OPENINGS[language], line)), None)
    if start is None or (start and lines[0][:1] in " \t" and lines[0].strip()):
        return answer
    if language == "sql":
        ends = (n + 1 for n, line in enumerate(lines) if line.rstrip().endswith(";"))
        end = max(ends, default=len(lines))
        # A last statement may lack its semicolon.
        rest = "".join(lines[end:]).lstrip()
        return "".join(lines[start : None if re.match(_OPENINGS["sql"], rest) else end]) or answer
    if language == "python":
        # Talk after the code starts a paragraph at the margin.
        margins = [n for n in range(start + 1, len(lines)) if lines[n][:1].strip()]
        ends_at = [len(lines), *reversed(margins)][:_MAX_TRIES]
        pieces = ("".join(lines[start:end]) for end in ends_at)
        return next((piece for piece in pieces if _parses(piece, language)), answer)
    closing = tuple(_ENDINGS[language])
    ends = (n + 1 for n, line in enumerate(lines) if line.rstrip().endswith(closing))
    return "".join(lines[start : max(ends, default=len(lines))]) or answer
