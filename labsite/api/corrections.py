"""What can follow an attempt: a correction, an explanation or a client's dispute."""

from typing import Any

from rest_framework import serializers

from accounts.models import Role
from labsite.api.attempts import AttemptDetail, OfAttempt, Verdict, detail
from labsite.api.bodies import Reason
from labsite.api.endpoints import posts
from reports import disputes
from scoring import bench, corrections
from scoring.models import Attempt


class Correction(Verdict, Reason):
    note = None  # type: ignore[assignment]


class ObjectiveCause(Reason):
    cause = serializers.CharField(help_text="One of the commission's `causes`.")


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


class Dispute(OfAttempt):
    @posts("dispute_verdict", Reason, AttemptDetail, Role.CLIENT)
    def post(self, attempt: Attempt, reason: str) -> dict[str, Any]:
        """Object to a failure. No report is issued until a reviewer has ruled."""
        disputes.dispute(actor=self.actor, attempt=attempt, reason=reason)
        return detail(self.actor, attempt)
