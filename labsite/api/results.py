"""A commission's grade, a build's results, and what changed since the build before."""

from collections import Counter
from copy import deepcopy
from dataclasses import asdict
from typing import Any

from django.http import HttpResponseBase
from rest_framework import serializers

from analysis.builds import Build, State, previous
from analysis.comparison import Comparison, compare
from evaluations import labels
from evaluations.models import Commission
from labsite import junit
from labsite.api.commissions import OfCommission
from labsite.api.endpoints import Output, gets, serves
from labsite.api.runs import OfRun
from reports import manifests
from scoring import derived
from scoring.explanations import explain
from scoring.history import Evaluation
from scoring.models import Run

_IF_READABLE = "Null for a client, unless the case is its own or was released to it."
_DIMENSIONS = (
    "Labels and, of the cases that the caller may read, `column:HEADING`, `intent` and `slot:NAME`."
)


class Grade(Output):
    build = serializers.CharField(allow_null=True, help_text="Null before the first run.")
    simulated = serializers.BooleanField()
    level = serializers.IntegerField(help_text="0 for none. Without levels, 1 is the outcome.")
    outcome = serializers.CharField(help_text="The level in words.")
    sides = serializers.DictField(child=serializers.IntegerField())
    requirements = serializers.DictField(
        child=serializers.CharField(), help_text="By id: met, not met, undetermined."
    )
    figures = serializers.DictField(default=dict, help_text="What another method measures.")


class RootCause(Output):
    where = serializers.DictField(child=serializers.CharField(), help_text=_DIMENSIONS)
    share = serializers.FloatField(help_text="Of all newly failing cases, from 0 to 1.")
    cases = serializers.IntegerField()
    newly_failing = serializers.IntegerField()


class BuildComparison(Output):
    build = serializers.CharField(help_text="The previous build.")
    compared = serializers.IntegerField()
    left_out = serializers.DictField(child=serializers.IntegerField())
    newly_failing = serializers.ListField(child=serializers.CharField())
    newly_passing = serializers.ListField(child=serializers.CharField())
    p = serializers.FloatField(allow_null=True, help_text="McNemar's exact test.")
    causes = RootCause(many=True)


class BuildResults(Output):
    build = serializers.CharField()
    simulated = serializers.BooleanField()
    decided_by = serializers.CharField(
        help_text="`machine` or `panel`; empty under a method where no panel decides."
    )
    passed = serializers.IntegerField()
    failed = serializers.IntegerField()
    lost = serializers.IntegerField(help_text="To an outage or interruption.")
    unfinished = serializers.IntegerField()
    comparison = BuildComparison(allow_null=True)


class OneGrade(OfCommission):
    @gets("get_grade", Grade)
    def get(self, commission: Commission) -> dict[str, Any]:
        """Computed from the evidence and provisional until a report is issued; then as signed."""
        evaluation = Evaluation.of(commission)
        # In the shape in which a manifest signs it.
        summary = deepcopy(derived.current(manifests.standing_grade, evaluation))
        panel = summary.get("figures", {}).get("panel", {})
        if panel.get("unrated"):
            # Figures of a round under way would tell a rater what the others have said.
            del panel["rounds"][-1:]
        return summary | {
            "build": evaluation.run and evaluation.run.build,
            "simulated": commission.simulated,
            "outcome": labels.level(evaluation.standard, summary["level"], summary.get("figures")),
        }


class Results(OfRun):
    @gets("get_results", BuildResults)
    def get(self, run: Run) -> dict[str, Any]:
        """The results so far of the run's build, with root causes against the previous build."""
        build = Build.of(run, self.actor)
        states, earlier = Counter(map(build.state, build.cases)), previous(build.run)
        return {
            "build": run.build,
            "simulated": run.commission.simulated,
            "decided_by": build.source,
            "passed": states[State.PASSED],
            "failed": states[State.FAILED],
            "lost": states[State.LOST],
            "unfinished": states[State.OPEN],
            "comparison": _described(compare(Build.of(earlier), build)) if earlier else None,
        }


class CaseOutcome(Output):
    item = serializers.UUIDField(source="case.item")
    key = serializers.CharField(source="case.key")
    variant = serializers.CharField(source="case.variant")
    state = serializers.CharField(help_text=", ".join(State))
    dimensions = serializers.DictField(child=serializers.CharField(), help_text=_DIMENSIONS)
    reason = serializers.CharField(help_text="Of a failure: which check failed. Otherwise empty.")
    attempt = serializers.UUIDField(allow_null=True, help_text="The one that decided it.")
    input = serializers.CharField(allow_null=True, help_text=_IF_READABLE)
    expected = serializers.CharField(allow_null=True, help_text=_IF_READABLE)
    actual = serializers.CharField(allow_null=True, help_text=_IF_READABLE)


class OutcomeFilter(serializers.Serializer):
    state = serializers.ChoiceField(list(map(str, State)), required=False)
    where = serializers.RegexField(
        "=", required=False, help_text="A dimension and its value, such as `column:车型=SUV`."
    )


class Cases(OfRun):
    @gets("list_case_results", CaseOutcome, many=True, query=OutcomeFilter)
    def get(self, run: Run, state: str = "", where: str = "") -> list[dict[str, Any]]:
        """Each case of the run's build, with why it failed, and expected against actual."""
        build, (name, _equals, value) = Build.of(run, self.actor), where.partition("=")
        chosen = build.dimensions.within(build.cases, {name: value} if where else {})
        cases = self.page([case for case in chosen if state in ("", build.state(case))])
        results = build.evaluation.results([case.item for case in cases])
        explained = explain(build.evaluation, list(results.values()), self.actor)
        return [
            {
                "case": c,
                "state": build.state(c),
                "dimensions": build.dimensions.of_case(c),
                **asdict(explained[c.item]),
            }
            for c in cases
        ]


class JUnit(OfRun):
    @serves("export_junit", "application/xml")
    def get(self, run: Run) -> HttpResponseBase:
        """The results so far of the run's build, as JUnit XML."""
        return junit.download(self.request._request, run, self.actor)


def _described(found: Comparison) -> dict[str, Any]:
    return {
        "build": found.before.run.build,
        "compared": len(found.pairs),
        "left_out": {gap: len(cases) for gap, cases in found.left_out.items()},
        "newly_failing": [pair.case.name for pair in found.fell],
        "newly_passing": [pair.case.name for pair in found.rose],
        "p": found.p if found.pairs else None,
        "causes": [asdict(cause) for cause in found.changes.causes()],
    }
