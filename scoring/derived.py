"""Figures that take long to compute for a large build, kept until its commission changes.

Pages and the API read them. Sign-off grades from the evidence. A function that makes them takes
the evaluation and JSON arguments, stands at the top of its module, and returns JSON.
"""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any

import orjson
from django.db import connection
from django.db.models import Q
from django.utils import timezone, translation
from django.utils.module_loading import import_string

from audit.models import AuditEntry
from evaluations.models import Plan, Release, Retest
from jobs import outbox
from jobs.models import PendingTask
from scoring.graders.grade import Grade
from scoring.history import Evaluation
from scoring.models import Derived, Run

# Up to so many cases, a request computes its own figures.
FEW_CASES = 2000
# The grade of so many cases takes up to 100 MB.
_MOST_IN_MEMORY = 20_000
# Figures are made again no sooner, so that watching a run does not keep a worker busy.
PAUSE = timedelta(seconds=10)
_LIFETIME = timedelta(days=7)
_TASK = "scoring.tasks.derive"
# Any other entry in the chain outdates the figures.
_WITHOUT_BEARING = (
    *("comment.posted", "comment.closed", "defect.raised", "defect.changed"),
    *("report.reviewed", "document.rendered"),
)
# Submitting may record fresh scores.
_PLAIN_SUBMISSION = Q(action="report.submitted", records=[])
Function = Callable[..., Any]


@dataclass(frozen=True)
class Shown:
    """For `scoring/derived.html`. Unless it is `current`, the value is None or `as_of` a time."""

    value: Any
    current: bool = True
    as_of: datetime | None = None


def current(function: Function, evaluation: Evaluation, *arguments: Any) -> Any:
    """Computed here, unless a process has done so. It holds no words, and must not be altered."""
    if not (evaluation.run and evaluation.plan):
        return function(evaluation, *arguments)
    return _current(_call(function, evaluation, arguments, ""), _version(evaluation))


def in_memory(function: Function, evaluation: Evaluation) -> Any:
    """Like `current`, for what is too quick to be worth storing. It need not be JSON."""
    if connection.in_atomic_block or not (evaluation.run and _is_large(evaluation)):
        return function(evaluation)
    return _in_memory(_call(function, evaluation, (), ""), _version(evaluation))


def grade(evaluation: Evaluation) -> Grade:
    """For a page, which must not alter it. A process keeps the last two that were slow."""
    is_kept = FEW_CASES < len(evaluation.outline.cases) <= _MOST_IN_MEMORY
    if connection.in_atomic_block or not (evaluation.run and is_kept):
        return evaluation.grade()
    return _grade(_call(_graded, evaluation, (), ""), _version(evaluation))


def shown(function: Function, evaluation: Evaluation, *arguments: Any) -> Shown:
    """In the viewer's language. A worker makes a large build's, and the page does not wait."""
    if not (evaluation.run and _is_large(evaluation)):
        return Shown(orjson.loads(_json(function(evaluation, *arguments))))
    call = _call(function, evaluation, arguments, translation.get_language())
    version, kept = _version(evaluation), Derived.objects.filter(key=_key(call)).first()
    if kept and kept.version == version:
        return Shown(orjson.loads(kept.content))
    asked = PendingTask.objects.filter(task=_TASK, arguments=[call])
    if asked.filter(Q(due__lt=timezone.now()) | Q(resent__gt=0), holder=None).exists():
        # No worker has taken it, or one has failed.
        return Shown(orjson.loads(make(call)))
    if not (asked.exists() or (kept and timezone.now() - kept.as_of < PAUSE)):
        outbox.send(_TASK, call)
    return Shown(orjson.loads(kept.content), False, kept.as_of) if kept else Shown(None, False)


def make(call: str, *, keep: bool = True) -> str:
    """The current figures as JSON."""
    function, evaluation, arguments, language = _parsed(call)
    # The version first: whatever is recorded after it then outdates the figures.
    as_of, version, is_large = timezone.now(), _version(evaluation), _is_large(evaluation)
    kept = Derived.objects.filter(key=_key(call), version=version).values_list("content", flat=True)
    if is_large and (content := kept.first()):
        return content
    with translation.override(language or translation.get_language()):
        content = _json(function(evaluation, *arguments))
    if is_large and keep:
        Derived.objects.bulk_create(
            [Derived(key=_key(call), version=version, content=content, as_of=as_of)],
            update_conflicts=True,
            unique_fields=["key"],
            update_fields=["version", "content", "as_of"],
        )
    return content


def prune() -> None:
    Derived.objects.filter(as_of__lt=timezone.now() - _LIFETIME).delete()


@lru_cache(maxsize=32)
def _current(call: str, _version: str) -> Any:
    # A transaction may be read-only, or hold rows that are not in the chain yet.
    return orjson.loads(make(call, keep=not connection.in_atomic_block))


def _computed(call: str, _version: str) -> Any:
    function, evaluation, _arguments, _language = _parsed(call)
    return function(evaluation)


_in_memory, _grade = lru_cache(maxsize=8)(_computed), lru_cache(maxsize=2)(_computed)


def _graded(evaluation: Evaluation) -> Grade:
    return evaluation.grade()


def _version(evaluation: Evaluation) -> str:
    """Of the commission, the round that it retests, and the cases that its client may read."""
    commission = evaluation.commission
    earlier = Retest.objects.filter(commission=commission).values_list("earlier", flat=True)
    entries = AuditEntry.objects.exclude(Q(action__in=_WITHOUT_BEARING) | _PLAIN_SUBMISSION)
    heads = [
        entries.filter(chain=str(id)).order_by("-seq").values_list("digest", flat=True).first()
        for id in (commission.id, *earlier)
    ]
    return _key(_json([heads, Release.objects.filter(client=commission.client_id).count()]))


def _is_large(evaluation: Evaluation) -> bool:
    return len(evaluation.outline.cases) > FEW_CASES


def _call(function: Function, evaluation: Evaluation, arguments: Any, language: str) -> str:
    assert evaluation.plan, "a run has a plan"
    name = f"{function.__module__}.{function.__name__}"
    return _json([name, evaluation.started().id, evaluation.plan.id, arguments, language])


def _parsed(call: str) -> tuple[Function, Evaluation, list[Any], str]:
    name, run_id, plan_id, arguments, language = orjson.loads(call)
    run = Run.objects.select_related("commission").get(id=run_id)
    evaluation = Evaluation(run.commission, Plan.objects.defer("content").get(id=plan_id), run)
    return import_string(name), evaluation, arguments, language


def _key(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _json(value: Any) -> str:
    return orjson.dumps(value, default=str).decode()
