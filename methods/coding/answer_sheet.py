"""Ready-made answers: HumanEval's `task_id` and `completion` lines, or a table. No Django."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from common.errors import gettext as _
from common.tables import Column, Row, label_key, read_table
from common.tables.limits import MAX_BATCH_ROWS
from evaluations.changes import Changes

_ANSWER = (
    *("output", "answer", "solution", "generation", "response"),
    *("生成代码", "回答", "输出", "模型回答", "模型输出"),
)
COLUMNS = (
    Column("id", ("task_id", "case", "case id", "编号", "用例", "用例编号", "用例id", "题号")),
    Column("completion", _ANSWER),
)


@dataclass(frozen=True)
class ReadyAnswer:
    # As the case has it.
    key: str
    text: str


def case_key(id: str) -> str:
    """HumanEval/0 becomes HumanEval-0."""
    return re.sub(r"[/\s]+", "-", id)


def read_answers(
    keys: Iterable[str], content: bytes, name: str, encoding: str | None = None
) -> Changes[ReadyAnswer]:
    """Several rows for one case are its samples. An empty text is an answer; `null` is none."""
    known = {label_key(key): key for key in keys}

    def parse(row: Row) -> ReadyAnswer | None:
        if (key := known.get(label_key(case_key(row.text("id"))))) is None:
            message = _("There is no case “%s” among those to be tested.")
            raise row.refusal("id", message % row.text("id")[:60])
        if row.table.is_json and not row.has("completion"):
            raise row.refusal("completion", _("This is needed."))
        if row.is_null("completion"):
            return None
        return ReadyAnswer(key, row.verbatim("completion").replace("\r\n", "\n"))

    rows = read_table(content, name, COLUMNS, encoding=encoding, max_rows=MAX_BATCH_ROWS)
    return Changes[ReadyAnswer].read(rows, parse)
