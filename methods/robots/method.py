from collections.abc import Callable
from functools import partial

from django.utils.translation import gettext_lazy as _

from evaluations.hooks import Method
from evaluations.packs.robots import REAL
from methods.robots import bench_views, declaration, simulation, trials, views
from methods.robots.planning import TrialsForm
from methods.robots.printing import RobotsReport
from scoring.graders.robots import SIMULATION, counted_trial, environment
from scoring.history import Evaluation
from scoring.metrics.robots import Trial


def _measured(
    value: Callable[[Trial], object], work: Evaluation, where: str = ""
) -> dict[str, float]:
    return {
        item: float(str(number))
        for item, result in work.results().items()
        if where in ("", environment(result.case.labels))
        and (trial := counted_trial(result))
        and (number := value(trial)) is not None
    }


def _time(trial: Trial) -> object:
    return trial.seconds if trial.succeeded else None


METHOD = Method(
    missed=_("Not complete"),
    open_tabs=(("robot-models", _("Robot models")), ("robots-compare", _("Side by side"))),
    library_tabs=(("robot-scenes", _("Scenes")),),
    carry_out=simulation.run_attempt,
    declaration=declaration.fields,
    plan_form=TrialsForm,
    grade_page=views.grade,
    bench_page=bench_views.page,
    by_hand=trials.is_on_site,
    at_bench=trials.is_on_site,
    bars_pass=trials.why_cannot_pass,
    printing=RobotsReport,
    measures={
        "task_seconds": (_("Task time (s)"), partial(_measured, _time)),
        "interventions": (_("Interventions"), partial(_measured, lambda t: t.interventions)),
        "energy_joules": (_("Energy (J)"), partial(_measured, lambda t: t.energy, where=REAL)),
        "work_joules": (
            _("Mechanical work (J)"),
            partial(_measured, lambda t: t.energy, where=SIMULATION),
        ),
    },
)
