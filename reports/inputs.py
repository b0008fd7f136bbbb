"""Everything that a grade and its report rest on, and one digest over all of it."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import compress
from typing import Any, TypeVar

import orjson
from django.db.models import QuerySet

from audit import plain_rows, sealed_lines
from audit.models import AuditChain, AuditEntry, ClosedBatch
from audit.plain_rows import among
from common import canonical, progress
from common.batch_contents import Tally, batch_of, row_id
from common.caching import cached_property
from common.memory import gc_paused
from evaluations.models import CaseVersion, Commission, PackVersion, Plan, PlanItem
from reports import scopes
from reports.verification import layout
from reports.verification.layout import Scope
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

Row = dict[str, Any]
T = TypeVar("T")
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
_DECISIVE = {*layout.KINDS, *layout.FINDING_KINDS}
# Those of `layout.RESULT_KINDS`, each with its path to the commission.
_RESULTS: dict[str, tuple[Any, str]] = {
    "attempt": (Attempt, "run__commission"),
    "ending": (AttemptEnd, "attempt__run__commission"),
    "judgement": (Judgement, "attempt__run__commission"),
    "approval": (Approval, "judgement__attempt__run__commission"),
    "voiding": (Voiding, "attempt__run__commission"),
    "evidence": (Evidence, "attempt__run__commission"),
}


class Inputs:
    """A commission's input records: today's, or as they stood at a position of its chain."""

    def __init__(
        self, commission: Commission, scope: Scope | None = None, position: int | None = None
    ) -> None:
        self.commission, self.scope, self._position = commission, scope, position

    def rows(self, kind: str, *fields: str) -> Iterator[Row]:
        """In the order of their ids."""
        for part in self._parts(kind):
            for some in plain_rows.read(part.order_by("id"), "id", *fields):
                yield from self._standing(kind, (row["id"] for row in some), some)

    def lines(self, kind: str) -> Iterator[list[bytes]]:
        for part in self._parts(kind):
            for ids, lines in sealed_lines.read(part.order_by("id")):
                yield self._standing(kind, ids, lines)

    @gc_paused()
    def summary(self) -> list[Row]:
        """From the rows themselves, not from the chain, so that an altered row changes it."""
        listed = []
        for done, kind in enumerate(layout.KINDS):
            progress.report(done, len(layout.KINDS))
            tally = Tally()
            for lines in self.lines(kind):
                tally.add(*lines)
            listed.append({"kind": kind, **tally.as_json()})
        # Stored digests are over a list without batches.
        return [each for each in listed if each["count"] or each["kind"] != layout.BATCH]

    @cached_property
    def attempts(self) -> dict[str, Row]:
        """Those on the scope's builds, by id."""
        runs = {run["id"] for run in self.rows("run", "build") if self._holds(run["build"])}
        rows = self.rows("attempt", "run_id", "item_id", "readings")
        return {row["id"]: row for row in rows if row["run_id"] in runs}

    @cached_property
    def versions(self) -> dict[str, str]:
        """The id of each plan item's case version."""
        return {item["id"]: item["version_id"] for item in self.rows("planitem", "version_id")}

    def file_digests(self) -> list[str]:
        """Salted, so that the list can be checked where a file is withheld."""
        rows = [orjson.loads(line) for some in self.lines("evidence") for line in some]
        return [row["file"] for row in rows if row["attempt_id"] in self.attempts]

    def _holds(self, build: str) -> bool:
        return self.scope is None or build in self.scope["builds"]

    def _parts(self, kind: str) -> Iterator[QuerySet[Any]]:
        if kind not in _RESULTS:
            yield self._setting(kind)
            return
        model, path = _RESULTS[kind]
        if self.scope is None:
            yield model.objects.filter(**{path: self.commission})
            return
        # By their ids, so that the rows of other builds' batches cost nothing.
        singles, start = sorted(self._listed[kind]), 0
        for batch in (id for id, contents in self._batches.items() if kind in contents):
            if (end := bisect_left(singles, batch)) > start:
                yield model.objects.filter(id__in=among(singles[start:end]))
            yield model.objects.filter(id__range=(batch, row_id(batch)))
            start = end
        yield model.objects.filter(id__in=among(singles[start:]))

    def _setting(self, kind: str) -> QuerySet[Any]:
        commission, scope = self.commission, self.scope
        match kind:
            case "packversion":
                digests = {plan["pack_digest"] for plan in self.rows("plan", "pack_digest")}
                return PackVersion.objects.filter(digest__in=digests)
            case "caseversion":
                return CaseVersion.objects.filter(id__in=among(set(self.versions.values())))
            case "planitem" if scope:
                return PlanItem.objects.filter(id__in=among(self._items))
            case "plan" if scope:
                return commission.plans.filter(id__in=scope["plans"])
            case "reading":
                return Reading.objects.filter(id__in=among(self._readings()))
        whole: dict[str, QuerySet[Any]] = {
            layout.BATCH: ClosedBatch.objects.filter(chain=str(commission.id)),
            "planitem": commission.items.all(),
            "waiver": commission.waivers.all(),
            "plan": commission.plans.all(),
            "run": commission.runs.all(),
            "preparation": Preparation.objects.filter(run__commission=commission),
            "carryover": CarryOver.objects.filter(item__commission=commission),
        }
        return whole[kind]

    @cached_property
    def _items(self) -> set[str]:
        plan: Plan = self._setting("plan").defer("content").latest("revision")
        return {*plan.outline.by_item, *(row["item_id"] for row in self.attempts.values())}

    def _readings(self) -> set[str]:
        ids = {id for attempt in self.attempts.values() for id in attempt["readings"].values()}
        voidings = self.rows("voiding", "attempt_id", "reading_id")
        ids.update(row["reading_id"] for row in voidings if row["attempt_id"] in self.attempts)
        return ids - {None}

    @cached_property
    def _batches(self) -> dict[str, Row]:
        """The contents of those whose results the scope holds, in the order of their ids."""
        rows = self.rows(layout.BATCH, "build", "contents")
        return {r["id"]: r["contents"] for r in rows if layout.holds_batch(self.scope, r["build"])}

    @cached_property
    def _listed(self) -> dict[str, set[str]]:
        entries = AuditEntry.objects.filter(chain=str(self.commission.id))
        if self._position is not None:
            entries = entries.filter(seq__lte=self._position)
        listed = defaultdict(set)
        for some in plain_rows.read(entries, "records"):
            for entry in some:
                for kind, id, _digest in entry["records"]:
                    listed[kind].add(id)
        return listed

    def _standing(self, kind: str, ids: Iterable[str], rows: list[T]) -> list[T]:
        chosen_by_chain = self.scope and kind in (*_RESULTS, "planitem")
        if self._position is None or kind in layout.LAB_KINDS or chosen_by_chain:
            return rows
        singles, batches = self._listed[kind], self._listed[layout.BATCH]
        return list(compress(rows, (id in singles or batch_of(id) in batches for id in ids)))


def position_of(commission: Commission) -> int:
    """Take it before reading anything that a later lock is to vouch for."""
    return AuditChain.objects.values_list("seq", flat=True).get(key=str(commission.id))


def added_since(commission: Commission, position: int, *, or_edited: bool = False) -> bool:
    """Whether the chain has since taken an input or a finding, or noted a changed row."""
    later = AuditEntry.objects.filter(chain=str(commission.id), seq__gt=position)
    return any(
        any(kind in _DECISIVE for kind, _id, _digest in records)
        or (or_edited and details.keys() & {"rows", "particulars"})
        for records, details in later.values_list("records", "details")
    )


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


def digest(evaluation: Evaluation, narrowed: bool = False, summary: list[Row] | None = None) -> str:
    """`summary` spares reading every record again, where the caller has just done so."""
    records = summary or Inputs(evaluation.commission, scopes.of(evaluation, narrowed)).summary()
    return canonical.digest("inputs", {"subject": subject(evaluation), "records": records})
