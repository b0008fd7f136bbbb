"""Checking the room and its instruments for each attempt that counts, by the server's rules."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import date, datetime
from operator import attrgetter, itemgetter
from types import SimpleNamespace
from typing import NamedTuple

from msgspec.structs import asdict

from common import canonical
from evaluations.outline import PlanOutline
from evaluations.packs.schema import Standard
from reports.verification import layout
from reports.verification.archive import Archive
from reports.verification.contents import Listed
from reports.verification.findings import Damage, Findings
from reports.verification.layout import Body
from reports.verification.records import Attempt, Records
from scoring.graders import doubts
from scoring.graders.instruments import History, Row
from scoring.graders.records import Observations
from scoring.loggers.excursions import Point

# Kind to id to record.
Room = dict[str, dict[str, Body]]
_KINDS = (*layout.FINDING_KINDS, "calibration", "servicechange", "reading", "withdrawnreading")
_PARSERS: dict[str, Callable[[str], object]] = {
    **dict.fromkeys(("recorded", "time", "since"), datetime.fromisoformat),
    **dict.fromkeys(("calibrated", "due"), date.fromisoformat),
}
_WORDS = {
    doubts.EXCURSION: "ran with the room's {quantity} out of range",
    doubts.INSTRUMENT: "began on an instrument with no record of being calibrated and in service",
    doubts.STALE: "began on a stale reading",
    doubts.WITHDRAWAL: "began on a reading that was withdrawn",
}


class Doubt(NamedTuple):
    attempt: str
    cause: str
    instrument: str | None
    quantity: str = ""


def read(archive: Archive, manifest: Body, listed: Listed, findings: Findings) -> Room:
    """The member's records, held to the manifest and, where it lists them, to the chain."""
    kept: Room = {kind: {} for kind in _KINDS}
    hasher = hashlib.sha256()
    lines = []
    for _number, text, line in archive.lines(layout.CONDITIONS):
        hasher.update(text)
        lines.append(line)
    if hasher.hexdigest() != manifest["conditions"]["sha256"]:
        raise Damage(f"{layout.CONDITIONS} was changed: its hash is not the manifest's.")
    for line in lines:
        kept[line["kind"]][line["record"]["id"]] = line["record"]
    for kind in layout.FINDING_KINDS:
        found = {id: canonical.digest_of_line(kind, layout.line(r)) for id, r in kept[kind].items()}
        chained = {id: digest for id, (_seq, digest) in listed[kind].items()}
        for id in sorted(found.keys() | chained.keys()):
            if found.get(id) != chained.get(id):
                fault = "is not as the chain lists it" if id in found else "was left out"
                findings.problem(f"{layout.CONDITIONS}: {kind} {id[:40]} {fault}.")
    return kept


def check(
    standard: Standard,
    plan: PlanOutline,
    observed: Observations,
    records: Records,
    kept: Room,
    findings: Findings,
) -> None:
    """`observed` are the attempts that count for the build."""
    attempts = {
        attempt.id: records.attempt[attempt.id]
        for item, made in observed.items()
        for attempt in made
        if item in plan.by_item and not attempt.voided
    }
    let_stand = {row["finding_id"] for row in kept["findingreview"].values() if not row["agreed"]}
    raised, accepted = set[Doubt](), set[Doubt]()
    for exposure in kept["exposure"].values():
        finding = kept["finding"][exposure["finding_id"]]
        if exposure["attempt_id"] in attempts:
            about = itemgetter("cause", "instrument_id", "quantity")(finding)
            doubt = Doubt(exposure["attempt_id"], *about)
            (accepted if finding["id"] in let_stand else raised).add(doubt)
    if standard.conditions and findings.left_out and findings.left_out["plans"]:
        findings.problem("The bundle leaves out plans, which say how long a reading held.")
    found = set(_doubts(standard, plan, attempts, records, kept)) if standard.conditions else set()
    for doubt in sorted(raised | (found - accepted), key=str):
        case = plan.by_item[attempts[doubt.attempt].item_id]
        findings.problem(
            f"Attempt {doubt.attempt} at {case.name} counts, but "
            f"{_WORDS[doubt.cause].format(quantity=doubt.quantity)}, and no reviewer let it stand."
        )
    findings.let_stand = len({doubt.attempt for doubt in accepted})


def _doubts(
    standard: Standard,
    plan: PlanOutline,
    attempts: dict[str, Attempt],
    records: Records,
    kept: Room,
) -> Iterator[Doubt]:
    named = {id: asdict(row) for id, row in records.reading.items()}
    readings = {id: _row(row) for id, row in (kept["reading"] | named).items()}
    withdrawn = {row["reading_id"] for row in kept["withdrawnreading"].values()}
    histories = _histories(kept)
    plans = [
        (datetime.fromisoformat(each.recorded), each.settings()["conventions"]["reading_hours"])
        for each in sorted(records.plan.values(), key=attrgetter("revision"))
    ]
    ends = {row.attempt_id: row.ended for row in records.ending.values()}
    spans = defaultdict(list)
    for id, attempt in sorted(attempts.items(), key=lambda pair: pair[1].started):
        start = datetime.fromisoformat(attempt.started)
        end = datetime.fromisoformat(ends.get(id) or attempt.started)
        used = [readings[each] for each in set(attempt.readings.values())]
        hours = doubts.hours_at(plans, start)
        for cause, reading in doubts.at_start(start, used, hours, histories, withdrawn):
            yield Doubt(id, cause, reading.instrument_id)
        if preparation := attempt.preparation_id:
            room = records.preparation[preparation].room_id
            spans[room].append(doubts.Span(id, attempt.item_id, start, max(start, end)))
    in_order = sorted(readings.values(), key=attrgetter("time", "recorded"))
    for room, here in spans.items():
        points = (
            Point(each.time, each.values, each.outdoor, each.instrument_id)
            for each in in_order
            if each.room_id == room and each.id not in withdrawn
        )
        for excursion, under in doubts.under_excursions(
            standard.conditions,
            points,
            here,
            plan.conventions.reading_hours,
            lambda item: plan.by_item[item].varies,
        ):
            about = (doubts.EXCURSION, excursion.points[0].instrument, excursion.quantity)
            yield from (Doubt(id, *about) for id in under)


def _histories(kept: Room) -> dict[str, History]:
    rows: dict[str, tuple[list[Row], list[Row]]] = defaultdict(lambda: ([], []))
    for place, kind in enumerate(("calibration", "servicechange")):
        for row in sorted(kept[kind].values(), key=itemgetter("recorded")):
            rows[row["instrument_id"]][place].append(_row(row))
    return {id: History(*both) for id, both in rows.items()}


def _row(record: Body) -> Row:
    parsed = {name: parse(record[name]) for name, parse in _PARSERS.items() if name in record}
    return SimpleNamespace(**record | parsed)
