"""The four methods without levels, as a program works them."""

import pytest
from django.core.files.base import ContentFile
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import MULTIPART_CONTENT

from accounts import keyring
from devices.engine import heartbeat, jobs
from devices.models import Lease
from evaluations.models import Case
from methods.coding.practice.server import PracticeCoder
from methods.messaging.practice.agent import Agent
from reports import tasks
from reports.verification.bundles import check_bundle
from scoring.models import Result
from tests.lab import SmallLab
from tests.labsite.api.caller import done, retried_without_an_answer
from tests.labsite.api.team import PARTICULARS, Member, Team
from tests.methods.messaging.stage import put_on_stage
from tests.methods.voice import cabin

pytestmark = pytest.mark.django_db


def team_for(standard, cases=None):
    team = Team(SmallLab(standard))
    if cases:
        kept = Case.objects.order_by("key").values("id")[:cases]
        Case.objects.exclude(id__in=kept).update(retired=True)
    return team


def choices(team, job):
    return {field["name"]: field for field in team.tester.read(f"{job}/plan")["choices"]}


def do_the_workers_jobs():
    while lease := Lease.objects.first():
        jobs.execute(str(lease.id), lease.fence)


def test_a_messaging_agent_is_declared_planned_connected_and_inspected():
    team = team_for("tcaici-126")
    tester, declared = team.tester, {"waking": "words", "other_modes": ["nlp"]}
    asked = team.client.read("standards/tcaici-126")["declaration"]
    assert list(asked[0]["options"]) == ["chatbot", "suggestion", "words"]
    fields = {**PARTICULARS, "standard": "tcaici-126", "accepts_rule": True}
    assert team.client.refusal("commissions", **fields, declared=declared).startswith("wake_words")
    job, sample = team.commissioned(declared=declared | {"wake_words": "你好"})
    for wrong in ({"repeats": 11}, {"repeats": [1]}, {"left_out": "6.1"}, {"repeat": 1}):
        assert tester.refusal(f"{job}/plan", choices=wrong).startswith(f"{next(iter(wrong))}:")
    plan = tester.do(f"{job}/plan", choices={"repeats": 1, "reply_seconds": 30.5})["in_force"]
    frozen = [plan["conventions"][name] for name in ("wake_words", "repeats", "reply_seconds")]
    assert frozen == ["你好", 1, "30.5"]

    device = {"name": "Agent", "sample": sample, "kind": "maap", "url": "http://bot.example/hook"}
    id = tester.do(f"{job}/devices", **device, options={"dialect": "gsma"})["id"]
    opened = team.manager.do(
        f"devices/{id}/chatbot", hosts=["bot.example"], origin="https://lab.example"
    )
    [account] = team.client.read(f"{job}/chatbots")["results"]
    assert (opened["dialect"], "secret" in opened, len(account["secret"])) == ("gsma", False, 32)

    tester.do(f"{job}/bench", sample=sample, build="1.0")
    item = tester.rows(f"{job}/items", limit=500)[-1]["id"]
    points = range(1, len(tester.read(f"items/{item}")["content"]["checklist"]) + 1)
    body = {"item": item, "passed": True, "confirmed": list(points)}
    states = [
        tester.post(f"{job}/inspections", each, content_type=MULTIPART_CONTENT).json().get("state")
        for each in (body, body | {"file": ContentFile(b"Seen", "seen.txt")})
    ]
    assert states == [None, "passed"]
    team.client.do(f"{job}/end", reason="Enough")
    assert team.issued(job)["issue"]["certificate"] is None


def test_a_messaging_agents_run_is_judged_certified_and_verified(monkeypatch, tmp_path):
    put_on_stage(Agent(), monkeypatch)
    team = team_for("tcaici-126")
    tester, (job, sample) = team.tester, team.commissioned(declared={"waking": "chatbot"})
    left_out = set(choices(team, job)["left_out"]["options"]) - {"6.1.1c", "6.3.1-suggestions"}
    tester.do(f"{job}/plan", choices={"repeats": 1, "left_out": list(left_out), "why": "Short"})
    fields = {"name": "Agent", "sample": sample, "kind": "maap", "url": "http://bot.example/hook"}
    device = tester.do(f"{job}/devices", **fields, options={"dialect": "gsma"}, simulated=True)
    checklist = list(tester.read(job)["checklist"])
    run = tester.do(f"{job}/runs", device=device["id"], build="1.0", checklist=checklist)
    do_the_workers_jobs()
    [waiting] = tester.rows(f"runs/{run['id']}/attempts", unjudged="true")
    assert tester.do(f"attempts/{waiting['id']}/verdict", outcome="pass")["state"] == "passed"

    issued = team.issued(job)
    tasks.render_documents(issued["id"])
    (bundle := tmp_path / "bundle.zip").write_bytes(
        team.client.read(f"reports/{issued['id']}/bundle")
    )
    found = check_bundle(bundle, keyring.certificates(keyring.current()))
    assert (found.problems, found.regraded["level"]) == ([], 1)
    assert issued["issue"]["certificate"]


