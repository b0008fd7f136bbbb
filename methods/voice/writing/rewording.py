"""Cases that say a library case's last turn in other words, and expect the same."""

import random
import re
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from evaluations.models import CaseVersion
from evaluations.writing.hooks import Ask, Piece, Written
from methods.voice.rules.checks import fold
from methods.voice.rules.schema import VoiceCase


class Kind(NamedTuple):
    # For a model.
    style: str
    # By rule: one of these tables of words to swap, then one of the frames.
    swaps: Sequence[str] = ("",)
    frames: Sequence[str] = ("{}",)


# By the semantic item that the result has. No swap changes what is asked for.
KINDS = {
    "wording/synonym": Kind(
        "with other words and another sentence structure",
        [
            "打开=开启 开启=打开 关闭=关掉 关掉=关闭 调到=设为 调成=设成 查询=查一下 查看=看一下 "
            "播放=放一下 切换到=换成 附近=周边 导航到=带我去 怎么样=如何 打电话给=呼叫 收听=我想听"
        ],
    ),
    "wording/colloquial": Kind(
        "casually, as to a friend",
        ["打开=开开 关闭=关了 查询=瞅瞅 查看=瞅瞅 播放=来个 怎么样=咋样 怎么=咋 什么=啥 调到=弄到"],
        ["哎，{}呗", "那啥，{}", "{}哈"],
    ),
    "wording/polite": Kind(
        "very politely", frames=["麻烦你，{}，谢谢", "不好意思，{}，辛苦了", "你好，{}，多谢"]
    ),
    "wording/fillers": Kind(
        "with hesitations and filler words",
        frames=["嗯，那个，{}", "呃，就是，{}，对", "我想想啊，嗯，{}"],
    ),
    "wording/homophone": Kind(
        "with one word replaced by a homophone, as a speech recogniser might mishear it",
        [
            "空调=空条 温度=温渡 风量=封量 车窗=车床 天窗=添窗 座椅=做椅 导航=倒航 播放=波放 "
            "音量=音亮 电话=电划 蓝牙=篮牙 天气=天汽 提醒=题醒 充电=冲电 查询=查寻 打开=大开 "
            "关闭=关必 附近=付近"
        ],
    ),
    "wording/dialect": Kind(
        "in a regional dialect",
        [
            "什么=啥子 怎么样=咋样 怎么=啷个 多少=好多 哪里=哪儿 打开=开起 查看=看哈 查询=查哈",
            "什么=乜嘢 怎么样=点样 多少=几多 哪里=边度 关闭=闩咗 查看=睇下 今天=今日 明天=听日",
            "什么=啥 怎么样=咋样 哪里=哪旮旯 查看=瞅瞅 播放=整个 调到=整到 今天=今儿个 明天=明儿个",
        ],
    ),
}
_INSTRUCTIONS = (
    "`utterance` is said to an in-car voice assistant. Rewrite it {style}, in the same language. "
    "Keep its meaning, and keep each of the words in `keep` exactly. Do not answer it. Reply with "
    "only the rewritten utterance."
)
_LONGEST = 200


def pieces(*, versions: Sequence[str], kinds: Sequence[str], seed: int) -> list[Piece]:
    rows = CaseVersion.objects.filter(id__in=versions).order_by("case__key")
    return [partial(_write, row.parsed, kind, seed) for row in rows for kind in kinds]


def by_rule(said: str, kind: str, seed: str, keep: Sequence[str] = ()) -> str:
    """The same for the same seed, and unchanged if the kind finds nothing to change."""
    # `random()` alone is promised to repeat in every version of Python.
    draw = random.Random(f"{kind}:{seed}").random
    tables = [dict(pair.split("=") for pair in table.split()) for table in KINDS[kind].swaps]
    swapped = [text for table in tables if (text := _swapped(said, table, keep)) != said] or [said]
    frames = KINDS[kind].frames
    return frames[int(draw() * len(frames))].format(swapped[int(draw() * len(swapped))])


def by_model(ask: Ask, said: str, style: str, keep: Sequence[str]) -> str:
    """Empty unless the reply is one short line that still has the words to keep."""
    data = {"utterance": said, "keep": "、".join(keep)}
    reply = ask(_INSTRUCTIONS.format(style=style), data).strip().strip('"“”')
    fits = "\n" not in reply and len(reply) <= max(_LONGEST, 2 * len(said))
    return reply if fits and all(fold(words) in fold(reply) for words in keep) else ""


def _swapped(said: str, table: Mapping[str, str], keep: Sequence[str]) -> str:
    if not table:
        return said
    # A kept phrase matches first, so that no word within it is swapped.
    words = [*sorted(keep, key=len, reverse=True), *sorted(table, key=len, reverse=True)]
    pattern = "|".join(map(re.escape, words))
    return re.sub(pattern, lambda found: found[0] if found[0] in keep else table[found[0]], said)


def _write(case: VoiceCase, kind: str, seed: int, ask: Ask | None) -> list[Written]:
    *earlier, last = case.turns
    # A politer remark to a passenger could become a request.
    if case.reject:
        return []
    keep = [value for value in (case.slots or {}).values() if value in last]
    said = (
        by_model(ask, last, KINDS[kind].style, keep)
        if ask
        else by_rule(last, kind, f"{seed}:{case.key}", keep)
    )
    if not said:
        return []
    fields = case.model_dump(mode="json", exclude={"key", "title"}, exclude_defaults=True)
    # A case that tests more than wording still tests that.
    if case.semantic.startswith("wording/"):
        fields["semantic"] = kind
    if case.intelligence == "L1":
        fields["intelligence"] = "L2"
    return [Written({**fields, "turns": [*earlier, said]}, f"{case.key}: {last}")]
