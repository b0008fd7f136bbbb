"""Voiding an import's attempts in a batch, so that the lock is held only to make them count."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from django.db.models import QuerySet

from accounts.models import User
from audit import batch_writing, chains
from audit.models import AuditChain, AuditEntry, ClosedBatch
from audit.plain_rows import among, as_text, dashed
from common.grouping import grouped
from evaluations.models import Commission
from scoring.history import Evaluation
from scoring.models import Approval, Attempt, AttemptEnd, CarryOver, Judgement, Result, Voiding

# Kinds of record that bear on every case, and those that bear on their attempt's.
_OF_ALL_CASES = {"plan", "run", "carryover", "withdrawal", "withdrawalreview"}
_TO_ATTEMPT: dict[Any, str] = {
    Attempt: "",
    **dict.fromkeys((AttemptEnd, Judgement, Voiding), "attempt__"),
    Approval: "judgement__attempt__",
}
_CACHED = ("state", "active", "pending")


class Voidings:
    """Of the `attempts`, as they stand now. Make it before reading what they depend on."""

    def __init__(self, commission: Commission, attempts: QuerySet[Attempt]) -> None:
        self._commission, self._chain = commission, str(commission.id)
        self._seen = AuditChain.objects.get(key=self._chain).seq
        rows = list(attempts.values_list(as_text("id"), as_text("item"), "run__build"))
        self._ids = sorted(dashed(id) for id, _item, _build in rows)
        self._items = {dashed(item) for _id, item, _build in rows}
        self._imported = {build for _id, _item, build in rows}
        # A result may have been carried over to any later build.
        carried = CarryOver.objects.filter(item__commission=commission)
        self._carried = dict.fromkeys(carried.values_list("from_build", "to_build").distinct())

    @contextmanager
    def written(self, actor: User, reason: str) -> Iterator[Callable[[chains.Change], None]]:
        """They are hidden until its function is called under the lock."""
        build = min(self._imported) if len(self._imported) == 1 else ""
        with batch_writing.writing(self._chain, build) as batch:
            latest, voiding = Evaluation.of(self._commission), set(self._ids)
            updates: list[Callable[[], object]] = []
            for each in self._imported | {to for _from, to in self._carried}:
                updates += self._updates(latest.on_build(each), voiding)
            template = Voiding(actor=actor, reason=reason)
            for some in batch.steps(self._ids):
                batch.add(template, {"id": batch.ids(len(some)), "attempt_id": some})

            def void(change: chains.Change) -> None:
                batch.close(change)
                for update in updates:
                    update()

            yield void

    def require_current(self) -> None:
        """Under the lock. Work on other cases, or on other builds, may have gone on meanwhile."""
        later = AuditEntry.objects.filter(chain=self._chain, seq__gt=self._seen)
        added = defaultdict(list)
        for records in later.values_list("records", flat=True):
            for kind, id, _digest in records:
                added[kind].append(id)
        builds = self._imported.union(*self._carried)
        batches = ClosedBatch.objects.filter(id__in=added[ClosedBatch.KIND])
        if added.keys() & _OF_ALL_CASES or batches.filter(build__in=["", *builds]).exists():
            raise chains.Overtaken
        for model, path in _TO_ATTEMPT.items():
            rows = model.objects.filter(id__in=among(added[model.KIND]))
            near = rows.filter(**{f"{path}run__build__in": builds})
            items = near.values_list(as_text(f"{path}item"), flat=True)
            if not self._items.isdisjoint(map(dashed, items)):
                raise chains.Overtaken

    def _updates(self, evaluation: Evaluation, voiding: set[str]) -> Iterator[Callable[[], object]]:
        """Of the cached results: one statement for all that an import wrote and that end alike."""
        results = evaluation.results(voiding=voiding)
        cached = evaluation.cached({i: r for i, r in results.items() if i in self._items})
        states = zip(*(cached[name] for name in _CACHED), strict=True)
        wanted = dict(zip(cached["item_id"], states, strict=True))
        rows = Result.objects.filter(run=evaluation.started())
        stored = {dashed(i): by for i, by in rows.values_list(as_text("item"), as_text("batch"))}
        sizes = Counter(stored.values())
        if missing := wanted.keys() - stored.keys():
            yield evaluation.remembering({item: results[item] for item in missing})
        alike = grouped(wanted.keys() - missing, lambda item: (stored[item], wanted[item]))
        for (batch, values), items in alike.items():
            is_whole = batch and len(items) == sizes[batch]
            own = rows.filter(batch=batch) if is_whole else rows.filter(item__in=among(items))
            yield partial(own.update, **dict(zip(_CACHED, values, strict=True)), batch=None)