def test_a_robots_trials_on_site_are_imported_and_reported():
    team = team_for("ydt-6770")
    tester = team.tester
    subject = next(iter(team.client.read("standards/ydt-6770")["declaration"][0]["options"]))
    job, sample = team.commissioned(
        declared={"subject": subject, "mode": "real", "target_success": 50}
    )
    task = next(iter(choices(team, job)["tasks"]["options"]))
    tester.do(f"{job}/plan", choices={"tasks": [task], "perturbations": [], "trials": 2})
    tester.do(f"{job}/bench", sample=sample, build="1.0")
    assert len(tester.read(f"items/{tester.rows(f'{job}/items')[0]['id']}")["start_offset"]) == 2
    row = {"task": task, "condition": "baseline", "result": "completed", "interventions": 0}
    row["observation"] = "Filmed"
    rows = [row | {"trial": n, "task_seconds": 12.345, "energy_joules": 900} for n in (1, 2, 3)]
    assert "row 3" in tester.refusal(f"{job}/bulk/trials", rows=rows)
    assert tester.do(f"{job}/bulk/trials", rows=rows[:2]) == {"recorded": 2}
    assert "12.345" in str(team.client.read(f"{job}/grade")["figures"])
    assert team.issued(job)["state"] == "issued"


def test_voice_results_come_as_a_file_or_as_rows_of_over_a_megabyte_with_their_turns():
    lab = SmallLab("voice-assistant")
    opening = {"turn": 1, "intents": ["open"]}
    dialogue = cabin.case("D", turns=["打开空调", "风量三挡"], earlier=[opening])
    commission = cabin.use_cases(lab, [dialogue, *(cabin.case(f"C{n}") for n in range(40))])
    tester, path = Member(lab.tester), f"commissions/{commission.id}/bulk/results"
    run = {"sample": str(commission.samples.get().id), "build": "1.0"}
    right = {"intent": "set_fan", "slots": {"level": "3"}, "action": "hvac"}
    rows = [{"id": "D", "turn": 1, "intent": "open"}, {"id": "D", "turn": 2, **right}]
    rows += [{"id": f"C{n}", "reply": "好" * 5000, "intent": "other"} for n in range(40)]
    assert tester.do(path, **run, rows=rows) == {"recorded": 41}
    assert Result.objects.get(state="passed").item.version.case.key == "D"

    assert "“rows” or “file”" in tester.refusal(path, **run)
    for count in (1, 0):
        file = SimpleUploadedFile("night.csv", "编号,意图\nC1,other\n".encode())
        answer = done(tester, path, files=True, file=file, **run | {"build": "2.0"})
        assert answer == {"recorded": count}
    assert tester.rows(f"commissions/{commission.id}/imports")[0]["file"] == "night.csv"


def test_a_voice_assistants_results_are_imported_rated_and_certified():
    team = team_for("voice-assistant", 3)
    tester, (job, sample) = team.tester, team.commissioned()
    assert tester.do(f"{job}/plan", choices={"intent_at_least": 75})["in_force"]["items"] == 3
    said = {"reply": "好的", "intent": "a", "slots": {"n": 1.5}, "candidates": ["a"], "seconds": 1}
    rows = [{"id": item["key"], **said} for item in tester.rows(f"{job}/items")]
    run = {"sample": sample, "build": "1.0"}
    assert "row 4" in tester.refusal(f"{job}/bulk/results", **run, rows=[*rows, rows[0]])
    assert tester.do(f"{job}/bulk/results", **run, rows=rows) == {"recorded": 3}
    late = tester.refusal(f"{job}/plan", choices={"intent_at_least": 1}, reason="Lower")
    assert "no longer change" in late

    raters = [tester, *(Member(team.lab.person(name, "tester")) for name in ("one", "two"))]
    panel = {"raters": [each["id"] for each in tester.rows("testers")], "reason": "First"}
    opened = retried_without_an_answer(tester, f"{job}/panel", panel)
    assert opened["number"] == 1
    for rater in raters:
        assert team.client.read(f"{job}/grade")["figures"]["panel"]["rounds"] == []
        passed = dict.fromkeys(opened["scores"], True)
        waiting = rater.read(f"{job}/panel")["results"]
        rows = [{"attempt": each["attempt"], "passed": passed} for each in waiting]
        unscored = [*rows[:2], {**rows[2], "passed": {}}]
        assert rater.refusal(f"{job}/bulk/ratings", rows=unscored).startswith("rows.2:")
        rated = rater.do(f"{job}/bulk/ratings", rows=rows)
    assert (rated["obstacle"], bool(team.issued(job)["issue"]["certificate"])) == ("", True)


def test_a_code_assistants_answer_is_run_marked_and_reported(monkeypatch):
    # A heartbeat's own connection would wait for the test's transaction.
    monkeypatch.setattr(heartbeat, "_INTERVAL", 600)
    team = team_for("code-assistant", 1)
    tester, (job, sample) = team.tester, team.commissioned(declared={"base_model": "M1"})
    assert choices(team, job)["k"]["kind"] == "integer"
    assert tester.do(f"{job}/plan", choices={"k": 1, "tasks": []})["in_force"]["items"] == 1
    with PracticeCoder() as coder:
        fields = {"name": "Coder", "sample": sample, "kind": "openai", "url": coder.url}
        assert tester.refusal(f"{job}/devices", **fields, capacity=999).startswith("capacity:")
        device = tester.do(
            f"{job}/devices", **fields, options={"model": "practice-good"}, simulated=True
        )
        checklist = list(tester.read(job)["checklist"])
        run = tester.do(f"{job}/runs", device=device["id"], build="1.0", checklist=checklist)
        do_the_workers_jobs()
    [answer] = tester.rows(f"runs/{run['id']}/attempts", unjudged="true")
    scenario = tester.rows(f"{job}/items")[0]["labels"]["scenario"]
    rubric = tester.read("standards/code-assistant")["pack"]["rubrics"][scenario]
    marks, path = dict.fromkeys(rubric["dimensions"], 3), f"attempts/{answer['id']}/marks"
    assert "step size" in tester.refusal(path, marks=dict.fromkeys(marks, 2.7))
    assert tester.do(path, marks=marks)["state"] in ("passed", "failed")
    assert team.issued(job)["simulated"]
