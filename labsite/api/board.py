"""The issue board and saved views of the analysis."""

from rest_framework import serializers

from analysis.forms import DefectForm, NewDefectForm, ViewNameForm
from analysis.models import Defect, SavedView
from evaluations.models import Commission
from labsite.api.form_fields import Further
from labsite.api.pages import presses, submits
from labsite.api.routes import lists, route, row_of

_OWNER = {"owner": serializers.UUIDField(required=False, help_text="A person. At first, you.")}
_RUN = {"build": serializers.UUIDField(required=False, help_text="A run. Left out: the latest.")}
_CASES = {
    **_RUN,
    "measure": serializers.CharField(required=False, help_text="Left out: passing."),
    "item": serializers.ListField(
        child=serializers.UUIDField(), required=False, help_text="Left out: all that fail."
    ),
}
_CHOICES = Further("`measure`, `rows`, `columns`, and filters as `f-DIMENSION`.")

urlpatterns = [
    route(
        "commissions/<uuid:id>/issues/",
        "issues",
        Commission,
        get=lists(
            "list_issues",
            "The issue board, by number.",
            (),
            row_of(
                Defect, "id number run measure title description severity state owner author raised"
            ),
            lambda _viewer, commission: commission.defects.defer("cases"),
        ),
        post=submits(
            "raise_issue",
            "defect-new",
            "From cases that fail on a build.",
            (),
            NewDefectForm,
            _OWNER,
            _CASES,
            needs=(),
            in_query=_CASES,
            status=201,
        ),
    ),
    route(
        "issues/<uuid:id>/",
        "issue",
        Defect,
        post=submits(
            "change_issue",
            "defect-edit",
            "What is left out stays.",
            (),
            DefectForm,
            _OWNER,
            needs=(),
        ),
    ),
    route(
        "commissions/<uuid:id>/views/",
        "views",
        Commission,
        get=lists(
            "list_saved_views",
            "By name.",
            (),
            row_of(SavedView, "id name author choices"),
            lambda viewer, commission: SavedView.objects.filter(commission=commission).visible_to(
                viewer
            ),
        ),
        post=presses(
            "save_view",
            "analysis-view-save",
            "A table or chart of the analysis.",
            (),
            ViewNameForm,
            _RUN,
            {"chart": serializers.CharField(), "choices": _CHOICES},
        ),
    ),
    route(
        "views/<uuid:id>/delete/",
        "view-delete",
        SavedView,
        post=presses(
            "delete_view", "analysis-view-delete", "Your own or, for a manager, anyone's.", ()
        ),
    ),
]
