"""The room's conditions during the attempts, the instruments, and what was found later."""

from collections.abc import Iterator

from django.db.models import Count
from django.utils.translation import gettext as _

from reports.content.blocks import Block, Subject, bullets, paragraph, table
from scoring.rooms.conditions import (
    Series,
    covering,
    finding_title,
    series_of,
    withdrawal_words,
    withdrawn_logs,
)
from web.tags import moment, say


def conditions(subject: Subject) -> Iterator[Block | None]:
    """One row for each instrument and calibration, however many readings there are."""
    if not subject.standard.conditions:
        return
    attempts = subject.held
    found = series_of(covering(attempts))
    if not found:
        return
    quantities = subject.standard.conditions
    limits = (
        f"{q.indoor} ({_('outdoors')} {q.outdoor})" if q.outdoor else q.indoor
        for q in quantities.values()
    )
    columns = [(f"{say(q.title)} ({q.unit})", 14) for q in quantities.values()]
    rows = [[_period(s), _source(s), s.count, *map(s.range_of, quantities)] for s in found]
    yield table(
        [(_("Time"), 22), (_("Room and instrument"), 27), (_("Readings"), 11), *columns],
        [*rows, [_("Limit"), "", "", *limits]],
    )
    yield paragraph(
        _("Each row gives the lowest and highest of the readings that cover the attempts.")
    )
    yield table(
        [
            (_("Instrument"), 26),
            (_("Serial number"), 16),
            (_("Calibrated on"), 14),
            (_("Valid until"), 14),
            (_("Calibration certificate"), 22),
        ],
        (
            [
                i.name,
                i.serial or None,
                c and c.calibrated,
                c and c.due,
                (c and c.certificate) or None,
            ]
            for i, c in dict.fromkeys((s.instrument, s.calibration) for s in found)
            if i
        ),
    )
    faults = dict.fromkeys(s.fault for s in found if s.fault)
    yield bullets([*faults, *map(withdrawal_words, withdrawn_logs(attempts)), *_findings(subject)])
    yield paragraph(_("Times are in the time zone %s.") % subject.lab.time_zone)


def _period(series: Series) -> str:
    return " – ".join(dict.fromkeys(map(moment, (series.first, series.last))))


def _source(series: Series) -> str:
    instrument = series.instrument.name if series.instrument else ""
    parts = [series.room.name, _("outdoors") if series.outdoor else "", instrument]
    return " · ".join(filter(None, parts))


def _findings(subject: Subject) -> Iterator[str]:
    decided = subject.commission.findings.exclude(ruling=None).order_by("recorded")
    for finding in decided.select_related("ruling__actor").annotate(count=Count("exposures")):
        ruling = finding.ruling
        yield (
            _("%(finding)s. Attempts voided by %(who)s: %(count)d. Reason: %(why)s")
            if ruling.agreed
            else _("%(finding)s. Attempts let stand by %(who)s: %(count)d. Reason: %(why)s")
        ) % {
            "finding": finding_title(subject.standard, finding),
            "who": ruling.actor,
            "count": finding.count,
            "why": ruling.reason,
        }
