import json
import re
from decimal import Decimal

import pytest
from django.core.files.base import ContentFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from common.errors import Refusal
from common.tables import Column, read_table, write_xlsx
from evaluations import commissions
from labsite.work_queue import jobs_of
from methods.levels import tasks
from methods.levels.alpha import embeddings
from methods.levels.services import alphas, outputs
from reports import signoff
from scoring import corrections
from scoring.history import Evaluation
from scoring.models import Attempt, AttemptEnd, Judgement
from tests.scoring.checks import story, waiting


@pytest.fixture
def job(lab):
    return lab.on_bench(target=3)


@pytest.fixture
def samples(lab, job):
    return [case for case in lab.cases(job) if case.sample_task == "summary"]


def summaries(job):
    return next(task for task in Evaluation.of(job).grade().tasks if task.task == "summary")


def standing(job, count):
    return [sample.alpha for sample in summaries(job).samples[:count]]


def page(browser, job):
    return browser.get(reverse("generation", args=[job.id])).text


def paste(browser, job, case, **data):
    url = reverse("bench-case", args=[job.id, case.item])
    return browser.post(url, {"request_key": "page", "seconds": "2", **data}, follow=True).text


def upload(browser, job, content, name):
    url = reverse("outputs-import", args=[job.id])
    token = browser.post(url, {"file": ContentFile(content, name)}).context["token"]
    return lambda: browser.post(url, {"confirm": token}, follow=True).text


def reviewed(job, content, name):
    return outputs.review(Evaluation.of(job), outputs.Upload(name, "", content, None)).whole()


def use_model(monkeypatch, cosine):
    """A stand-in for the embedding. Returns the outputs that it was asked about."""
    asked = []
    monkeypatch.setattr(embeddings, "cosine", lambda _, text: asked.append(text) or cosine(text))
    return asked


def test_a_pasted_output_is_recorded_once_and_a_second_is_handed_back(job, samples, browser):
    for _ in range(2):
        paste(browser, job, samples[0], text="会议 决定发布")
    assert story(job, samples[0]) == "passed: passed"
    assert summaries(job).samples[0].speed == 3
    refused = paste(browser, job, samples[0], text="更好的摘要")
    assert "was not recorded" in refused
    assert "更好的摘要" in refused


def test_a_form_used_again_after_an_interruption_loses_no_output(job, samples, browser):
    paste(browser, job, samples[0], interruption="network")
    paste(browser, job, samples[0], text="会议决定发布")
    assert story(job, samples[0]) == "passed: interrupted passed"


def test_an_output_is_kept_when_the_broker_is_down(
    job, samples, browser, monkeypatch, django_capture_on_commit_callbacks
):
    asked = []

    def down(*arguments):
        asked.append(arguments)
        raise ConnectionError

    monkeypatch.setattr(tasks.propose_alphas, "delay", down)
    with django_capture_on_commit_callbacks(execute=True):
        assert "Output entered" in paste(browser, job, samples[0], text="会议决定发布")
    assert asked == [(str(job.id), "en")]


def test_empty_and_late_outputs_score_zero_in_the_mean(lab, job, samples):
    lab.enter(job, samples[0], text="", alpha=None)
    lab.enter(job, samples[1], speed=Decimal("0.01"), alpha=None)
    for case in samples[2:]:
        assert summaries(job).quality is None
        lab.enter(job, case)
    assert summaries(job).quality == Decimal("0.8")
    assert story(job, samples[1]) == "failed: failed"


def test_an_output_is_set_aside_only_with_a_reviewer(lab, job, samples):
    by = {"actor": lab.tester, "attempt": lab.enter(job, samples[0], text="贴错了")}
    corrections.correct(**by, outcome="interrupted", cause="network", reason="Wrong paste")
    judgement = waiting(job, samples[0])
    corrections.decide(actor=lab.reviewer, judgement=judgement, approved=True, reason="Seen")
    lab.enter(job, samples[0])
    assert summaries(job).samples[0].score == 1
    with pytest.raises(Refusal, match="no output to judge"):
        alphas.set_alpha(**by, alpha=0, reason="It no longer counts")


