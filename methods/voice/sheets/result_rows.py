"""A row of a team's own results as what the assistant made of a case."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext as _

from common.errors import Refusal
from common.tables import Column, Row, read_table, units
from common.tables.limits import MAX_BATCH_ROWS
from evaluations.changes import Changes
from evaluations.outline import CaseOutline
from methods.voice.rules.checks import AssistantAnswer, fold
from methods.voice.rules.schema import VoiceCase
from methods.voice.sheets import cells, dialogues

if TYPE_CHECKING:
    from scoring.imports.bulk import Entered


def _time_headings(unit: str, chinese_unit: str) -> tuple[str, ...]:
    chinese = (f"{word}（{u}）" for word in ("耗时", "响应时间") for u in (chinese_unit, unit))
    return (f"latency ({unit})", f"time ({unit})", *chinese, chinese_unit)


COLUMNS = (
    Column("id", ("case", "case id", "key", "编号", "用例编号", "用例id", "用例")),
    *(
        Column(name, aliases, required=False, structured=name == "slots")
        for name, aliases in {
            "reply": ("response", "output", "answer", "tts", "回复", "实际回复", "播报", "输出"),
            "intent": ("intents", "actual intent", "意图", "实际意图", "识别意图"),
            "slots": ("slot", "actual slots", "槽位", "实际槽位", "识别槽位"),
            "action": ("actual action", "动作", "实际动作", "执行动作"),
            "rejected": ("reject", "拒识", "是否拒识"),
            "candidates": ("n-best", "top n", "候选", "候选项"),
        }.items()
    ),
    Column(
        "seconds",
        _time_headings("s", "秒"),
        required=False,
        units=units.SECONDS,
        unitless=("latency", "time", "response time", "耗时", "用时", "响应时间"),
    ),
    Column(
        "milliseconds",
        ("ms", *_time_headings("ms", "毫秒")),
        required=False,
        units=units.MILLISECONDS,
    ),
    Column("lost", ("outage", "interrupted", "中断", "是否中断"), required=False),
    Column("turn", dialogues.TURN_HEADINGS, required=False),
)
_TOO_MANY_TO_BE_EMPTY = 20
_ANSWERING = {"reply", "intent", "slots", "action", "rejected"}
_UNDERSTOOD = ("intent", "slots", "action", "rejected", "candidates")


@dataclass(slots=True)
class Listed:
    key: str
    item: str
    # None for a case that was lost to an outage.
    answer: AssistantAnswer | None
    seconds: Decimal | None
    # Its only row is numbered as the first turn.
    is_first_turn: bool = False
    checked: "Entered | None" = field(default=None, compare=False)

    def answer_to(self, case: VoiceCase) -> AssistantAnswer | None:
        """A dialogue's first turn must not be checked as its last."""
        if self.answer and self.is_first_turn and len(case.turns) > 1:
            return AssistantAnswer.of_turns([self.answer, AssistantAnswer()])
        return self.answer


def read_results(
    cases: Sequence[CaseOutline], content: bytes, name: str, encoding: str | None = None
) -> Changes[Listed]:
    rows = read_table(
        content, name, COLUMNS, encoding=encoding, max_rows=MAX_BATCH_ROWS, several_sheets=True
    )
    columns, tables = {}, {id(row.table): row.table for row in rows}.values()
    for table in tables:
        given = columns[id(table)] = set(table.headings) - {units.column_of(n) for n in table.units}
        if not given & _ANSWERING:
            message = _("%s needs a column for the reply, the intent or the action.")
            raise Refusal(message % table.name)
        _require_filled(table.rows, given)
    exact = {case.key: case for case in cases}
    loose = cache(lambda: {key.casefold(): case for key, case in exact.items()})
    first: dict[str, Row] = {}
    timed = {
        id(table)
        for table in tables
        for column in columns[id(table)] & {"seconds", "milliseconds"}
        if any(row.texts(column) for row in table.rows)
    }

    def parse(row: Row) -> Listed:
        key, given = row.text("id"), columns[id(row.table)]
        if not (case := exact.get(key) or loose().get(fold(key))):
            raise row.refusal("id", _("There is no case “%s” among those to be tested.") % key[:60])
        if first.setdefault(case.item, row) is not row:
            raise row.refusal(
                "id", _("Row %s has this case too. Keep one.") % first[case.item].place
            )
        turns = dialogue_from.get(row, (row,))
        if "lost" in given and any(cells.flag(turn, "lost") for turn in turns):
            # Its time is that of the outage, and would fail the case as late.
            return Listed(case.key, case.item, None, None)
        if len(turns) == 1:
            answer, seconds = _timed_answer(row, given, id(row.table) in timed)
            is_first = "turn" in given and dialogues.turn_of(row) == 1
            return Listed(case.key, case.item, answer, seconds, is_first)
        answers, times = zip(
            *(_timed_answer(turn, given, id(row.table) in timed) for turn in turns), strict=True
        )
        # The time limit is for each reply.
        slowest = max((time for time in times if time is not None), default=None)
        return Listed(case.key, case.item, AssistantAnswer.of_turns(answers), slowest)

    dialogue_from = _dialogues(rows) if any("turn" in each for each in columns.values()) else {}
    changes = Changes[Listed].read(list(dialogue_from) or rows, parse)
    for table in tables:
        table.release()
    return changes


