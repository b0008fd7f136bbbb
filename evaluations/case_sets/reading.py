"""Finding a team's header, and turning its rows into cases and problems."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from django.utils.translation import gettext as _
from pydantic import ValidationError

from accounts.errors import Refusal
from evaluations.case_sets.sheets import sheet_of
from evaluations.case_text import explain
from evaluations.packs.checks import case_problems
from evaluations.packs.schema import CaseBase, Standard
from evaluations.tables import Grid, Row, read_grid
from evaluations.tables.grids import Top
from evaluations.tables.rows import heading_key

# A row's number, and what is wrong with it.
Problem = tuple[int, str]
_ROWS_A_REPORT = 500


def open_grid(standard: Standard, content: bytes, name: str, encoding: str = "") -> Grid:
    grid = read_grid(content, name, partial(_locate, standard), encoding=encoding or None)
    if grid is None:
        raise Refusal(_("%(file)s has no rows of data.") % {"file": name})
    return grid


def suggest(standard: Standard, headings: Sequence[str]) -> dict[str, int]:
    """Each column's place, where exactly one heading has its name or, failing that, an alias."""
    keys, mapping = [heading_key(heading) for heading in headings], {}
    for column in sheet_of(standard).columns:
        for names in ([column.name], column.aliases):
            wanted = {heading_key(name) for name in names} - {""}
            if len(places := [n for n, key in enumerate(keys) if key in wanted]) == 1:
                mapping[column.name] = places[0]
                break
    return mapping


def read_cases(
    standard: Standard,
    grid: Grid,
    mapping: Mapping[str, int],
    report: Callable[[int, int], None] = lambda done, total: None,
) -> tuple[list[CaseBase], list[Problem]]:
    rows = grid.rows(mapping, columns=sheet_of(standard).columns)
    cases, problems = [], []
    first_rows: dict[str, int] = {}
    for done, row in enumerate(rows):
        if done % _ROWS_A_REPORT == 0:
            report(done, len(rows))
        try:
            case = _case(standard, row)
            if (first := first_rows.setdefault(case.key.casefold(), row.number)) != row.number:
                names = {"key": case.key, "row": first}
                raise row.refusal("", _("The id %(key)s is already in row %(row)d.") % names)
        except Refusal as refusal:
            problems.append((row.number, str(refusal)))
        else:
            cases.append(case)
    return cases, problems


def _case(standard: Standard, row: Row) -> CaseBase:
    try:
        case = sheet_of(standard).read(standard, row)
    except ValidationError as error:
        raise row.refusal("", explain(error)) from error
    if case.materials:
        raise row.refusal("", _("A case with files belongs in the case library."))
    for column, message in case_problems(standard, case):
        raise row.refusal(column, message)
    return case


def _locate(standard: Standard, top: Top) -> tuple[int, list[str], set[str]] | None:
    """The row with the most known headings or, with none, the first that is no mere title."""
    filled = [sum(map(bool, cells)) for cells in top]
    wide = [n for n, count in enumerate(filled) if count and 2 * count > max(filled)]
    if not wide:
        return None
    place = max(wide, key=lambda n: (len(suggest(standard, top[n])), -n))
    return place, list(top[place]), set(suggest(standard, top[place]))
