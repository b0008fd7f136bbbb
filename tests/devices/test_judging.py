"""Judging afterwards: the queue, the attempt rules, and a vision model's proposals."""

# ruff: noqa: F811 - the fixtures are imported
import io
import json
import threading
from datetime import time, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from django.urls import reverse
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from common.errors import Refusal
from devices.adapters.contract import Job
from devices.adapters.timeline import Timeline
from devices.judging import proposals, queue, vision, vision_models
from devices.judging.replays import Replay
from devices.models import AutomaticRun, JudgingEntry, Schedule, VisionModel
from devices.schedules import timetable
from evaluations.packs.parts import Text
from jobs.models import PendingTask
from labsite.work_queue import jobs_on
from reports.content import judging
from reports.content.blocks import Subject
from scoring import runs
from scoring.history import Evaluation
from tests.devices import voices
from tests.devices.rig import finish
from tests.devices.test_engine import new_rig, rig  # noqa: F401
from tests.labsite.api.caller import Caller
from tests.routes import HOSTILE, SECRET, visitor
from web.languages import for_reader


def recorded(*steps):
    """An ending with a question, and a picture of its own, at each step."""
    timeline = Timeline(Job(time_limit=1))
    for step in steps:
        picture = io.BytesIO()
        Image.new("RGB", (8, 8), (step, 0, 0)).save(picture, "PNG")
        timeline.step(step - 1)
        timeline.reply(HOSTILE)
        timeline.question(Text(en=f"{SECRET} {step}?"), picture.getvalue())
    ended = finish("unjudged", measures={"doubts": list(steps)})
    timeline.add_to(ended)
    return ended


def run(rig, cases, *endings, **options):
    rig.will(*endings)
    rig.start(cases, **options)
    rig.drain()
    assert rig.state == "finished"
    return list(queue.waiting(rig.commission))


def answer(rig, attempt, answers):
    queue.answer(actor=rig.lab.tester, attempt=attempt, answers=answers)
    return for_reader(attempt.judgements.last().note)


def actions(rig):
    return [job.action for job in jobs_on(rig.lab.tester, rig.commission)]


@pytest.mark.servers
def test_recordings_hold_up_only_the_report_and_each_answer_decides(rig, lab):
    cases = rig.offline[:4]
    first, second, third = run(rig, cases, *(recorded(2, 3) for _ in range(3)))
    assert rig.stories(cases) == [*["open: stopped"] * 3, "passed: passed"]
    assert actions(rig) == ["Judge the recordings", "Go to the bench"]
    bench = visitor(lab.tester).get(reverse("bench", args=[rig.commission.id])).url
    assert not any(case.item in bench for case in cases)
    with pytest.raises(Refusal, match="waits to be judged"):
        runs.require_settled(Evaluation.of(rig.commission))

    for partial in ({}, {2: "yes"}, {2: "unclear"}, {1: "no"}, {2: "yes", 3: "maybe"}):
        with pytest.raises(Refusal, match="each of these steps: 2, 3"):
            answer(rig, first, partial)
    assert answer(rig, first, {2: "yes", 3: "yes"}) == ""
    told = answer(rig, second, {2: "unclear", 3: "no"})
    assert told == "Step 3: The tester did not see the expected result."
    answer(rig, third, {2: "unclear", 3: "yes"})
    assert rig.stories(cases[:3]) == ["passed: passed", "open: failed", "open: interrupted"]
    *answers, verdict = (row.value for row in third.judgements.all())
    assert [(each["step"], each["yes"]) for each in answers] == [(2, None), (3, True)]
    assert verdict == {"outcome": "interrupted", "cause": "lab-fault"}
    assert actions(rig) == ["Go to the bench"]
    with pytest.raises(Refusal, match="already has a verdict"):
        answer(rig, first, {2: "no"})


def test_a_finished_run_leads_to_the_queue_while_its_recordings_wait(rig, lab):
    [attempt] = run(rig, rig.offline[:1], recorded(2))
    tester, panel = (
        visitor(lab.tester),
        reverse("drive-panel", args=[AutomaticRun.objects.get().pk]),
    )
    assert "Judge the recordings" in tester.get(panel).text
    answer(rig, attempt, {2: "yes"})
    assert "Judge the recordings" not in tester.get(panel).text


