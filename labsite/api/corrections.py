"""What can follow an attempt: a correction, an explanation, α, marks or a client's dispute."""

from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from accounts.models import Role
from common.errors import Refusal
from labsite.api.attempts import AttemptDetail, OfAttempt, Verdict, detail
from labsite.api.bodies import Input, Reason, Remark
from labsite.api.endpoints import posts
from labsite.api.forms import filled
from methods.coding.forms import MarksForm
from methods.coding.services import marking
from methods.levels.services import alphas
from reports import disputes
from scoring import bench, corrections
from scoring.history import Evaluation
from scoring.models import Attempt


class Correction(Verdict, Reason):
    note = None  # type: ignore[assignment]


class ObjectiveCause(Reason):
    cause = serializers.CharField(help_text="One of the commission's `causes`.")


class Alpha(Input):
    alpha = serializers.IntegerField(min_value=0, max_value=1)
    reason = Remark(help_text="Needed to overrule a person's.")


class Marks(Input):
    marks = serializers.DictField(
        child=serializers.DecimalField(4, 1), help_text="By dimension of the answer's rubric."
    )
    reason = Remark(default="", help_text="Needed to overrule. The client reads it.")


class Correct(OfAttempt):
    @posts("correct_verdict", Correction, AttemptDetail, Role.TESTER)
    def post(self, attempt: Attempt, **fields: Any) -> dict[str, Any]:
        """Supersede the verdict. A change in the device's favour waits for a reviewer."""
        corrections.correct(actor=self.actor, attempt=attempt, **fields)
        return detail(self.actor, attempt)


class Abandon(OfAttempt):
    @posts("explain_abandoned", Reason, AttemptDetail, Role.TESTER)
    def post(self, attempt: Attempt, reason: str) -> dict[str, Any]:
        """Close an attempt that its tester left. A reviewer decides whether it is void."""
        bench.explain_abandoned(actor=self.actor, attempt=attempt, reason=reason)
        return detail(self.actor, attempt)


class SetAside(OfAttempt):
    @posts("set_aside", ObjectiveCause, AttemptDetail, Role.REVIEWER)
    def post(self, attempt: Attempt, **fields: Any) -> dict[str, Any]:
        """Keep a late attempt from counting, for an objective cause. The report lists it."""
        corrections.set_aside(actor=self.actor, attempt=attempt, **fields)
        return detail(self.actor, attempt)


class SetAlpha(OfAttempt):
    @posts("set_alpha", Alpha, AttemptDetail, Role.TESTER)
    def post(self, attempt: Attempt, **fields: Any) -> dict[str, Any]:
        """Give or confirm a text sample's α. Raising one waits for a reviewer."""
        alphas.set_alpha(actor=self.actor, attempt=attempt, **fields)
        return detail(self.actor, attempt)


class Mark(OfAttempt):
    @posts("mark_answer", Marks, AttemptDetail, Role.TESTER)
    def post(self, attempt: Attempt, marks: dict[str, Decimal], reason: str) -> dict[str, Any]:
        """Mark a code assistant's answer. Marks that raise its score wait for a reviewer."""
        work = Evaluation.of(attempt.run.commission)
        if work.standard.method != "coding":
            raise Refusal(_("This is not for a commission under %s.") % work.standard.designation)
        filled(form := MarksForm(marking.answer_of(work, attempt).rubric), marks)
        marking.mark(actor=self.actor, attempt=attempt, marks=form.marks, reason=reason)
        return detail(self.actor, attempt)


class Dispute(OfAttempt):
    @posts("dispute_verdict", Reason, AttemptDetail, Role.CLIENT)
    def post(self, attempt: Attempt, reason: str) -> dict[str, Any]:
        """Object to a failure. No report is issued until a reviewer has ruled."""
        disputes.dispute(actor=self.actor, attempt=attempt, reason=reason)
        return detail(self.actor, attempt)
