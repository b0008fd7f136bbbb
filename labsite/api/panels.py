"""A panel of three raters."""

from functools import partial
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from accounts.models import Role
from common.errors import Refusal
from evaluations.models import Commission
from labsite.api.bodies import Input, Remark
from labsite.api.bulk import MAX_CHANGES, listed, naming_row
from labsite.api.commissions import OfCommission
from labsite.api.endpoints import Output, gets, posts
from labsite.api.forms import filled
from reports.scopes import is_large
from scoring.history import Evaluation
from scoring.models import Attempt, PanelRound
from scoring.panels import rounds
from scoring.panels.views import RoundForm


class Round(Output):
    number = serializers.IntegerField()
    scores = serializers.ListField(child=serializers.CharField(), help_text="What is rated.")
    obstacle = serializers.CharField(help_text="Why no report can be made yet; empty once it can.")


class Unrated(Output):
    attempt = serializers.UUIDField(source="id")
    item = serializers.UUIDField(source="item_id")
    output = serializers.CharField(source="ending.output")


class NewRound(Input):
    raters = serializers.ListField(child=serializers.UUIDField(), max_length=10)
    reason = Remark(default="", help_text="Needed to rate a build again.")


class RatingRow(Input):
    attempt = serializers.UUIDField()
    passed = serializers.DictField(child=serializers.BooleanField(), help_text="By score.")


class RatingRows(Input):
    rows = listed(RatingRow(), MAX_CHANGES)


class Panel(OfCommission):
    @gets("list_unrated", Unrated, Role.TESTER, many=True)
    def get(self, commission: Commission) -> list[Attempt]:
        """What you have yet to rate in the current round, without anybody's verdict."""
        evaluation = Evaluation.of(commission)
        current = rounds.rounds_of(evaluation).last()
        if current is None or self.actor not in current.raters.all():
            return self.page([])
        waiting = rounds.waiting_for(evaluation, current, self.actor)
        return self.page(waiting.select_related("ending").order_by("id"))

    @posts("convene_panel", NewRound, Round, *rounds.ORGANISERS, status=201, repeatable=is_large)
    def post(self, commission: Commission, reason: str, **fields: Any) -> dict[str, Any]:
        """Open a round on the current build, with three testers as its raters."""
        form = RoundForm()
        del form.fields["reason"]
        chosen = filled(form, fields)
        # A retry, whose first try opened the round and then failed before its answer was kept.
        since = commission.panel_rounds.filter(opened__gte=self.keyed.received).last()
        if since and set(since.raters.all()) == set(chosen["raters"]):
            return _described(since)
        opened = rounds.open_round(actor=self.actor, commission=commission, reason=reason, **chosen)
        return _described(opened)


class Ratings(OfCommission):
    @posts("rate_attempts", RatingRows, Round, Role.TESTER)
    def post(self, commission: Commission, rows: list[dict[str, Any]]) -> dict[str, Any]:
        """Give your ratings in the current round."""
        if (current := rounds.rounds_of(Evaluation.of(commission)).last()) is None:
            raise Refusal(_("This round is over, or you are not one of its raters."))
        rate = partial(rounds.rate, actor=self.actor, panel_round=current)
        try:
            rate(ratings={row["attempt"]: row["passed"] for row in rows})
        except Refusal:
            # Again one by one, only to name the row.
            for place, row in enumerate(rows):
                with naming_row(place):
                    rate(ratings={row["attempt"]: row["passed"]})
            raise
        return _described(current)


def _described(current: PanelRound) -> dict[str, Any]:
    evaluation = rounds.evaluation_of(current)
    scores = list(evaluation.method.judging.panel)
    return {"number": current.number, "scores": scores, "obstacle": rounds.unreportable(evaluation)}
