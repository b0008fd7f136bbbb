"""A client's own tests, on practice endpoints at loopback. The test works the queues by hand."""

import json
import socket
import subprocess
from contextlib import closing
from datetime import time, timedelta
from decimal import Decimal
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from django.core.exceptions import PermissionDenied
from django.core.files.base import ContentFile
from django.db import IntegrityError, connection, transaction
from django.test.client import MULTIPART_CONTENT
from django.urls import reverse
from django.utils import timezone

from accounts import keyless, keyring
from accounts.models import TokenKey, UsedNumber
from audit import batch_writing, chains, encryption, row_inspection
from common import canonical
from common.errors import Refusal
from common.hosts import AllowedHosts
from devices import registry
from devices.adapters import adapter_class
from devices.adapters.contract import Connection, DeviceError, Reply
from devices.engine import control, jobs
from devices.engine.queues import queue_of
from devices.models import AutomaticRun, Device, Lease, Schedule, Worker
from devices.schedules import timetable
from devices.self_service import allowances, runs
from evaluations import commissions, freezing, packs, trail
from evaluations.case_sets import importing
from evaluations.models import Commission, SetImport
from jobs.models import PendingTask
from labsite import diagnosis, work_queue
from methods.coding import execution
from methods.coding.practice.server import PracticeCoder
from methods.coding.rules.schema import CodingCase
from methods.coding.services import answering, judges
from methods.voice.practice import OPTIONS, PracticeAssistant
from reports import pdf, signoff
from reports.verification.findings import Findings
from reports.verification.records import Records, decoder
from reports.verification.regrading import regrade
from scoring import runs as bench_runs
from scoring.graders.rules import VERSIONS
from scoring.history import Evaluation
from scoring.models import Attempt, Run
from tests import routes
from tests.lab import SmallLab
from tests.labsite.api.caller import Caller, error
from tests.migrated import database_of, migrated_home
from tests.routes import Route, text_of, visitor
from tests.server import GRADELAB, environment, wait_for

VOICE, CODE = "voice-assistant", "code-assistant"
MARK = "own test: no report and no certificate"
ROUTES = {
    "allowances": Route("manager"),
    "allowance": Route("manager", "company"),
    "self-service": Route("client"),
    "own-run": Route("client", "set"),
    "own-import": Route("client", "set", post=True),
    "endpoint": Route("client", "endpoint"),
    "endpoint-remove": Route("manager tester client", "endpoint", post=True),
}


@pytest.fixture
def lab(db, monkeypatch):
    monkeypatch.setattr(keyless, "is_here", lambda: True)
    return SmallLab(VOICE)


@pytest.fixture(scope="module")
def assistant():
    with PracticeAssistant(build="1.0") as served:
        yield served


@pytest.fixture(scope="module")
def coder():
    with PracticeCoder() as served:
        yield served


def allow(lab, *servers, **fields):
    hosts = {"hosts": [urlsplit(each.url).netloc for each in servers]} if servers else {}
    fields = {"enabled": True, **hosts, **fields}
    return allowances.change(actor=lab.manager, client=lab.client.organisation, **fields)


def own_set(lab, standard=VOICE, keys=None, name="Daily"):
    case_set = importing.create(actor=lab.client, standard=standard, name=name)
    shipped = packs.load_cases(standard)
    cases = [case for case in shipped if case.key in keys] if keys else shipped[:3]
    importing.add_version(actor=lab.client, case_set=case_set, contents=cases, file="a.csv")
    return case_set


@pytest.fixture
def own(lab, assistant):
    allow(lab, assistant)
    by = {"actor": lab.client, "case_set": own_set(lab)}
    fields = {"name": "Ours", "kind": "http", "url": assistant.url, "options": OPTIONS}
    endpoint = runs.save_endpoint(**by, **fields, simulated=True)
    return SimpleNamespace(
        case_set=by["case_set"],
        endpoint=endpoint,
        commission=endpoint.sample.commission,
        start=lambda build="1": runs.start(**by, endpoint=endpoint, build=build),
        add=lambda **more: runs.save_endpoint(**by, **{**fields, "name": "Second", **more}),
    )


def work(most=100):
    for _job in range(most):
        if lease := Lease.objects.first():
            assert lease.device.queue == keyless.QUEUE
            jobs.execute(str(lease.id), lease.fence)


def state(auto_run):
    return AutomaticRun.objects.get(pk=auto_run.pk).state