def test_the_sheet_comes_back_filled_in_and_is_imported_once(job, browser):
    sheet = browser.get(reverse("outputs-sheet", args=[job.id])).getvalue()
    keys = [row.text("id") for row in read_table(sheet, "a.xlsx", [Column("id")])]
    rows = [[keys[0].lower(), "原文", "=输出", "1.5"], *([k, "原文", "", ""] for k in keys[1:])]
    filled = write_xlsx(["id", "source", "output", "seconds"], rows)
    confirm = upload(browser, job, filled, "a.xlsx")
    assert not Attempt.objects.exists()
    assert "Outputs recorded: 1." in confirm()
    assert "Nothing in this file is new" in confirm()
    assert AttemptEnd.objects.values_list("output", "measures").get() == (
        "=输出",
        {"seconds": "1.5"},
    )


def test_an_import_records_all_rows_or_none(lab, job, samples, browser):
    lab.enter(job, samples[1])
    table = f"id,output,seconds\n{samples[0].key},甲,1\n{samples[1].key},乙,1\n"
    assert (
        f"{samples[1].key} already has a result" in upload(browser, job, table.encode(), "a.csv")()
    )
    assert story(job, samples[0]) == "open:"


def test_an_import_takes_the_headings_that_the_score_command_takes(job, samples):
    table = f"样本编号;生成内容;耗时（秒）\r\n{samples[0].key};会议决定发布新款手机;1,5\r\n"
    read = reviewed(job, table.encode("utf-8-sig"), "a.csv")
    assert read == [outputs.Output(samples[0].item, "会议决定发布新款手机", Decimal("1.5"))]


def test_a_bad_row_is_named_with_its_column(job, samples):
    good, key = {"id": samples[0].key, "output": "甲", "seconds": 1}, samples[1].key
    for column, bad in [
        ("id", {**good, "id": "SC-01"}),
        ("id", good),
        ("seconds", {"id": key, "output": "乙"}),
        ("seconds", {"id": key, "output": "乙", "seconds": 0}),
        ("output", {"id": key, "output": "乙" * 20_001, "seconds": 1}),
        ("output", {"id": key, "outptu": "乙", "seconds": 1}),
    ]:
        content = f"{json.dumps(good)}\n{json.dumps(bad)}\n".encode()
        with pytest.raises(Refusal, match=f"row 2, column “{column}”"):
            reviewed(job, content, "a.jsonl")


def test_the_model_proposes_once_and_leaves_doubts_and_people_alone(
    lab, job, samples, browser, monkeypatch
):
    cosines = {"切题": 0.9, "离题": 0.1, "存疑": 0.55}
    asked = use_model(monkeypatch, cosines.get)
    for case, text in zip(samples, cosines, strict=False):
        lab.enter(job, case, text, alpha=None)
    lab.enter(job, samples[3], "人定", alpha=0)
    assert "Outputs waiting for the model: 3." in page(browser, job)
    for _ in range(2):
        tasks.propose_alphas(str(job.id), "en")
    assert standing(job, 4) == [1, 0, None, 0]
    assert sorted(asked) == sorted(cosines)
    assert "just below the threshold" in page(browser, job)
    assert Judgement.objects.filter(scorer__threshold="0.60").count() == 3


def test_a_person_who_answers_while_the_model_works_is_not_overruled(
    lab, job, samples, monkeypatch
):
    attempt = lab.enter(job, samples[0], "切题", alpha=None)
    use_model(
        monkeypatch, lambda _: alphas.set_alpha(actor=lab.tester, attempt=attempt, alpha=1) or 0
    )
    tasks.propose_alphas(str(job.id), "en")
    assert standing(job, 1) == [1]