def test_a_failure_goes_into_the_next_run_and_never_into_a_fourth(rig, lab):
    case = rig.offline[0]
    for _ in range(3):
        [attempt] = run(rig, [case], recorded(2))
        with pytest.raises(Refusal, match=r"Choose open cases.* waits to be judged"):
            rig.start([case])
        answer(rig, attempt, {2: "no"})
    assert rig.stories([case]) == ["failed: failed failed failed"]
    with pytest.raises(Refusal, match="Choose open cases"):
        rig.start([case])


def test_schedules_go_on_and_an_earlier_builds_recording_can_still_be_judged(rig, lab):
    failed, waits, passed = cases = rig.offline[:3]
    first, second = run(rig, cases, recorded(2), recorded(2))
    answer(rig, first, {2: "no"})

    def scheduled(build):
        fields = {"commission": rig.commission, "checklist": rig.commission.pack.checklist}
        timetable.save(actor=lab.tester, device=rig.device, time=time(2), build=build, **fields)
        Schedule.objects.update(due=timezone.now())
        timetable.start_due()
        assert Schedule.objects.get().failure == ""
        Schedule.objects.all().delete()
        rig.auto_run = AutomaticRun.objects.get(state="running")
        items = {str(item) for item in rig.auto_run.queued_cases.values_list("item", flat=True)}
        AutomaticRun.objects.update(state="cancelled")
        rig.auto_run.leases.all().delete()
        return [case for case in cases if case.item in items]

    assert scheduled("1.0") == [failed]
    assert scheduled("{date}") == [failed, waits, passed]
    assert list(queue.waiting(rig.commission)) == [second]
    answer(rig, second, {2: "yes"})
    assert Evaluation.of(rig.commission).on_build("1.0").result(waits.item).state == "passed"
    assert (rig.stories([waits]), list(queue.waiting(rig.commission))) == (["open:"], [])


@pytest.mark.servers
def test_two_people_are_never_offered_the_same_attempt(rig, lab):
    one, two, three = run(rig, rig.offline[:3], *(recorded(2) for _ in range(3)))
    other = lab.person("second", "tester")

    def take(actor, **more):
        return queue.take(actor=actor, commission=rig.commission, count=2, **more)

    assert (take(lab.tester), take(other)) == ([one, two], [three])
    assert take(lab.tester, keep=[two.id], skip=[one.id]) == []
    assert take(other, keep=[three.id]) == [one]
    JudgingEntry.objects.filter(attempt=two).update(
        held_until=timezone.now() - timedelta(seconds=1)
    )
    assert take(other, keep=[one.id, three.id]) == [two]


def test_the_page_and_the_api_show_the_questions_and_take_answers(rig, lab):
    first, second = run(rig, rig.offline[:2], recorded(2), recorded(2))
    tester = visitor(lab.tester)
    taken = tester.post(reverse("judging-next", args=[rig.commission.id]), {"count": 1}).json()
    [shown] = taken["attempts"]
    assert (taken["left"], f"{SECRET} 2?" in shown, "<xss" in shown) == (2, True, False)
    said = tester.post(reverse("attempt-answers", args=[first.id]), {"step-2": "no"}).json()
    assert (said["state"], "next run" in said["said"]) == ("failed", True)

    program = Caller(lab.tester)
    [row] = program.rows(f"commissions/{rig.commission.id}/judging")
    [question] = row["questions"]
    assert (row["attempt"], question["text"]) == (str(second.id), f"{SECRET} 2?")
    assert program.get(f"evidence/{question['picture']}").status_code == 200
    assert Caller(lab.client).get(f"evidence/{question['picture']}").status_code == 404
    done = program.post(
        f"attempts/{second.id}/answers", {"answers": [{"step": 2, "answer": "yes"}]}
    )
    assert done.json() == {"state": "passed", "case_state": "passed"}
    assert SECRET not in Caller(lab.client).get(f"attempts/{first.id}").text


