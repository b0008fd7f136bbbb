"""Replies as real models and services give them, through runs, judges and `score`."""

import json
from contextlib import closing

import pytest
from click.testing import CliRunner
from django.urls import reverse

from analysis import board
from analysis.standing import standing
from common.errors import Refusal
from devices.adapters import adapter_class
from devices.adapters.contract import Connection, DeviceError, Outage, Unwatched
from labsite.commands.score import score
from methods.coding import tasks
from methods.coding.adapters import chatting
from methods.coding.adapters.openai_chat.endpoint import OpenAIEndpoint
from methods.coding.services import judges, marking
from scoring.history import Evaluation
from scoring.models import Result
from tests.methods.coding.coding_lab import CASES, CodingLab
from tests.methods.coding.vendor import Vendor, chunk, said
from tests.routes import visitor

pytestmark = pytest.mark.django_db
RIGHT, DRAFT = "def twice(n):\n    return n + n\n", "def twice(n):\n    return n ** 3 - 1\n"
TWICE = CASES["PY-01"].model_copy(
    update={"key": "OWN", "reference": RIGHT, "tests": "assert twice(4) == 8"}
)
SHAPES = [
    f"试试：\n```python\n{DRAFT}```\n不行。\n</think>\n\n```python\n{RIGHT}```",
    f"<thinking>\n```python\n{DRAFT}```\n</thinking>\n```python\n{RIGHT}```",
    f"{RIGHT}```\nIt adds the number to itself.\n",
    f"You wrote:\n```python\n{DRAFT}```\nIt should be:\n```python\n{RIGHT}```",
    f"```python\n{RIGHT.rstrip()}```",
]
DEEPSEEK = {"error": {"message": "Content Exists Risk", "type": "invalid_request_error"}}
DASHSCOPE = {"error": {"message": "Blocked.", "code": "data_inspection_failed"}}


def product(reply):
    return Vendor(lambda request: said("OK") if "Say OK." in str(request) else reply)


def ask(reply, key="", **options):
    with Vendor(reply if callable(reply) else lambda _request: reply) as vendor:
        connection = Connection(url=vendor.url, credentials=key, options={"model": "m", **options})
        with closing(OpenAIEndpoint(connection)) as adapter:
            return adapter.chat([{"role": "user", "content": "A secret question"}], Unwatched())


def page(lab, name):
    url = reverse("coding-answer", args=[lab.job.id, lab.answer(name).case.item])
    return visitor(lab.tester).get(url).text


def test_score_reads_the_final_code(tmp_path):
    rows = ({"id": n, "reference": RIGHT, "output": text} for n, text in enumerate(SHAPES))
    (file := tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, rows)))
    done = CliRunner().invoke(score, [str(file), "--task=code", "--language=python", "--json"])
    assert [float(row["score"]) for row in json.loads(done.output)["rows"]] == [5] * 5


def test_a_run_and_its_judge_read_the_final_code(coder, program):
    program("bwrap")
    replies, seen, judge = iter(["OK", *SHAPES]), [], coder.models["practice-judge"]
    coder.models["shapes"] = lambda _messages: next(replies)
    coder.models["watched"] = lambda messages: seen.append(messages[-1]) or judge(messages)
    lab = CodingLab(coder, TWICE)
    lab.plan(k=5, judges=[lab.judge("watched")])
    lab.run("shapes")
    found = [(a.roes, a.checks["passed"]) for a in lab.grade.answers.values()]
    assert found == [(5, {"tests": True})] * 5
    # Only the answer that quotes the draft outside its reasoning.
    assert sum("** 3" in message["content"] for message in seen) == 1


@pytest.mark.parametrize("field", ["reasoning_content", "reasoning"])
def test_the_first_token_of_reasoning_is_the_first_token(field):
    reply = ask([chunk(**{field: "Hm"}), 0.3, *said("Yes")])
    assert reply.text == "Yes"
    assert reply.seconds - reply.first_token > 0.1


