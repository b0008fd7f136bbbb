"""The cases of one command, and its plan."""

import hashlib
import re
import shlex
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from django.utils.translation import gettext as _

from common.errors import Refusal
from common.grouping import grouped
from common.tables import heading_key
from common.tables.grids import SHEET
from evaluations import packs
from evaluations.case_sets import reading
from evaluations.case_uploads import CaseUpload
from evaluations.outline import CaseOutline, PlanOutline
from evaluations.packs.schema import CaseBase
from labsite.commands.files import read_bytes
from labsite.evaluating.hooks import Evaluator
from web.tags import commas, sentences, some

STARTER = "starter"
_MOST_SAMPLES = 500_000
_PROBLEMS_SHOWN = 20


def read_cases(
    evaluator: Evaluator, named: str, columns: Iterable[str] = ()
) -> tuple[list[CaseBase], list[str]]:
    """The cases, and what of the file was not read. One bad row refuses it whole."""
    standard = evaluator.standard
    if named == STARTER:
        return list(packs.load_cases(standard.id)), []
    upload = CaseUpload(read_bytes(Path(named)), Path(named).name)
    grid = reading.open_grid(standard, upload.table, upload.name)
    chosen = dict(_chosen(evaluator, upload.name, grid.headings, choice) for choice in columns)
    suggested = reading.suggest(standard, grid.headings)
    mapping = {name: n for name, n in suggested.items() if n not in chosen.values()} | chosen
    _require_matched(evaluator, upload.name, grid.headings, mapping)
    # A case is tried beside its answer, and only as far as the verdict rests on it.
    changes = reading.read_changes(standard, grid, mapping, upload=upload, try_out=False)
    if problems := [message for _row, message in reading.problems_of(changes)]:
        count = _("Bad rows: %d. Nothing was tested.") % len(problems)
        raise Refusal("\n".join([*problems[:_PROBLEMS_SHOWN], *changes.not_read, count]))
    if not changes.rows:
        raise Refusal(_("No row of the file gives a case."))
    return changes.whole(), [*changes.not_read, *changes.notes]


def skipped(cases: Sequence[CaseBase], choices: Iterable[str]) -> set[str]:
    """The keys of the cases that a `LABEL=VALUE,VALUE` names. A value that none has is a typo."""
    keys: set[str] = set()
    for choice in choices:
        label, _equals, values = choice.partition("=")
        having = grouped(cases, partial(_label, label.strip()))
        for value in re.split("[,，]", values):
            if not (value.strip() and (found := having.get(value.strip().casefold()))):
                message = _("No case has “%s”. Write a label and its value, such as language=java.")
                raise Refusal(message % f"{label}={value}")
            keys.update(case.key for case in found)
    if len(keys) == len(cases):
        raise Refusal(_("These choices leave no case to test."))
    return keys


def _label(name: str, case: CaseBase) -> str:
    return str((case.columns | case.facts().get("labels", {})).get(name, "")).casefold()


def outlines(evaluator: Evaluator, cases: Iterable[CaseBase]) -> list[CaseOutline]:
    """One for each case, under its own key."""
    return [_outline(evaluator, case) for case in cases]


def plan(evaluator: Evaluator, cases: list[CaseOutline], samples: Mapping[str, int]) -> PlanOutline:
    """With so many samples of each case."""
    if sum(samples.values()) > _MOST_SAMPLES:
        raise Refusal(_("A run takes at most %d answers. Lower --samples.") % _MOST_SAMPLES)
    items = [
        replace(case, item=f"{case.key} {n}", variant=f"sample-{n}")
        for case in cases
        for n in range(1, samples[case.key] + 1)
    ]
    conventions = evaluator.conventions(max(samples.values()))
    return PlanOutline(target=1, conventions=conventions, cases=items)


def _outline(evaluator: Evaluator, case: CaseBase) -> CaseOutline:
    facts = case.facts()
    # Further columns change nothing that is asked or expected.
    digest = hashlib.sha256(case.model_dump_json(exclude={"columns"}).encode()).hexdigest()
    facts["labels"] = facts.get("labels", {}) | evaluator.labels(case)
    return CaseOutline(**facts, item=case.key, digest=digest[:16])


def _chosen(
    evaluator: Evaluator, file: str, headings: Sequence[str], choice: str
) -> tuple[str, int]:
    """The column and the place that a `COLUMN=HEADING` names."""
    name, _equals, heading = choice.partition("=")
    columns, keys = evaluator.sheet.columns, list(map(heading_key, headings))
    known = {heading_key(each): c.name for c in columns for each in (*c.aliases, c.name)}
    if (column := known.get(heading_key(name))) is None:
        usual = (c.name for c in columns if c.name not in evaluator.sheet.rare)
        message = _("A case has no column “%(column)s”. Choose from: %(names)s.")
        raise Refusal(message % {"column": name, "names": commas(usual)})
    if not heading_key(heading) or keys.count(heading_key(heading)) != 1:
        message = _("%(file)s needs exactly one column headed “%(heading)s”.")
        raise Refusal(message % {"file": file, "heading": heading})
    return column, keys.index(heading_key(heading))


def _require_matched(
    evaluator: Evaluator, file: str, headings: Sequence[str], mapping: Mapping[str, int]
) -> None:
    """In the lab a person would choose the column. Here the headings or `--column` must."""
    free = [h for n, h in enumerate(headings) if h not in ("", SHEET) and n not in mapping.values()]
    for column in (each for each in evaluator.sheet.columns if each.name not in mapping):
        keys = set(map(heading_key, (column.name, *column.aliases)))
        rivals = [heading for heading in free if heading_key(heading) in keys]
        if rivals:
            message = _("%(file)s has several columns for “%(column)s”: %(headings)s.")
        elif column.required:
            message = _("%(file)s has no column for “%(column)s”. It has: %(headings)s.")
        else:
            continue
        parts = {"file": file, "column": column.name, "headings": some(rivals or free or headings)}
        advice = _("Name the right one with --column %s=HEADING.") % shlex.quote(column.name)
        raise Refusal(sentences([message % parts, advice]))
