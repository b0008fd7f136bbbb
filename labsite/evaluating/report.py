"""What a command found, in the words that the terminal and the page share."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from statistics import median
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from labsite.evaluating.hooks import Evaluator
from labsite.evaluating.results import Build
from web.tags import colon

if TYPE_CHECKING:
    from labsite.evaluating.baseline import Comparison


@dataclass
class Report:
    evaluator: Evaluator
    builds: list[Build]
    notes: list[str]

    @property
    def notice(self) -> str:
        return _("This is your own test, not a lab's. It is no certificate.")

    @property
    def headings(self) -> list[str]:
        return [marked(build) for build in self.builds]

    def side_by_side(self) -> list[list[str]]:
        """Rows of a label, and then a cell for each build."""
        columns = [self._column(build) for build in self.builds]
        labels = dict.fromkeys(label for column in columns for label in column)
        return [[label, *(column.get(label, "—") for column in columns)] for label in labels]

    def _column(self, build: Build) -> dict[str, str]:
        column = {
            _("Pass rate"): percent(build.pass_rate),
            _("Passed"): str(len(build.having(True))),
            _("Failed"): str(len(build.having(False))),
            _("Undetermined"): str(len(build.having(None))),
            **self.evaluator.headlines(build.figures),
        }
        times = (sample.attempt.seconds for case in build.cases for sample in case.samples)
        if timed := [seconds for seconds in times if seconds is not None]:
            column[_("Median time (s)")] = f"{median(timed):.3f}"
        if build.comparison:
            column[_("Newly failing")] = str(len(build.comparison.regressions))
            column[_("Newly passing")] = str(len(build.comparison.fixed))
        return column


def marked(build: Build) -> str:
    return f"{build.name} [{_('Simulated device')}]" if build.simulated else build.name


def percent(share: Fraction | None) -> str:
    """Cut, so that a rate under its limit never shows as at it."""
    return "—" if share is None else f"{math.floor(share * 1000) / 10:.1f}%"


def compared(build: Build, comparison: "Comparison") -> str:
    names = {"new": build.name, "old": comparison.name, "count": comparison.compared}
    return _("%(new)s against the baseline's %(old)s, on %(count)d cases") % names


def causes(comparison: "Comparison") -> list[list[str]]:
    """A table, whose first row is its header."""
    rows = [
        [
            comparison.dimensions.said(cause.where),
            f"{cause.share:.0%}",
            str(cause.cases),
            f"{cause.passed_before} → {cause.passed_after}",
        ]
        for cause in comparison.causes
    ]
    header = [_("Cause of the regression"), _("Share of the change"), _("Cases"), _("Passed")]
    return [header, *rows] if rows else []


def remarks(comparison: "Comparison") -> Iterator[str]:
    if not comparison.compared:
        yield _("No case could be compared.")
    elif not comparison.regressions:
        yield _("No case is newly failing.")
    elif not comparison.causes:
        yield _("No cause is named: the change is only noise, or touches all cases alike.")
    labels = {
        "only_before": _("Left out, since only the baseline has them"),
        "only_after": _("Left out, since the baseline lacks them"),
        "changed": _("Left out, since they or their number of samples changed"),
        "no_result": _("Left out, since they are undetermined in one run"),
    }
    for why, label in labels.items():
        if count := comparison.left_out[why]:
            yield f"{label}{colon()}{count}"
