"""How a method's cases stand in a table."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext_lazy as _

from common.caching import cached_property
from common.errors import Refusal
from common.tables import Column, Row
from evaluations import case_text, registry
from evaluations.case_uploads import FILES
from evaluations.hooks import method_of
from evaluations.packs.schema import CaseBase, Problem, Standard

if TYPE_CHECKING:
    from web.pages import Words


@dataclass(frozen=True, kw_only=True)
class CaseSheet:
    # Names and aliases only suggest the mapping, which the person can change.
    columns: Sequence[Column]
    labels: Mapping[str, Words]
    # (content, name): a public test set's file, rewritten with these columns. Others as they are.
    convert: Callable[[bytes, str], tuple[bytes, str]] = lambda content, name: (content, name)
    # (standard, row): one case, or `row.refusal`. Its `problems` are checked afterwards.
    read: Callable[[Any, Row], CaseBase]
    # (case): its cells by column, which `read` takes back. For the template and the export.
    write: Callable[[Any], Mapping[str, str]]
    # (standard, row, cases by folded id): if the row names one of them, the cells that it keeps
    # where the file has no such column.
    kept: Callable[[Any, Row, Mapping[str, Any]], Mapping[str, str]] = lambda *_given: {}
    # (case): refuses one that is well formed and still cannot be used. The library calls it too.
    try_out: Callable[[Any], None] = lambda case: None
    # Where a case can take several rows: each case's rows, and the one row that they make.
    group: Callable[[Sequence[Row]], Iterable[Sequence[Row]]] = lambda rows: ([r] for r in rows)
    join: Callable[[Sequence[Row]], Row] = lambda rows: rows[0]
    # What the preview says where a case did.
    joined_note: Words = ""
    # In a workbook with none of these columns, each sheet's name stands for the first.
    named_by_sheet: Sequence[str] = ()
    # (standard, case): where a case that was read makes no sense, each with its column.
    problems: Callable[[Any, Any], Iterable[Problem]] = lambda standard, case: case.problems(
        standard
    )
    # The columns that pages show, where all would be too many.
    shown: Sequence[str] = ()
    # Those that few files have. They are offered only where a heading names them.
    rare: Collection[str] = ()
    # For a client's sets, where its cases follow other rules than the lab's.
    clients: CaseSheet | None = None

    def cells(self, case: CaseBase) -> dict[str, str]:
        """The method's cells by column, then the further ones by heading."""
        own = self.write(case)
        return {**own, **{heading: c for heading, c in case.columns.items() if heading not in own}}

    @cached_property
    def takes_files(self) -> bool:
        return any(column.name == FILES.name for column in self.columns)


def _read_text(standard: Standard, row: Row) -> CaseBase:
    try:
        return case_text.read(standard, row.text("case"))
    except Refusal as refusal:
        raise row.refusal("case", str(refusal)) from refusal


# For cases with too much structure for columns: each is one cell of YAML.
_AS_TEXT = CaseSheet(
    columns=[Column("case", ("用例", "yaml"))],
    labels={"case": _("Case")},
    read=_read_text,
    write=lambda case: {"case": case_text.write(case.model_copy(update={"columns": {}}))},
)


def sheet_of(standard: Standard, *, clients: bool = False) -> CaseSheet:
    # A method's hooks import its models, which `gradelab eval` does without.
    named = registry.spec_of(standard.method).evaluator
    own = resolve_name(named).sheet if named else method_of(standard).planning.case_sheet
    sheet = own or _AS_TEXT
    return sheet.clients if clients and sheet.clients else sheet
