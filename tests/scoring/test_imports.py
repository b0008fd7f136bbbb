"""Every import's preview, and withdrawing an import that was wrong."""

import re
from html import unescape

import pytest
from click.testing import CliRunner
from django.core.files.base import ContentFile
from django.urls import reverse
from django.utils import timezone

from audit.inspection import inspect
from common.errors import Refusal
from evaluations import commissions, library
from labsite.cli import main
from labsite.work_queue import jobs_of
from methods.voice.hooks import METHOD as VOICE
from reports import findings, signoff
from scoring import corrections
from scoring.history import Evaluation
from scoring.imports import withdrawals
from scoring.models import Attempt, AttemptEnd, Judgement, Reading
from scoring.rooms import equipment
from tests.lab import SmallLab
from tests.methods.robots.site_lab import HEADER, on_site, successes
from tests.methods.voice import cabin
from tests.reports.packed import Exported, packed
from tests.routes import visitor


def preview(client, url, text, **fields):
    return client.post(url, {"file": ContentFile(text.encode(), "sheet.csv"), **fields})


def confirm(client, page, **fields):
    data = {"confirm": page.context["token"], **fields}
    return client.post(page.request["PATH_INFO"], data, follow=True)


def counts(page):
    return {name: n for name, n in page.context["changes"]["counts"].items() if n}


def withdraw(client, listing, reason="Wrong file"):
    link = re.search(r'href="([^"]+/withdraw/[^"]+)"', client.get(listing).text)[1]
    return client.post(unescape(link), {"reason": reason}, follow=True)


def review(lab, approved="yes"):
    [job] = [job for job in jobs_of(lab.reviewer) if "withdrawal" in job.action]
    reviewer = visitor(lab.reviewer)
    assert "Wrong file" in reviewer.get(job.url).text
    return reviewer.post(job.url, {"approved": approved, "reason": "Seen the rig"})


def states(job):
    return [result.state for result in Evaluation.of(job).results().values() if result.attempts]


@pytest.fixture
def texts(lab, monkeypatch):
    monkeypatch.setattr("methods.levels.tasks.propose_later", lambda commission: None)
    job = lab.on_bench(3)
    samples = [case for case in lab.cases(job) if case.sample_task and case.side == "on-device"]
    return job, samples, visitor(lab.tester), reverse("outputs-import", args=[job.id])


def test_a_known_case_keeps_what_the_sheet_has_no_column_for(lab):
    def stored():
        return library.cases_of("gbz-177.3").get(key="DO-01").current.parsed

    old = stored().model_copy(update={"time_limit": 420})
    library.save_cases(actor=lab.tester, standard="gbz-177.3", contents=[old])
    cells = ["do-01", old.side, old.level, " ".join(old.requirements), old.kind, "新标题"]
    header = "id,side,level,requirements,kind,标题,前置条件,步骤,预期结果"
    text = f"{header}\n{','.join(map(str, cells))},甲,乙,丙"
    tester = visitor(lab.tester)
    page = preview(tester, reverse("cases-import", args=["gbz-177.3"]), text)
    confirm(tester, page)
    assert (stored().time_limit, stored().title.en) == (420, old.title.en)
    assert (stored().title.zh, stored().script, stored().steps) == ("新标题", old.script, old.steps)
    assert f"标题: {old.title.zh} → 新标题" in page.text


def test_the_preview_marks_finished_samples_and_the_rest_is_imported(lab, texts):
    _job, (one, two, three, *_rest), tester, url = texts
    confirm(tester, preview(tester, url, f"id,output,seconds\n{one.key},甲,1\n{two.key},乙,1"))
    text = f"id,output,seconds\n{one.key},甲,1.0\n{two.key},另一个,1\n{three.key},丙,1"
    page = preview(tester, url, text)
    assert f"row 3: {two.key} already has a result" in page.text
    assert counts(page) == {"new": 1, "unchanged": 1, "failing": 1}
    assert "agree to leave them out" in confirm(tester, page).text
    assert Attempt.objects.count() == 2
    confirm(tester, page, leave_out="on")
    assert sorted(AttemptEnd.objects.values_list("output", flat=True)) == sorted("甲乙丙")


