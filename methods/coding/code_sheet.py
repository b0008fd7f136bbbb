"""Scoring a file of code by RoES, for `gradelab score --task code`. No Django."""

from collections.abc import Sequence

from common.errors import Refusal
from common.errors import gettext as _
from common.tables import Column, Row, samples
from methods.coding.rules import replies
from methods.coding.rules.roes import Roes, check_reference, roes

COLUMNS = (
    samples.ID,
    Column("reference", (*samples.REFERENCE.aliases, "参考代码")),
    Column("output", (*samples.OUTPUT.aliases, "生成代码")),
)


def score_code(table: Sequence[Row], language: str) -> dict[str, Roes]:
    """By id, in the file's order."""
    samples.check_ids(table)
    return {row.text("id"): _score(row, language) for row in table}


def _score(row: Row, language: str) -> Roes:
    if not row.has("output"):
        raise row.refusal("output", _("It is missing. Give an empty text if there was no output."))
    texts = (row.verbatim("reference"), row.verbatim("output"))
    reference, output = (replies.read(text).code(language) for text in texts)
    try:
        return roes(reference, output, language)
    except Refusal as problem:
        raise row.refusal(_at_fault(reference, language), str(problem)) from None


def _at_fault(reference: str, language: str) -> str:
    try:
        check_reference(reference, language)
    except Refusal:
        return "reference"
    return "output"