def test_a_doubted_transcript_comes_with_its_sound_which_a_browser_can_seek_in(new_rig, lab):
    rig = new_rig(2)
    scripts = ((case, kinds_of_step(rig, case)) for case in rig.offline + rig.online)
    case, steps = next(pair for pair in scripts if "reply" in pair[1])
    said, check = steps.index("reply") - 1, steps.index("reply") + 1
    sound = voices.wav(seconds=2)
    evidence = [(f"sound-step-{said}.wav", sound), (f"transcript-step-{said}.txt", b"misheard\n")]
    [attempt] = run(
        rig, [case], finish("unjudged", measures={"doubts": [check]}, evidence=evidence)
    )
    replay = Replay(attempt)
    [question], [track] = replay.questions, replay.sounds
    assert question.text.en.startswith("Does the reply ")
    assert (track.seconds, question.at > track.at + 2) == (2, True)
    assert [line.text for line in replay.lines if line.kind == "transcript"] == ["misheard"]

    url, tester = reverse("evidence", args=[track.file.id]), visitor(lab.tester)
    part = tester.get(url, headers={"Range": "bytes=10-19"})
    assert (part.status_code, part.getvalue()) == (206, sound[10:20])
    assert part["Content-Range"] == f"bytes 10-19/{len(sound)}"
    assert tester.get(url, headers={"Range": "bytes=10-"}).getvalue() == sound[10:]
    for odd in ("bytes=999999-", "bytes=9-1", "bytes=0-1,5-6", "x"):
        assert tester.get(url, headers={"Range": odd}).getvalue() == sound


def kinds_of_step(rig, case):
    return [step.do for step in rig.commission.items.get(id=case.item).version.parsed.script]


class Model(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.asked.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        reply = self.server.replies.pop(0)
        choice = {"message": {"content": reply}, "finish_reason": "stop"}
        self.send_response(reply if isinstance(reply, int) else 200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Retry-After", "0")
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [choice]}).encode())

    def log_message(self, *_arguments):
        pass


@pytest.fixture
def model():
    with ThreadingHTTPServer(("127.0.0.1", 0), Model) as server:
        server.asked, server.replies = [], []
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def says(answer, step=2):
    return json.dumps({"answers": [{"step": step, "answer": answer, "reason": f"{SECRET} shows"}]})


def test_a_proposal_counts_only_once_a_person_answers_and_the_report_says_so(rig, lab, model):
    fields = {"actor": lab.manager, "name": "Eyes", "url": model.url, "model": "vl-1", "key": "k"}
    model.replies += [400, "Red."]
    with pytest.raises(Refusal, match="400"):
        vision_models.register(**fields)
    assert not VisionModel.objects.exists()
    vision_models.register(**fields)
    cases = rig.offline[:3]
    first, second, third = run(rig, cases, *(recorded(2) for _ in cases))
    assert PendingTask.objects.filter(task="devices.tasks.propose_answers").exists()

    model.replies += [f"```json\n{says('Yes')}\n```", "It looks fine to me.", 503, 503, 503]
    proposals.propose(str(rig.commission.id))
    assert [part["type"] for part in model.asked[2]["messages"][1]["content"]][-1] == "image_url"
    assert [bool(proposals.standing(each)) for each in (first, second, third)] == [
        True,
        False,
        False,
    ]
    # Only the outage is asked again.
    model.replies.append(says("yes"))
    proposals.propose(str(rig.commission.id))
    assert (model.replies, proposals.standing(third).outcome) == ([], "pass")
    assert rig.stories(cases) == ["open: stopped"] * 3
    assert SECRET not in Caller(lab.client).get(f"attempts/{first.id}").text

    taken = visitor(lab.tester).post(
        reverse("judging-next", args=[rig.commission.id]), {"count": 2}
    )
    proposed, unread = taken.json()["attempts"]
    assert (f"{SECRET} shows" in proposed, "could not be read" in unread) == (True, True)
    answer(rig, first, {2: "yes"})
    answer(rig, third, {2: "no"})
    assert rig.stories(cases) == ["passed: passed", "open: stopped", "open: failed"]
    printed = str(
        judging.listing(Subject(None, None, Evaluation.of(rig.commission), None, None, None))
    )
    assert "recordings: 2." in printed
    assert "['vl-1', '2', '1']" in printed


@pytest.mark.parametrize(
    "text",
    [
        says("yes", 3),
        says("probably"),
        says("yes")[:-3],
        '{"answers": []}',
        "[" * 9999 + "{" * 9999,
        f"<think>{says('yes')}</think>I cannot say.",
    ],
    ids=lambda text: text[:40],
)
def test_a_reply_that_does_not_answer_the_questions_is_no_proposal(text):
    assert vision.read(text, [2]) is None


@settings(max_examples=50, derandomize=True)
@given(st.text(), st.text(), st.sampled_from(queue.ANSWERS))
def test_words_around_the_last_answers_change_nothing(before, after, answer):
    text = f"{says('no')}{before}{says(answer)}{after}"
    assert vision.read(text, [2]).answers[0].answer == answer