def test_a_confirmation_saves_nothing_but_what_was_previewed(lab, texts):
    job, (one, two, *_rest), tester, url = texts
    page = preview(tester, url, f"id,output,seconds\n{one.key},甲,1\n{two.key},乙,1")
    lab.enter(job, two)
    assert "changed since the preview" in confirm(tester, page).text
    assert Attempt.objects.count() == 1


def test_the_preview_says_that_a_late_output_will_fail_and_what_is_not_read(lab, texts):
    _job, samples, tester, url = texts
    page = preview(tester, url, f"id,output,seconds,机型\n{samples[0].key},甲,3000,X\n合计,,3000,")
    assert f"Failed: past the time limit of {samples[0].time_limit} s" in page.text
    assert "not read: 机型" in page.text


def test_the_same_outputs_are_recorded_again_after_one_is_set_aside(lab, texts):
    job, samples, tester, url = texts
    text = f"id,output,seconds\n{samples[0].key},甲,1\n{samples[1].key},乙,1"
    confirm(tester, preview(tester, url, text))
    attempt = Attempt.objects.get(item=samples[0].item)
    aside = {"outcome": "interrupted", "cause": "network", "reason": "Wrong room"}
    corrections.correct(actor=lab.tester, attempt=attempt, **aside)
    judgement = Judgement.objects.get(note="Wrong room")
    corrections.decide(actor=lab.reviewer, judgement=judgement, approved=True, reason="Yes")
    assert "Outputs recorded: 1." in confirm(tester, preview(tester, url, text)).text
    assert Evaluation.of(job).result(samples[0].item).state == "passed"


def test_a_late_trial_is_previewed_as_a_failure_and_its_energy_is_read(db):
    lab = SmallLab("ydt-6770")
    job, tester = on_site(lab), visitor(lab.tester)
    text = "任务,条件,试验,结果,耗时（秒）,干预次数,耗电（Wh）\nIND-03,基线,1,完成,999,0,2"
    page = preview(tester, reverse("trial-import", args=[job.id]), text)
    confirm(tester, page)
    assert float(AttemptEnd.objects.get().measures.get("energy_joules", 0)) == 7200
    assert "Failed: past the time limit of 60 s" in page.text


@pytest.mark.parametrize("rules", [1, 2])
def test_a_withdrawal_that_favours_the_product_waits_for_a_reviewer(db, monkeypatch, rules):
    monkeypatch.setattr("evaluations.planning.CURRENT_RULES", rules)
    lab = SmallLab("ydt-6770")
    job, tester = on_site(lab), visitor(lab.tester)
    assert Evaluation.of(job).outline.rules == rules
    url, listing = (reverse(name, args=[job.id]) for name in ("trial-import", "imports"))
    text = HEADER + "IND-03,baseline,1,failed,5,0,,\nIND-03,baseline,2,completed,999,0,,"
    confirm(tester, preview(tester, url, text))
    withdraw(tester, listing)
    with pytest.raises(Refusal, match="withdrawal of an import still waits"):
        signoff.submit(actor=lab.tester, commission=job)
    review(lab, "no")
    assert states(job) == ["failed", "failed"]
    withdraw(tester, listing)
    review(lab)
    assert states(job) == ["open", "open"]
    page = preview(tester, url, text)
    assert counts(page) == {"new": 2}
    confirm(tester, page)
    assert successes(job) == (0, 2)
    assert inspect().problems == []


def test_passes_are_withdrawn_at_once_and_must_be_tested_again(db):
    lab = SmallLab(cabin.PACK)
    job, tester = cabin.use_cases(lab, [cabin.case()]), visitor(lab.tester)
    url, build = reverse("voice-import", args=[job.id]), {"build": "1"}
    build["sample"] = job.samples.get().id
    text = "id,intent,slots,action\nC1,set_fan,level=3,hvac"
    confirm(tester, preview(tester, url, text, **build))
    assert counts(preview(tester, url, text + "\n", **build)) == {"unchanged": 1}
    assert "is withdrawn" in withdraw(tester, reverse("imports", args=[job.id])).text
    evaluation = Evaluation.of(job)
    assert "without a result: 1" in VOICE.reporting.unfinished(evaluation, evaluation.grade())
    confirm(tester, preview(tester, url, text, **build))
    assert states(job) == ["passed"]


