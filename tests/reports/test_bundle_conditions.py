"""The verifier checks the room for each attempt that counts."""

import json
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from common.errors import Refusal
from evaluations import commissions, packs
from labsite.cli import main
from reports import conditions, findings, preflight, signoff
from reports.verification import layout
from reports.verification.bundles import check_bundle
from scoring.graders import doubts
from scoring.loggers import Measurement
from scoring.loggers.excursions import Point, find_excursions
from scoring.models import Room
from scoring.rooms import deviations, equipment, readings
from tests.lab import ROOM
from tests.reports.packed import Exported, packed

TICK, DAY = timedelta(microseconds=1), timedelta(days=1)


def heat(lab, job):
    attempt = lab.attempt(job, lab.cases(job)[0])
    log = [(attempt.started, 36), (attempt.ending.ended + TICK, 22)]
    readings.record_readings(
        actor=lab.tester,
        room=Room.objects.get(),
        instrument=lab.instrument("Logger"),
        readings=[Measurement(time, {"temperature": Decimal(value)}) for time, value in log],
    )


def miscalibrate(lab, job):
    lab.attempt(job, lab.cases(job)[0])
    wrong = lab.meter.calibrations.get()
    dates = {"calibrated": wrong.calibrated, "due": wrong.calibrated + DAY}
    equipment.calibrate(
        actor=lab.tester, instrument=lab.meter, supersedes=wrong, reason="Mistyped", **dates
    )


def break_down(lab, job):
    since = lab.attempt(job, lab.cases(job)[0]).started
    by = {"actor": lab.tester, "instrument": lab.meter}
    equipment.set_service(**by, in_service=False, since=since, reason="Fell")


def go_stale(lab, job):
    [old] = readings.record_readings(
        actor=lab.tester,
        room=Room.objects.get(),
        instrument=lab.meter,
        readings=[Measurement(job.runs.get().recorded - timedelta(hours=5), ROOM)],
    )
    with pytest.MonkeyPatch.context() as bench:
        bench.setattr(readings, "survey", lambda *_: (dict.fromkeys(ROOM, old), {}))
        lab.attempt(job, lab.cases(job)[0])


FAULTS = [
    (heat, "temperature out of range"),
    (miscalibrate, "calibrated and in service"),
    (break_down, "calibrated and in service"),
    (go_stale, "stale reading"),
]


def ended(lab, fault):
    job = lab.on_bench()
    fault(lab, job)
    commissions.end_early(actor=lab.client, commission=job, reason="Enough for a report")
    return job


def decide(lab, job, agreed):
    with pytest.raises(Refusal, match="waits for a reviewer"):
        signoff.submit(actor=lab.tester, commission=job)
    finding = deviations.undecided().get()
    findings.decide(actor=lab.reviewer, finding=finding, agreed=agreed, reason="Seen", seen=1)


def checked(issue, folder):
    return check_bundle(packed(folder / "bundle.zip", Exported.of(issue).client), [])


@pytest.mark.parametrize(("fault", "said"), FAULTS)
def test_a_doubt_that_no_reviewer_saw_fails_the_bundle(lab, tmp_path, monkeypatch, fault, said):
    monkeypatch.setattr(deviations, "_expose", lambda *_: None)
    report = lab.approved(ended(lab, fault))
    with pytest.raises(Refusal, match=f"would not verify.*{said}"):
        lab.sign(report)
    monkeypatch.setattr(preflight, "require_verifiable", lambda *_: None)
    [problem] = checked(lab.sign(report), tmp_path).problems
    assert said in problem


@pytest.mark.parametrize(("fault", "agreed"), [*((f, False) for f, _ in FAULTS), (heat, True)])
def test_a_decided_doubt_holds_whatever_the_lab_records_later(lab, tmp_path, fault, agreed):
    decide(lab, job := ended(lab, fault), agreed)
    issue = lab.issued(job)
    since = job.runs.get().recorded
    equipment.set_service(
        actor=lab.tester, instrument=lab.meter, in_service=False, since=since, reason="Later"
    )
    found = checked(issue, tmp_path)
    assert (found.problems, found.let_stand) == ([], 0 if agreed else 1)


