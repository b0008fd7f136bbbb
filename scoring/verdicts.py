"""Where a method lets a panel decide, its verdicts replace the machine's on every page."""

from collections.abc import Mapping

from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from evaluations.hooks import Method, method_of
from evaluations.models.packs import original
from scoring import derived
from scoring.graders import panels
from scoring.history import Evaluation
from scoring.models import CarryOver, PanelRound, Run
from scoring.panels import rounds

MACHINE, PANEL = "machine", "panel"
SOURCES = {MACHINE: _("the machine's verdicts"), PANEL: _("the panel's verdicts")}
_Rated = tuple[Mapping[str, bool], Mapping[str, panels.Marks]]


def by_panel(evaluation: Evaluation) -> Mapping[str, bool]:
    """Whether each plan item passed; empty unless a valid panel decides the build."""
    return with_marks(evaluation)[0]


def with_marks(evaluation: Evaluation) -> _Rated:
    """Those verdicts, and the marks that they rest on."""
    run = evaluation.plan and evaluation.method.judging.panel_verdict and evaluation.run
    if not (run and may_be_rated(run)):
        return {}, {}
    passed, marks = derived.current(_folded, evaluation)
    return passed, marks


def source(method: Method, rated: Mapping[str, bool]) -> str:
    """Whose verdicts a build shows; "" under a method where no panel can decide."""
    if not method.judging.panel_verdict:
        return ""
    return PANEL if rated else MACHINE


def may_be_rated(run: Run) -> bool:
    """Far quicker than reading the ratings. A result carried over brings its own."""
    if not method_of(original(run.commission.standard)).judging.panel_verdict:
        return False
    carried = CarryOver.objects.filter(item__commission=run.commission_id, to_build=run.build)
    builds = Q(build=run.build) | Q(build__in=carried.values("from_build"))
    return PanelRound.objects.filter(builds, commission=run.commission_id).exists()


def _folded(evaluation: Evaluation) -> _Rated:
    if rounds.is_first_under_way(evaluation):
        return {}, {}
    results, passes = evaluation.results(), evaluation.method.judging.panel_verdict
    assert passes, "only then is a build rated"
    rated = panels.fold(results.values()).verdicts
    return {item: passes(results[item], marks) for item, marks in rated.items()}, rated