def test_the_report_lists_a_withdrawal_and_its_bundle_verifies(lab, texts, tmp_path):
    job, samples, tester, url = texts
    confirm(tester, preview(tester, url, f"id,output,seconds\n{samples[0].key},甲,3000"))
    withdraw(tester, reverse("imports", args=[job.id]))
    review(lab)
    lab.enter(job, samples[0])
    commissions.end_early(actor=lab.client, commission=job, reason="Enough")
    issue = lab.issued(job)
    for said in ("Import sheet.csv withdrawn by Tester", "Wrong file", "Seen the rig"):
        assert said in str(issue.content)
    bundle = packed(tmp_path / "bundle.zip", Exported.of(issue).client)
    assert CliRunner().invoke(main, ["verify", str(bundle)]).exit_code == 0


def import_log(client, room, instrument, text):
    url = reverse("room-import", args=[room.id])
    page = preview(client, url, text, instrument=instrument.id)
    sent = dict(re.findall(r'name="(upload|confirm)" value="([^"]+)"', page.text))
    return client.post(url, sent, follow=True) if "confirm" in sent else page


def test_a_log_in_the_wrong_room_is_named_in_the_labs_zone_then_withdrawn_and_moved(lab):
    wrong, right = (equipment.save_room(actor=lab.tester, name=name) for name in ("East", "West"))
    tester, text = visitor(lab.tester), "time,temp\n2026-03-04 01:00Z,22"
    import_log(tester, wrong, lab.meter, text)
    assert (
        "2026-03-04 09:00:00+08:00 is on record in East"
        in import_log(tester, right, lab.meter, text).text
    )
    withdraw(tester, reverse("room-logs", args=[wrong.id]))
    assert "Readings imported: 1" in import_log(tester, right, lab.meter, text).text
    assert "No reading in this period" in tester.get(reverse("room", args=[wrong.id])).text
    assert (Reading.objects.count(), inspect().problems) == (2, [])


def test_a_logs_withdrawal_may_be_sent_again_but_not_by_another(lab):
    room = equipment.save_room(actor=lab.tester, name="East")
    import_log(visitor(lab.tester), room, lab.meter, "time,temp\n2026-03-04 01:00Z,22")
    log = {"room": room, "seq": withdrawals.logs_of(room)[0].seq, "reason": "Wrong file"}
    for _sent in range(2):
        withdrawals.withdraw_log(actor=lab.tester, **log)
    with pytest.raises(Refusal, match="Nothing of this import"):
        withdrawals.withdraw_log(actor=lab.manager, **log)
    assert room.withdrawals.count() == 1


def test_a_reviewer_decides_on_attempts_that_began_on_a_withdrawn_log(lab):
    job, tester, logger = lab.on_bench(), visitor(lab.tester), lab.instrument("Logger")
    room, case = Reading.objects.get().room, lab.cases(job)[0]
    lab.prepare(job, case.side)
    import_log(tester, room, logger, f"time,temp\n{timezone.now().isoformat()},23")
    used = lab.attempt(job, case, "fail").readings["temperature"]
    assert Reading.objects.get(id=used).instrument == logger
    withdraw(tester, reverse("room-logs", args=[room.id]))
    assert lab.attempt(job, case).readings["temperature"] != used
    finding = job.findings.get()
    assert "Wrong file" in visitor(lab.reviewer).get(reverse("finding", args=[finding.id])).text
    findings.decide(actor=lab.reviewer, finding=finding, agreed=True, reason="Unknown", seen=1)
    assert [a.state for a in Evaluation.of(job).result(case.item).attempts] == ["void", "passed"]
    commissions.end_early(actor=lab.client, commission=job, reason="Enough")
    issue = lab.issued(job)
    assert "The log sheet.csv was withdrawn by Tester. Reason: Wrong file" in str(issue.content)


def test_the_right_log_raises_a_finding_where_the_wrong_one_did_before(lab):
    job, tester, logger = lab.on_bench(), visitor(lab.tester), lab.instrument("Logger")
    lab.prepare(job, (case := lab.cases(job)[0]).side)
    attempt = lab.attempt(job, case)
    room, text = attempt.preparation.room, f"time,temp\n{attempt.started.isoformat()},"
    import_log(tester, room, logger, text + "70")
    withdraw(tester, reverse("room-logs", args=[room.id]))
    findings.decide(
        actor=lab.reviewer, finding=job.findings.get(), agreed=False, reason="F", seen=1
    )
    import_log(tester, room, logger, text + "40")
    assert job.findings.filter(ruling=None).count() == 1
