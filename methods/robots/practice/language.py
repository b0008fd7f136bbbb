"""Reading an instruction by its colours and nouns. Anything subtler is beyond it."""

import re
from dataclasses import dataclass

_COLOURS = {
    "red": "红",
    "orange": "橙",
    "yellow": "黄",
    "green": "绿",
    "blue": "蓝",
    "purple": "紫",
}
_NOUNS = {
    "block|方块": "box",
    "bottle|瓶": "cylinder",
    "ball|球": "ball",
    "tray|托盘": "tray",
    "zone|区域": "zone",
}
_NAMES = {word: name for name, chinese in _COLOURS.items() for word in (name, chinese)}
_SHAPES = {word: shape for words, shape in _NOUNS.items() for word in words.split("|")}
_MENTION = re.compile(rf"(?:({'|'.join(_NAMES)})色?\s*)?({'|'.join(_SHAPES)})")


@dataclass(frozen=True)
class Mention:
    # Empty if the instruction gives none.
    colour: str
    shape: str


@dataclass(frozen=True)
class Order:
    mentions: list[Mention]
    lifts: bool


def orders(instruction: str) -> list[Order]:
    """One for each clause that names something."""
    found = []
    for clause in re.split("then|然后", instruction.lower()):
        mentions = [
            Mention(_NAMES.get(colour, ""), _SHAPES[noun])
            for colour, noun in _MENTION.findall(clause)
        ]
        if mentions:
            found.append(Order(mentions, lifts=bool(re.search("pick up|lift|拿起", clause))))
    return found
