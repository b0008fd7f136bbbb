"""A plausible wrong answer to each starter case that has tests, kept as edits to its reference.

They are no part of a case, so they change no digest and reach no product or judge.
"""

from functools import cache
from pathlib import Path
from typing import Any

import yaml

from methods.coding.rules.schema import CodingCase


@cache
def mistakes() -> dict[str, Any]:
    """By a case's key."""
    content = Path(__file__).with_suffix(".yaml").read_bytes()
    return dict(yaml.load(content, Loader=yaml.CSafeLoader))


def wrong_answer(case: CodingCase) -> str:
    text = case.reference
    for edit in mistakes()[case.key]["edits"]:
        if text.count(edit["old"]) != 1:
            raise ValueError(f"{case.key}: the reference must hold {edit['old']!r} exactly once")
        text = text.replace(edit["old"], edit["new"])
    return text
