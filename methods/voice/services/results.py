"""Results that a team recorded itself: a row a case, with what the assistant made of it."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import orjson
from django.utils.translation import gettext as _

from audit.batches import split
from audit.plain_rows import among, as_json, as_text, dashed
from common.errors import Refusal
from common.memory import gc_paused
from evaluations import previewed
from evaluations.changes import Changes, Upload
from evaluations.models import PlanItem
from evaluations.packs.schema import VENDOR_OUTAGE
from methods.voice.rules import checks
from methods.voice.rules.schema import VoiceCase
from methods.voice.sheets.result_rows import Listed, read_results
from scoring import runs
from scoring.history import Evaluation
from scoring.imports import bulk

# An ending must have seconds, so one that was not timed says so.
_UNTIMED = {"seconds": "0", "untimed": "1"}


def read(evaluation: Evaluation, content: bytes, name: str) -> list[Listed]:
    return _read(evaluation, content, name, None).whole()


@gc_paused()
def review(evaluation: Evaluation, file: Upload, build: str) -> Changes[Listed]:
    """What the file would add to the build."""
    if evaluation.run and evaluation.run.build != build:
        runs.require_settled(evaluation)
    read = partial(_read, evaluation, file.content, file.name, file.encoding)
    changes = previewed.once((file, evaluation.plan), read).copy()
    checked = {result.item: result for result in _checked(changes.to_write())}
    source = bulk.source_of(build, file.sha256)
    on_build = evaluation.on_build(build)
    return bulk.preview(on_build, changes, source, lambda row: checked[row.item], build=build)


@gc_paused()
def _read(
    evaluation: Evaluation, content: bytes, name: str, encoding: str | None
) -> Changes[Listed]:
    if any(case.variant for case in evaluation.outline.cases):
        raise Refusal(_("A spoken plan takes no imported results. Start an automatic run."))
    return read_results(evaluation.outline.cases, content, name, encoding)


@gc_paused()
def enter(*, listed: Sequence[Listed], **run: Any) -> int:
    """Check each answer, and record them all or none. `run` is as for `bulk.enter`."""
    return bulk.enter(results=_checked(listed), **run)


def _checked(listed: Sequence[Listed]) -> list[bulk.Entered]:
    # Most checks and many response times are alike, and then are held and encoded once.
    alike: dict[str, Any] = {}
    for row, content in _with_cases([row for row in listed if row.checked is None]):
        found = row.checked = _check(row, content)
        found.judgements = alike.setdefault(repr(found.judgements), found.judgements)
        found.measures = alike.setdefault(repr(found.measures), found.measures)
    return [row.checked for row in listed if row.checked]


def _check(row: Listed, content: str) -> bulk.Entered:
    measures = _UNTIMED if row.seconds is None else {"seconds": format(row.seconds, "f")}
    case = VoiceCase.model_validate(orjson.loads(content))
    if (answer := row.answer_to(case)) is None:
        return bulk.Entered(
            item=row.item, measures=measures, outcome="interrupted", cause=VENDOR_OUTAGE
        )
    value = checks.check(case, answer)
    return bulk.Entered(
        item=row.item,
        outcome=checks.outcome(value),
        output=answer.as_output(),
        measures=measures,
        judgements={checks.DIMENSION: (value, checks.SCORER)},
    )


def _with_cases(listed: Sequence[Listed]) -> Iterator[tuple[Listed, str]]:
    # In the index's order, which reads each of its pages once.
    for batch in split(sorted(listed, key=lambda row: row.item)):
        rows = {row.item: row for row in batch}
        items = PlanItem.objects.filter(id__in=among(rows))
        for id, content in items.values_list(as_text("id"), as_json("version__content")):
            yield rows[dashed(id)], content
