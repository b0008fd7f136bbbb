"""The cases of one command, and its plan."""

import hashlib
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from django.utils.translation import gettext as _

from common.errors import Refusal
from common.grouping import grouped
from common.tables import heading_key
from evaluations import packs
from evaluations.case_sets import reading
from evaluations.case_uploads import CaseUpload
from evaluations.outline import CaseOutline, PlanOutline
from evaluations.packs.schema import CaseBase
from labsite.commands.files import read_bytes
from labsite.evaluating.hooks import Evaluator
from web.tags import commas, some

STARTER = "starter"
_MOST_SAMPLES = 500_000
_PROBLEMS_SHOWN = 20


def read_cases(evaluator: Evaluator, named: str) -> tuple[list[CaseBase], list[str]]:
    """The cases, and what of the file was not read. One bad row refuses it whole."""
    standard = evaluator.standard
    if named == STARTER:
        return list(packs.load_cases(standard.id)), []
    upload = CaseUpload(read_bytes(Path(named)), Path(named).name)
    grid = reading.open_grid(standard, upload.table, upload.name)
    mapping = reading.suggest(standard, grid.headings)
    _require_matched(evaluator, upload.name, grid.headings, mapping)
    # A case is tried beside its answer, and only as far as the verdict rests on it.
    changes = reading.read_changes(standard, grid, mapping, upload=upload, try_out=False)
    if problems := [message for _row, message in reading.problems_of(changes)]:
        count = _("Bad rows: %d. Nothing was tested.") % len(problems)
        raise Refusal("\n".join([*problems[:_PROBLEMS_SHOWN], count]))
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
    return str(case.facts().get("labels", {}).get(name, "")).casefold()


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


def _require_matched(
    evaluator: Evaluator, file: str, headings: Sequence[str], mapping: Mapping[str, int]
) -> None:
    """In the lab a person would choose the column. Here the headings must settle it."""
    for column in (each for each in evaluator.sheet.columns if each.name not in mapping):
        names = [column.name, *column.aliases]
        keys = set(map(heading_key, names))
        free = (h for place, h in enumerate(headings) if place not in mapping.values())
        parts = {"file": file, "column": column.name}
        if rivals := [heading for heading in free if heading_key(heading) in keys]:
            message = _("%(file)s has several columns for “%(column)s”: %(headings)s. Keep one.")
            raise Refusal(message % {**parts, "headings": commas(rivals)})
        if column.required:
            message = _("%(file)s has no column for “%(column)s”. Head it with one of: %(names)s.")
            raise Refusal(message % {**parts, "names": some(names)})
