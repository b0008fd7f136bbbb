"""Finding a team's header, and turning its rows into cases and problems."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import count

from django.utils.translation import gettext as _
from pydantic import ValidationError

from common.errors import Refusal
from common.tables import Grid, Row, heading_key, read_grid
from common.tables.grids import SHEET, Top
from common.tables.limits import MAX_BATCH_ROWS
from common.tables.rows import naming, plain_text
from evaluations.case_sets.sheets import CaseSheet, sheet_of
from evaluations.case_text import explain
from evaluations.case_uploads import CaseUpload
from evaluations.changes import Changes, Status
from evaluations.packs.schema import CaseBase, Standard
from web.tags import commas

# A row's number, and what is wrong with it.
Problem = tuple[int, str]
_LONGEST_HEADING = 60


def open_grid(standard: Standard, content: bytes, name: str, encoding: str = "") -> Grid:
    content, name = sheet_of(standard).convert(content, name)
    grid = read_grid(
        content, name, partial(_locate, standard), encoding=encoding or None, several_sheets=True
    )
    if grid is None:
        raise Refusal(_("%(file)s has no rows of data.") % {"file": name})
    return grid


def suggest(standard: Standard, headings: Sequence[str]) -> dict[str, int]:
    """Each column's place, where exactly one heading has its name or, failing that, an alias."""
    keys, mapping = [heading_key(heading) for heading in headings], {}
    for column in sheet_of(standard).columns:
        for names in ([column.name], column.aliases):
            wanted = {heading_key(name) for name in names} - {""}
            places = naming(headings, [n for n, key in enumerate(keys) if key in wanted])
            if len(places) == 1:
                mapping[column.name] = places[0]
                break
    by_sheet = sheet_of(standard).named_by_sheet
    if by_sheet and SHEET in headings and not mapping.keys() & set(by_sheet):
        mapping[by_sheet[0]] = headings.index(SHEET)
    return mapping


def problems_of(changes: Changes[CaseBase]) -> list[Problem]:
    return [(each.row.number, each.remark) for each in changes.having(Status.FAILING) if each.row]


def read_changes(
    standard: Standard,
    grid: Grid,
    mapping: Mapping[str, int],
    known: Iterable[CaseBase] = (),
    *,
    clients: bool = False,
    upload: CaseUpload | None = None,
    try_out: bool = True,
) -> Changes[CaseBase]:
    """A `known` case keeps what the file has no column for."""
    sheet = sheet_of(standard, clients=clients)
    if not try_out:
        sheet = replace(sheet, try_out=lambda case: None)
    olds, upload = {case.key.casefold(): case for case in known}, upload or CaseUpload(b"", "")
    further = _further_columns(sheet, grid.headings, mapping)
    read = grid.rows(mapping, columns=sheet.columns, further=further, max_rows=MAX_BATCH_ROWS)
    groups = {rows[0]: rows for rows in sheet.group(read)}
    first_rows: dict[str, Row] = {}

    def parse(row: Row) -> CaseBase:
        joined = sheet.join(groups[row])
        if olds and (kept := sheet.kept(standard, joined, olds)):
            joined = joined.with_defaults(kept)
        case = _case(standard, sheet, joined, upload, olds)
        case = _with_further(case, groups[row], olds.get(case.key.casefold()))
        if (first := first_rows.setdefault(case.key.casefold(), row)) is not row:
            names = {"key": case.key, "row": first.place}
            raise row.refusal("", _("The id %(key)s is already in row %(row)s.") % names)
        return case

    changes = Changes[CaseBase].read(list(groups), parse)
    if any(len(rows) > 1 for rows in groups.values()):
        changes.not_read.append(str(sheet.joined_note))
    if further:
        note = _("These columns are not checked, and are kept to slice results by: %s.")
        changes.not_read.append(note % commas(further))
    changes.notes += upload.notes()
    return changes


def _further_columns(
    sheet: CaseSheet, headings: Sequence[str], mapping: Mapping[str, int]
) -> dict[str, int]:
    """The place of each other column. One that is the method's was left unmatched on purpose."""
    own = {heading_key(name) for c in sheet.columns for name in (c.name, *c.aliases)}
    own |= {"", heading_key(SHEET)}
    further: dict[str, int] = {}
    for place, heading in enumerate(headings):
        if place not in mapping.values() and heading_key(heading) not in own:
            name = " ".join(plain_text(heading).split())[:_LONGEST_HEADING].strip()
            numbered = (f"{name} ({n})" if n > 1 else name for n in count(1))
            further[next(each for each in numbered if each not in further)] = place
    return further


def _with_further(case: CaseBase, rows: Sequence[Row], old: CaseBase | None) -> CaseBase:
    """A case of several rows may have a further cell on any of them."""
    cells = {**(old.columns if old else {}), **case.columns, **rows[0].further}
    for row in rows[1:]:
        cells |= {heading: cell for heading, cell in row.further.items() if cell}
    filled = {heading: cell for heading, cell in cells.items() if cell}
    return case if filled == case.columns else case.model_copy(update={"columns": filled})


def _case(
    standard: Standard, sheet: CaseSheet, row: Row, upload: CaseUpload, olds: Mapping[str, CaseBase]
) -> CaseBase:
    try:
        case = sheet.read(standard, row)
    except ValidationError as error:
        raise row.refusal("", explain(error)) from error
    if case.materials:
        raise row.refusal("", _("A case with files belongs in the case library."))
    if sheet.takes_files:
        materials = upload.materials(row, olds.get(case.key.casefold()))
        case = case.model_copy(update={"materials": materials})
    for column, message in sheet.problems(standard, case):
        raise row.refusal(column, message)
    try:
        sheet.try_out(case)
    except Refusal as refusal:
        raise row.refusal("", str(refusal)) from refusal
    return case


def _locate(standard: Standard, top: Top) -> tuple[int, list[str], set[str]] | None:
    """The row with the most known headings or, with none, the first that is no mere title."""
    filled = [sum(map(bool, cells)) for cells in top]
    wide = [n for n, count in enumerate(filled) if count and 2 * count > max(filled)]
    if not wide:
        return None
    place = max(wide, key=lambda n: (len(suggest(standard, top[n])), -n))
    return place, list(top[place]), set(suggest(standard, top[place]))