def _dialogues(rows: Sequence[Row]) -> dict[Row, list[Row]]:
    """Each case's rows, under the first. They count its turns from 1, with the same id or none."""
    groups: dict[Row, list[Row]] = {}
    group: list[Row] = []
    for row in rows:
        follows = group and row.table is group[0].table and dialogues.turn_of(group[0]) == 1
        if (
            follows
            and dialogues.turn_of(row) == len(group) + 1
            and row.texts("id") in ([], group[0].texts("id"))
        ):
            group.append(row)
        else:
            group = groups[row] = [row]
    return groups


def _timed_answer(row: Row, given: set[str], timed: bool) -> tuple[AssistantAnswer, Decimal | None]:
    answer, seconds = _answer(row, given), _seconds(row, given)
    lacks_time = timed and seconds is None and not answer.rejected
    if lacks_time and (cells.word(row, "reply") or answer.action or answer.intents):
        # Without a time it could not be late, and teams leave a timeout's cell empty.
        column = "seconds" if "seconds" in given else "milliseconds"
        raise row.refusal(column, _("Other rows have a time, so this reply needs one too."))
    return answer, seconds


def _require_filled(rows: Sequence[Row], given: set[str]) -> None:
    """A column left over from a template would otherwise fail every case."""
    for column in sorted(given & {"reply", "intent", "slots", "action", "candidates"}):
        if len(rows) >= _TOO_MANY_TO_BE_EMPTY and not any(row.texts(column) for row in rows):
            message = _(
                "The column is empty throughout. Remove it if the assistant does not report this, "
                "or write - if it reported nothing."
            )
            raise rows[0].refusal(column, message)


def _answer(row: Row, given: set[str]) -> AssistantAnswer:
    """A column that the file lacks is not reported; an empty cell is reported as empty."""
    reply = row.text("reply") if "reply" in given else None
    if not (reply or any(map(row.texts, given - {"id", "lost", "turn"}))):
        # Left unfilled, it would fail a task and pass a rejection.
        message = _(
            "This row has only an id. Remove it if the case was not run, "
            "or write - if the assistant did nothing."
        )
        raise row.refusal("", message)
    return AssistantAnswer(reply=reply, **row.memoized(_understood, _UNDERSTOOD))


def _understood(row: Row) -> dict[str, Any]:
    given = row.table.headings
    # Beside an intent, an empty cell for rejection leaves that to the intent.
    says_so = "intent" not in given or ("rejected" in given and row.text("rejected"))
    return {
        "intents": cells.intents(row)[0] if "intent" in given else None,
        "slots": cells.slots(row) if "slots" in given else None,
        "action": cells.word(row, "action") if "action" in given else None,
        "rejected": cells.flag(row, "rejected") if "rejected" in given and says_so else None,
        "candidates": cells.names(row, "candidates") if "candidates" in given else None,
    }


def _seconds(row: Row, given: set[str]) -> Decimal | None:
    for column, unit in (("seconds", 1), ("milliseconds", 1000)):
        if column in given and (value := row.decimal(column, large=unit > 1)) is not None:
            if value < 0:
                raise row.refusal(column, _("A time cannot be negative."))
            return round(value / unit, 3)
    return None
