import pytest
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from common.errors import Refusal
from devices.engine import control, jobs
from devices.models import Device
from evaluations.forms import CommissionForm
from methods.messaging.planning import ConformityForm
from methods.messaging.practice import talk
from methods.messaging.practice.agent import Agent
from methods.messaging.services import breaches, inspections
from reports import signoff
from reports.verification.bundles import check_bundle
from scoring import bench, corrections, first_verdicts, runs
from scoring.history import Evaluation
from scoring.models import Attempt
from tests.lab import SmallLab, charted
from tests.methods.messaging.stage import STANDARD, put_on_stage
from tests.reports.packed import Exported, packed
from tests.routes import ALL, HOSTILE, STAFF, Route, Site, text_of, visitor

# A conversation that is checked, one that is judged, an inspection, and a should that fails.
APPLICABLE = {"5-hint", "6.1.1c", "6.1.1d", "6.3.1-suggestions", "5-masking", "6.1.2c-ten"}


class Wordy(Agent):
    """Too long in a case that is about something else."""

    def answer(self, heard):
        if "邮件" in heard.text:
            self.line.send(heard, "字" * 2001)
        else:
            super().answer(heard)


@pytest.fixture
def lab(db):
    return SmallLab("tcaici-126")


def choices(commission, applicable=None, **changes):
    form = ConformityForm(commission)
    offered = [id for id, _label in form.fields["left_out"].choices]
    left_out = [id for id in offered if applicable is not None and id not in applicable]
    return {**form.initial, "left_out": left_out, "why": HOSTILE, **changes}


def run(lab, commission, agent, monkeypatch):
    put_on_stage(agent, monkeypatch)
    sample = commission.samples.get()
    fields = {"kind": "maap", "url": "http://127.0.0.1:9", "sample": sample, "simulated": True}
    by = {"actor": lab.tester, "commission": commission, "checklist": STANDARD.checklist}
    auto_run = control.start(
        **by, device=Device.objects.create(name="Agent", **fields), build="1.0"
    )
    while lease := auto_run.leases.first():
        jobs.execute(str(lease.id), lease.fence)


def test_a_commission_ends_in_a_certificate_and_a_bundle_that_verifies(lab, monkeypatch, tmp_path):
    job = lab.accepted()
    lab.frozen(job, **choices(job, APPLICABLE, repeats=1))
    run(lab, job, Wordy(["turns"]), monkeypatch)
    with pytest.raises(Refusal):
        signoff.submit(actor=lab.tester, commission=job)
    for change in ({"repeats": 3}, {"applicable": APPLICABLE - {"6.1.2c-ten"}}):
        with pytest.raises(Refusal, match=r"cannot change|stay applicable"):
            lab.frozen(job, **choices(job, **{"applicable": APPLICABLE, **change}), reason="Why")

    failed = Attempt.objects.get(judgements__value={"outcome": "fail"})
    with pytest.raises(Refusal, match="check failed or was not made"):
        corrections.correct(actor=lab.tester, attempt=failed, outcome="pass", reason="Near enough")
    [waiting] = first_verdicts.unjudged(Evaluation.of(job))
    with monkeypatch.context() as patch:
        patch.setattr(inspections, "can_pass", lambda case, record: False)
        with pytest.raises(Refusal, match="was not made"):
            first_verdicts.judge_automatic_attempt(
                actor=lab.tester, attempt=waiting, outcome="pass"
            )
    first_verdicts.judge_automatic_attempt(actor=lab.tester, attempt=waiting, outcome="pass")
    [item] = [case.item for case in lab.cases(job) if inspections.is_inspection(case)]
    tester, url = visitor(lab.tester), reverse("bench-case", args=[job.id, item])
    with pytest.raises(Refusal):
        lab.start(job, Evaluation.of(job).case(item))
    for confirmed, content in (([1, 2, 3, 4], None), ([1, 2, 3], b"x"), ([1, 2, 3, 4], b"x")):
        assert not Attempt.objects.filter(item=item).exists()
        files = [SimpleUploadedFile("capture.txt", content)] if content else []
        sent = {"confirmed": confirmed, "evidence": files, "request_key": "k", "outcome": "pass"}
        tester.post(url, sent)

    page = text_of(visitor(lab.client).get(reverse("grade", args=[job.id])))
    assert "Does not conform" in page
    assert "Also broken in: FIX-04 (1/1)." in page
    routes = {
        "grade": Route(ALL, "commission"),
        "requirement": Route(ALL, "commission clause"),
        "bench-case": Route(STAFF, "commission item"),
        "breach-overrule": Route("reviewer", "attempt"),
    }
    values = {"commission": job.id, "clause": "6.1.1c", "item": item, "attempt": waiting.id}
    site = Site(lab, routes, values)
    assert site.reached_by_strangers(job, ()) + site.rendered_wrongly() == []
    ruling = {"actor": lab.reviewer, "attempt": waiting, "watch": "length", "reason": "Quoted text"}
    with pytest.raises(PermissionDenied):
        breaches.overrule(**{**ruling, "actor": lab.tester})
    breaches.overrule(**ruling)
    with pytest.raises(Refusal):
        breaches.overrule(**ruling)

    made = Exported.of(lab.issued(job))
    facts = dict(made.issue.content["en"]["certificate"]["facts"])
    assert facts["Requirements met"] == "Mandatory (shall) 4 / 4 · Recommended (should) 1 / 2"
    assert facts["“Shall” not applied"].endswith(" and 54 more")
    assert list(charted(made.issue)["Requirements met"].values()) == ["4 / 4", "1 / 2"]
    assert "Quoted text" in str(made.issue.content["en"])
    for members, rechecked in ((made.client, 0), (made.assessor, 6)):
        found = check_bundle(packed(tmp_path / "bundle.zip", members), [made.certificate])
        assert (found.problems, found.trusted, found.rescored) == ([], True, rechecked)
        assert found.regraded["level"] == 1
    assert "请复述".encode() not in b"".join(content for _name, content in made.client)


