"""A comparison in words, for its own pages, the methods' grade pages and reports."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING
from urllib.parse import urlencode

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from analysis.builds import PASS_RATE, Build, measures_of, previous
from analysis.comparison import SIGNIFICANT, Comparison, Gap, compare
from analysis.dimensions import as_query
from common.caching import cached_property
from scoring.history import Evaluation

if TYPE_CHECKING:
    from analysis.rootcause import Cause

ALGORITHMS = {
    "significance": gettext_lazy("Search by significance"),
    "adtributor": "Adtributor",
    "hotspot": "HotSpot",
    "vote": gettext_lazy("Vote of Adtributor and HotSpot"),
}
GAPS = {
    Gap.LOST: gettext_lazy("Lost to an outage or interruption"),
    Gap.UNFINISHED: gettext_lazy("A result is missing"),
    Gap.EDITED: gettext_lazy("Not the same text on both sides"),
    Gap.UNSHARED: gettext_lazy("In one plan only"),
    Gap.CARRIED: gettext_lazy("Carried over, not tested again"),
}


def since_previous(
    evaluation: Evaluation, measure: str = PASS_RATE, *, for_lab: bool = False
) -> "Summary | None":
    """The build against the one before it, if there is one.

    A page shows it with `{% include "analysis/summary.html" with summary=... %}`, and a report
    with `labsite.comparison_section.since_previous_section`.
    """
    earlier = evaluation.run and previous(evaluation.run)
    if not (evaluation.run and earlier):
        return None
    build = replace(Build.of(evaluation.run), for_lab=for_lab)
    return Summary(compare(Build.of(earlier), build, measure))


def figure(value: float | None, *, rate: bool) -> str:
    if value is None:
        return "—"
    return f"{value:.1%}" if rate else f"{value:.3f}".rstrip("0").rstrip(".")


@dataclass
class Slice:
    cause: "Cause"
    name: str
    # Its changed cases.
    query: str

    @property
    def share(self) -> str:
        return figure(self.cause.share, rate=True)

    @property
    def rates(self) -> str:
        counts = self.cause.passed_before, self.cause.passed_after
        return " → ".join(figure(count / self.cause.cases, rate=True) for count in counts)


@dataclass
class Summary:
    comparison: Comparison
    algorithm: str = "significance"

    @property
    def sides(self) -> list[str]:
        builds = self.comparison.before, self.comparison.after
        labels = [build.label(self.comparison.measure) for build in builds]
        if builds[0].commission == builds[1].commission:
            return labels
        return [f"{b.commission} · {label}" for b, label in zip(builds, labels, strict=True)]

    @property
    def simulated(self) -> bool:
        return any(b.commission.simulated for b in (self.comparison.before, self.comparison.after))

    @property
    def measure(self) -> str:
        return measures_of(self.comparison.after.evaluation)[self.comparison.measure]

    @property
    def means(self) -> list[str]:
        rate = self.comparison.pass_or_fail
        return [figure(mean, rate=rate) for mean in self.comparison.means or (None, None)]

    @property
    def moved(self) -> list[tuple[str, str, int]]:
        """The name, label and length of the two lists of changed cases."""
        found = self.comparison
        if found.pass_or_fail:
            fell, rose = _("Newly failing"), _("Newly passing")
        else:
            fell, rose = _("Lower than before"), _("Higher than before")
        return [("fell", fell, len(found.fell)), ("rose", rose, len(found.rose))]

    @property
    def left_out(self) -> list[tuple[str, str, int]]:
        gaps = self.comparison.left_out.items()
        return [(gap, str(GAPS[gap]), len(cases)) for gap, cases in gaps if cases]

    @property
    def test(self) -> str:
        """The paired test's answer, as a sentence."""
        found = self.comparison
        if not found.pairs:
            return _("No case has a result on both sides, so there is nothing to compare.")
        test = _("McNemar's exact test") if found.pass_or_fail else _("Wilcoxon's test")
        if found.pooled:
            test = _("Wilcoxon's test on each case's mean, n = %d") % len(found.differences)
        names = {"test": test, "p": "p < 0.001" if found.p < 0.001 else f"p = {found.p:.3f}"}
        if found.p < SIGNIFICANT:
            return _("The overall difference is significant (%(test)s, %(p)s).") % names
        return _("The overall difference is within chance (%(test)s, %(p)s).") % names

    @cached_property
    def causes(self) -> list[Slice]:
        found = self.comparison
        causes = found.changes.causes(self.algorithm) if found.pass_or_fail and found.fell else []
        return [self._slice(cause, "fell") for cause in causes]

    @cached_property
    def improvements(self) -> list[Slice]:
        found = self.comparison
        causes = found.changes.improvements() if found.pass_or_fail and found.rose else []
        return [self._slice(cause, "rose") for cause in causes]

    @property
    def without_cause(self) -> str:
        """Why no cause is named; empty if one is, or if nothing was compared."""
        if self.causes or not self.comparison.pairs:
            return ""
        if not self.comparison.pass_or_fail:
            return _("Root causes need a measure that passes or fails.")
        if not self.comparison.fell:
            return _("No case is newly failing.")
        return _("No cause is named: the change is only noise, or touches all cases alike.")

    @property
    def query(self) -> str:
        found = self.comparison
        sides = {"before": found.before.run.id, "build": found.after.run.id}
        return urlencode({**sides, "measure": found.measure})

    @property
    def urls(self) -> dict[str, str]:
        id = self.comparison.after.commission.id
        return {
            page: f"{reverse(f'analysis-{page}', args=[id])}?{self.query}"
            for page in ("compare", "causes", "cases")
        }

    def _slice(self, cause: "Cause", show: str) -> Slice:
        query = urlencode({"show": show, **as_query(cause.where)})
        name = self.comparison.after.dimensions.said(cause.where)
        return Slice(cause, name, f"{self.query}&{query}")
