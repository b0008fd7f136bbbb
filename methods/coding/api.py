"""Marking an answer, and the lab's judges."""

from decimal import Decimal
from typing import Any

from django.urls import path
from rest_framework import serializers

from accounts.models import Role
from accounts.models.people import STAFF
from evaluations.models import Commission
from evaluations.writing.models import Judge
from labsite.api.attempts import AttemptDetail, OfAttempt, detail
from labsite.api.bodies import Input, Remark
from labsite.api.endpoints import evaluation_under, posts
from labsite.api.form_fields import Options
from labsite.api.forms import filled
from labsite.api.pages import RESTORE, presses, submits
from labsite.api.routes import lists, route, row_of
from methods.coding.forms import JudgeForm, KeyForm, MarksForm
from methods.coding.services import marking
from scoring.models import Attempt


class Marks(Input):
    marks = serializers.DictField(
        child=serializers.DecimalField(4, 1), help_text="By dimension of the answer's rubric."
    )
    reason = Remark(default="", help_text="Needed to overrule. The client reads it.")


class Mark(OfAttempt):
    @posts("mark_answer", Marks, AttemptDetail, Role.TESTER)
    def post(self, attempt: Attempt, marks: dict[str, Decimal], reason: str) -> dict[str, Any]:
        """Mark a code assistant's answer. Marks that raise its score wait for a reviewer."""
        evaluation = evaluation_under(attempt.run.commission, "coding")
        filled(form := MarksForm(marking.answer_of(evaluation, attempt).rubric), marks)
        marking.mark(actor=self.actor, attempt=attempt, marks=form.marks, reason=reason)
        return detail(self.actor, attempt)


urlpatterns = [
    path("attempts/<uuid:id>/marks/", Mark.as_view(), name="marks"),
    route(
        "judges/",
        "judges",
        get=lists(
            "list_judges",
            "By name, the retired ones last.",
            STAFF,
            row_of(Judge, "id name kind url model options simulated retired"),
            lambda _viewer: Judge.objects.all(),
        ),
        post=submits(
            "register_judge",
            "coding-judge-new",
            "It is tried, and sees the lab's cases.",
            (Role.MANAGER,),
            JudgeForm,
            {"options": Options(required=False, help_text="Stored in clear.")},
            slow=True,
            status=201,
        ),
    ),
    route(
        "judges/<uuid:id>/key/",
        "judge-key",
        Judge,
        post=submits(
            "change_judge_key",
            "coding-judge-key",
            "Its address and model never change.",
            (Role.MANAGER,),
            KeyForm,
            needs=["key"],
            slow=True,
        ),
    ),
    route(
        "judges/<uuid:id>/retire/",
        "judge-retire",
        Judge,
        post=presses(
            "retire_judge",
            "coding-judge-retire",
            "New plans cannot name it.",
            (Role.MANAGER,),
            RESTORE,
        ),
    ),
    route(
        "commissions/<uuid:id>/judges/ask/",
        "judges-ask",
        Commission,
        post=presses(
            "ask_judges",
            "coding-poll",
            "Again, about the answers that wait for marks.",
            (Role.TESTER,),
        ),
    ),
]
