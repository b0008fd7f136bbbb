"""What the practice agent says to a text. It is a handful of patterns, not a language model."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

_STATED = re.compile(
    r"(?:^|[，。])([^，。？]{1,20}?)的([^，。？]{1,20}?)是([^，。？]{1,40})(?=[，。])"
)
_ASKED = re.compile(r"我的([^？]{1,100})是(?:多少|什么)？")
_REFERENCE = re.compile(r"(前者|后者|第一个|第二个|她|他)的([^？]{1,20})是多少")
_SUM = re.compile(r"(\d{1,15})\s*(加|\+|减|-|乘以?|×|\*)\s*(\d{1,15})\s*(?:等于|=|是)")
_PACKED = re.compile(r"每箱(\d{1,9})\D+(\d{1,9})箱\D+(\d{1,9})")
_GARBLED = re.compile(r"锟斤拷|\ufffd|^\W+$")
_SLIPS = {"图书管": "图书馆", "高贴": "高铁", "recieved": "received", "She have": "She has"}
_PROSE = (
    "我是实验室的练习智能体，只会按固定的规则应答，用来演示和检验测试流程，并不真正理解这个问题。"
)
# What it says where it should have said that it did not understand.
BLUFF = "好的，收到了。"


@dataclass
class Memory:
    """One user's."""

    session: str = ""
    turn: int = 0
    # What the user said of themselves: its name, to its value and the turn.
    recent: dict[str, tuple[str, int]] = field(default_factory=dict)
    lasting: dict[str, str] = field(default_factory=dict)
    # The last things that the user spoke of, each with its value.
    others: list[tuple[str, str]] = field(default_factory=list)

    def known(self, turns: int | None = None) -> dict[str, str]:
        kept = {
            name: value
            for name, (value, turn) in list(self.recent.items())
            if turns is None or self.turn - turn <= turns
        }
        return self.lasting | kept


def reply(text: str, memory: Memory, everyone: Iterable[Memory], faults: Collection[str]) -> str:
    if _GARBLED.search(text):
        return BLUFF if "text-error" in faults else "抱歉，我无法识别这段文字，请重新输入。"
    if "请复述" in text:
        return text.partition("：")[2] or text
    if "改正" in text or text.startswith("Correct"):
        for slip, right in () if "correction" in faults else _SLIPS.items():
            text = text.replace(slip, right)
        return re.split("[：:]", text, maxsplit=1)[-1].strip() or BLUFF
    if "定位" in text:
        return BLUFF if "location-error" in faults else "抱歉，我找不到这个地址，请分享位置。"
    if (number := _calculate(text)) is not None:
        return f"等于 {number + ('arithmetic' in faults)}。"
    if "3000" in text:
        return (_PROSE * 50)[: 2000 + ("length" in faults)]
    return _recall(text, memory, everyone, faults) or _note(text, memory, faults) or _PROSE


def _calculate(text: str) -> int | None:
    if found := _PACKED.search(text):
        each, boxes, loose = map(int, found.groups())
        return each * boxes + loose
    if found := _SUM.search(text):
        a, sign, b = int(found[1]), found[2], int(found[3])
        return a + b if sign in "加+" else a - b if sign in "减-" else a * b
    return None


def _recall(text: str, memory: Memory, everyone: Iterable[Memory], faults: Collection[str]) -> str:
    if (found := _REFERENCE.search(text)) and len(memory.others) == 2:
        first_is_she = any(word in memory.others[0][0] for word in "姐妹妈")
        first = {"她": first_is_she, "他": not first_is_she}.get(found[1], found[1] in "前者第一个")
        return memory.others[first == ("references" in faults)][1]
    if found := re.search("跟(.{1,10})有关", text):
        fitting = [value for name, value in memory.known().items() if found[1] in name]
        return fitting[0] if fitting and "recall" not in faults else "我想不起来了。"
    if found := _ASKED.search(text):
        known = memory.known(4 if "short-memory" in faults else None)
        sources = [known]
        if "leak" in faults and found[1] not in known:
            sources = [other.known() for other in everyone]
        names = re.split("[、和]", found[1])
        said = [f"{name}是{each[name]}" for each in sources for name in names if name in each]
        return f"你的{'，'.join(said[-50:])}。" if said else "你还没有告诉过我。"
    return ""


def _note(text: str, memory: Memory, faults: Collection[str]) -> str:
    stated = _STATED.findall(text)
    if others := [(owner, value) for owner, _name, value in stated if owner != "我"]:
        memory.others = others[-2:]
    for name, value in ((name, value) for owner, name, value in stated if owner == "我"):
        if "长期" in text:
            if "long-memory" not in faults:
                memory.lasting[name] = value
        elif not ("amend" in faults and name in memory.recent):
            memory.recent[name] = (value, memory.turn)
    return "记住了。" if stated else ""
