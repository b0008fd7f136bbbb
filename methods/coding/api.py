"""Importing and marking answers, and the lab's judges, rubrics and rules."""

from decimal import Decimal
from hashlib import sha256
from typing import Any

from django.db.models import QuerySet
from django.urls import path
from rest_framework import serializers

from accounts.models import Role
from accounts.models.people import STAFF
from evaluations.changes import Upload
from evaluations.models import Commission
from evaluations.own_method.revision_views import RevisionForm
from evaluations.writing.models import Judge
from jobs.models import Operation
from labsite.api.attempts import AttemptDetail, OfAttempt, detail
from labsite.api.bench import BenchRun
from labsite.api.bodies import Input, Remark
from labsite.api.bulk import FILE_NAME, MAX_ROWS, as_file, listed, planned
from labsite.api.commissions import OfTesting
from labsite.api.endpoints import Endpoint, Output, evaluation_under, gets, posts
from labsite.api.form_fields import Further, Options
from labsite.api.forms import filled
from labsite.api.library import OfStandard
from labsite.api.pages import RESTORE, presses, submits
from labsite.api.routes import lists, route, row_of
from methods.coding.forms import JudgeForm, KeyForm, MarksForm
from methods.coding.services import importing, marking
from scoring.forms import RunForm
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


class AnswerRow(Input):
    task_id = serializers.CharField(help_text="The case's key.")
    completion = serializers.CharField(allow_blank=True, allow_null=True, trim_whitespace=False)


class AnswerRows(BenchRun):
    rows = listed(AnswerRow(), MAX_ROWS)


class AnswerImport(Output):
    id = serializers.UUIDField()
    state = serializers.CharField(help_text="waiting, running, done, failed or cancelled.")
    done = serializers.IntegerField()
    total = serializers.IntegerField()
    error = serializers.CharField()
    recorded = serializers.IntegerField(source="result.recorded", allow_null=True)
    unchecked = serializers.ListField(
        source="result.unchecked",
        child=serializers.CharField(),
        allow_null=True,
        help_text="Why each answer that stays open could not be checked.",
    )


class Answers(OfTesting):
    @posts("import_answers", AnswerRows, AnswerImport, Role.TESTER, Role.CLIENT, status=202)
    def post(self, commission: Commission, rows: list[dict[str, Any]], **run: Any) -> Operation:
        """Have a worker check, judge and record a code assistant's ready-made answers."""
        evaluation, chosen = planned(commission, "coding"), filled(RunForm(commission), run)
        file = Upload(FILE_NAME, sha256(content := as_file(rows)).hexdigest(), content, None)
        (changes := importing.review(evaluation, file, chosen["build"])).require_none_failing()
        chosen["count"] = len(changes.rows)
        return importing.start(actor=self.actor, commission=commission, file=file, **chosen)


class ImportOfAnswers(Endpoint):
    queryset = Operation.objects.filter(function=f"{importing.__name__}.carry_out")

    def visible(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        return rows.filter(actor=self.actor)

    @gets("get_answer_import", AnswerImport)
    def get(self, operation: Operation) -> Operation:
        """The progress of an import of your own, for a day."""
        return operation


_PARTS = {
    kind: serializers.CharField(required=False, help_text=f"The {named} whose {kind} to change.")
    for kind, named in {"rubric": "scenario", "prompt": "scenario", "rules": "language"}.items()
}
_PART_FIELDS = (
    "For rules: fatal, serious and hint. For a prompt: text. For a rubric's dimension N, from 0: "
    "N-id, N-weight, N-title-zh, N-title-en, N-guide-zh and N-guide-en."
)

urlpatterns = [
    path("attempts/<uuid:id>/marks/", Mark.as_view(), name="marks"),
    route(
        "standards/<str:id>/criteria/",
        "criteria",
        OfStandard,
        post=submits(
            "change_criteria",
            "coding-criterion",
            "Revise one rubric, judge prompt or rule set. What is left out stays.",
            (Role.MANAGER,),
            _PARTS,
            RevisionForm,
            {"file": None, "values": Further(_PART_FIELDS)},
            in_query=_PARTS,
            slow=True,
        ),
    ),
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
    path("commissions/<uuid:id>/bulk/answers/", Answers.as_view(), name="bulk-answers"),
    path("answer-imports/<uuid:id>/", ImportOfAnswers.as_view(), name="answer-import"),
]
