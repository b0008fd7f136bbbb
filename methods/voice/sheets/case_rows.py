"""A row of a team's spreadsheet as a case."""

import hashlib
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from django.utils.text import format_lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from pydantic import ValidationError

from common import yaml_text
from common.tables import Column, Row, units
from evaluations.case_sets.sheets import CaseSheet
from evaluations.packs.parts import Text
from methods.voice.rules.schema import LEVELS, UNLABELLED, Label, VoiceCase, VoiceStandard
from methods.voice.sheets import cells, dialogues, turns
from methods.voice.sheets.cells import Spellings
from web.tags import say

_LATER_TURNS = ("turn 2", "turn 3", "turn 4", "turn 5")
# A column's name to its label and its other headings.
_COLUMNS: dict[str, tuple[Any, str]] = {
    "id": (_("Case"), "case|case id|key|用例|编号|用例编号|用例id|序号"),
    "utterance": (
        _("What to say"),
        "what to say|text|query|turns|input|turn 1|"
        "语料|话术|说法|测试语句|测试语料|测试话术|指令|语音指令|测试指令|"
        "用户输入|用户话术|用户说法|第一轮|第1轮",
    ),
    "turn 2": (_("Turn 2"), "第二轮|第2轮"),
    "turn 3": (_("Turn 3"), "第三轮|第3轮"),
    "turn 4": (_("Turn 4"), "第四轮|第4轮"),
    "turn 5": (_("Turn 5"), "第五轮|第5轮"),
    "turn": (_("Number of the turn"), "|".join(dialogues.TURN_HEADINGS)),
    "skill group": (_("Skill group"), "domain|skill 1|一级技能|一级功能|领域|垂域"),
    "skill": (_("Skill"), "function|skill 2|技能|二级技能|二级功能|功能|功能点|功能模块"),
    "semantic group": (_("Semantic group"), "semantic 1|一级语义|语义维度"),
    "semantic": (_("Semantic item"), "semantic item|semantic 2|语义|二级语义|语义点|语义项|评价项"),
    "level": (_("Intelligence level"), "intelligence|intelligence level|智能等级|智能程度|等级"),
    "difficulty": (_("Difficulty"), "难度|困难程度|难易程度"),
    "environment": (_("Driving environment"), "driving environment|环境|驾驶环境|行车环境|工况"),
    "intent": (_("Expected intent"), "intents|expected intent|意图|期望意图|预期意图"),
    "slots": (_("Expected slots"), "slot|expected slots|槽位|期望槽位|预期槽位"),
    "reject": (_("To be rejected"), "rejection|should reject|to be rejected|拒识|是否拒识|应拒识"),
    "action": (_("Expected action"), "expected action|动作|期望动作|预期动作|执行动作"),
    "contains": (
        _("The reply must hold"),
        "the reply must hold|keywords|reply contains|expected keywords|关键词|回复关键词|"
        "期望关键词|预期关键词|期望回复关键词|预期回复关键词|回复包含",
    ),
    "reference": (
        _("Reference answers"),
        "reference answers|参考答案|answers|expected reply|参考回复|期望回复|预期回复",
    ),
    "match": (_("Right candidate"), "right candidate|正确候选"),
    "time limit": (_("Time limit"), "时限|时限（秒）"),
    turns.EARLIER: (_("Expected of earlier turns"), "earlier|前几轮期望"),
}
_OF_TURNS = {
    turns.column(number, name): (
        format_lazy("{} · {}", format_lazy(_("Turn {}"), number), _COLUMNS[name][0]),
        "|".join(turns.headings(number, [name, *_COLUMNS[name][1].split("|")])),
    )
    for number in turns.NUMBERS
    for name in turns.CHECKED
}
_COLUMNS |= _OF_TURNS
COLUMNS = tuple(
    Column(
        name,
        aliases.split("|"),
        required=name == "utterance",
        structured=name.endswith(("slots", turns.EARLIER)),
        units=units.SECONDS if name == "time limit" else None,
    )
    for name, (_label, aliases) in _COLUMNS.items()
)
_LABELS = (
    *("skill group", "skill", "semantic group", "semantic"),
    *("level", "difficulty", "environment"),
)
# A case's field, where its column has another name.
_COLUMN_OF = {
    "key": "id",
    "turns": "utterance",
    "earlier": turns.EARLIER,
    "intents": "intent",
    "answers": "reference",
    "time_limit": "time limit",
}