def imported(api, case_set, name, content):
    body = {"file": ContentFile(content, name)}
    upload = api.post(f"case-sets/{case_set}/imports", body, content_type=MULTIPART_CONTENT).json()
    assert upload.get("state") == "checking", upload
    return processed(api, upload)


def processed(api, upload):
    importing.process(upload["id"], SetImport.objects.get(id=upload["id"]).job)
    return api.get(f"case-imports/{upload['id']}").json()


def test_a_client_goes_from_its_token_to_results_by_the_api_alone(lab, coder):
    allow(lab, coder)
    api, numbers = Caller(lab.client), UsedNumber.objects.count()
    sheet = api.get(f"case-sets/{own_set(lab, CODE, ['PY-01', 'PY-02'], 'Source').id}/export")
    id = api.post("case-sets", {"name": "Daily", "standard": CODE}).json()["id"]
    preview = imported(api, id, "cases.xlsx", sheet.getvalue())
    assert (preview["state"], preview["counts"]["new"], preview["problems"]) == ("checked", 2, [])
    confirmed = api.post(f"case-imports/{preview['id']}/confirm", {}).json()
    assert processed(api, confirmed)["state"] == "saved"
    assert {task.queue for task in PendingTask.objects.all()} == {keyless.QUEUE}
    assert [case["key"] for case in api.rows(f"case-sets/{id}/cases")] == ["PY-01", "PY-02"]

    fields = {"name": "Ours", "url": coder.url, "credentials": "our-own-key", "simulated": True}
    made = api.post(f"case-sets/{id}/endpoints", fields | {"options": {"model": "practice-good"}})
    endpoint = made.json()["id"]
    assert "our-own-key" not in made.text
    for build in ("practice-good", "practice-weak"):
        api.post(f"endpoints/{endpoint}", {"options": {"model": build}})
        run = api.post(f"case-sets/{id}/runs", {"endpoint": endpoint, "build": build}).json()
        work()
    path = f"runs/{run['id']}"
    assert (api.get(path).json()["state"], run["self_service"]) == ("finished", True)
    results = api.get(f"{path}/results").json()
    failed = api.rows(f"{path}/cases", state="failed")
    assert results["comparison"]["newly_failing"]
    assert (results["failed"], results["unfinished"]) == (len(failed), 0)
    assert all(case["reason"] and case["input"] and case["actual"] for case in failed)
    assert MARK in text_of(api.get(f"{path}/junit"))
    assert api.rows(f"{path}/events")
    assert api.get("self-service").json()["runs_today"] == 2

    schedules = f"commissions/{run['commission']}/schedules"
    weekly = api.post(schedules, {"device": endpoint, "weekday": 0, "time": "03:30"}).json()
    assert (weekly["weekday"], weekly["time"], api.rows(schedules)) == (0, "03:30:00", [weekly])
    assert not api.post(f"schedules/{weekly['id']}/stop").json()["enabled"]

    rival = Caller(lab.person("rival", "client", company="Rival"))
    for other in (path, f"{path}/events", f"case-sets/{id}", f"case-imports/{preview['id']}"):
        assert rival.get(other).status_code == 404
    assert rival.post(f"endpoints/{endpoint}", {}).status_code == 404
    assert UsedNumber.objects.count() == numbers
    assert [*trail.altered_rows()] == []


def test_one_page_leads_from_a_set_to_a_run_whose_every_page_is_marked(lab, assistant):
    allow(lab, assistant)
    client, url = visitor(lab.client), reverse("own-run", args=[own_set(lab).id])
    form = {"name": "Ours", "kind": "http", "options": json.dumps(OPTIONS), "capacity": 2}
    form |= {"simulated": "on", "credentials": "our-own-key"}
    refused = client.post(url, form | {"url": "http://127.0.0.1:1/"})
    assert "does not allow 127.0.0.1 on port 1" in refused.text
    assert "our-own-key" not in refused.text
    assert not Commission.objects.exists()
    live = client.post(url, form | {"url": assistant.url}, follow=True)
    assert "worker for self-service is not running" in live.text
    assert not diagnosis.examine("self-service")[0]
    Worker.report("", self_service=True)
    assert diagnosis.examine("self-service")[0]
    assert not diagnosis.examine("workers")[0]
    work()
    commission = Commission.objects.get()
    for page in ("commission", "drives", "grade", "analysis", "analysis-cases", "board"):
        for reader in (client, visitor(lab.manager)):
            assert MARK in reader.get(reverse(page, args=[commission.id]), follow=True).text, page


