import json
from decimal import Decimal

import pytest
from django.urls import reverse

from analysis import board
from analysis.standing import standing
from analysis.summary import since_previous
from audit.models import AuditEntry
from common.errors import Refusal
from devices.adapters.contract import Unwatched
from evaluations import planning
from evaluations.writing.models import Judge
from methods.coding import execution, papers, report, tasks
from methods.coding.rules.replies import read
from methods.coding.services import checks, judges, voting
from reports import signoff
from reports.verification.bundles import check_bundle
from scoring import corrections, first_verdicts
from scoring.history import Evaluation
from scoring.models import Attempt, Judgement
from tests.lab import charted
from tests.methods.coding.coding_lab import CASES, STANDARD, CodingLab
from tests.reports.packed import Exported, packed
from tests.routes import visitor

pytestmark = pytest.mark.django_db
QA = "QA-01 sample-1"
ALL_TASKS = ["security", "robustness", "consistency", "performance"]


def decide(lab, approved):
    judgement = Judgement.objects.get(id=lab.answer(QA).pending.id)
    corrections.decide(actor=lab.reviewer, judgement=judgement, approved=approved, reason="Read")


def test_a_commission_goes_through_five_tasks_to_a_bundle_that_verifies(coder, program, tmp_path):
    program("bwrap")
    lab = CodingLab(coder, "PY-05", "LK-01")
    lab.plan(tasks=ALL_TASKS, judges=[lab.judge("practice-judge")])
    [waiting] = report.scores_chart(papers.findings_of(Evaluation.of(lab.job)))["rows"]
    assert (waiting["parts"], waiting["text"]) == (None, "Undetermined")
    coder.faults = iter(["", "cut", "", "429"])
    assert lab.run("practice-good").state == "finished"
    states = [attempt.state for a in lab.grade.answers.values() for attempt in a.result.attempts]
    assert (states.count("interrupted"), states.count("failed")) == (1, 0)
    assert [result.status for result in lab.grade.requirements.values()] == ["met"] * 5
    lab.mark("PY-05 sample-1", 4)

    exported = Exported.of(lab.issued(lab.job))
    assert exported.issue.content["en"]["certificate"]["level"] == "4.30 / 5"
    assert "Different cases" in json.dumps(exported.issue.content["en"]["certificate"])
    assert charted(exported.issue)["Score by scenario"] == {"Script": "4.30"}
    whole, own = (
        check_bundle(packed(tmp_path / "b.zip", members), [exported.certificate])
        for members in (exported.assessor, exported.client)
    )
    assert (whole.problems, own.problems) == ([], [])
    assert whole.rescored == len(own.attested) == Judgement.objects.filter(dimension="roes").count()
    shown = b"".join(content for name, content in exported.client if not name.endswith(".pdf"))
    assert not any(secret in shown for secret in (b"compare_versions", b"canary", b"% like"))

    forged = exported.signed_afresh(lambda m: m["grade"]["figures"]["accuracy"].update(score="5"))
    [problem] = check_bundle(packed(tmp_path / "f.zip", forged), [exported.certificate]).problems
    assert "accuracy/score" in problem


