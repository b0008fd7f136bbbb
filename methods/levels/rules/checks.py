"""Whether a case makes sense under its standard."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from typing import TYPE_CHECKING

from common.errors import gettext as _
from evaluations.packs.schema import Problem
from evaluations.packs.script import CHECKS

if TYPE_CHECKING:
    from methods.levels.rules.schema import LevelsCase, LevelsStandard

CLIENT_PREFIX = "C."


def is_reserved(standard: LevelsStandard, case: LevelsCase) -> bool:
    """A case without a task goes by its id in a task list, and would be counted as that task."""
    is_clients = case.key.upper().startswith(CLIENT_PREFIX)
    return is_clients or (case.key in standard.tasks and not case.task)


def case_problems(
    standard: LevelsStandard, case: LevelsCase, *, own_scenario: bool = False
) -> Iterator[Problem]:
    """Each problem as (field, message). A client's case names a scenario of its own."""
    if standard.sides and case.side not in standard.sides:
        yield "side", _("Write %s.") % " or ".join(map(repr, standard.sides))
    elif not standard.sides:
        yield from _unknown("side", filter(None, [case.side]), ())
    yield from _unknown("requirements", case.requirements, standard.by_id)
    yield from _unknown("level", [str(case.level)], [str(level) for level in standard.levels])
    yield from _unknown("steps", case.steps, standard.steps)
    yield from _unknown("varies", case.varies, standard.conditions)
    yield from _unknown("task", filter(None, [case.task]), standard.tasks)
    yield from _unknown("kind", filter(None, [case.kind]), standard.kinds)
    if not own_scenario:
        yield from _unknown("scenario", filter(None, [case.scenario]), standard.scenarios)
    elif not case.scenario:
        yield "scenario", _("Name the scenario that this case belongs to.")
    if case.task in standard.tasks and standard.tasks[case.task].difficulty != case.level:
        yield "level", _("A tool-calling task's case has the level of the task's difficulty.")
    if case.sample and not all(any(map(str.isalnum, text)) for text in case.sample.references):
        yield "reference", _("A reference answer has no words.")
    yield from _requirement_problems(standard, case)
    if case.script and not case.sample and not any(step.do in CHECKS for step in case.script):
        yield "script", _("The script checks nothing, so it could never fail.")
    if case.script and case.sample and not any(step.do == "wait" for step in case.script):
        yield "script", _("A text sample's script must wait for the reply.")


def _requirement_problems(standard: LevelsStandard, case: LevelsCase) -> Iterator[Problem]:
    requirements = [standard.by_id[id] for id in case.requirements if id in standard.by_id]
    if len(set(case.requirements)) < len(case.requirements):
        yield "requirements", _("A requirement is listed twice.")
    if requirements and all(requirement.level < case.level for requirement in requirements):
        yield "level", _("The level is above all of the case's requirements, so it cannot fail.")
    for requirement in requirements:
        if case.side in standard.sides and requirement.side not in ("", case.side):
            yield "requirements", _("%s belongs to the other side.") % requirement.id
        if requirement.count and case.kind not in requirement.count.kinds:
            names = {"id": requirement.id, "kinds": ", ".join(requirement.count.kinds)}
            yield "kind", _("%(id)s needs one of these kinds: %(kinds)s.") % names
        if requirement.measure and not case.sample:
            yield "sample", _("%s needs a source text and a reference answer.") % requirement.id
        if case.sample and not requirement.measure:
            yield "requirements", _("A text sample cannot decide %s.") % requirement.id


def _unknown(field: str, values: Iterable[str], known: Collection[str]) -> Iterator[Problem]:
    for value in values:
        if value not in known:
            yield field, _("“%s” is not in this standard.") % value