def test_a_broken_rule_has_one_wording_on_every_page(lab, monkeypatch):
    job = lab.accepted()
    lab.frozen(job, **choices(job, {"6.1.2a"}, repeats=1))
    run(lab, job, Agent(["amend"]), monkeypatch)
    for waiting in first_verdicts.unjudged(Evaluation.of(job)):
        first_verdicts.judge_automatic_attempt(actor=lab.tester, attempt=waiting, outcome="pass")
    report = signoff.submit(actor=lab.tester, commission=job)
    pages = [visitor(lab.reviewer).get(reverse("report-review", args=[report.id]))]
    signoff.review(actor=lab.reviewer, report=report, approved=True)
    assert lab.sign(report).content["en"]["report"]["level"] == "Does not conform"
    pages += [visitor(lab.client).get(reverse(n, args=[job.id])) for n in ("grade", "report")]
    assert ["Does not conform" in text_of(page) for page in pages] == [True] * 3


def test_the_declaration_decides_what_applies_and_a_failed_inspection_stays_failed(lab):
    declared = {"waking": "words", "wake_words": "小助手", "hint_words": "马上来"}
    errors = CommissionForm(STANDARD, data={"waking": "words"}).errors
    assert errors["wake_words"] == ["Say what wakes the agent."]
    job = lab.accepted(declared=declared)
    assert "why" in ConformityForm(job, data=choices(job, APPLICABLE, why="")).errors
    with pytest.raises(Refusal, match="At least one"):
        lab.frozen(job, **choices(job, {"8.3"}))
    outline = lab.frozen(job, **choices(job)).outline
    chosen, keys = outline.conventions, [case.key for case in outline.cases]
    assert set(chosen.not_applicable) == {"5-wake-a", "5-wake-c", "5-priority"}
    assert (chosen.wake_words, chosen.hint_words[-1]) == ("小助手", "马上来")
    assert [keys.count(key) for key in ("WAKE-01", "WAKE-02", "TALK-01")] == [0, 3, 1]

    by = {"actor": lab.tester, "commission": job}
    runs.start_run(**by, sample=job.samples.get(), build="1.0")
    for case in (outline.cases[keys.index(key)] for key in ("LEAK-01", "AUDIT-01", "SUM-01")):
        with pytest.raises(Refusal, match="decided by an automatic run"):
            lab.start(job, case)
    fields = {"confirmed": [1], "request_key": "k", "note": "No NLP"}
    inspections.record(**by, item=outline.cases[-1].item, outcome="fail", **fields)
    with pytest.raises(Refusal, match="every point"):
        corrections.correct(
            actor=lab.tester, attempt=Attempt.objects.get(), outcome="pass", reason="Why not"
        )


def test_a_judged_case_passes_at_the_bench_only_with_a_record_of_the_conversation(lab):
    job = lab.accepted()
    lab.frozen(job, **choices(job))
    runs.start_run(actor=lab.tester, commission=job, sample=job.samples.get(), build="1.0")
    first, second, *_rest = (c for c in lab.cases(job) if c.labels["decided_by"] == "tester")
    by = {"actor": lab.tester, "attempt": lab.start(job, first)}
    with pytest.raises(Refusal, match="record of the conversation"):
        bench.judge(**by, outcome="pass")
    bench.judge(**by, outcome="fail")
    with pytest.raises(Refusal, match="record of the conversation"):
        corrections.correct(**by, outcome="pass", reason="Wrong key")
    by["attempt"], capture = lab.start(job, second), SimpleUploadedFile("phone.png", b"x")
    assert bench.judge(**by, outcome="pass", evidence=[capture]).state == "passed"


def test_a_tester_can_pass_an_error_message_in_unusual_words(lab, monkeypatch):
    monkeypatch.setattr(talk, "BLUFF", "这串字符我琢磨不透，麻烦您换个说法。")
    job = lab.accepted()
    lab.frozen(job, **choices(job, {"6.2.1e"}, repeats=1))
    run(lab, job, Agent(["text-error"]), monkeypatch)
    for waiting in first_verdicts.unjudged(Evaluation.of(job)):
        first_verdicts.judge_automatic_attempt(actor=lab.tester, attempt=waiting, outcome="pass")
    assert Evaluation.of(job).grade().requirements["6.2.1e"].status == "met"
