"""The time limits of a plan's cases, as its report prints them."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from evaluations.outline import CaseOutline
from reports.content.blocks import Block, Subject, paragraph, table
from web.tags import say

_USUAL_SECONDS = 300
# The standards that set this limit themselves, and where.
_CLAUSES = {"gbz-177.3": "A.1.1"}


def deviation(subject: Subject) -> str:
    """A sentence for the conclusion, if any case departs from the standard's limit."""
    clause, count = _CLAUSES.get(subject.standard.id), len(_unusual(subject))
    if not (clause and count):
        return ""
    text = _("Deviation from %(clause)s: cases with a time limit other than 5 minutes: %(count)d.")
    return text % {"clause": clause, "count": count}


def blocks(subject: Subject) -> Iterator[Block | None]:
    if subject.work.plan is None:
        return
    if not (cases := _unusual(subject)):
        yield paragraph(_("Every case had 5 minutes."))
        return
    yield paragraph(deviation(subject) or _("Cases had 5 minutes, except for these."))
    yield table(
        [(_("Case"), 15), (_("Title"), 60), (_("Time limit in seconds"), 25)],
        ((case.key, say(case.title), case.time_limit) for case in cases),
    )


def _unusual(subject: Subject) -> list[CaseOutline]:
    return [case for case in subject.work.outline.cases if case.time_limit != _USUAL_SECONDS]
