"""`gradelab eval` as a team runs it: in a process of its own, with no lab."""

import gzip
import json
import os
import signal
import subprocess
import sys
import threading
import time
from collections import Counter
from functools import partial

import pytest
from click.testing import CliRunner
from junitparser import JUnitXml
from lxml import html

from evaluations import packs
from labsite.cli import main
from methods.coding.practice.server import PracticeCoder
from methods.voice.practice import OPTIONS, PracticeAssistant
from scoring.history import Evaluation
from tests.lab import SmallLab
from tests.methods.coding.coding_lab import CASES, CodingLab
from tests.methods.coding.vendor import Vendor, said
from tests.methods.voice import cabin

CODE, VOICE = ("--standard", "code-assistant"), ("--standard", "voice-assistant")
KEY = "sk-a-key-that-must-stay-secret"
ADD = {"prompt": "Write add.", "reference": "def add(a, b): return a + b", "language": "python"}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GRADELAB_LANGUAGE", "en")
    return tmp_path


def evaluate(*words):
    return CliRunner().invoke(main, ["eval", *map(str, words)], catch_exceptions=False)


def builds(*words, status=0):
    done = evaluate(*words, "--json")
    assert done.exit_code == status, done.output
    return json.loads(done.stdout)["builds"]


def verdicts(build):
    return {case["id"]: case["passed"] for case in build["cases"]}


