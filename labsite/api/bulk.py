"""Many rows in one request, all or none."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from accounts.models import Role
from common.errors import Refusal
from evaluations.models import Commission
from labsite.api import attempts
from labsite.api.bodies import Input, LimitedJSON
from labsite.api.commissions import OfCommission
from labsite.api.endpoints import Output, evaluation_under, posts
from scoring import first_verdicts
from scoring.history import Evaluation

# Each row is checked by queries of its own.
MAX_CHANGES = 200
# Of a table, which is recorded in one change.
MAX_ROWS = 10_000
FILE_NAME = "rows.jsonl"


class TableJSON(LimitedJSON):
    """Room for `MAX_ROWS`."""

    most_bytes = 10 * 2**20


class Written(Output):
    attempts = attempts.AttemptDetail(many=True, help_text="In the order of the rows.")


class Imported(Output):
    recorded = serializers.IntegerField()


def listed(row: Input, most: int, *, required: bool = True) -> serializers.ListField:
    return serializers.ListField(child=row, allow_empty=False, max_length=most, required=required)


class VerdictRow(attempts.Verdict):
    attempt = serializers.UUIDField()


class VerdictRows(Input):
    rows = listed(VerdictRow(), MAX_CHANGES)


class Verdicts(OfCommission):
    @posts("judge_attempts", VerdictRows, Written, Role.TESTER, repeatable=True)
    def post(self, commission: Commission, rows: list[dict[str, Any]]) -> dict[str, Any]:
        """Give the verdicts on attempts that have been started, at the bench or by a run."""
        ids = [row.pop("attempt") for row in rows]
        own = attempts.OfAttempt.queryset.filter(run__commission=commission).in_bulk(ids)
        for place, id in enumerate(ids):
            with naming_row(place):
                if id not in own:
                    raise Refusal(_("This commission has no such attempt."))
        given = [(own[id], verdict) for id, verdict in zip(ids, rows, strict=True)]
        first_verdicts.give_many(
            actor=self.actor, commission=commission, rows=given, naming=naming_row
        )
        return {"attempts": attempts.details(self.actor, [own[id] for id in ids])}


@contextmanager
def naming_row(place: int) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"rows.{place}: {refusal}") from refusal


def planned(commission: Commission, method: str) -> Evaluation:
    evaluation = evaluation_under(commission, method)
    if evaluation.plan is None:
        raise Refusal(_("Freeze a plan first."))
    return evaluation


def as_file(rows: Sequence[Mapping[str, Any]]) -> bytes:
    """As the file that the import's page would read."""
    return "\n".join(json.dumps(row, ensure_ascii=False, default=float) for row in rows).encode()
