"""How version 1 of RoES took the code out of a reply. Only the verifier and old answers need it."""

import re
from collections.abc import Iterator

from methods.coding.rules.languages import LANGUAGES
from methods.coding.rules.replies import source
from methods.coding.rules.replies.source import FENCE, MAX_CODE, Block

_DEFINITIONS = {
    "python": r"(?m)^(async |)(def|class) |^(import|from) ",
    "javascript": r"(?m)^((export|async|function|class|import)\b|(const|let) .*(=>|function))",
}


def extract_code(answer: str, language: str, entry_point: str = "") -> str:
    """Leaves out reasoning, prose and usage examples. A plain piece of code stays as it is."""
    if len(answer) > MAX_CODE or language not in LANGUAGES:
        return answer
    answer = _without_reasoning(answer)
    if fenced := _fenced_code(answer, language, entry_point):
        return fenced
    return LANGUAGES[language].without_talk(answer)


def _fenced_code(answer: str, language: str, entry_point: str = "") -> str | None:
    """None if the answer has no fence, or is code that only quotes one."""
    blocks = [block for block in _blocks(answer) if block.code.strip()]
    rules = LANGUAGES[language]
    if not blocks or rules.only_quotes_fences(answer):
        return None
    tagged = [block.code for block in blocks if block.tag in rules.tags]
    codes = tagged or [block.code for block in blocks if not block.tag] or [blocks[0].code]
    if language not in _DEFINITIONS:
        return codes[0]
    defining = [code for code in codes if re.search(_DEFINITIONS[language], code)]
    entries = [code for code in codes if rules.defines(code, entry_point)]
    if entries or (language == "javascript" and defining):
        # Of two versions of the function, the first is the answer and the other an alternative.
        chosen = entries[:1] or defining[:1]
        return "\n".join(c for c in codes if c in chosen or (c in defining and c not in entries))
    return "\n".join(defining) or codes[0]


def _without_reasoning(answer: str) -> str:
    if answer.lstrip().startswith("<think>"):
        return answer.partition("</think>")[2].lstrip("\n")
    return answer


def _blocks(answer: str) -> Iterator[Block]:
    """A block that a cut reply left open counts too."""
    opening, lines = None, list[str]()
    for line in re.split(r"\r\n?|\n", answer):
        fence = FENCE.fullmatch(line)
        if opening is None:
            opening, lines = fence, []
        elif fence and fence[2].startswith(opening[2]) and source.closes(fence, opening):
            yield Block(opening[3].lower(), "".join(lines))
            opening = None
        else:
            lines.append(line.removeprefix(opening[1]) + "\n")
    if opening:
        yield Block(opening[3].lower(), "".join(lines))
