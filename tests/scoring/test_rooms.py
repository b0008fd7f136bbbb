"""Instruments, readings, and what a later reading does to attempts."""

import re
from datetime import timedelta
from decimal import Decimal
from html import unescape

import pytest
from django.core.files.base import ContentFile
from django.urls import reverse
from django.utils import timezone

from accounts.models import Lab
from common.errors import Refusal
from evaluations.packs import load_standard
from reports import findings as rulings
from reports import signoff
from reports.content import room as report_room
from reports.content.blocks import Subject
from reports.models import Report
from scoring.history import Evaluation
from scoring.loggers import Measurement
from scoring.loggers.excursions import Point
from scoring.models import Exposure, Instrument, Reading, Room, Voiding
from scoring.rooms import charts, deviations, equipment, instruments
from scoring.rooms import readings as rooms
from scoring.rooms.forms import ReadingForm
from tests.lab import PASSWORD, ROOM

TICK, DAY = timedelta(microseconds=1), timedelta(days=1)


@pytest.fixture
def job(lab):
    lab.logger = lab.instrument("Logger")
    return lab.on_bench()


def log(lab, *readings, quantity="temperature"):
    return rooms.record_readings(
        actor=lab.tester,
        room=Room.objects.get(),
        instrument=lab.logger,
        readings=[Measurement(time, {quantity: Decimal(value)}) for time, value in readings],
    )


def heat(lab, first, last=None):
    log(lab, (first.started, 36), ((last or first).ending.ended + TICK, 22))
    return deviations.undecided().get()


def decide(lab, finding, agreed=True, **options):
    options = {"actor": lab.reviewer, "seen": finding.exposures.count(), **options}
    rulings.decide(finding=finding, agreed=agreed, reason="The cooling failed", **options)


def page(client, user, name="home", *args):
    client.force_login(user)
    return unescape(client.get(reverse(name, args=args)).text)


def test_a_reading_is_judged_by_the_calibration_that_held_then(lab):
    old, now = lab.instrument("Old", days_left=-10), timezone.now()
    today = timezone.localdate()
    equipment.calibrate(actor=lab.tester, instrument=old, calibrated=today - DAY, due=today + DAY)
    old = instruments.with_history([old.id]).get()
    fit = [not instruments.fault(old, now + days * DAY) for days in (-400, -20, -5, 0, 5)]
    assert fit == [False, True, False, True, False]


def test_an_instrument_out_of_calibration_or_service_supports_no_attempt(lab, job):
    case, room = lab.cases(job)[0], Room.objects.get()
    equipment.set_service(actor=lab.tester, instrument=lab.meter, in_service=False, reason="Fell")
    with pytest.raises(Refusal, match=r"Meter \(SN-1\) is out of service"):
        lab.start(job, case)
    used = dict.fromkeys(ROOM, lab.logger) | {"noise": lab.instrument("Old", days_left=-2)}
    rooms.record_reading(actor=lab.tester, room=room, values=ROOM, instruments=used)
    with pytest.raises(Refusal, match=r"calibration of Old .* ran out"):
        lab.start(job, case)
    good = lab.instrument("Sound")
    rooms.record_reading(actor=lab.tester, room=room, values={"noise": 41}, instrument=good.name)
    rooms.record_reading(actor=lab.tester, room=room, values=ROOM)
    sources = lab.start(job, case).readings
    names = {q: Reading.objects.get(id=id).instrument.name for q, id in sources.items()}
    assert names == dict.fromkeys(ROOM, "Logger") | {"noise": "Sound"}


def test_a_batch_is_recorded_once_and_whole_or_not_at_all(lab, job):
    past = timezone.now() - DAY
    assert len(log(lab, (past, "22.0"))) == 1
    assert len(log(lab, (past, 22), (past + TICK, 23), (past + TICK, 23))) == 1
    for bad, message in [
        ((past, 23), "another reading"),
        ((past + 2 * DAY, 22), "future"),
        ((past.replace(tzinfo=None), 22), "no zone"),
        ((past - TICK, "NaN"), "not a possible"),
    ]:
        with pytest.raises(Refusal, match=message):
            log(lab, (past - DAY, 22), bad)
    assert lab.logger.readings.count() == 2


def test_an_agreed_excursion_voids_passes_and_failures_and_reopens_their_cases(lab, job, client):
    before, passed, failed, after = lab.cases(job)[:4]
    lab.attempt(job, before)
    under = [lab.attempt(job, passed), *(lab.attempt(job, failed, "fail") for _ in range(3))]
    lab.attempt(job, after)
    finding = heat(lab, under[0], under[-1])
    assert "Review a finding" in page(client, lab.reviewer)
    assert "Out of range" in page(client, lab.client, "attempt-readings", under[0].id)
    with pytest.raises(Refusal, match="finding"):
        signoff.submit(actor=lab.tester, commission=job)
    lab.tester.roles = ["tester", "reviewer"]
    with pytest.raises(Refusal, match="took part"):
        decide(lab, finding, actor=lab.tester)
    with pytest.raises(Refusal, match="More attempts"):
        decide(lab, finding, seen=3)
    assert not Voiding.objects.exists()
    decide(lab, finding)
    assert {voiding.attempt for voiding in Voiding.objects.all()} == set(under)
    results = Evaluation.of(job).results([c.item for c in (before, passed, failed, after)]).values()
    assert [r.state for r in results] == ["passed", "open", "open", "passed"]
    assert job.runs.get().results.get(item=failed.item).state == "open"
    lab.attempt(job, failed)


def test_a_waiting_finding_shows_on_the_grade_and_stays_in_the_testers_queue(lab, job, client):
    attempt = lab.attempt(job, lab.cases(job)[0])
    lab.finish(job)
    heat(lab, attempt)
    assert "still waits for a reviewer" in page(client, lab.client, "grade", job.id)
    assert "Waits for a reviewer" in page(client, lab.tester)


