import json

import pytest
from django.core.files.base import ContentFile
from django.urls import reverse

from accounts import lab_settings
from common.errors import Refusal
from devices import probes
from devices.models import Probe
from evaluations import commissions, library, planning
from evaluations.changes import Status, Upload
from methods.levels.services import drafts
from methods.robots.services import trials
from reports import bundles
from reports.inputs import Inputs
from scoring import bench, corrections
from scoring.history import Evaluation
from scoring.models import Attempt
from scoring.observations import Unobserved
from tests.devices.rig import register
from tests.methods.robots.site_lab import HEADER, on_site
from tests.routes import SECRET, visitor

RULE = "Observation for a manual pass"


def started(lab):
    commission = lab.on_bench()
    return commission, lab.start(commission, lab.cases(commission)[0])


def state(attempt):
    return Evaluation.of(attempt.run.commission).result(attempt.item_id).attempts[-1].state


def test_a_pass_needs_a_picture_or_the_products_words_and_a_failure_does_not(lab):
    commission, attempt = started(lab)
    by = {"actor": lab.tester, "attempt": attempt}
    for nothing in ({"note": "Fine"}, {"observation": " "}, {"evidence": [ContentFile(b"", "a")]}):
        with pytest.raises(Unobserved):
            bench.judge(**by, outcome="pass", **nothing)
    bench.judge(**by, outcome="fail")
    with pytest.raises(Unobserved):
        corrections.correct(**by, outcome="pass", reason="A slip")
    corrections.correct(**by, outcome="pass", reason="A slip", observation="已打开")
    assert [file.words for file in attempt.evidence.all()] == ["已打开"]
    photo = ContentFile(b"photo", "a.jpg")
    assert state(lab.attempt(commission, lab.cases(commission)[1], evidence=[photo])) == "passed"


def test_a_refused_pass_stops_the_clock_so_that_typing_costs_the_product_no_time(
    lab, browser, wait
):
    _commission, attempt = started(lab)
    url = reverse("attempt-judge", args=[attempt.id])
    wait(seconds=20)
    assert "needs an observation" in browser.post(url, {"outcome": "pass"}, follow=True).text
    wait(hours=5)
    browser.post(url, {"outcome": "pass", "observation": "已打开"})
    assert (state(attempt), attempt.ending.measures["seconds"]) == ("passed", "20.000")


@pytest.mark.parametrize("needed", [True, False])
def test_a_plan_and_its_revisions_keep_the_rule_that_the_lab_had_at_first(lab, needed):
    lab_settings.change_lab(actor=lab.manager, observed_passes=needed)
    commission, attempt = started(lab)
    lab_settings.change_lab(actor=lab.manager, observed_passes=not needed)
    drafts.revise(actor=lab.tester, commission=commission)
    drafts.freeze(actor=lab.tester, commission=commission, reason="Again")
    plan = planning.current_plan(commission)
    assert (plan.revision, "observed" in plan.content) == (2, needed)
    if not needed:
        assert bench.judge(actor=lab.tester, attempt=attempt, outcome="pass").state == "passed"
    else:
        bench.judge(actor=lab.tester, attempt=attempt, outcome="fail")
    commissions.end_early(actor=lab.manager, commission=commission, reason="Enough")
    printed = json.dumps(lab.issued(commission).content["en"]["report"])
    assert json.dumps([RULE, "Required" if needed else "Not required"]) in printed


def test_what_the_product_said_or_showed_to_a_labs_case_stays_in_the_lab(lab, browser):
    commission, attempt = started(lab)
    frame = {"evidence": ContentFile(f"{SECRET} on screen".encode(), "camera.jpg")}
    assert browser.post(reverse("attempt-capture", args=[attempt.id]), frame).json()["captured"]
    bench.judge(actor=lab.tester, attempt=attempt, outcome="pass", observation=SECRET)
    clause = lab.cases(commission)[0].requirements[0]
    page, client = reverse("requirement", args=[commission.id, clause]), visitor(lab.client)
    assert SECRET in browser.get(page).text
    assert SECRET not in client.get(page).text
    for file in attempt.evidence.all():
        assert client.get(reverse("evidence", args=[file.id])).status_code == 404

    commissions.end_early(actor=lab.manager, commission=commission, reason="Enough")
    manifest = lab.issued(commission).manifest["body"]
    for assessor in (True, False):
        members = bundles.evidence_members(Inputs(commission), manifest, assessor=assessor)
        content = b"".join(chunk for _name, chunks in members for chunk in chunks)
        assert (SECRET.encode() in content) == assessor


def test_a_screenshot_is_attached_once_the_devices_worker_has_taken_it(lab, browser, monkeypatch):
    monkeypatch.setattr(probes, "_send", lambda probe: None)
    commission, attempt = started(lab)
    url, device = reverse("attempt-screenshot", args=[attempt.id]), register(commission)
    asked = browser.post(url, {"device": device.id}).json()
    assert not asked["captured"]
    Probe.objects.update(ok=True, picture=b"png")
    assert browser.post(url, {"probe": asked["probe"]}).json()["captured"]
    bench.judge(actor=lab.tester, attempt=attempt, outcome="pass")
    assert attempt.evidence.get().source == "screen"

    later = lab.start(commission, lab.cases(commission)[1])
    stale = browser.post(reverse("attempt-screenshot", args=[later.id]), {"probe": asked["probe"]})
    assert "Capture again" in stale.json()["error"]
    assert not later.evidence.exists()


def test_a_robots_success_needs_one_at_the_bench_and_in_a_log(lab):
    library.install_packs(standard := "ydt-6770")
    lab.standard = standard
    commission = on_site(lab)
    by = {"actor": lab.tester, "attempt": lab.start(commission, lab.cases(commission)[-1])}
    trials.stop(**by)
    with pytest.raises(Unobserved):
        trials.conclude(**by, result="completed", helped=0)
    assert trials.conclude(**by, result="completed", helped=0, observation="Held").state == "passed"

    rows = f"{HEADER}IND-03,baseline,1,completed,9,0,,Fine\nIND-03,baseline,2,failed,9,0,,"
    log = ContentFile(rows.encode(), "log.csv")
    changes = trials.review(Evaluation.of(commission), Upload("log.csv", "", rows.encode(), None))
    assert [change.status for change in changes.rows] == [Status.FAILING, Status.NEW]
    logged = [change.value for change in changes.rows]
    with pytest.raises(Refusal, match="observation"):
        trials.import_log(actor=lab.tester, commission=commission, trials=logged, log=log)
    trials.import_log(actor=lab.tester, commission=commission, trials=logged[1:], log=log)
    failed = Attempt.objects.get(item=logged[1].case.item)
    with pytest.raises(Unobserved):
        corrections.correct(actor=lab.tester, attempt=failed, outcome="pass", reason="A slip")