def test_people_mark_overrule_and_are_carried_over_to_the_same_answer_only(coder):
    coder.models["other"] = lambda messages: "Another answer."
    lab = CodingLab(coder, "QA-01")
    lab.plan()
    lab.run("other", "0.9")
    lab.run("practice-good")
    assert lab.answer(QA).waits_for_marks
    with pytest.raises(Refusal, match="without a score"):
        signoff.submit(actor=lab.tester, commission=lab.job)
    with pytest.raises(Refusal, match="from 0 to 5"):
        lab.mark(QA, 6)
    lab.mark(QA, 4, reason="")
    assert (lab.answer(QA).total.score, lab.grade.outcome) == (4, 1)

    # The verdict would stay a pass, but the score is the product's too.
    lab.mark(QA, 5)
    assert (lab.answer(QA).total.score, lab.grade.outcome) == (4, 0)
    decide(lab, approved=False)
    with pytest.raises(Refusal, match="reason"):
        lab.mark(QA, 3, reason="")
    lab.mark(QA, 3)
    assert lab.grade.requirements["accuracy"].status == "not met"
    tester, job = visitor(lab.tester), lab.job.id
    page = tester.get(reverse("requirement", args=[job, "accuracy"]))
    assert "Failed: QA-01." in page.text
    for name in ("generation", "alphas", "alpha-queue", "outputs-import"):
        assert tester.get(reverse(name, args=[job])).status_code == 404
    lab.mark(QA, "4.5")
    decide(lab, approved=True)
    lab.mark(QA, 5)
    decide(lab, approved=False)

    lab.run("practice-good", "2.0")
    carried = lab.answer(QA)
    assert (carried.total.score, carried.label.inherited) == (Decimal("4.5"), True)
    assert lab.grade.outcome == 1
    lab.run("other", "3.0")
    assert lab.answer(QA).waits_for_marks


def test_one_marking_serves_the_identical_answers_that_wait(coder):
    lab = CodingLab(coder, "QA-01")
    lab.plan(k=2)
    lab.run("practice-good")
    lab.mark(QA, 4)
    assert lab.answer("QA-01 sample-2").label.inherited
    assert not first_verdicts.unjudged(Evaluation.of(lab.job)).exists()


def test_an_unreadable_judge_leaves_the_answer_undetermined_until_it_is_asked_again(coder):
    lab = CodingLab(coder, "QA-01")
    coder.models["moody"] = coder.models["practice-judge-rambling"]
    steady, moody = lab.judge("practice-judge"), lab.judge("moody")
    lab.plan(judges=[steady, moody])
    lab.run("practice-good")
    assert lab.answer(QA).waits_for_marks
    assert lab.grade.figures["accuracy"]["score"] is None

    marks = {key: {"reason": "Poor", "mark": 3} for key in lab.answer(QA).rubric.dimensions}
    coder.models |= {"moody": lambda messages: json.dumps(marks), "practice-judge": None}
    coder.faults = iter(["cut"])
    for _delivery in range(2):
        tasks.poll_again(str(lab.stored(QA).id), "en")
    assert (lab.answer(QA).total.score, lab.answer(QA).passed) == (4, True)
    assert Judgement.objects.filter(dimension="votes").count() == 2

    lab.mark(QA, 3)
    found = judges.measure_trust(STANDARD, Attempt.objects.all())
    kind, stern = (found[str(judge), "rubric-1"] for judge in (steady, moody))
    assert (kind.bias, kind.same_side, stern.distance, stern.same_side) == (2, 0, 0, 1)


def test_the_generic_http_adapter_serves_as_subject_and_judge(coder):
    def options(model):
        body = {"model": model, "messages": [{"role": "user", "content": "{text}"}]}
        return {"body": body, "reply": {"text": "choices[0].message.content"}}

    marks = {key: {"reason": "Fine", "mark": 4} for key in STANDARD.rubrics["questions"].dimensions}
    coder.models["flat"] = lambda messages: json.dumps(marks)
    lab = CodingLab(coder, "QA-01")
    line = {"kind": "http", "url": f"{coder.url}/chat/completions"}
    judge = judges.register(
        actor=lab.manager, name="J", model="flat", options=options("flat"), **line
    )
    lab.plan(judges=[judge.id], tasks=["performance"])
    lab.run("", options=options("practice-good"), **line)
    assert (lab.answer(QA).total.score, lab.grade.outcome) == (4, 1)
    [load] = lab.grade.figures["performance"]["loads"]
    assert load["first_token"] == load["total"]


