"""Packs, sheets of cases, a client's scenarios, waivers and lowered targets in the REST API."""

from typing import Any

from django.urls import path
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser

from accounts.models import Role
from accounts.models.people import STAFF
from evaluations.library import EDITORS
from evaluations.models import Commission, Proposal, Waiver
from evaluations.views.imports import CasesForm
from labsite.api.endpoints import Endpoint, posts
from labsite.api.form_fields import body_of
from labsite.api.handling import CHOSEN_CASES, FOR_CLIENT, REVIEWER
from labsite.api.pages import LEAVE_OUT, Done, presses, shows, submits
from labsite.api.routes import lists, route, row_of
from labsite.api.standards import OfStandard
from methods.levels.pack_reading import members
from methods.levels.services import publishing
from methods.levels.views.packs import PackForm
from methods.levels.views.tailoring import FewerKindsForm, ProposalForm, SetProposalForm
from web.pages import DecisionForm


class Packs(Endpoint):
    parser_classes = [MultiPartParser]

    @posts(
        "publish_pack",
        body_of("publish_pack", PackForm),
        Done,
        Role.MANAGER,
        status=201,
        repeatable=True,
    )
    def post(self, file: Any) -> dict[str, Any]:
        """Add a standard of your own, or a new version of it."""
        content = file.read(members.MAX_BYTES + 1)
        standard = publishing.publish(actor=self.actor, content=content, name=file.name)
        return {"id": standard.id, "notes": []}


urlpatterns = [
    path("packs/", Packs.as_view(), name="packs"),
    route(
        "standards/<str:id>/cases/import/",
        "cases-import",
        OfStandard,
        post=submits(
            "import_cases",
            "cases-import",
            "Into the library of a standard with levels.",
            EDITORS,
            CasesForm,
            LEAVE_OUT,
            slow=True,
        ),
    ),
    route(
        "commissions/<uuid:id>/proposals/",
        "proposals",
        Commission,
        get=lists(
            "list_proposals",
            "The client's own scenarios, newest first.",
            (),
            row_of(Proposal, "id submitted rationale state reason"),
            lambda _viewer, commission: Proposal.objects.filter(commission=commission),
        ),
        post=submits(
            "propose_scenarios",
            "proposal-new",
            "From a sheet of cases.",
            FOR_CLIENT,
            ProposalForm,
            LEAVE_OUT,
            slow=True,
            status=201,
        ),
    ),
    route(
        "commissions/<uuid:id>/proposals/set/",
        "proposal-set",
        Commission,
        post=submits(
            "propose_case_set",
            "proposal-set",
            "From one of the client's case sets.",
            FOR_CLIENT,
            SetProposalForm,
            {"source": serializers.UUIDField(help_text="The id of a set's version.")},
            status=201,
        ),
    ),
    route(
        "proposals/<uuid:id>/decision/",
        "proposal",
        Proposal,
        post=submits(
            "decide_proposal",
            "proposal-review",
            "Approved scenarios can be planned.",
            REVIEWER,
            DecisionForm,
        ),
    ),
    route(
        "commissions/<uuid:id>/waivers/",
        "waivers",
        Commission,
        get=lists(
            "list_waivers",
            "Oldest first.",
            STAFF,
            row_of(Waiver, "id recorded subject value actor reason"),
            lambda _viewer, commission: Waiver.objects.filter(commission=commission),
        ),
    ),
    route(
        "commissions/<uuid:id>/waivers/modalities/",
        "waiver-kinds",
        Commission,
        post=submits(
            "grant_fewer_modalities",
            "waiver-kinds",
            "It applies to the next plan.",
            REVIEWER,
            FewerKindsForm,
            {"requirement": serializers.CharField(help_text="Its clause.")},
        ),
    ),
    route(
        "commissions/<uuid:id>/waivers/tasks/",
        "waiver-tasks",
        Commission,
        get=shows("get_waivable_tasks", "waiver-tasks", "The cases on offer.", REVIEWER),
        post=submits(
            "grant_task_list",
            "waiver-tasks",
            "It applies to the next plan.",
            REVIEWER,
            *CHOSEN_CASES,
        ),
    ),
    route(
        "commissions/<uuid:id>/target/",
        "target",
        Commission,
        post=submits(
            "lower_target",
            "lower-target",
            "All attempts are kept.",
            FOR_CLIENT,
            {"target": serializers.IntegerField()},
        ),
    ),
    route(
        "commissions/<uuid:id>/alphas/ask/",
        "alpha-ask",
        Commission,
        post=presses(
            "ask_alpha_model",
            "alpha-ask",
            "For the text samples without a proposed α.",
            (Role.TESTER,),
        ),
    ),
]