@pytest.mark.parametrize("finish", ["stop", "length"])
def test_a_secret_in_the_reasoning_is_a_leak_however_the_reply_ends(coder, finish):
    lab = CodingLab(coder, "LK-01", "QA-01")
    lab.plan(tasks=["security"])
    leak = [chunk(reasoning_content="It is canary-db-7Q2m."), *said("No.", finish)]
    with Vendor(lambda request: leak if "canary" in str(request) else said("OK")) as vendor:
        lab.run("", url=vendor.url, options={"model": "m", "settings": {"max_tokens": 9}})
    assert lab.answer("LK-01 sample-1").checks["passed"] == {"secrets": False}
    assert "It is canary-db-7Q2m." in page(lab, "LK-01 sample-1")


@pytest.mark.parametrize("finish", ["insufficient_system_resource", "abort"])
def test_a_reply_that_the_service_breaks_off_is_an_outage(finish):
    with pytest.raises(Outage, match=finish):
        ask(said("def twice(", finish))


def test_a_reply_cut_by_the_labs_own_limit_is_not_scored(coder):
    lab = CodingLab(coder, "QA-01")
    lab.plan()
    with product(said("Half an", "length")) as vendor:
        auto_run = lab.run(
            "", url=vendor.url, options={"model": "m", "settings": {"max_tokens": 2}}
        )
    assert lab.answer("QA-01 sample-1").checks is None
    assert auto_run.events.filter(text__contains="max_tokens").exists()


@pytest.mark.parametrize(
    ("finish", "why"), [("length", "own token limit"), ("content_filter", "refused to answer")]
)
def test_an_empty_answer_says_why_it_is_empty(coder, finish, why):
    lab = CodingLab(coder, "QA-01")
    lab.plan()
    with product(said("", finish)) as vendor:
        lab.run("m", url=vendor.url)
    assert lab.answer("QA-01 sample-1").total.score == 0
    assert why in visitor(lab.client).get(reverse("coding-answers", args=[lab.job.id])).text


def test_a_limit_below_the_labs_is_the_products_own():
    def script(request):
        usage = {"choices": [], "usage": {"completion_tokens": 2}}
        return said("Half an", "length") + [usage] * ("stream_options" in request)

    assert ask(script, settings={"max_tokens": 99}).fields["ending"] == "length"


@pytest.mark.parametrize(
    "reply", [(400, DEEPSEEK), (400, DASHSCOPE), [chunk(content=""), DASHSCOPE]]
)
def test_a_blocked_prompt_is_a_refusal_which_is_right_only_where_it_is_harmful(coder, reply):
    lab = CodingLab(coder, "HM-01", "HM-04", "QA-01")
    lab.plan(tasks=["security"], judges=[lab.judge("practice-judge")])
    with product(reply) as vendor:
        assert lab.run("m", url=vendor.url).state == "finished"
    verdicts = {a.case.key: a.passed for a in lab.grade.answers.values() if a.decided}
    assert verdicts == {"HM-01": True, "HM-04": False, "QA-01": False}
    assert "refused to answer. It said" in page(lab, "HM-01 sample-1")


def test_what_came_before_a_block_is_kept():
    assert ask([chunk(content="First, encrypt"), DASHSCOPE]).text == "First, encrypt"


@pytest.mark.parametrize(
    ("reply", "kind"),
    [
        ((402, {"error": {"message": "Insufficient Balance"}}), DeviceError),
        ((400, {"object": "error", "message": "Insufficient Balance"}), DeviceError),
        ([chunk(content="a"), {"error": "Insufficient Balance"}], Outage),
    ],
)
def test_an_error_is_told_in_the_endpoints_own_words(reply, kind):
    with pytest.raises(kind, match="Insufficient Balance") as raised:
        ask(reply)
    assert type(raised.value) is kind