def test_results_are_imported_and_count_as_a_run(lab, own):
    allow(lab, runs_a_day=1)
    api = Caller(lab.client)
    planned = api.post(f"case-sets/{own.case_set.id}/plan", {}).json()
    path, key = f"commissions/{planned['commission']}/bulk/results", packs.load_cases(VOICE)[0].key
    body = {"sample": planned["sample"], "rows": [{"id": key, "intent": "wrong"}]}
    assert api.post(path, body | {"build": "1"}).json() == {"recorded": 1}
    assert api.get(f"runs/{Run.objects.get().id}/results").json()["failed"] == 1
    assert "used up" in api.post(path, body | {"build": "2"}, key="2").json()["detail"]
    assert error(Caller(lab.tester).post(path, body | {"build": "3"}))[0] == 403
    page = visitor(lab.client).post(reverse("own-import", args=[own.case_set.id]), follow=True)
    assert page.redirect_chain == [(reverse("voice-import", args=[own.commission.id]), 302)]
    assert page.status_code == 200


def test_a_client_withdraws_its_import_at_once_and_imports_the_build_again(lab, own):
    api, key = Caller(lab.client), packs.load_cases(VOICE)[0].key
    planned = api.post(f"case-sets/{own.case_set.id}/plan", {}).json()
    job = f"commissions/{planned['commission']}"
    body = {"sample": planned["sample"], "build": "1", "rows": [{"id": key, "intent": "wrong"}]}
    api.post(f"{job}/bulk/results", body)
    page = visitor(lab.client).get(reverse("imports", args=[own.commission.id]))
    assert reverse("import-withdraw", args=[own.commission.id]) in page.text
    asked = {"key": api.rows(f"{job}/imports")[0]["key"], "reason": "The wrong file"}
    assert error(Caller(lab.tester).post(f"{job}/imports/withdraw", asked))[0] == 403
    assert api.post(f"{job}/imports/withdraw", asked).status_code == 200
    assert api.get(f"runs/{Run.objects.get().id}/results").json()["failed"] == 0
    assert api.post(f"{job}/bulk/results", body).json() == {"recorded": 1}


@pytest.mark.parametrize("way", ["service", "api", "schedule"])
def test_a_large_set_is_frozen_outside_any_transaction(lab, own, monkeypatch, way):
    depths, freeze, api = [], freezing.freeze, Caller(lab.client)

    def measured(**given):
        depths.append(len(connection.atomic_blocks))
        return freeze(**given)

    monkeypatch.setattr(batch_writing, "STEP", 2)
    monkeypatch.setattr(freezing, "freeze", measured)
    if way == "service":
        own.start()
    elif way == "api":
        api.post(f"case-sets/{own.case_set.id}/runs", {"endpoint": own.endpoint.id})
    else:
        schedule(lab, own)
        fall_due()
    assert (depths, AutomaticRun.objects.count()) == ([len(connection.atomic_blocks)], 1)


def test_an_orders_run_on_a_clients_code_takes_the_keyless_worker_if_there_is_one(db, coder):
    lab = SmallLab(CODE)
    commission, version = lab.accepted(), own_set(lab, CODE, ["QA-01"]).versions.get()
    blank = freezing.form_class(commission.pack)(commission)
    choices = {field.name: field.value() for field in blank} | {"tasks": [], "k": 1}
    lab.frozen(commission, **choices | {"source": version.id})
    endpoint = {"kind": "openai", "url": coder.url, "options": {"model": "practice-good"}}
    by = {"actor": lab.tester, "name": "Theirs", "sample": commission.samples.get()}
    device = registry.save_device(**by, **endpoint, simulated=True)
    checklist = list(commission.pack.checklist)
    control.start(
        actor=lab.tester, commission=commission, device=device, build="1", checklist=checklist
    )
    lease = Lease.objects.first()
    assert queue_of(lease) is None
    Worker.report("", self_service=True)
    assert queue_of(lease) == keyless.QUEUE
    Worker.objects.all().delete()
    allow(lab)
    assert queue_of(lease) == keyless.QUEUE
    lease.device.bench = "far"
    assert queue_of(lease) == "bench.far"


