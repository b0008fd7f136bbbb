"""The conventions, and every attempt with its corrections."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate

from django.utils.translation import gettext as _

from evaluations.labels import case_name, item_names
from evaluations.models import PlanItem
from reports.content.blocks import (
    MOST_ROWS,
    Block,
    Subject,
    bullets,
    ledger,
    paragraph,
    state,
    subheading,
    table,
)
from scoring import labels
from scoring.graders.attempts import CaseResult, CaseState
from scoring.models import Attempt, CarryOver, Preparation
from web.languages import for_reader
from web.tags import moment, say, some

_MOST_NAMED = 1000


def conventions(subject: Subject) -> Iterator[Block | None]:
    if notes := subject.standard.convention_notes.values():
        yield paragraph(
            _("Where the standard leaves a point open, these conventions were applied:")
        )
        yield bullets(map(say, notes))


def attempts(
    subject: Subject, listed: Callable[[CaseResult], bool] = lambda result: True
) -> Iterator[Block | None]:
    rows: list[list[object]] = []
    counting = {a.record.id for result in subject.grade.cases.values() for a in result.attempts}
    results = _at_most(wanted := list(filter(listed, subject.grade.cases.values())))
    if len(results) < len(wanted):
        counts = {"some": len(results), "all": len(wanted)}
        yield paragraph(
            _(
                "%(some)d of %(all)d cases are listed, those that did not pass at once first. "
                "The bundle holds every attempt."
            )
            % counts
        )
    loaded = subject.loaded([a.record.id for result in results for a in result.attempts])
    for result in results:
        case = result.case
        clauses = [id for id in case.requirements if id in subject.grade.requirements]
        head: list[object] = [case_name(subject.standard, case), say(case.title)]
        head += [" ".join(clauses), state(result.state, case.pooled)]
        if not result.attempts:
            rows.append([*head, None, None, None, None, ""])
        for number, judged in enumerate(result.attempts):
            attempt, shown = loaded[judged.record.id], state(judged.state, case.pooled)
            first = head if number == 0 else [""] * 4
            rows.append([*first, *_attempt_cells(subject, attempt, shown)])
    columns = [(_("Started"), 15), (_("Seconds"), 7), (_("Verdict"), 10), (_("Files"), 5)]
    name = _name_width(str(row[0]) for row in rows)
    titles = [(_("Case"), name), (_("Title"), 32 - name), (_("Clause"), 23), (_("Result"), 10)]
    yield ledger([*titles, *columns], rows)
    if subject.report.narrowed:
        if len(subject.evaluation.builds()) > 1:
            yield paragraph(_("Attempts on other builds do not count, and are not listed."))
    elif others := [attempt for id, attempt in subject.attempts.items() if id not in counting]:
        names = item_names(subject.standard, PlanItem.objects.filter(commission=subject.commission))
        name = _name_width(names[a.item_id] for a in others)
        yield subheading(_("Attempts on other builds, which do not count"))
        yield ledger(
            [(_("Case"), name), (_("Software build"), 65 - name), *columns],
            (
                [
                    names[a.item_id],
                    a.run.build,
                    *_attempt_cells(subject, a, _first_verdict(subject, a)),
                ]
                for a in others
            ),
        )


def _at_most(results: list[CaseResult]) -> list[CaseResult]:
    """As many as fill `MOST_ROWS`, in their own order."""
    by_interest = sorted(
        results, key=lambda r: r.state == CaseState.PASSED and len(r.attempts) == 1
    )
    rows = accumulate(len(result.attempts) or 1 for result in by_interest)
    kept = {r.case.item for r, count in zip(by_interest, rows, strict=True) if count <= MOST_ROWS}
    return [result for result in results if result.case.item in kept]


def _name_width(names: Iterable[str]) -> int:
    # A character takes about a hundredth of the width.
    return min(max(7, max(map(len, names), default=0) + 1), 20)


def carry_overs(subject: Subject) -> Iterator[Block | None]:
    decisions = defaultdict(list)
    rows = CarryOver.objects.filter(item__commission=subject.commission).order_by(
        "item__version__case__key", "item__variant"
    )
    names = item_names(subject.standard, PlanItem.objects.filter(id__in=rows.values("item")))
    for *decision, item in rows.values_list(
        "from_build", "to_build", "actor__name", "reason", "item"
    ):
        decisions[tuple(decision)].append(names[item])
    if decisions:
        yield subheading(_("Results carried over from an earlier build"))
        yield table(
            [(_("Software build"), 22), (_("Reviewer"), 13), (_("Reason"), 25), (_("Cases"), 40)],
            (
                (f"{old} → {new}", who, why, some(keys, _MOST_NAMED))
                for (old, new, who, why), keys in decisions.items()
            ),
        )


def vouched_conditions(subject: Subject) -> Iterator[Block | None]:
    vouched = Preparation.objects.filter(
        run__commission=subject.commission, run__driven=True, actor__isnull=False
    )
    if rows := vouched.values_list("recorded", "actor__name", "checklist"):
        yield subheading(_("Conditions confirmed by a person"))
        yield paragraph(
            _("The device could not report these conditions, so they rest on a tester's word.")
        )
        yield table(
            [(_("Time"), 20), (_("Tester"), 15), (_("Confirmed"), 65)],
            ((moment(time), who, for_reader(lines[-1])) for time, who, lines in rows),
        )


def _first_verdict(subject: Subject, attempt: Attempt) -> str | None:
    first = next((j for j in attempt.judgements.all() if j.dimension == "verdict"), None)
    return labels.verdict(subject.standard, first.value) if first else None


def _attempt_cells(subject: Subject, attempt: Attempt, shown: object) -> list[object]:
    ending = getattr(attempt, "ending", None)
    return [
        moment(attempt.started),
        ending.measures["seconds"] if ending and "untimed" not in ending.measures else None,
        shown,
        vars(attempt)["file_count"] or "",
        " · ".join(labels.remarks(subject.standard, attempt)),
    ]
