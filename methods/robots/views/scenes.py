"""The pages for a commission's robot models, and for the library's scenes."""

import base64
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models.people import STAFF
from audit import files
from common.errors import Refusal
from evaluations import library
from evaluations.models import Case, CaseVersion
from methods.robots.adapters.simulator import library as simulator
from methods.robots.adapters.simulator.preview import check_scenes, pictures, portraits
from methods.robots.models import RobotModel
from methods.robots.rules.schema import BASELINE, DYNAMIC, RobotsCase
from methods.robots.scene_forms import ModelForm, SceneForm
from methods.robots.services import simulation
from scoring.views import lookups
from web import conflicts
from web.pages import bind, find, form_page, viewer


def models(request: HttpRequest, id: str) -> HttpResponse:
    commission = lookups.commission(request, id, "robots")
    rows = list(commission.robot_models.select_related("actor"))
    newest = {model.kind: model for model in reversed(rows)}
    context = {
        "commission": commission,
        "rows": [
            (model, simulation.source_in_words("official" if model.official else "undeclared"))
            for model in rows
        ],
        "in_use": list(newest.values()),
        "built_in": [kind.label for kind in RobotModel.Kind if kind not in newest],
        "takes_models": commission.stage in simulation.UPLOAD_STAGES,
        "advice": simulator.missing_rendering() if viewer(request).in_lab else "",
    }
    return render(request, "robots/models.html", context)


def upload(request: HttpRequest, id: str) -> HttpResponse:
    commission = lookups.commission(request, id, "robots", *simulation.UPLOADERS)
    return form_page(
        request,
        ModelForm(**bind(request)),
        partial(simulation.upload_model, actor=viewer(request), commission=commission),
        title=_("Upload a robot model"),
        intro=_("The report gives the file's SHA-256, and says whether it was declared official."),
        back=reverse("robot-models", args=[id]),
        submit=_("Upload"),
        commission=commission,
    )


def download(request: HttpRequest, id: str) -> HttpResponseBase:
    model = find(request, RobotModel.objects.all(), id)
    return files.serve(request, model.sha256, model.name)


def view_model(request: HttpRequest, id: str) -> HttpResponse:
    """Scenes are the lab's secret, so a client sees its robot alone."""
    model = find(request, RobotModel.objects.select_related("commission"), id)
    tasks = _tasks_for(model) if viewer(request).in_lab else {}
    task = tasks.get(request.GET.get("task", ""))
    context: dict[str, Any] = {
        "commission": model.commission,
        "model": model,
        "tasks": tasks.values(),
        "task": task,
        "advice": simulator.missing_rendering(),
    }
    try:
        robot = simulation.robot_of(model)
        if task:
            staged = task.scene_for({"condition": BASELINE, "mode": DYNAMIC})
            context["pictures"] = _encoded(pictures(staged, 1, robot))
        else:
            sides = {
                "front": _("From the front"),
                "left": _("From the left"),
                "above": _("From above"),
            }
            context["pictures"] = _encoded((sides[side], png) for side, png in portraits(robot))
    except Refusal as refusal:
        context["fault"] = str(refusal)
    return render(request, "robots/model.html", context)


def scenes(request: HttpRequest, name: str) -> HttpResponse:
    viewer(request, *STAFF)
    standard = lookups.standard(name, "robots")
    cases = library.cases_of(name).filter(retired=False).select_related("current").order_by("key")
    kinds = dict(RobotModel.Kind.choices)
    tasks = [(case, case.current.parsed) for case in cases]
    context = {
        "standard": standard,
        "simulated": [
            (case, task, kinds[task.scene.robot], len(task.conditions("static")) - 1)
            for case, task in tasks
            if task.scene
        ],
        "others": [(case, task) for case, task in tasks if not task.scene],
        "advice": simulator.missing_rendering(),
    }
    return render(request, "robots/scenes.html", context)


def scene(request: HttpRequest, id: str) -> HttpResponse:
    case = find(request, Case.objects.filter(proposal=None).select_related("current"), id)
    actor, standard = viewer(request, *library.EDITORS), lookups.standard(case.standard, "robots")
    old = case.current.parsed
    form = SceneForm(standard, old, **bind(request))
    page: dict[str, Any] = {
        "title": _("Scene of %s") % old.key,
        "back": reverse("robot-scenes", args=[standard.id]),
        "task": old,
        "standard": standard,
        "advice": simulator.missing_rendering(),
    }
    chosen = form.cleaned_data if form.is_valid() else {} if form.is_bound else form.initial
    if chosen and (task := chosen.get("case", old)).scene:
        page |= _preview(task, chosen)

    def save(case: RobotsCase, **_rest: Any) -> None:
        check_scenes(case)
        library.save_cases(actor=actor, standard=standard.id, contents=[case])

    if "preview" in request.POST:
        conflicts.carry(form)
        return render(request, "robots/scene.html", {"form": form, **page})
    return form_page(request, form, save, template="robots/scene.html", **page)


def _preview(task: RobotsCase, chosen: Mapping[str, Any]) -> dict[str, Any]:
    if chosen["condition"] not in task.conditions(chosen["mode"]):
        return {"fault": _("The task has no simulated perturbation “%s”.") % chosen["condition"]}
    staged = task.scene_for(chosen)
    try:
        drawn = pictures(staged, chosen["seed"])
    except Refusal as refusal:
        return {"fault": str(refusal)}
    return {"pictures": _encoded(drawn), "instruction": staged.instruction}


def _encoded(drawn: Iterable[tuple[str, bytes]]) -> list[tuple[str, str]]:
    return [(camera, base64.b64encode(png).decode()) for camera, png in drawn]


def _tasks_for(model: RobotModel) -> dict[str, RobotsCase]:
    """The library's tasks for its kind of robot, each in the plan's version if it has one."""
    commission = model.commission
    offered = library.cases_of(commission.standard).filter(retired=False).values("current")
    versions = [
        *CaseVersion.objects.filter(id__in=offered),
        *CaseVersion.objects.filter(id__in=commission.items.values("version")).order_by("number"),
    ]
    tasks = {version.parsed.key: version.parsed for version in versions}
    return {key: t for key, t in sorted(tasks.items()) if t.scene and t.scene.robot == model.kind}