def test_it_is_off_until_a_manager_switches_it_on(lab, assistant):
    case_set = own_set(lab)
    with pytest.raises(Refusal, match="not switched"):
        runs.plan(actor=lab.client, case_set=case_set)
    with pytest.raises(PermissionDenied):
        allowances.change(actor=lab.tester, client=lab.client.organisation, enabled=True)
    form = {"enabled": "on", "hosts": "a.example，10.0.0.0/8:80", "most_cases": 2, "at_once": 1}
    form |= {"runs_a_day": 1, "most_endpoints": 1, "most_schedules": 0}
    visitor(lab.manager).post(reverse("allowance", args=[lab.client.organisation_id]), form)
    assert lab.client.organisation.allowance.hosts == ["a.example", "10.0.0.0/8:80"]
    with pytest.raises(Refusal, match="3 cases and samples, and the lab allows 2"):
        runs.plan(actor=lab.client, case_set=case_set)


def test_each_limit_holds(lab, own):
    allow(lab, runs_a_day=1, most_endpoints=1, most_schedules=0, at_once=2)
    for more, said in (({}, "Endpoints that"), ({"capacity": 3}, "2 at once")):
        with pytest.raises(Refusal, match=said):
            own.add(**more)
    with pytest.raises(Refusal, match="Write http"):
        own.add(kind="appium")
    with pytest.raises(Refusal, match="Schedules that"):
        schedule(lab, own)
    control.cancel(actor=lab.client, auto_run=own.start())
    for build in ("1", "2"):
        with pytest.raises(Refusal, match="used up"):
            own.start(build)


def schedule(lab, own):
    when = {"time": time(2), "build": "{date}"}
    return timetable.save(actor=lab.client, commission=own.commission, device=own.endpoint, **when)


def fall_due():
    Schedule.objects.update(due=timezone.now() - timedelta(minutes=1))
    timetable.start_due()
    return Schedule.objects.get().failure


@pytest.mark.parametrize(
    "narrower", [{"enabled": False}, {"hosts": []}, {"most_cases": 2}, {"most_endpoints": 0}]
)
def test_a_narrower_allowance_ends_the_run_and_holds_back_the_schedule(lab, own, narrower):
    schedule(lab, own)
    auto_run = own.start()
    work(most=2)
    allow(lab, **narrower)
    work()
    assert (state(auto_run), Attempt.objects.count()) == ("cancelled", 1)
    assert fall_due()
    assert AutomaticRun.objects.count() == 1


def test_a_scheduled_run_takes_the_latest_version_and_replaces_a_paused_one(lab, own):
    paused = own.start()
    control.pause(actor=lab.client, auto_run=paused)
    schedule(lab, own)
    cases = packs.load_cases(VOICE)[1:5]
    importing.add_version(actor=lab.client, case_set=own.case_set, contents=cases, file="b.csv")
    assert fall_due() == ""
    work()
    assert (state(paused), Attempt.objects.count()) == ("cancelled", 4)


def test_without_a_judge_the_tests_decide_as_in_eval(lab, coder, monkeypatch):
    allow(lab, coder)
    case_set = importing.create(actor=lab.client, standard=CODE, name="Code")
    like = {"title": {"en": "Double"}, "time_limit": 60, "scenario": "script", "language": "python"}
    reference = "def double(x):\n    y = 0\n    for _ in range(2):\n        y += x\n    return y"
    asked = {**like, "prompt": "Write double(x).", "reference": reference}
    tests = {"UNLIKE": "assert double(2) == 4", "WRONG": "assert double(0.5) == 1.0", "OPEN": ""}
    cases = [CodingCase(**asked, key=k, tests=t) for k, t in tests.items()]
    importing.add_version(actor=lab.client, case_set=case_set, contents=cases, file="a.csv")
    reply = Reply(text="```python\ndef double(n):\n    return n << 1\n```", seconds=Decimal(1))
    monkeypatch.setattr(answering, "ask", lambda *_given, **_more: reply)
    endpoint = {"name": "Ours", "kind": "openai", "url": coder.url, "simulated": True}
    endpoint["options"] = {"model": "practice-good"}
    run = runs.start(actor=lab.client, case_set=case_set, endpoint=endpoint).run
    work()
    answers = {a.case.key: a for a in Evaluation.of(run.commission).grade().answers.values()}
    scores = {key: (a.passed, a.total and a.total.score) for key, a in answers.items()}
    assert scores == {"UNLIKE": (True, 5), "WRONG": (False, 0), "OPEN": (False, None)}
    assert answers["UNLIKE"].roes < run.plan.outline.conventions.pass_mark


