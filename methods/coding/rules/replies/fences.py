"""Markdown's fenced blocks, also as models misplace their fences."""

import re
from collections.abc import Iterator

from methods.coding.rules.replies.source import FENCE, OPENINGS, TAGS, Block, closes, parses

_ANY_TAG = "|".join(tag for tags in TAGS.values() for tag in tags)
_OPENS_AFTER_TALK = re.compile(rf"([^`]*[^`\s])[ \t]*(```(?:{_ANY_TAG}))[ \t]*", re.IGNORECASE)
_ON_ONE_LINE = re.compile(rf"```(?:({_ANY_TAG}) )?([^`]+)```[ \t]*", re.IGNORECASE)


def blocks(answer: str, language: str) -> Iterator[Block]:
    """A block that a cut reply left open counts too."""
    lines = re.split(r"\r\n?|\n", answer)
    fences = {n: fence for n, line in enumerate(lines) if (fence := FENCE.fullmatch(line))}
    opening = FENCE.fullmatch("```") if _starts_inside(lines, fences, language) else None
    bare_follows = _bare_fence_follows(len(lines), fences)
    lead, code = "", list[str]()
    for number, line in enumerate(lines):
        fence = fences.get(number)
        if opening is None:
            if fence:
                opening = fence
            elif whole := _ON_ONE_LINE.fullmatch(line):
                yield Block((whole[1] or "").lower(), f"{whole[2]}\n", lead)
            elif "```" in line and (late := _OPENS_AFTER_TALK.fullmatch(line)):
                lead, opening = late[1], FENCE.fullmatch(late[2])
            else:
                lead = line.strip() or lead
            continue
        closed = fence and fence[2].startswith(opening[2]) and closes(fence, opening)
        line = line.removeprefix(opening[1])
        glued = not (fence or bare_follows[number]) and _closed_code(line)
        if not closed:
            code.append(f"{glued or line}\n")
        if closed or glued:
            yield Block(opening[3].lower(), "".join(code), lead)
            opening, lead, code = None, "", []
    if opening:
        yield Block(opening[3].lower(), "".join(code), lead)


def _closed_code(line: str) -> str:
    """The code of a line that ends with its block's closing fence."""
    line = line.rstrip()
    return line.removesuffix("```") if line.count("```") == 1 and line.endswith("```") else ""


def _starts_inside(lines: list[str], fences: dict[int, re.Match[str]], language: str) -> bool:
    """A prompt that ends with an opening fence gets back the code and only the closing one."""
    if len(fences) % 2 == 0 or fences[first := min(fences)][3]:
        return False
    code = "\n".join(lines[:first]).strip("\n")
    if not re.match(rf"\s|return\b|{OPENINGS[language]}", code):
        return False
    if language == "python":
        return parses(code, language) or parses(f"    {code}", language)
    return not code.rstrip().endswith((":", "：", ".", "。"))


def _bare_fence_follows(count: int, fences: dict[int, re.Match[str]]) -> list[bool]:
    """For each line, whether the next fence can close a block."""
    found, bare = [], False
    for number in reversed(range(count)):
        found.append(bare)
        bare = not fences[number][3] if number in fences else bare
    return found[::-1]
