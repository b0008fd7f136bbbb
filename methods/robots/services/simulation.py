"""A maker's robot model: its upload, its use in each trial, and its place in the report."""

from collections import Counter
from dataclasses import replace
from datetime import timedelta
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.core.files import File
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import get_language, to_locale
from django.utils.translation import gettext as _

from accounts.models import Role, User
from audit import files
from common.errors import Refusal
from devices.adapters.contract import Adapter, Finish, Job, Question, Watcher
from devices.models import AutomaticRun
from devices.models.runs import UNDER_WAY
from evaluations.commissions import changing
from evaluations.models import Commission
from evaluations.models.commissions import OPEN_STAGES
from methods.robots.adapters.simulator import Simulator, archives, library
from methods.robots.adapters.simulator.robots import Robot
from methods.robots.adapters.simulator.vetting import vet
from methods.robots.models import RobotModel
from methods.robots.services import seeds
from reports.content import blocks
from scoring.models import Run

UPLOADERS = (Role.CLIENT, Role.MANAGER, Role.TESTER)
UPLOAD_STAGES = (Commission.Stage.SUBMITTED, Commission.Stage.RETURNED, *OPEN_STAGES)


def upload_model(
    *,
    actor: User,
    commission: Commission,
    file: File,
    kind: str,
    official: bool,
    main: str = "",
    hand: str = "",
) -> RobotModel:
    """Keep a model, once it has loaded and stood still in MuJoCo."""
    actor.require(*UPLOADERS)
    library.require_extra()
    if kind == RobotModel.Kind.ARM and not hand:
        raise Refusal(_("Name the site or body of the arm's hand."))
    content = file.read(archives.MOST_BYTES + 1)
    robot = archives.read_model(content, file.name or "", kind=kind, main=main, hand=hand)
    layout = vet(robot, str(settings.LOCALE_PATHS[0]), to_locale(get_language() or "en"))
    fields = {"kind": kind, "main": main, "hand": hand, "official": official, "layout": layout}
    model = RobotModel(commission=commission, actor=actor, **fields, **files.store(file))
    with changing(commission, actor, "model.uploaded", UPLOAD_STAGES) as change:
        if AutomaticRun.objects.filter(run__commission=commission, state__in=UNDER_WAY).exists():
            raise Refusal(_("A run is under way. Change the model when it has ended."))
        change.add(model)
    return model


def run_attempt(adapter: Adapter, job: Job, watcher: Watcher) -> Finish | Question:
    """A simulated trial has the commission's own model, if there is one of the scene's kind."""
    run = Run.objects.select_related("commission").get(id=job.run)
    job = replace(job, seed=seeds.for_build(run.commission, run.build)(job.seed))
    if not isinstance(adapter, Simulator):
        return adapter.run(job, watcher)
    model = run.commission.robot_models.filter(kind=job.case.scene.robot).first()

    def rivals(seconds: float) -> int:
        since = timezone.now() - timedelta(seconds=seconds)
        overlapping = run.attempts.filter(Q(ending=None) | Q(ending__ended__gt=since))
        return overlapping.exclude(id=job.attempt).count()

    return adapter.run(job, watcher, robot_of(model) if model else None, rivals)


@lru_cache(maxsize=4)
def robot_of(model: RobotModel) -> Robot:
    content = files.read(model.sha256)
    robot = archives.read_model(
        content, model.name, kind=model.kind, main=model.main, hand=model.hand
    )
    return replace(robot, source="official" if model.official else "undeclared")


def source_in_words(source: str) -> str:
    return {
        "built-in": _("GradeLab's built-in robot, not the maker's"),
        "official": _("Declared by the maker to be its official model"),
        "undeclared": _("Uploaded without the maker's declaration"),
    }[source]


def report_table(subject: blocks.Subject) -> blocks.Block | None:
    """What the simulated trials ran on, from their own measures. Nothing if there were none."""
    used = Counter(map(_set_up, _simulated(subject)))
    columns = [(_("Robot model"), 6), (_("Given to the policy"), 4), (_("Simulator"), 2)]
    return blocks.table([*columns, (_("Trials"), 1)], ((*row, n) for row, n in used.items()))


def model_digests(subject: blocks.Subject) -> list[tuple[str, str]]:
    models = ((f"{_model(each)} (SHA-256)", each["robot_model"]) for each in _simulated(subject))
    return list(dict.fromkeys(models))


def _simulated(subject: blocks.Subject) -> list[dict[str, Any]]:
    trials = subject.held.filter(ending__measures__has_key="robot_model").order_by("started", "seq")
    return list(trials.values_list("ending__measures", flat=True))


def _model(measures: dict[str, Any]) -> str:
    kind = RobotModel.Kind(measures["robot"]).label
    return f"{kind} · {source_in_words(measures['robot_model_source'])}"


def _set_up(measures: dict[str, Any]) -> tuple[str, ...]:
    ways = {"images": _("Camera images"), "detections": _("Simulated object detections")}
    given = " + ".join(ways[way] for way in measures["observed"])
    return _model(measures), given, measures["simulator"]
