"""A build against an earlier run's JSON: what got worse, and why."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from django.utils.translation import gettext as _
from pydantic import BaseModel, Field, StrictBool, ValidationError

from analysis.dimensions import Dimensions
from analysis.rootcause import Cause, Changes
from common.errors import Refusal
from common.stats.paired import mcnemar
from common.tables.text import decode
from evaluations.case_text import explain
from evaluations.packs.schema import Standard
from labsite.evaluating.results import Build, TestedCase
from web.tags import commas

_MOST_BYTES = 500 * 2**20


class OldCase(BaseModel):
    id: str
    passed: StrictBool | None
    digest: str = ""
    samples: list[object] = []


class OldBuild(BaseModel):
    name: str
    cases: list[OldCase]


class _OldRun(BaseModel):
    standard: str = ""
    builds: list[OldBuild] = Field(min_length=1)


@dataclass
class Comparison:
    # The earlier build's.
    name: str
    dimensions: Dimensions
    compared: int = 0
    regressions: list[TestedCase] = field(default_factory=list)
    fixed: list[TestedCase] = field(default_factory=list)
    causes: list[Cause] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)

    @property
    def p(self) -> float:
        return mcnemar(len(self.regressions), len(self.fixed))


def read(file: Path, standard: Standard, names: Sequence[str]) -> dict[str, OldBuild]:
    """For each name, the earlier build of that name, or else the only one."""
    try:
        with file.open("rb") as stream:
            content = stream.read(_MOST_BYTES + 1)
    except OSError as error:
        parts = {"file": file, "cause": error.strerror}
        raise Refusal(_("%(file)s cannot be read: %(cause)s.") % parts) from error
    if len(content) > _MOST_BYTES:
        sizes = {"file": file, "size": _MOST_BYTES // 2**20}
        raise Refusal(_("%(file)s is larger than %(size)s MB. Split it.") % sizes)
    try:
        old = _OldRun.model_validate_json(decode(content, file.name, None))
    except ValidationError as error:
        message = _("%(file)s is not what gradelab eval --json prints. %(cause)s")
        raise Refusal(message % {"file": file, "cause": explain(error)}) from None
    if old.standard not in ("", standard.id):
        raise Refusal(_("%s is a run under another standard.") % file)
    known = {build.name: build for build in old.builds}
    if len(old.builds) == 1:
        return dict.fromkeys(names, old.builds[0])
    if known.keys().isdisjoint(names):
        message = _("%(file)s has several builds, and none of this run's: %(names)s.")
        raise Refusal(message % {"file": file, "names": commas(known)})
    return {name: known[name] for name in names if name in known}


def compare(standard: Standard, old: OldBuild, build: Build) -> Comparison:
    """A case is one row however many samples it has, since its samples fail together."""
    olds, pairs = {case.id.casefold(): case for case in old.cases}, []
    left_out: Counter[str] = Counter()
    for case in build.cases:
        if (before := olds.pop(case.case.key.casefold(), None)) is None:
            left_out["only_after"] += 1
        elif _differs(before, case):
            left_out["changed"] += 1
        elif before.passed is None or case.passed is None:
            left_out["no_result"] += 1
        else:
            pairs.append((before.passed, case))
    left_out["only_before"] = len(olds)
    outlines = [case.outline for _before, case in pairs]
    further = {case.outline.item: case.case.further_dimensions() for _before, case in pairs}
    dimensions = Dimensions(standard, further)
    found = Comparison(old.name, dimensions, len(pairs), left_out=left_out)
    found.regressions = [case for before, case in pairs if before and not case.passed]
    found.fixed = [case for before, case in pairs if case.passed and not before]
    if found.regressions:
        found.causes = Changes(
            [before for before, _case in pairs],
            [bool(case.passed) for _before, case in pairs],
            {name: dimensions.column(outlines, name) for name in standard.dimensions()},
            further=list(further.values()),
        ).causes()
    return found


def _differs(before: OldCase, case: TestedCase) -> bool:
    """More samples give a case more chances to fail."""
    edited = before.digest not in ("", case.outline.digest)
    return edited or len(before.samples) not in (0, len(case.samples))