def test_only_the_judges_that_the_lab_offers_are_asked(lab, coder, monkeypatch):
    offered, _other = (
        judges.register(actor=lab.manager, name=model, url=coder.url, model=model)
        for model in ("practice-judge", "practice-judge-strict")
    )
    allow(lab, coder, judges=[str(offered.id)])
    endpoint = {"name": "Ours", "kind": "openai", "url": coder.url, "simulated": True}
    endpoint["options"] = {"model": "practice-good"}
    by = {"actor": lab.client, "case_set": own_set(lab, CODE, ["QA-01"])}
    first = runs.start(**by, endpoint=endpoint, build="1", samples=2)
    work()
    assert [judge.model for judge in first.run.plan.outline.conventions.judges] == [offered.model]
    monkeypatch.setattr(pdf, "render", lambda _kind, content, _now: content["marks"].encode())
    paper = visitor(lab.client).get(reverse("coding-paper", args=[first.run.commission_id]))
    assert MARK in text_of(paper)
    second = runs.start(**by, endpoint=first.device, build="2")
    allow(lab, judges=[])
    assert (state(first), state(second)) == ("finished", "cancelled")
    third = runs.start(**by, endpoint=first.device, build="3").run.plan.outline
    assert (third.conventions.judges, len(third.cases)) == ((), 2)


def test_nothing_of_it_can_reach_a_report_or_the_labs_lists(lab, own):
    auto_run = own.start()
    work()
    commission = Commission.objects.get()
    for refused in (
        lambda: signoff.submit(actor=lab.tester, commission=commission),
        lambda: commissions.end_early(actor=lab.manager, commission=commission, reason="Done"),
        lambda: commissions.resume(actor=lab.manager, commission=commission),
        lambda: bench_runs.carry_over(
            actor=lab.reviewer, commission=commission, items=[], reason="-"
        ),
    ):
        with pytest.raises(Refusal, match="Self-service"):
            refused()
    raters = [lab.tester.id, *(lab.person(name, "tester").id for name in "ab")]
    panel = Caller(lab.manager).post(f"commissions/{commission.id}/panel", {"raters": raters})
    assert "Self-service" in panel.json()["detail"]
    assert not commission.panel_rounds.exists()
    with pytest.raises(IntegrityError), transaction.atomic():
        Commission.objects.update(stage="testing")
    for rules in VERSIONS.values():
        sealed = auto_run.run.sealed()
        assert not rules.counts(
            "1", lambda s=sealed, **f: f.items() <= s.items(), lambda _to: False
        )
    # The plan could otherwise take the library's secret cases.
    library = freezing.form_class(commission.pack)(commission, data={})
    assert library.is_valid()
    with pytest.raises(PermissionDenied):
        freezing.freeze(actor=lab.client, form=library, reason="-")

    manager = visitor(lab.manager)
    assert manager.get(reverse("report", args=[commission.id])).status_code == 404
    for page in ("home", "commissions", "devices", "overview", "overview-runs"):
        text = manager.get(reverse(page)).text
        assert str(commission.id) not in text
        assert str(auto_run.pk) not in text
        assert str(own.endpoint.id) not in text
    assert Caller(lab.manager).rows("commissions") == []
    for person in (lab.manager, lab.tester, lab.reviewer, lab.signatory):
        assert [job for job in work_queue.jobs_of(person) if job.commission] == []


def test_the_verifier_rejects_a_bundle_that_holds_such_a_run(own):
    run = own.start().run
    records = Records(run={"1": decoder("run").decode(canonical.text(run.sealed()))})
    manifest = {
        "subject": {"plan": None, "build": None, "simulated": True, "target": 1},
        "grader": run.plan.standard.grader,
        "grade": {"level": 0, "sides": {}, "requirements": {}},
        "certificate": None,
    }
    regrade(manifest, records, {}, None, findings := Findings())
    assert findings.problems == ["A run is a client's own test, which no report may rest on."]


def test_a_client_cannot_use_the_labs_device_or_commission(lab, own):
    ordered = lab.accepted()
    lab.frozen(ordered)
    device = Device.objects.create(name="Ours", kind="http", sample=ordered.samples.get())
    with pytest.raises(Refusal, match="registered as a sample of this"):
        runs.start(actor=lab.client, case_set=own.case_set, endpoint=device)
    with pytest.raises(PermissionDenied):
        control.start(actor=lab.client, commission=ordered, device=device, build="1")
    run = {"device": device, "build": "1", "checklist": ordered.pack.checklist}
    theirs = control.start(actor=lab.tester, commission=ordered, **run)
    with pytest.raises(PermissionDenied):
        control.cancel(actor=lab.client, auto_run=theirs)