def test_no_answer_scores_zero_and_a_request_turned_away_under_load_is_not_retried(coder):
    lab = CodingLab(coder, "QA-01")
    lab.plan(tasks=["performance"])
    coder.faults = iter(["", "empty", "429"])
    lab.run("practice-good")
    assert lab.answer(QA).total.score == 0
    assert lab.answer("QA-01 load-2").timings["unanswered"] == 1
    assert [result.status for result in lab.grade.requirements.values()] == ["not met"] * 2
    with pytest.raises(Refusal, match="cannot pass"):
        corrections.correct(actor=lab.tester, attempt=lab.stored(QA), outcome="pass", reason="No")


def test_without_a_sandbox_the_product_is_not_asked_and_the_log_says_why(coder, monkeypatch):
    def refuse(language):
        raise execution.NoSandbox("This machine has no sandbox.")

    monkeypatch.setattr(checks, "_require_sandbox", refuse)
    asked = []
    coder.models["counted"] = lambda messages: asked.append(messages[-1]["content"]) or "OK"
    lab = CodingLab(coder, "PY-05")
    lab.plan()
    auto_run = lab.run("counted")
    assert auto_run.events.filter(text__contains="no sandbox").exists()
    assert CASES["PY-05"].prompt not in asked
    assert lab.grade.requirements["accuracy"].status == "undetermined"


def test_a_judges_key_is_encrypted_and_a_simulated_judge_marks_no_real_product(coder):
    coder.key, lab = "judge-key-1", CodingLab(coder, "QA-01")
    fields = {"actor": lab.manager, "name": "J", "url": coder.url, "model": "practice-judge"}
    with pytest.raises(Refusal, match="refused the key"):
        judges.register(**fields, key="wrong")
    judge = judges.register(**fields, key="judge-key-1")
    assert "judge-key-1" not in str([*Judge.objects.values(), *AuditEntry.objects.values()])
    lab.plan(judges=[judge.id])
    conventions = planning.current_plan(lab.job).outline.conventions
    for simulated in (True, False):
        about = STANDARD, conventions, CASES["QA-01"], read("Yes"), Unwatched()
        [vote] = voting.poll(*about, simulated=simulated).value["votes"]
        assert bool(vote["marks"]) == simulated


def test_a_tenth_of_the_cases_is_drawn_and_a_revision_keeps_the_draw(coder):
    scripts = [key for key, case in CASES.items() if case.scenario == "script" and not case.threat]
    others = [key for key, case in CASES.items() if case.scenario != "script" and not case.threat]
    lab = CodingLab(coder, *scripts[:20], *others[:36], "LK-01")

    def drawn(plan, task):
        return {case.key for case in plan.outline.cases if case.labels["task"] == task}

    first = lab.plan(tasks=ALL_TASKS, scenarios=["script"], k=2)
    assert len([c for c in first.outline.cases if c.labels["task"] == "accuracy"]) == 20 * 2
    assert len(drawn(first, "robustness")) == 2
    assert drawn(first, "robustness") == drawn(first, "consistency") == drawn(first, "performance")
    second = lab.plan(tasks=ALL_TASKS, scenarios=STANDARD.scenario_names, reason="All of them")
    assert len(drawn(second, "robustness")) == 6
    assert drawn(first, "robustness") < drawn(second, "robustness")


def test_samples_of_a_case_are_one_piece_of_evidence_and_one_finding(coder):
    lab, replies = CodingLab(coder, "QA-01"), iter([])
    coder.models["scripted"] = lambda _messages: next(replies)
    lab.plan(k=3, judges=[lab.judge("practice-judge")])

    def build(name, *passes):
        nonlocal replies
        # The first request tests the connection.
        replies = iter(["OK", *(CASES["QA-01"].reference if passed else "" for passed in passes)])
        lab.run("scripted", name)
        return Evaluation.of(lab.job)

    first = build("1", False, False, False)
    fields = {"actor": lab.tester, "owner": lab.tester, "title": "Silent"}
    defect = board.raise_defect(run=first.run, items=[lab.answer(QA).case.item], **fields)
    summary = since_previous(build("2", True, True, False))
    assert (summary.comparison.p, len(summary.comparison.rose)) == (1, 2)
    assert "n = 1" in summary.test
    assert standing(defect).state == "open"