def test_a_finding_that_was_never_decided_fails(lab, tmp_path, monkeypatch):
    monkeypatch.setattr(deviations, "require_decided", lambda _: None)
    monkeypatch.setattr(preflight, "require_verifiable", lambda *_: None)
    assert "no reviewer let it stand" in checked(lab.issued(ended(lab, heat)), tmp_path).problems[0]


@pytest.mark.parametrize(
    ("kinds", "said"),
    [("calibration", "calibrated"), ("finding exposure findingreview reading", "was left out")],
)
def test_a_record_left_out_and_signed_afresh_fails(lab, tmp_path, monkeypatch, kinds, said):
    decide(lab, job := ended(lab, heat), agreed=False)
    whole = conditions._records
    monkeypatch.setattr(
        conditions, "_records", lambda *e: (r for r in whole(*e) if r.KIND not in kinds.split())
    )
    monkeypatch.setattr(preflight, "require_verifiable", lambda *_: None)
    assert said in checked(lab.issued(job), tmp_path).problems[0]


def test_a_bundle_cannot_pass_for_a_released_one(lab, tmp_path):
    exported = Exported.of(lab.issued(ended(lab, lambda *_: None)))
    forged = exported.signed_afresh(lambda body: body.pop("conditions"))
    members = [member for member in forged if member[0] != layout.CONDITIONS]
    [problem] = check_bundle(packed(tmp_path / "old.zip", members), []).problems
    assert "leaves out the room's records" in problem


def test_a_finding_decided_while_the_report_is_signed_stops_the_issue(lab, monkeypatch, tmp_path):
    job = ended(lab, lambda lab, job: lab.attempt(job, lab.cases(job)[0]))
    report = lab.approved(job)

    def meanwhile(*_claims):
        by = {"actor": lab.tester, "instrument": lab.meter, "reason": "Fell"}
        equipment.set_service(**by, in_service=False, since=job.runs.get().recorded)
        finding = deviations.undecided().get()
        findings.decide(actor=lab.reviewer, finding=finding, agreed=False, reason="Seen", seen=1)

    monkeypatch.setattr(preflight, "require_verifiable", meanwhile)
    with pytest.raises(Refusal, match="Open the page again"):
        lab.sign(report)
    monkeypatch.undo()
    assert checked(lab.sign(report), tmp_path).ok


def test_a_released_bundle_says_that_its_conditions_were_not_checked():
    path = Path(__file__).parents[1] / "fixtures/format-1/bundle.zip"
    result = json.loads(CliRunner().invoke(main, ["verify", "--json", str(path)]).stdout)
    assert (result["ok"], result["conditions"]["checked"]) == (True, False)
    assert any("Conditions were not checked" in note for note in result["notes"])


MINUTES = st.integers(0, 600)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(MINUTES, st.sampled_from("AB"), st.sampled_from([22, 22, 40])), max_size=25),
    st.lists(st.tuples(MINUTES, st.integers(0, 30)), min_size=1, max_size=6),
    st.sets(st.integers(0, 24)),
)
def test_the_readings_that_a_bundle_keeps_give_the_same_doubts_as_all(log, attempts, covering):
    def at(minutes):
        return datetime(2026, 1, 1, tzinfo=UTC) + timedelta(minutes=minutes)

    limits = packs.load_standard("gbz-177.3").conditions
    points = [
        Point(at(time), {"temperature": value}, False, instrument, id)
        for id, (time, instrument, value) in enumerate(sorted(log))
    ]
    spans = [doubts.Span(n, n, at(t), at(t + d)) for n, (t, d) in enumerate(sorted(attempts))]
    kept = covering | {p.id for e in find_excursions(limits, points) for p in e.points + e.ended_by}

    def doubted(some):
        found = doubts.under_excursions(limits, some, spans, 2, lambda _item: ())
        return {(e.points[0].instrument, id) for e, under in found for id in under}

    assert doubted([point for point in points if point.id in kept]) == doubted(points)
