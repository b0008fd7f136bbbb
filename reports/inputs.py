"""Everything that a grade and its report rest on, and one digest over all of it."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

from audit.models import AuditEntry, ClosedBatch
from common import canonical
from common.batch_contents import Tally, batch_of
from evaluations.models import CaseVersion, Commission, PackVersion
from reports.verification import layout
from scoring.history import Evaluation
from scoring.models import (
    Approval,
    Attempt,
    AttemptEnd,
    CarryOver,
    Evidence,
    Judgement,
    Preparation,
    Reading,
    Voiding,
)

_PARTICULARS = (
    "id",
    "number",
    "standard",
    "applicant",
    "manufacturer",
    "product",
    "model",
    "terminal",
    "target",
    "first_target",
    "simulated",
)


class Inputs:
    """A commission's input records: today's, or as they stood at a position of its chain."""

    def __init__(self, commission: Commission, position: int | None = None) -> None:
        self._chained: set[str] | None = None
        if position is not None:
            entries = AuditEntry.objects.filter(chain=str(commission.id), seq__lte=position)
            listed = entries.values_list("records", flat=True).iterator()
            self._chained = {id for records in listed for _kind, id, _digest in records}
        attempts = Attempt.objects.filter(run__commission=commission)
        voidings = Voiding.objects.filter(attempt__in=attempts)
        plans, items = commission.plans.all(), commission.items.all()
        readings = {id for used in self._values(attempts, "readings") for id in used.values()}
        readings.update(map(str, self._values(voidings, "reading")))
        sets: list[QuerySet[Any]] = [
            # First, since a verifier needs them to read the rest.
            ClosedBatch.objects.filter(chain=str(commission.id)),
            PackVersion.objects.filter(digest__in=self._values(plans, "pack_digest")),
            CaseVersion.objects.filter(id__in=self._values(items, "version")),
            items,
            commission.waivers.all(),
            plans,
            commission.runs.all(),
            Preparation.objects.filter(run__commission=commission),
            CarryOver.objects.filter(item__commission=commission),
            Reading.objects.filter(id__in=readings),
            attempts,
            AttemptEnd.objects.filter(attempt__in=attempts),
            Judgement.objects.filter(attempt__in=attempts),
            Approval.objects.filter(judgement__attempt__in=attempts),
            voidings,
            Evidence.objects.filter(attempt__in=attempts),
        ]
        self._sets = {rows.model.KIND: rows.order_by("id") for rows in sets}

    def of(self, kind: str) -> Iterator[Any]:
        rows = self._sets[kind].iterator()
        return rows if kind in layout.LAB_KINDS else (row for row in rows if self._stood(row.id))

    def lines(self, kind: str) -> Iterator[bytes]:
        return (layout.line(record.sealed()) for record in self.of(kind))

    def summary(self) -> list[dict[str, Any]]:
        """From the rows themselves, not from the chain, so that an altered row changes it."""
        tallies = {kind: Tally() for kind in self._sets}
        for kind, tally in tallies.items():
            for line in self.lines(kind):
                tally.add(line)
        listed = [{"kind": kind, **tally.as_json()} for kind, tally in tallies.items()]
        # Stored digests are over a list without batches.
        return [each for each in listed if each["count"] or each["kind"] != ClosedBatch.KIND]

    def _stood(self, id: object) -> bool:
        return self._chained is None or not self._chained.isdisjoint((str(id), batch_of(str(id))))

    def _values(self, rows: QuerySet[Any], field: str) -> list[Any]:
        return [value for id, value in rows.values_list("id", field) if value and self._stood(id)]


def subject(evaluation: Evaluation) -> dict[str, Any]:
    """What is graded: the commission's particulars, the plan in force and the build."""
    commission = evaluation.commission
    return canonical.plain(
        {
            **{name: getattr(commission, name) for name in _PARTICULARS},
            "ended_early": bool(commission.end_reason),
            "plan": evaluation.plan and evaluation.plan.id,
            "build": evaluation.run and evaluation.run.build,
        }
    )


def digest(evaluation: Evaluation, summary: list[dict[str, Any]] | None = None) -> str:
    """`summary` spares reading every record again, where the caller has just done so."""
    records = summary or Inputs(evaluation.commission).summary()
    return canonical.digest("inputs", {"subject": subject(evaluation), "records": records})
