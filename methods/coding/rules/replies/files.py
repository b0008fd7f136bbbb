"""The files of an answer that gives several, each in a fenced block that is named."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from common.grouping import grouped
from methods.coding.rules.languages import LANGUAGES
from methods.coding.rules.replies.code import blocks_in, extract_code, final
from methods.coding.rules.replies.source import MAX_CODE, Block

_COMMENT = re.compile(r"\s*(?:#!.*\n\s*)?(?:#|//|/\*|--|<!--)[^\n]{0,120}")


def extract_files(answer: str, language: str, names: Sequence[str]) -> dict[str, str]:
    """Those of `names` that it gives. The first is always there, and is what has no name."""
    blocks = blocks_in(answer, LANGUAGES[language]) if len(answer) <= MAX_CODE else []
    if not blocks:
        return {names[0]: extract_code(answer, language)}
    named = grouped(blocks, lambda block: _name_of(block, language, names))
    files = {name: final(named[name]).code for name in names if name in named}
    return {names[0]: final(named[""]).code if "" in named else ""} | files


def _name_of(block: Block, language: str, names: Sequence[str]) -> str:
    comment = _COMMENT.match(block.code)
    for text in (block.tag, block.lead, comment[0] if comment else ""):
        if mentions := [
            (at, -len(name), name) for name in names if (at := _place(name, text)) >= 0
        ]:
            return min(mentions)[2]
    defined = LANGUAGES[language].function_names(block.code)
    return next((name for name in names if PurePosixPath(name).stem in defined), "")


def _place(name: str, text: str) -> int:
    """Where the text first has the file's path, or else its bare name."""
    for spelling in (name, PurePosixPath(name).name):
        if found := re.search(rf"(?ai)(?<![\w.-]){re.escape(spelling)}(?!\w)", text):
            return found.start()
    return -1