def test_without_the_model_alpha_waits_for_a_person_and_the_page_says_why(
    lab, job, samples, browser, monkeypatch
):
    def missing(_text):
        raise embeddings.ModelUnavailable("The weights are missing.")

    asked = use_model(monkeypatch, missing)
    texts = ["切题", "In English", "切题", "In English", "切题", "In English"]
    for case, text in zip(samples, texts, strict=False):
        lab.enter(job, case, text, alpha=None)
    tasks.propose_alphas(str(job.id), "en")
    assert (standing(job, 6), len(asked)) == ([None, 0] * 3, 1)
    assert "The weights are missing." in page(browser, job)
    use_model(monkeypatch, lambda _: 0.9)
    tasks.propose_alphas(str(job.id), "en")
    assert standing(job, 6) == [1, 0] * 3
    assert "The weights are missing." not in page(browser, job)


def test_an_output_that_kills_the_model_keeps_no_other_waiting(
    lab, job, samples, browser, monkeypatch
):
    def cosine(text):
        if text == "致命":
            raise ChildProcessError
        return 0.9

    use_model(monkeypatch, cosine)
    for case, text in zip(samples, ["致命", "切题", "致命", "切题"], strict=False):
        lab.enter(job, case, text, alpha=None)
    tasks.propose_alphas(str(job.id), "en")
    assert standing(job, 4) == [None, 1] * 2
    assert "The model stopped on this output." in page(browser, job)


@pytest.mark.parametrize(
    ("approved", "alpha", "by"), [(True, 1, "Tester"), (False, 0, "Set automatically")]
)
def test_raising_alpha_needs_a_reviewer(
    lab, job, samples, browser, monkeypatch, approved, alpha, by
):
    use_model(monkeypatch, lambda _: 0.1)
    url = reverse("attempt-alpha", args=[lab.enter(job, samples[0], "离题", alpha=None).id])
    tasks.propose_alphas(str(job.id), "en")
    browser.post(url, {"alpha": 1, "reason": "It keeps the meaning"})
    assert standing(job, 1) == [None]
    judgement = waiting(job, samples[0])
    corrections.decide(actor=lab.reviewer, judgement=judgement, approved=approved, reason="Read")
    assert story(job, samples[0]) == "passed: passed"
    assert re.search(f"<strong>{alpha}</strong> <span[^>]*>{by}<", page(browser, job))


def test_lowering_alpha_holds_at_once(lab, job, samples):
    attempt = lab.enter(job, samples[0])
    alphas.set_alpha(actor=lab.tester, attempt=attempt, alpha=0, reason="A figure is wrong")
    assert standing(job, 1) == [0]
    assert attempt.judgements.filter(dimension="alpha").count() == 2


def test_no_report_rests_on_an_alpha_that_only_the_model_has_seen(
    lab, job, samples, browser, monkeypatch
):
    use_model(monkeypatch, lambda _: 0.9)
    sound, negated = (lab.enter(job, case, alpha=None) for case in samples[:2])
    lab.enter(job, samples[2], text="", alpha=None)
    tasks.propose_alphas(str(job.id), "en")
    commissions.end_early(actor=lab.client, commission=job, reason="Enough")
    with pytest.raises(Refusal, match=f"confirm α.*{samples[0].key}, {samples[1].key}.$"):
        signoff.submit(actor=lab.tester, commission=job)
    assert "no person has confirmed yet: 2" in browser.get(reverse("grade", args=[job.id])).text
    url = reverse("alphas", args=[job.id])
    assert sound.ending.output in browser.get(url).text
    assert browser.post(url, {sound.id: 1}).url == url
    browser.post(url, {negated.id: 0})
    assert standing(job, 3) == [1, 0, 0]
    with pytest.raises(Refusal, match="Give a reason"):
        alphas.set_alpha(actor=lab.tester, attempt=sound, alpha=0)
    assert lab.issued(job)


def test_the_queue_asks_for_alpha_and_reads_no_evaluation_once_it_is_confirmed(lab, job, samples):
    def queue():
        with CaptureQueriesContext(connection) as queries:
            return [entry.action for entry in jobs_of(lab.tester)], len(queries)

    _actions, usual = queue()
    attempt = lab.enter(job, samples[0], alpha=None)
    lab.finish(job)
    assert queue()[0] == ["Confirm α"]
    alphas.set_alpha(actor=lab.tester, attempt=attempt, alpha=1)
    assert queue() == (["Submit for review"], usual)
