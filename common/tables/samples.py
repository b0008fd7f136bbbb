"""What the tables that `gradelab score` reads have in common: one row a sample."""

from collections.abc import Sequence

from common.errors import gettext as _
from common.tables import Column, Row

ID = Column("id", ("sample", "sample id", "编号", "序号", "样本", "样本编号"))
REFERENCE = Column(
    "reference",
    (
        *("references", "reference 1", "reference a", "ref", "ref1"),
        *(f"参考{word}{n}" for word in ("", "答案", "摘要", "译文", "文本") for n in ("", 1)),
    ),
)
OUTPUT = Column("output", ("输出", "输出内容", "生成内容", "译文", "摘要"))


def check_ids(table: Sequence[Row]) -> None:
    seen: dict[str, int] = {}
    for row in table:
        if not (name := row.text("id")):
            raise row.refusal("id", _("Give the sample an id."))
        if seen.setdefault(name, row.number) != row.number:
            message = _("Row %(row)s has the same id. Each sample counts once.")
            raise row.refusal("id", message % {"row": seen[name]})