def test_a_refused_finding_changes_nothing_and_does_not_come_back(lab, job):
    decide(lab, heat(lab, lab.attempt(job, lab.cases(job)[0])), agreed=False)
    deviations.check_commission(job)
    assert not deviations.undecided().exists()
    assert not Voiding.objects.exists()


def test_a_polled_excursion_grows_one_finding(lab, job):
    testers = (lab.tester, lab.person("second", "tester"))
    attempts = [lab.start(job, *pair) for pair in zip(lab.cases(job), testers, strict=False)]
    log(lab, (attempts[0].started - TICK, 22), (timezone.now(), 36))
    log(lab, (timezone.now(), 37))
    finding = deviations.undecided().get()
    assert finding.exposures.count() == 2
    with pytest.raises(Refusal, match="still open"):
        decide(lab, finding)


def test_a_quantity_that_the_case_varies_raises_no_finding(lab):
    lab.logger, job = lab.instrument("Logger"), lab.on_bench(3)
    varied = next(case for case in lab.cases(job) if "illuminance" in case.varies)
    lab.prepare(job, varied.side)
    attempt = lab.attempt(job, varied)
    log(lab, (attempt.started, 20), quantity="illuminance")
    assert not Exposure.objects.exists()
    log(lab, (attempt.ending.ended, 60), quantity="noise")
    assert Exposure.objects.get().attempt == attempt


def test_a_fault_dated_back_questions_the_attempts_since(lab, job):
    _first, second = (lab.attempt(job, case) for case in lab.cases(job)[:2])
    by = {"actor": lab.manager, "instrument": lab.meter, "reason": "Drifted"}
    equipment.set_service(**by, in_service=False, since=second.started)
    assert [e.attempt for e in deviations.undecided().get().exposures.all()] == [second]


def test_a_finding_sends_an_approved_report_back_and_leaves_an_issued_one(lab, job, client):
    lab.finish(job)
    attempts = job.runs.get().attempts.order_by("started")
    first, second = attempts[:2]
    report, finding = lab.approved(job), heat(lab, first)
    with pytest.raises(Refusal, match="finding"):
        signoff.issue(actor=lab.signatory, report=report, password=PASSWORD, inputs=report.inputs)
    decide(lab, finding)
    report.refresh_from_db()
    assert (report.state, finding.commission.stage) == ("sent-back", "testing")

    lab.finish(job)
    assert "Attempts voided by Reviewer: 1" in str(lab.issued(job).content)
    finding = heat(lab, second)
    assert "issued report in doubt" in page(client, lab.manager)
    with pytest.raises(Refusal, match="Issued"):
        decide(lab, finding)
    client.post(reverse("finding", args=[finding.id]), {"reason": "The client is told"})
    assert "issued report in doubt" not in page(client, lab.manager)
    assert Voiding.objects.count() == 1


def test_the_reports_table_stays_short_and_names_the_calibration(lab, job):
    attempt = lab.attempt(job, lab.cases(job)[0])
    log(lab, *((attempt.started + n * TICK, 20 + n % 5) for n in range(1000)))
    subject = Subject(Lab.current(), Report(), Evaluation.of(job), None, None, None)
    readings, meters = (b["rows"] for b in report_room.conditions(subject) if b and "rows" in b)
    assert [row[1:4] for row in readings[:-1]] == [
        ["Room 1 · Meter", "1", "22"],
        ["Room 1 · Logger", "1000", "20–24"],
    ]
    assert meters[1][:2] == ["Logger", "SN-1"]
    assert meters[1][3] == str(lab.logger.calibrations.get().due)


def test_thinning_a_long_log_keeps_a_single_spike_and_dip():
    start, odd = timezone.now(), {7001: 36, 7002: 14}
    points = [Point(start + n * DAY / 100, {"t": odd.get(n, 22)}) for n in range(20_000)]
    kept = charts.thinned(points, "t")
    assert len(kept) < 1000
    assert {point.values["t"] for point in kept} == {14, 22, 36}


def test_an_import_asks_for_the_zone_and_saves_only_what_was_previewed(lab, client):
    room = equipment.save_room(actor=lab.manager, name="Room 1")
    url = reverse("room-import", args=[room.id])
    client.force_login(lab.manager)

    def post(**data):
        text = client.post(url, data, follow=True).text
        return text, dict(re.findall(r'name="(upload|confirm)" value="([^"]+)"', text))

    file = ContentFile(b"When,A\n03/04/2024 09:00,68\n", "log.csv")
    text, sent = post(file=file, instrument=lab.meter.id)
    options = {}
    for problem, answer in [
        ("Map the columns", {"temperature": "2", "temperature_unit": "°F"}),
        ("Give the date order", {"date_order": "dmy"}),
        ("states no time zone", {"zone": "+01:00"}),
    ]:
        assert problem in text
        assert "confirm" not in sent
        options |= answer
        text, sent = post(**sent, **options)
    options["zone"] = "+08:00"
    text, sent = post(**sent, **options)
    assert not Reading.objects.exists()
    assert "Readings imported: 1" in post(**sent, **options)[0]
    reading = Reading.objects.get()
    assert reading.time.isoformat() == "2024-04-03T01:00:00+00:00"
    assert reading.values == {"temperature": "20"}


def test_the_labs_only_instrument_is_not_credited_with_every_quantity(lab):
    meter = Instrument.objects.get()
    typed = {"temperature": "22", "noise": "40"}
    form = ReadingForm(load_standard(lab.standard), {"temperature": meter.id}, data=typed)
    assert form.errors == {"noise_by": ["Choose the instrument."]}