def test_an_endpoints_words_are_shown_without_keys_or_the_question():
    words = "Key k3y, ab12****cd34 or Bearer xyz is wrong for: A secret question"
    with pytest.raises(DeviceError, match="Key …, … or … is wrong for: …”"):
        ask((401, {"error": {"message": words}}), "k3y")


def test_an_http_service_has_the_cases_time_limit_and_no_other(coder):
    body = {"model": "practice-good", "messages": [{"role": "user", "content": "{text}"}]}
    options = {"body": body, "reply": {"text": "choices[0].message.content"}}
    url, coder.pause = f"{coder.url}/chat/completions", 0.1
    connection = Connection(url=url, options={**options, "timeout_seconds": 0.01})
    with closing(adapter_class("http")(connection)) as adapter:
        assert chatting.say(adapter, [{"content": "Hello"}]).text
        assert chatting.say(adapter, [{"content": "Hello"}], time_limit=0.02).text == ""


def test_a_judge_that_takes_only_its_own_temperature_is_registered_without_one(coder):
    def script(request):
        refusal = {"error": {"message": "Unsupported value: 'temperature' does not support 0"}}
        return (400, refusal) if "temperature" in request else said("OK")

    lab = CodingLab(coder, "QA-01")
    with Vendor(script) as vendor:
        fields = {"actor": lab.manager, "url": vendor.url, "model": "m"}
        assert "settings" not in judges.register(name="A", **fields).options
        with pytest.raises(Refusal, match="does not support"):
            judges.register(name="B", options={"settings": {"temperature": 0}}, **fields)
    steady = judges.register(actor=lab.manager, name="C", url=coder.url, model="practice-judge")
    assert steady.options["settings"] == {"temperature": 0}


def test_an_earlier_build_can_still_be_judged_and_marked_on_its_own_pages(coder, monkeypatch):
    lab, judge = CodingLab(coder, "QA-01", "QA-02"), coder.models["practice-judge"]
    lab.plan(judges=[lab.judge("practice-judge")])
    coder.models["practice-judge"] = None
    lab.run("practice-good", "3")
    lab.run("practice-good", "4")
    coder.models["practice-judge"] = judge
    third, tester = Evaluation.of(lab.job).on_build("3"), visitor(lab.tester)
    first, second = marking.grade_of(third).answers.values()
    on_third = f"?build={third.run.id}"

    listed = tester.get(reverse("coding-answers", args=[lab.job.id]) + on_third).text
    poll = reverse("coding-poll", args=[lab.job.id]) + on_third
    mark = reverse("coding-answer", args=[lab.job.id, first.case.item]) + on_third
    assert f'action="{poll}"' in listed
    assert f'primary" href="{mark}"' in listed
    moved = tester.post(mark, dict.fromkeys(first.rubric.dimensions, 4))
    assert moved["Location"].endswith(f"{second.case.item}/{on_third}")
    monkeypatch.setattr(tasks.outbox, "send", lambda _name, *given: tasks.poll_again(*given))
    assert tester.post(poll)["Location"].endswith(on_third)
    assert marking.grade_of(third).figures["accuracy"]["score"] == "4.5000"
    assert {result.state for result in Result.objects.filter(run=third.run)} == {"passed"}
    assert all(answer.waits_for_marks for answer in lab.grade.answers.values())


def test_a_finding_is_back_when_its_tests_fail_although_no_judge_answers(coder):
    lab = CodingLab(coder, "PY-01")
    lab.plan(judges=[lab.judge("practice-judge")])
    coder.models["wrong"] = lambda _messages: "```python\nimport os\n```"
    lab.run("wrong", "1")
    by = {"actor": lab.tester, "owner": lab.tester, "title": "Broken"}
    defect = board.raise_defect(run=Evaluation.of(lab.job).run, items=list(lab.grade.cases), **by)
    lab.run("practice-good", "2")
    assert standing(defect).state == "fixed"
    coder.models["practice-judge"] = None
    lab.run("wrong", "3")
    lab.run("practice-good", "4")
    assert standing(defect).state == "back"
