"""What a document is about, and the blocks that both the PDF and the Word copy can set."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.db.models import Count, Prefetch, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Lab, User
from audit.plain_rows import among
from common import canonical
from common.caching import cached_property
from evaluations.models import Commission
from evaluations.packs.schema import Standard
from reports import scopes
from reports.models import Amendment, Certificate, IssuedReport, Report
from reports.verification.layout import Scope
from scoring import labels
from scoring.graders.grade import Grade
from scoring.history import Evaluation, testers
from scoring.models import Attempt, Judgement
from web.pages import Words
from web.tags import tone

Block = dict[str, Any]
# Of one table in a report, so that any report is set in seconds.
MOST_ROWS = 2000


@dataclass
class Subject:
    lab: Lab
    report: Report
    evaluation: Evaluation
    grade: Grade
    issue: IssuedReport | None
    certificate: Certificate | None
    _loaded: dict[str, Attempt] = field(default_factory=dict, init=False)

    @property
    def commission(self) -> Commission:
        return self.evaluation.commission

    @property
    def standard(self) -> Standard:
        return self.evaluation.standard

    @cached_property
    def amendment(self) -> Amendment | None:
        return Amendment.of(self.commission)

    @cached_property
    def scope(self) -> Scope | None:
        return scopes.of(self.evaluation, self.report.narrowed)

    @property
    def held(self) -> QuerySet[Attempt]:
        """Every attempt of the commission or, for a large one, of the builds that are in scope."""
        return scopes.attempts(self.commission, self.scope)

    @cached_property
    def attempts(self) -> dict[str, Attempt]:
        """All that are `held`, which is slow for a large report: prefer `loaded`."""
        return self._load(self.held)

    def loaded(self, ids: Collection[str]) -> dict[str, Attempt]:
        """At least these."""
        if self.scope is None:
            return self.attempts
        if missing := set(ids) - self._loaded.keys():
            self._loaded |= self._load(Attempt.objects.filter(id__in=among(missing)))
        return self._loaded

    def _load(self, rows: QuerySet[Attempt]) -> dict[str, Attempt]:
        """Oldest first, with their `file_count` and the judgements that a report can print."""
        printed = Q(dimension__in=["verdict", *self.evaluation.method.judging.dimensions])
        judgements = Judgement.objects.filter(printed | Q(judge__isnull=False))
        judgements = judgements.select_related("judge", "approval__actor")
        rows = rows.select_related("actor", "run", "ending", "voiding").order_by("started", "seq")
        rows = rows.prefetch_related(Prefetch("judgements", judgements))
        rows = rows.annotate(file_count=Count("evidence"))
        return {str(attempt.id): attempt for attempt in rows.iterator(2000)}

    def scorers(self, *dimensions: str) -> list[dict[str, Any]]:
        """Each that has scored an attempt which is `held`, once."""
        rows = Judgement.objects.filter(attempt__in=self.held, dimension__in=dimensions)
        scored = rows.exclude(value__has_key="unavailable").order_by()
        # SQLite compares JSON as text, which a batch spaces otherwise than a single record.
        found = scored.values_list("scorer", flat=True).distinct()
        return list({canonical.text(scorer): scorer for scorer in found if scorer}.values())

    @cached_property
    def dimensions(self) -> set[str]:
        """Those in which an attempt that counts was judged."""
        rows = Judgement.objects.filter(attempt__in=self.evaluation.attempts()).order_by()
        return set(rows.values_list("dimension", flat=True).distinct())

    @cached_property
    def testers(self) -> list[User]:
        return list(testers(self.commission, self.scope["builds"] if self.scope else None))


def section(title: Words, *blocks: Block | None) -> Block:
    return {"title": str(title), "blocks": [block for block in blocks if block]}


def bounded(blocks: Iterable[Block]) -> Iterator[Block | None]:
    for block in blocks:
        if (count := len(block.get("rows", ()))) <= MOST_ROWS:
            yield block
            continue
        yield block | {"rows": block["rows"][:MOST_ROWS]}
        said = _("These are the first %(some)d of %(all)d rows. The bundle holds every attempt.")
        yield paragraph(said % {"some": MOST_ROWS, "all": count})


def paragraph(text: str) -> Block | None:
    return {"type": "paragraph", "text": text} if text else None


def subheading(text: str) -> Block:
    return {"type": "subheading", "text": text}


def bullets(items: Iterable[str]) -> Block | None:
    listed = list(items)
    return {"type": "bullets", "items": listed} if listed else None


def facts(*rows: tuple[object, object]) -> Block:
    """Label and value. A row without a value is left out."""
    return {"type": "facts", "rows": [[str(label), str(value)] for label, value in rows if value]}


def table(columns: Sequence[tuple[str, int]], rows: Iterable[Sequence[object]]) -> Block | None:
    """`columns` holds each heading with its share of the width."""
    cells = [[_cell(value) for value in row] for row in rows]
    header, widths = zip(*columns, strict=True)
    return {"type": "table", "header": header, "widths": widths, "rows": cells} if cells else None


def ledger(columns: Sequence[tuple[str, int]], rows: Iterable[Sequence[object]]) -> Block | None:
    """A long table in small type. Each row ends in one more value, a note to set under it."""
    block = table(columns, rows)
    return block and block | {"type": "ledger"}


def state(name: str, pooled: object = False) -> Block:
    name = labels.shown_state(name, pooled)
    return {"text": str(labels.STATES[name]), "tone": tone(name)}


def day(time: datetime | None) -> str:
    return timezone.localdate(time).isoformat() if time else ""


def _cell(value: object) -> object:
    if isinstance(value, dict):
        return value
    return "—" if value is None else str(value)