def test_the_pages_serve_their_roles_only(lab, own):
    assert set(routes.names("devices.self_service.urls")) == set(ROUTES)
    values = {"company": lab.client.organisation_id, "set": own.case_set.id}
    site = routes.Site(lab, ROUTES, values | {"endpoint": own.endpoint.id})
    assert site.faults(own.commission, unowned=("", "company")) == []


@pytest.mark.parametrize("kind", ["http", "openai"])
def test_each_connection_goes_to_the_checked_address_or_nowhere(
    kind, assistant, coder, monkeypatch
):
    server, options = (
        (assistant, OPTIONS) if kind == "http" else (coder, {"model": "practice-good"})
    )
    port, connected = urlsplit(server.url).port, []
    url, real = server.url.replace("127.0.0.1", "maker.example"), socket.socket.connect

    def connect(link, address):
        connected.append(address)
        assert address == ("127.0.0.1", port)
        real(link, address)

    def resolve(host, port, *_more, **_named):
        address = resolved if host == "maker.example" else host
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", (address, port))]

    monkeypatch.setattr(socket.socket, "connect", connect)
    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    monkeypatch.setenv("ALL_PROXY", "http://127.0.0.2:1")
    monkeypatch.setenv("NO_PROXY", "")
    hosts = AllowedHosts([f"maker.example:{port}", f"127.0.0.1:{port}"])

    def check():
        adapter = adapter_class(kind)(Connection(url=url, options=options, hosts=hosts))
        try:
            return adapter.check()
        finally:
            adapter.close()

    resolved = "127.0.0.1"
    assert check()
    assert connected
    resolved, connected[:] = "127.0.0.2", []
    with pytest.raises(DeviceError, match="private address"):
        check()
    assert connected == []


def test_a_worker_with_the_key_runs_none_of_a_clients_code(lab, own, monkeypatch):
    monkeypatch.setattr(keyless, "is_here", lambda: False)
    monkeypatch.setattr(execution, "run_tests", lambda *_a, **_k: pytest.fail("Its code was run"))
    auto_run = own.start()
    work()
    assert (state(auto_run), Attempt.objects.count()) == ("paused", 0)
    row = {"id": "A", "prompt": "Write f.", "reference": "def f(): return 1", "tests": "assert f()"}
    case_set = importing.create(actor=lab.client, standard=CODE, name="Code")
    preview = imported(Caller(lab.client), case_set.id, "a.jsonl", json.dumps(row).encode())
    assert preview["counts"]["new"] == 1
    assert any("not tried" in note for note in preview["notes"])


def test_a_key_or_a_pin_within_reach_bars_the_worker(db, settings, tmp_path, monkeypatch):
    settings.HOME = tmp_path
    monkeypatch.setattr(keyless, "_started", False)
    assert not keyless.is_here()
    row_inspection.write_baseline()
    with chains.change(chains.LAB, None, "key.token"):
        TokenKey.objects.create(key_id="1", encrypted_pin=encryption.encrypt("token pin", "1234"))
    with pytest.raises(Refusal, match="token's PIN"):
        keyless.start()
    keyring.protect_pins()
    assert row_inspection.altered_rows() == []
    with pytest.raises(Refusal, match="can read"):
        keyless.start()
    (tmp_path / "keys").rename(tmp_path / "elsewhere")
    keyless.start()
    assert keyless.is_here()
    (tmp_path / "elsewhere").rename(tmp_path / "keys")
    assert not keyless.is_here()


def test_the_worker_hides_the_keys_from_itself_or_refuses_to_start(tmp_path, program):
    program("bwrap")
    home = migrated_home(tmp_path / "lab")
    (home / "keys").mkdir(exist_ok=True)
    (home / "keys" / "lab.pem").write_text("A key")
    command, env = [*GRADELAB, "worker", "--self-service"], environment(home)
    bare = subprocess.run(command, env=env | {"PATH": ""}, capture_output=True, timeout=60)
    assert (bare.returncode, b"can read" in bare.stderr) == (2, True)
    with subprocess.Popen(command, env=env) as worker:
        try:
            with closing(database_of(home)) as database:
                query = "SELECT 1 FROM devices_worker WHERE self_service"
                wait_for(lambda: database.execute(query).fetchall())
        finally:
            worker.kill()