class CaseReader:
    """A label whose column the file lacks is `unlabelled`; an empty cell under one is a fault."""

    def __init__(self, standard: VoiceStandard) -> None:
        self.standard = standard
        self._skills, self._semantics = Spellings(standard.skills), Spellings(standard.semantics)
        self._levels = Spellings(standard.intelligence)
        self._difficulties = Spellings(standard.difficulties)
        self._environments = Spellings(standard.environments)

    def __call__(self, row: Row) -> VoiceCase:
        said = _turns(row)
        last, earlier = _expected(row, len(said))
        labels = row.memoized(self._labels, _LABELS)
        last["reject"] |= labels["semantic"] == "meaning/rejection" and not last["intents"]
        fields: dict[str, Any] = {
            "key": self._key(row),
            "turns": said,
            "earlier": earlier,
            **labels,
            **last,
            "answers": cells.names(row, "reference", cells.LINES),
            "match": cells.word(row, "match"),
        }
        fields |= row.memoized(_time_limit, ("time limit", units.column_of("time limit")))
        try:
            return VoiceCase.model_validate(fields)
        except ValidationError as invalid:
            error = invalid.errors()[0]
            field, message = str(error["loc"][0]), yaml_text.fault(error)
            raise row.refusal(_COLUMN_OF.get(field, field), message) from None

    def kept(self, row: Row, known: Mapping[str, VoiceCase]) -> dict[str, str]:
        if (old := known.get(self._key(row).casefold())) is None:
            return {}
        kept = _write(old)
        for column, spellings in (("skill", self._skills), ("semantic", self._semantics)):
            if f"{column} group" in row.columns:
                # An item stays only while the file leaves it in its group.
                group, _between, item = kept.pop(column).partition(LEVELS)
                if spellings.path(cells.word(row, f"{column} group"), "") == group:
                    kept[column] = item
        if turns.are_given(row) or len(_turns(row)) != len(old.turns):
            del kept[turns.EARLIER]
        if any(each["turn"] == len(_turns(row)) for each in turns.in_columns(row)):
            return {name: cell for name, cell in kept.items() if name not in turns.CHECKED}
        intents, reject = cells.intents(row)
        # Intents and a rejection each replace the other.
        if intents:
            del kept["reject"]
        elif (reject or cells.flag(row, "reject")) and not old.reject:
            kept = {name: cell for name, cell in kept.items() if name not in dialogues.EXPECTED}
        return kept

    def _labels(self, row: Row) -> dict[str, Any]:
        standard, given = self.standard, set(row.columns)
        if len(cells.names(row, "semantic")) > 1:
            raise row.refusal(
                "semantic", gettext("A case has exactly one semantic item. Keep one.")
            )
        labels: dict[str, Any] = {
            "semantic": _path(row, given, "semantic", self._semantics),
            "skill": _path(row, given, "skill", self._skills),
            "intelligence": _one(row, given, "level", self._levels, standard.intelligence),
            "difficulty": _one(row, given, "difficulty", self._difficulties, standard.difficulties),
            "environment": self._environment(row),
        }
        if title := standard.skills.get(labels["skill"]):
            labels["title"] = Text(zh=title.zh, en=title.en)
        return labels

    def _environment(self, row: Row) -> str:
        words = cells.word(row, "environment")
        return next(iter(self._environments.find(words)), words)

    def _key(self, row: Row) -> str:
        """Without an id, it is the same in the file's next version, wherever the row has moved."""
        if "id" in row.table.headings:
            return row.text("id")
        said = "\n".join([*_turns(row), self._environment(row)])
        return "U-" + hashlib.sha256(said.encode()).hexdigest()[:12]


def _reader(standard: VoiceStandard) -> CaseReader:
    if standard.id not in _readers or _readers[standard.id].standard is not standard:
        _readers[standard.id] = CaseReader(standard)
    return _readers[standard.id]


def _write(case: VoiceCase) -> dict[str, str]:
    return {
        "id": case.key,
        "utterance": cells.written(case.turns, cells.LINES, " || "),
        "skill": case.skill,
        "semantic": case.semantic,
        "level": case.intelligence,
        "difficulty": case.difficulty,
        "environment": case.environment,
        "intent": cells.written(case.intents, cells.NAMES, "; "),
        "slots": cells.written_slots(case.slots),
        "reject": "yes" if case.reject else "",
        "action": case.action,
        "contains": cells.written(case.contains, cells.PHRASES, "; "),
        "reference": cells.written(case.answers, cells.LINES, " || "),
        "match": case.match,
        "time limit": str(case.time_limit),
        turns.EARLIER: turns.as_cell([e.model_dump(exclude_defaults=True) for e in case.earlier]),
    }


_readers: dict[str, CaseReader] = {}
SHEET = CaseSheet(
    columns=COLUMNS,
    labels={name: label for name, (label, _aliases) in _COLUMNS.items()},
    read=lambda standard, row: _reader(standard)(row),
    kept=lambda standard, row, known: _reader(standard).kept(row, known),
    write=_write,
    group=dialogues.grouped,
    join=dialogues.joined,
    joined_note=_("A dialogue's reference answers and right candidate are those of its last row."),
    rare=(turns.EARLIER, *_OF_TURNS),
    named_by_sheet=("skill", "skill group"),
)


def _turns(row: Row) -> list[str]:
    later = [cells.word(row, column) for column in filter(row.has, _LATER_TURNS)]
    return [*cells.items(row, "utterance", cells.LINES), *filter(None, later)]


def _time_limit(row: Row) -> dict[str, Decimal]:
    return {} if (limit := row.decimal("time limit")) is None else {"time_limit": limit}


def _expected(row: Row, count: int) -> tuple[dict[str, Any], list[Any]]:
    """Of the last turn, and of those before it. The plain columns are the last turn's."""
    last, earlier = turns.expected(row), turns.in_cell(row)
    for own in turns.in_columns(row):
        if (number := own["turn"]) > count:
            message = gettext("Something is expected of turn %d, which the case does not have.")
            raise row.refusal("utterance", message % number)
        if number < count:
            earlier.append(own)
        else:
            last |= {name: own[name] for name in last if not last[name] and own[name] is not None}
    return last, earlier


def _path(row: Row, given: set[str], column: str, spellings: Spellings) -> str:
    group = f"{column} group"
    if not given & {column, group}:
        return UNLABELLED
    if path := spellings.path(cells.word(row, group), cells.word(row, column)):
        return path
    raise row.refusal(column if column in given else group, gettext("This is needed."))


def _one(
    row: Row, given: set[str], column: str, spellings: Spellings, known: Mapping[str, Label]
) -> str:
    words = row.text(column).removesuffix(".0")
    if column not in given or words == UNLABELLED:
        return UNLABELLED
    if found := spellings.find(words):
        return found[0]
    raise row.refusal(column, gettext("Write one of: %s.") % ", ".join(map(say, known.values())))