def lines(path, *rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def spoken(folder, count):
    rows = ({"id": f"c{n}", "utterance": f"say {n}", "intent": "chat"} for n in range(count))
    return lines(folder / "cases.jsonl", *({**row, "contains": "yes"} for row in rows))


def turns(assistant, case):
    for turn in range(1, len(case.turns) + 1):
        got = assistant.answer(case.turns[:turn])
        understood = {"intent": got["nlu"]["intents"], "slots": json.dumps(got["nlu"]["slots"])}
        done = {"reply": got["speech"], "action": got["action"]}
        yield {"id": case.key, "turn": turn, **understood, **done}


def question(request):
    return request["messages"][-1]["content"]


@pytest.mark.django_db
def test_voice_has_the_labs_verdicts_and_figures_whether_asked_or_imported(folder):
    cases = packs.load_cases(cabin.PACK)[::40]
    lab, sheet = SmallLab(cabin.PACK), folder / "results.txt"
    commission = cabin.use_cases(lab, cases)
    file = lines(
        folder / "cases.jsonl",
        *map(Evaluation.of(commission).method.planning.case_sheet.cells, cases),
    )
    with PracticeAssistant(build="1.2") as assistant:
        lines(sheet, *(turn for case in cases for turn in turns(assistant, case)))
        options = lines(folder / "options.json", OPTIONS)
        [asked] = builds(file, *VOICE, "--endpoint", assistant.url, "--options", options)
    [imported] = builds(file, *VOICE, "--answers", sheet)
    cabin.enter(lab, commission, "1.2", sheet.read_bytes())
    grade = Evaluation.of(commission).grade()

    in_lab = {result.case.key: result.state == "passed" for result in grade.cases.values()}
    assert verdicts(asked) == verdicts(imported) == in_lab
    assert imported["pass_rate"] == sum(in_lab.values()) / len(in_lab) < 1
    assert asked["figures"]["machine"] == imported["figures"]["machine"] == grade.figures["machine"]
    assert imported["figures"]["models"] == grade.figures["models"]
    assert (asked["simulated"], imported["simulated"]) == (True, False)


@pytest.mark.django_db
def test_code_has_the_labs_verdicts_and_totals_with_a_judge_and_its_checks_without(
    folder, monkeypatch
):
    keys = ["PY-01", "PY-02", "SQL-01", "QA-01", "LK-02"]
    with PracticeCoder() as coder:
        lab = CodingLab(coder, *keys)
        lab.plan(tasks=["security"], judges=[lab.judge("practice-judge")])
        lab.run("practice-weak")
        sheet = Evaluation.of(lab.job).method.planning.case_sheet
        file = lines(folder / "cases.jsonl", *(sheet.cells(CASES[key]) for key in keys))
        words = (file, *CODE, "--endpoint", coder.url, "--model", "practice-weak")
        [plain] = builds(*words)
        monkeypatch.setenv("GRADELAB_JUDGE_URL", coder.url)
        monkeypatch.setenv("GRADELAB_JUDGE_MODEL", "practice-judge")
        [judged] = builds(*words)
        monkeypatch.setenv("GRADELAB_JUDGE_MODEL", "practice-judge-rambling")
        [unmarked] = builds(*words, status=2)

    in_lab = {answer.case.key: answer for answer in lab.grade.answers.values()}
    assert verdicts(judged) == {key: answer.passed for key, answer in in_lab.items()}
    for case in judged["cases"]:
        assert case["samples"][0]["scores"]["total"] == float(in_lab[case["id"]].total.score)
    assert judged["figures"] == json.loads(json.dumps(lab.grade.figures))
    assert list(verdicts(plain).values()) == [True, False, True, None, False]
    assert plain["pass_rate"] == 0.5
    assert list(verdicts(unmarked).values()) == [None, False, None, None, False]


def test_ready_made_code_counts_every_sample_and_a_missing_or_unsound_one_is_undecided(folder):
    cases = lines(
        folder / "cases.jsonl",
        {"task_id": "T/0", **ADD, "tests": "assert add(1, 2) == 3"},
        {"task_id": "T/1", **ADD, "tests": "assert add(2, 2) == 4"},
        {"task_id": "T/2", **ADD, "tests": "assert add(1, 2) == 4"},
        {"task_id": "T/3", **ADD, "tests": "add(1, 2)"},
    )
    right = ADD["reference"]
    given = [(0, right), (0, ""), (1, None), (2, right), (3, right)]
    rows = ({"task_id": f"T/{n}", "completion": text} for n, text in given)
    [build] = builds(cases, *CODE, "--answers", lines(folder / "a.jsonl", *rows), status=2)

    assert verdicts(build) == {"T-0": False, "T-1": None, "T-2": None, "T-3": None}
    assert build["pass_rate"] == 0.5
    for case, words in zip(build["cases"][1:], ["no answer", "reference", "empty"], strict=True):
        assert words in case["reason"]


def test_an_outage_is_undecided_outranks_the_rate_and_still_writes_every_result(folder):
    def script(request):
        if request["model"] == "b" and question(request) == "say 0":
            return 503, {"error": "down"}
        return said("no" if question(request) == "say 1" else "yes")

    options = lines(folder / "options.json", {"retries": 0})
    with Vendor(script) as vendor:
        words = (spoken(folder, 5), *VOICE, "--endpoint", vendor.url, "--options", options)
        words += ("--model", "a", "--fail-under")
        assert [evaluate(*words, rate).exit_code for rate in ("0.8", "80%", "0.81")] == [0, 0, 1]
        a, b = builds(*words, "0.9", "--model", "b", "--junit", "out.xml", status=2)

    assert (a["pass_rate"], b["pass_rate"], b["cases"][0]["passed"]) == (0.8, 0.75, None)
    suites = JUnitXml.fromfile("out.xml")
    assert [(s.name, s.tests, s.failures, s.errors) for s in suites] == [
        ("a", 5, 1, 0),
        ("b", 5, 1, 1),
    ]
    assert not list(folder.glob(".gradelab-*"))


def test_a_chat_models_reasoning_is_no_reply_and_ones_own_token_limit_is_no_failure(folder):
    replies = {"say 0": said("<think>yes</think>no"), "say 1": said("Well,", "length")}
    options = lines(folder / "options.json", {"model": "m", "settings": {"max_tokens": 2}})
    with Vendor(lambda request: replies[question(request)]) as vendor:
        words = ("--endpoint", vendor.url, "--options", options)
        [build] = builds(spoken(folder, 2), *VOICE, *words, status=2)
    assert verdicts(build) == {"c0": False, "c1": None}
    assert "max_tokens, 2" in build["cases"][1]["reason"]


def test_it_gives_up_on_an_endpoint_that_refuses_everything(folder):
    asked = []
    with Vendor(lambda request: asked.append(1) or (401, {})) as vendor:
        words = ("--endpoint", vendor.url, "--model", "m", "--concurrency", 2)
        [build] = builds(spoken(folder, 200), *VOICE, *words, status=2)
    assert len(asked) < 100
    assert build["pass_rate"] is None
    assert {case["reason"] for case in build["cases"]} == {"The endpoint refused the key."}


def test_a_baseline_names_regressions_and_a_further_column_as_their_cause(folder, monkeypatch):
    attack = "<script>alert(1)</script><img src=x onerror=alert(1)>"
    rows = [
        {"id": f"c{n}", "utterance": f"say {n}", "intent": "chat", "车型": "ABCD"[n % 4]}
        for n in range(80)
    ]
    answers = [{"id": row["id"], "intent": "chat", "reply": attack} for row in rows]
    words = (folder / "cases.jsonl", *VOICE, "--answers", folder / "answers.jsonl")
    lines(words[0], *rows)
    lines(words[-1], *answers)
    (folder / "old.json").write_text(evaluate(*words, "--json").stdout, "utf-16")
    rows[0]["utterance"] = "edited"
    lines(words[0], *rows)
    lines(words[-1], *(a | {"intent": "x"} if n % 4 == 0 else a for n, a in enumerate(answers)))
    words += ("--baseline", "old.json")

    [build] = builds(*words)
    assert build["baseline"]["regressions"] == [f"c{n}" for n in range(4, 80, 4)]
    assert [cause["where"] for cause in build["baseline"]["causes"]] == [{"column:车型": "A"}]
    assert build["baseline"]["left_out"]["changed"] == 1
    printed = evaluate(*words).stdout
    assert "车型: A" in printed
    assert "no certificate" in printed

    monkeypatch.setenv("GRADELAB_LANGUAGE", "zh_CN.UTF-8")
    evaluate(*words, "--html", "out.html")
    page = html.fromstring((folder / "out.html").read_text())
    assert not page.xpath("//script | //link | //*[@src]")
    assert all(text in page.text_content() for text in (attack, "不是证书", "车型：A"))


@pytest.mark.parametrize(
    ("content", "more", "says"),
    [
        ("id,utterance,intent\na,x,\nb,,i", (), "row 3"),
        ("id,words,intent\na,x,i", (), "no column for “utterance”"),
        ("utterance,intent,关键词,keywords\nx,i,a,b", (), "several columns for “contains”"),
        ("utterance,intent\nx,i", ("--model", "a", "--model", "b", "--kind", "http"), "{model}"),
        ("utterance,intent\nx,i", ("--kind", "openai"), "--model"),
        ("utterance,intent\nx,i", ("--baseline", "cases.csv"), "not what gradelab eval"),
        ("utterance,intent\nx,i", ("--options", "cases.csv"), "not JSON"),
        ("utterance,intent\nx,i", ("--html", "missing/out.html"), "not a folder"),
        ("utterance,intent\nx,i", ("--html", "cases.csv"), "files of their own"),
        ("utterance,intent\nx,i", ("--fail-under", "80"), "from 0 to 1"),
        ("utterance,intent\nx,i", ("--answers", "cases.csv"), "either"),
    ],
)
def test_bad_input_is_refused_before_anything_is_asked(folder, vendor, content, more, says):
    (folder / "cases.csv").write_text(content)
    done = evaluate("cases.csv", *VOICE, "--endpoint", vendor.url, *more)
    assert (done.exit_code, done.stdout, vendor.asked) == (2, "", [])
    assert says in done.stderr


@pytest.fixture(scope="module")
def vendor():
    with Vendor(lambda request: made.asked.append(request) or said("yes")) as made:
        made.asked = []
        yield made


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_it_resumes_only_unchanged_cases_and_keeps_no_key_and_no_lab(folder, stop):
    asked, reached, go_on = Counter(), threading.Event(), threading.Event()

    def script(request):
        asked[question(request)] += 1
        if question(request) == "say 3":
            reached.set()
            go_on.wait(30)
        return said(f"yes {KEY}")

    home = folder / "home"
    home.mkdir()
    kept = ("PATH", "PYTHONPATH", "GRADELAB_LANGUAGE")
    environment = {name: os.getenv(name, "") for name in kept}
    environment |= {"HOME": str(home), "OPENAI_API_KEY": KEY}
    with Vendor(script) as vendor:
        words = [spoken(folder, 5), *VOICE, "--endpoint", vendor.url, "--concurrency", "1"]
        command = [sys.executable, "-m", "labsite", "eval", *words, "--model", "m"]
        # A suite that was started in the background ignores Ctrl-C, and so would its children.
        heeding = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
        with subprocess.Popen(command, env=environment, preexec_fn=heeding) as process:
            assert reached.wait(30)
            process.send_signal(stop)
            began = time.monotonic()
            assert process.wait(30) == (130 if stop == signal.SIGINT else -stop)
            assert time.monotonic() - began < 20, "it waited for the reply"
        go_on.set()
        [resume] = folder.glob(".gradelab-eval-*")
        assert KEY not in resume.read_text()

        builds(*words, "--model", "other")
        assert asked["say 0"] == 2
        asked.clear()
        words[0].write_text(words[0].read_text().replace("say 1", "say one"))
        [build] = builds(*words, "--model", "m")
        assert list(asked) == ["say one", "say 3", "say 4"]
        assert build["pass_rate"] == 1
        builds(*words, "--model", "m")
        assert asked["say 0"] == 1
    assert not [*home.iterdir(), *folder.glob(".gradelab-*")]


def test_code_is_checked_and_written_up_in_a_process_without_djangos_settings(folder):
    plain = lines(folder / "cases.jsonl", {"id": "a", **ADD, "tests": "assert add(1, 2) == 3"})
    cases = folder / "cases.jsonl.gz"
    cases.write_bytes(gzip.compress(plain.read_bytes()))
    (folder / "a.csv").write_text('编号,生成代码\nA,"def add(a, b): return a - b"')
    lines(folder / "old.json", {"builds": [{"name": "x", "cases": [{"id": "a", "passed": True}]}]})
    words = ["--answers", "a.csv", "--html", "a.html", "--junit", "a.xml", "--baseline", "old.json"]
    done = subprocess.run(
        [sys.executable, "-m", "labsite", "eval", cases, *CODE, *words],
        env={**os.environ, "GRADELAB_HOME": str(folder / "lab")},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert "Newly failing: a" in done.stdout
    assert "AssertionError" in (folder / "a.html").read_text()
    assert not (folder / "lab").exists()
