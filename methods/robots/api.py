"""Trials on site: where each starts, and importing their log."""

from hashlib import sha256
from typing import Any

from django.core.files.base import ContentFile
from django.urls import path
from rest_framework import serializers

from accounts.models import Role
from evaluations.library import EDITORS
from evaluations.models import Case, Commission, PlanItem
from labsite.api.bodies import Input
from labsite.api.bulk import FILE_NAME, MAX_ROWS, Imported, TableJSON, as_file, listed, planned
from labsite.api.commissions import OfCommission
from labsite.api.endpoints import posts
from labsite.api.pages import presses, submits
from labsite.api.routes import lists, route, row_of
from labsite.api.standards import PlannedCase
from methods.robots.models import RobotModel
from methods.robots.rules.schema import REAL
from methods.robots.scene_forms import ModelForm, SceneForm
from methods.robots.services import logs, seeds, simulation, trials
from methods.robots.views.bench import InterventionForm, ResultForm
from scoring.forms import StopForm
from scoring.imports import sources
from scoring.models import Attempt
from scoring.progress import progress_of


class StartOffset(serializers.ListField):
    def get_attribute(self, item: PlanItem) -> Any:
        if not item.variant.startswith(f"{REAL}/"):
            return None
        return item.version.parsed.start_offset(seeds.at_bench(item.commission)(item.secret_seed))


PlannedCase.add_fields(
    start_offset=StartOffset(
        child=serializers.IntegerField(),
        allow_null=True,
        help_text="Of a robot's trial on site: centimetres forward and to the left.",
    )
)


class TrialRow(Input):
    task = serializers.CharField()
    condition = serializers.CharField()
    trial = serializers.IntegerField()
    result = serializers.ChoiceField([logs.COMPLETED, logs.FAILED, logs.LAB_FAULT])
    task_seconds = serializers.DecimalField(8, 3)
    interventions = serializers.IntegerField()
    energy_joules = serializers.DecimalField(13, 3, required=False)
    note = serializers.CharField(required=False, allow_blank=True)
    observation = serializers.CharField(
        required=False, allow_blank=True, help_text="By default a completed trial needs one."
    )


class TrialRows(Input):
    rows = listed(TrialRow(), MAX_ROWS)


class Trials(OfCommission):
    parser_classes = [TableJSON]

    @posts("import_trials", TrialRows, Imported, Role.TESTER, status=201, repeatable=True)
    def post(self, commission: Commission, rows: list[dict[str, Any]]) -> dict[str, int]:
        """Import a robot's trials on site into the bench's run. The rows are their evidence."""
        evaluation: Any = planned(commission, "robots")
        table = as_file(rows)
        # This request's first try, whose answer was lost.
        if count := sources.count_since(commission, sha256(table).hexdigest(), self.keyed.received):
            return {"recorded": count}
        closed = progress_of(evaluation).closed
        logged = logs.read_log(
            evaluation.standard, evaluation.outline.cases, table, FILE_NAME, closed=closed
        )
        log = ContentFile(table, FILE_NAME)
        made = trials.import_log(actor=self.actor, commission=commission, trials=logged, log=log)
        return {"recorded": made}


urlpatterns = [
    path("commissions/<uuid:id>/bulk/trials/", Trials.as_view(), name="bulk-trials"),
    route(
        "commissions/<uuid:id>/robot-models/",
        "robot-models",
        Commission,
        get=lists(
            "list_robot_models",
            "For the simulator, newest first.",
            (),
            row_of(RobotModel, "id recorded name size kind main hand official"),
            lambda _viewer, commission: commission.robot_models.all(),
        ),
        post=submits(
            "upload_robot_model",
            "robot-model-new",
            "The newest of a kind is used.",
            simulation.UPLOADERS,
            ModelForm,
            slow=True,
            status=201,
        ),
    ),
    route(
        "cases/<uuid:id>/scene/",
        "scene",
        Case,
        post=submits(
            "change_scene",
            "robot-scene",
            "A new version of a robot's task. What is left out stays.",
            EDITORS,
            {name: SceneForm.base_fields[name] for name in ("scene", "perturbations")},
            needs=(),
            slow=True,
        ),
    ),
    route(
        "attempts/<uuid:id>/trial/intervene/",
        "trial-intervene",
        Attempt,
        post=presses(
            "count_intervention",
            "trial-intervene",
            "`seen` is the number of those before it.",
            (Role.TESTER,),
            InterventionForm,
        ),
    ),
    route(
        "attempts/<uuid:id>/trial/stop/",
        "trial-stop",
        Attempt,
        post=presses(
            "stop_trial",
            "trial-stop",
            "Stop the clock of a trial on site.",
            (Role.TESTER,),
            StopForm,
            slow=True,
        ),
    ),
    route(
        "attempts/<uuid:id>/trial/result/",
        "trial-result",
        Attempt,
        post=presses(
            "conclude_trial",
            "trial-result",
            "The result of a stopped trial.",
            (Role.TESTER,),
            ResultForm,
            slow=True,
        ),
    ),
]
