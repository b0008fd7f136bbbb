"""Every route of the API, as each kind of caller. A new route needs a line in `ROUTES`."""

from datetime import time

import pytest
from django.core.files.base import ContentFile
from django.db import transaction
from django.test import Client
from django.test.client import MULTIPART_CONTENT
from django.urls import reverse
from django.utils import timezone
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.validation import validate_schema

from audit import files
from audit.models import AuditEntry
from devices.schedules import timetable
from devices.self_service import runs
from evaluations import commissions
from evaluations.case_sets import importing
from jobs import operations
from jobs.models import Operation
from labsite.api.urls import urlpatterns
from methods.coding.services.importing import carry_out
from methods.levels.services import drafts
from reports import disputes
from reports.models import Certificate, Document
from scoring import bench, corrections
from scoring.models import Evidence, Instrument, RoomDeviation
from tests.devices import voices
from tests.devices.rig import finish, question
from tests.devices.test_self_service import allow, own_set
from tests.labsite.api.caller import Caller, error, new_run
from tests.labsite.api.fuzzing import EXAMPLES, fuzz
from tests.labsite.api.things import set_up
from tests.labsite.test_routes import mark_library
from tests.routes import ALL, SECRET, STAFF, text_of

OPERATORS = "manager tester"
EDITORS = f"{OPERATORS} client"
# Name and method, to the roles that may use it and the object that its path names.
ROUTES = {
    ("commissions", "get"): (ALL, ""),
    ("commission", "get"): (ALL, "commission"),
    ("items", "get"): (STAFF, "commission"),
    ("devices", "get"): (STAFF, "commission"),
    ("runs", "get"): (ALL, "commission"),
    ("runs", "post"): ("tester", "commission"),
    ("attempt-start", "post"): ("tester", "commission"),
    ("outputs", "post"): ("tester", "commission"),
    ("run", "get"): (ALL, "run"),
    ("pause", "post"): (OPERATORS, "run"),
    ("resume", "post"): (OPERATORS, "run"),
    ("cancel", "post"): (OPERATORS, "run"),
    ("answer", "post"): ("tester", "run"),
    ("events", "get"): (STAFF, "run"),
    ("results", "get"): (ALL, "run"),
    ("junit", "get"): (ALL, "run"),
    ("attempts", "get"): (ALL, "run"),
    ("attempt", "get"): (ALL, "attempt"),
    ("stop", "post"): ("tester", "attempt"),
    ("judging", "get"): (STAFF, "commission"),
    ("answers", "post"): ("tester", "attempt"),
    ("verdict", "post"): ("tester", "attempt"),
    ("evidence-add", "post"): ("tester", "attempt"),
    ("evidence", "get"): (ALL, "evidence"),
    ("case-sets", "get"): (ALL, ""),
    ("case-sets", "post"): (EDITORS, ""),
    ("case-set", "get"): (ALL, "set"),
    ("set-cases", "get"): (ALL, "set"),
    ("set-export", "get"): (ALL, "set"),
    ("set-upload", "post"): (EDITORS, "set"),
    ("set-import", "get"): (EDITORS, "import"),
    ("set-columns", "post"): (EDITORS, "import"),
    ("set-confirm", "post"): (EDITORS, "import"),
    ("self-service", "get"): ("client", ""),
    ("endpoints", "get"): ("client", "set"),
    ("endpoints", "post"): ("client", "set"),
    ("endpoint", "post"): ("client", "endpoint"),
    ("endpoint-remove", "post"): (EDITORS, "endpoint"),
    ("own-run", "post"): ("client", "set"),
    ("own-plan", "post"): ("client", "set"),
    ("schedules", "get"): (ALL, "commission"),
    ("schedules", "post"): ("tester", "commission"),
    ("schedule-stop", "post"): (EDITORS, "schedule"),
    ("speakers", "get"): (STAFF, ""),
    ("speakers", "post"): (OPERATORS, ""),
    ("utterances", "get"): (STAFF, "speaker"),
    ("clips-add", "post"): (OPERATORS, "speaker"),
    ("synthesise", "post"): (OPERATORS, "speaker"),
    ("clip", "get"): (STAFF, "clip"),
    ("clip-check", "post"): (OPERATORS, "clip"),
    ("wake-words", "post"): (OPERATORS, ""),
    ("rooms", "get"): (STAFF, ""),
    ("instruments", "get"): (STAFF, ""),
    ("readings", "get"): (STAFF, "room"),
    ("readings", "post"): (OPERATORS, "room"),
    ("standards", "get"): (ALL, ""),
    ("standard", "get"): (ALL, "standard"),
    ("cases", "get"): (STAFF, "standard"),
    ("testers", "get"): (OPERATORS, ""),
    ("commissions", "post"): (f"{OPERATORS} client", ""),
    ("contract", "get"): (STAFF, "commission"),
    ("contract", "post"): ("manager", "commission"),
    ("attach", "post"): (f"{OPERATORS} client", "commission"),
    ("print", "get"): (ALL, "commission"),
    ("photos-add", "post"): (OPERATORS, "sample"),
    ("photo", "get"): (ALL, "photo"),
    ("resubmit", "post"): (f"{OPERATORS} client", "commission"),
    ("accept", "post"): ("manager", "commission"),
    ("decline", "post"): ("manager", "commission"),
    ("end", "post"): ("manager client", "commission"),
    ("samples", "get"): (ALL, "commission"),
    ("samples", "post"): (OPERATORS, "commission"),
    ("sample-return", "post"): (OPERATORS, "sample"),
    ("plan", "get"): (STAFF, "commission"),
    ("plan", "post"): (OPERATORS, "commission"),
    ("draft", "post"): (OPERATORS, "commission"),
    ("discard", "post"): (OPERATORS, "commission"),
    ("item", "get"): (STAFF, "item"),
    ("material", "get"): (STAFF, "item"),
    ("devices", "post"): (OPERATORS, "commission"),
    ("chatbot", "post"): ("manager", "device"),
    ("chatbots", "get"): (f"{OPERATORS} client", "commission"),
    ("bench", "post"): ("tester", "commission"),
    ("preparation", "post"): ("tester", "commission"),
    ("inspections", "post"): ("tester", "commission"),
    ("bulk-verdicts", "post"): ("tester", "commission"),
    ("bulk-outputs", "post"): ("tester", "commission"),
    ("bulk-results", "post"): ("tester", "commission"),
    ("bulk-answers", "post"): ("tester", "commission"),
    ("answer-import", "get"): ("tester", "answers"),
    ("bulk-trials", "post"): ("tester", "commission"),
    ("bulk-ratings", "post"): ("tester", "commission"),
    ("panel", "get"): ("tester", "commission"),
    ("panel", "post"): (OPERATORS, "commission"),
    ("correct", "post"): ("tester", "attempt"),
    ("abandon", "post"): ("tester", "attempt"),
    ("set-aside", "post"): ("reviewer", "attempt"),
    ("alpha", "post"): ("tester", "attempt"),
    ("marks", "post"): ("tester", "attempt"),
    ("release", "post"): ("manager tester", "attempt"),
    ("case-results", "get"): (ALL, "run"),
    ("dispute", "post"): ("manager client", "attempt"),
    ("attention", "get"): (STAFF, "commission"),
    ("points", "get"): (STAFF, "commission"),
    ("approvals", "get"): (STAFF, "commission"),
    ("judgement", "post"): ("reviewer", "judgement"),
    ("finding", "post"): ("reviewer", "finding"),
    ("ruling", "post"): ("reviewer", "dispute"),
    ("grade", "get"): (ALL, "commission"),
    ("submit", "post"): (OPERATORS, "commission"),
    ("reports", "get"): (ALL, ""),
    ("report", "get"): (ALL, "report"),
    ("review", "post"): ("reviewer", "report"),
    ("report-decline", "post"): ("signatory", "report"),
    ("sign", "post"): ("signatory", "report"),
    ("render", "post"): (STAFF, "report"),
    ("bundle", "get"): (ALL, "report"),
    ("word-copy", "get"): (STAFF, "report"),
    ("operation", "get"): ("tester", "operation"),
    ("operation-cancel", "post"): ("tester", "operation"),
    ("document", "get"): (ALL, "document"),
    ("certificates", "get"): (ALL, ""),
    ("certificate", "get"): (ALL, "certificate"),
    ("status", "post"): ("manager signatory", "certificate"),
    ("me", "get"): (ALL, ""),
    ("signature", "post"): (STAFF, ""),
    ("people", "get"): ("manager", ""),
    ("person", "post"): ("manager", "person"),
    ("authorisations", "get"): ("manager", "person"),
    ("authorisations", "post"): ("manager", "person"),
    ("reset", "post"): ("manager", "person"),
    ("invitations", "get"): ("manager", ""),
    ("invitations", "post"): ("manager", ""),
    ("invitation-withdraw", "post"): ("manager", "invitation"),
    ("tokens", "get"): (ALL, ""),
    ("tokens", "post"): (ALL, ""),
    ("token-revoke", "post"): (OPERATORS, "token"),
    ("companies", "get"): (OPERATORS, ""),
    ("allowance", "get"): ("manager", "company"),
    ("allowance", "post"): ("manager", "company"),
    ("lab", "get"): ("manager", ""),
    ("lab", "post"): ("manager", ""),
    ("numbers", "get"): ("manager", ""),
    ("numbers", "post"): ("manager", ""),
    ("wording", "get"): ("manager", ""),
    ("wording", "post"): ("manager", ""),
    ("word-templates", "post"): ("manager", ""),
    ("word-template-remove", "post"): ("manager", ""),
    ("time-authority", "get"): ("manager", ""),
    ("time-authority", "post"): ("manager", ""),
    ("time-authority-remove", "post"): ("manager", ""),
    ("keys", "get"): ("manager", ""),
    ("keys", "post"): ("manager", ""),
    ("key-generate", "post"): ("manager", ""),
    ("key-token", "get"): ("manager", ""),
    ("key-token", "post"): ("manager", ""),
    ("unsent-mail", "get"): ("manager", ""),
    ("lab-timeline", "get"): ("manager", ""),
    ("timeline", "get"): (STAFF, "commission"),
    ("rooms", "post"): (OPERATORS, ""),
    ("instruments", "post"): (OPERATORS, ""),
    ("room", "post"): (OPERATORS, "room"),
    ("logs", "get"): (STAFF, "room"),
    ("logs", "post"): (OPERATORS, "room"),
    ("log-withdraw", "post"): (OPERATORS, "room"),
    ("instrument", "post"): (OPERATORS, "instrument"),
    ("calibrations", "get"): (STAFF, "instrument"),
    ("calibrations", "post"): (OPERATORS, "instrument"),
    ("calibration-correct", "post"): (OPERATORS, "calibration"),
    ("instrument-withdraw", "post"): (OPERATORS, "instrument"),
    ("instrument-return", "post"): (OPERATORS, "instrument"),
    ("sensors", "get"): (STAFF, ""),
    ("sensors", "post"): ("manager", ""),
    ("sensor", "post"): ("manager", "sensor"),
    ("sensor-poll", "post"): (OPERATORS, "sensor"),
    ("findings", "get"): (STAFF, "commission"),
    ("finding-acknowledge", "post"): ("manager", "finding"),
    ("all-devices", "get"): (OPERATORS, ""),
    ("device", "post"): (OPERATORS, "loud"),
    ("device-retire", "post"): (OPERATORS, "device"),
    ("probes", "get"): (OPERATORS, "device"),
    ("probes", "post"): (OPERATORS, "device"),
    ("sound", "get"): (OPERATORS, "loud"),
    ("sound", "post"): (OPERATORS, "loud"),
    ("sound-ask", "post"): (OPERATORS, "loud"),
    ("sound-calibrate", "post"): (OPERATORS, "loud"),
    ("sound-remove", "post"): (OPERATORS, "loud"),
    ("profiles", "get"): (OPERATORS, ""),
    ("profiles", "post"): (OPERATORS, ""),
    ("profile", "post"): (OPERATORS, "profile"),
    ("schedule", "post"): ("client", "schedule"),
    ("vision-model", "get"): ("manager", ""),
    ("vision-model", "post"): ("manager", ""),
    ("vision-model-retire", "post"): ("manager", ""),
    ("speaker", "post"): (OPERATORS, "speaker"),
    ("speaker-check", "post"): (OPERATORS, "speaker"),
    ("case-new", "get"): (OPERATORS, "standard"),
    ("case-new", "post"): (OPERATORS, "standard"),
    ("case", "get"): (OPERATORS, "case"),
    ("case", "post"): (OPERATORS, "case"),
    ("case-retire", "post"): (OPERATORS, "case"),
    ("set-cancel", "post"): (EDITORS, "import"),
    ("pack", "get"): (STAFF, "standard"),
    ("revisions", "get"): (STAFF, "standard"),
    ("revisions", "post"): ("manager", "standard"),
    ("verifications", "get"): (STAFF, "standard"),
    ("verification-new", "get"): (STAFF, "standard"),
    ("verification-new", "post"): (STAFF, "standard"),
    ("verification-decide", "post"): ("manager", "verification"),
    ("batches", "get"): (STAFF, "standard"),
    ("batch-new", "get"): (OPERATORS, "written"),
    ("batch-new", "post"): (OPERATORS, "written"),
    ("drafts", "get"): (STAFF, "batch"),
    ("batch-resume", "post"): (OPERATORS, "batch"),
    ("case-draft", "get"): (OPERATORS, "draft"),
    ("case-draft", "post"): (OPERATORS, "draft"),
    ("draft-decide", "post"): (f"{OPERATORS} reviewer", "draft"),
    ("commission-pause", "post"): ("manager client", "commission"),
    ("commission-resume", "post"): ("manager", "commission"),
    ("comments", "get"): (ALL, "commission"),
    ("comments", "post"): (ALL, "commission"),
    ("comment-close", "post"): ("client", "comment"),
    ("attachments", "get"): (ALL, "commission"),
    ("attachment", "get"): (ALL, "attachment"),
    ("sample-correct", "post"): (OPERATORS, "sample"),
    ("photo-withdraw", "post"): (OPERATORS, "photo"),
    ("carry-over", "get"): ("reviewer", "commission"),
    ("carry-over", "post"): ("reviewer", "commission"),
    ("imports", "get"): (STAFF, "commission"),
    ("import-withdraw", "post"): ("tester", "commission"),
    ("withdrawals", "get"): (STAFF, "commission"),
    ("withdrawal", "post"): ("reviewer", "withdrawal"),
    ("amendment", "post"): ("manager signatory", "commission"),
    ("amendment-abandon", "post"): ("manager signatory", "commission"),
    ("particulars", "post"): ("manager signatory", "commission"),
    ("retest", "post"): ("manager client", "commission"),
    ("listing", "post"): ("manager client", "commission"),
    ("issues", "get"): (ALL, "commission"),
    ("issues", "post"): (ALL, "commission"),
    ("issue", "post"): (ALL, "issue"),
    ("views", "get"): (ALL, "commission"),
    ("views", "post"): (ALL, "commission"),
    ("view-delete", "post"): ("manager client", "view"),
    ("packs", "post"): ("manager", ""),
    ("cases-import", "post"): (OPERATORS, "standard"),
    ("proposals", "get"): (ALL, "commission"),
    ("proposals", "post"): ("manager client", "commission"),
    ("proposal-set", "post"): ("manager client", "commission"),
    ("proposal", "post"): ("reviewer", "proposal"),
    ("waivers", "get"): (STAFF, "commission"),
    ("waiver-kinds", "post"): ("reviewer", "commission"),
    ("waiver-tasks", "get"): ("reviewer", "commission"),
    ("waiver-tasks", "post"): ("reviewer", "commission"),
    ("target", "post"): ("manager client", "commission"),
    ("alpha-ask", "post"): ("tester", "commission"),
    ("chats", "get"): (ALL, "commission"),
    ("chatbot-renew", "post"): ("manager client", "chatbot"),
    ("chatbot-rehearse", "post"): ("tester client", "chatbot"),
    ("chat-start", "post"): ("tester client", "chatbot"),
    ("chat", "get"): (ALL, "chat"),
    ("chat-say", "post"): ("tester client", "chat"),
    ("chat-session", "post"): ("tester client", "chat"),
    ("chat-end", "post"): ("tester client", "chat"),
    ("chat-verdict", "post"): ("tester", "chat"),
    ("overrule", "post"): ("reviewer", "attempt"),
    ("robot-models", "get"): (ALL, "commission"),
    ("robot-models", "post"): (EDITORS, "commission"),
    ("scene", "post"): (OPERATORS, "task"),
    ("trial-intervene", "post"): ("tester", "attempt"),
    ("trial-stop", "post"): ("tester", "attempt"),
    ("trial-result", "post"): ("tester", "attempt"),
    ("criteria", "post"): ("manager", "standard"),
    ("judges", "get"): (STAFF, ""),
    ("judges", "post"): ("manager", ""),
    ("judge-key", "post"): ("manager", "judge"),
    ("judge-retire", "post"): ("manager", "judge"),
    ("judges-ask", "post"): ("tester", "commission"),
}
# They need no body, and the lab's rules refuse them in this state.
_UNREADY = """
    release plan submit contract set-confirm commission-resume comment-close device device-retire
    probes sound-ask sound-remove issues time-authority-remove particulars schedule scene
    chatbot-rehearse chat-say chat-session chat-end case-draft
"""
UNREADY = {(name, "post") for name in _UNREADY.split()}
# The lab has no hardware token, and the commission is under another method than the last two.
ANSWERS = {("chat-start", "post"): 201, ("key-token", "get"): 409}
ANSWERS |= {("trial-stop", "post"): 404, ("judges-ask", "post"): 404}
QUERIES = {"utterances": {"standard": "gbz-177.3"}, "batch-new": {"way": "keywords"}}
FILES = {"evidence-add", "inspections", "attach", "photos-add", "clips-add", "set-upload"}
FILES |= {"logs", "revisions", "packs"}
ODD = [None, -1, 10**30, 1e308, "0e999999999", "NaN", [[1]], {"a": {}}]


@pytest.fixture
def marked(lab):
    mark_library(lab)


@pytest.fixture
def ids(lab, marked, rig):
    """A run whose output, evidence and open question hold the lab's secret."""
    attempt = lab.attempt(rig.commission, rig.offline[0])
    bench.add_evidence(actor=lab.tester, attempt=attempt, evidence=[ContentFile(b"Photo", "a")])
    tree = [(SECRET, SECRET.encode())]
    rig.will(finish(output=SECRET, evidence=tree), question(output=SECRET))
    rig.start(rig.offline[1:3])
    rig.drain()
    rows = {"commission": rig.commission, "run": rig.auto_run, "attempt": attempt}
    rows |= {"evidence": attempt.evidence.get(), "room": rig.device.room}
    return {name: row.pk for name, row in rows.items()}


@pytest.fixture
def all_ids(lab, ids, rig, offline):
    """Also an issued commission, and one of each thing that waits for a reviewer."""
    issue = issued_without_testing(lab)
    drafts.revise(actor=lab.tester, commission=rig.commission)
    failed = lab.attempt(rig.commission, rig.offline[3], "fail")
    dispute = disputes.dispute(actor=lab.client, attempt=failed, reason="It worked")
    corrections.correct(actor=lab.tester, attempt=failed, outcome="pass", reason="A slip")
    rows = {
        "report": issue.report,
        "certificate": issue.certificate,
        "document": issue.report.documents.first(),
        "sample": rig.device.sample,
        "photo": lab.photo(rig.device.sample),
        "device": rig.device,
        "item": failed.item,
        "judgement": failed.judgements.last(),
        "dispute": dispute,
        "finding": RoomDeviation.objects.create(
            commission=rig.commission, cause="instrument", instrument=lab.meter
        ),
        "clip": (clip := voices.confirmed(lab, "F1", [SECRET])[0]),
        "speaker": clip.speaker,
        "tester": lab.tester,
        "operation": Operation.objects.create(actor=lab.tester, arguments={}),
        "instrument": lab.meter,
        "answers": operations.start(carry_out, actor=lab.tester, title="Answers", back="/"),
        **own_tests(lab),
        **set_up(lab, rig, failed),
    }
    standards = {"standard": lab.standard, "written": "code-assistant"}
    return ids | {name: row.pk for name, row in rows.items()} | standards


def own_tests(lab):
    """The client's case set, with an endpoint that is never called."""
    allow(lab, hosts=["127.0.0.1:1"])
    by = {"actor": lab.client, "case_set": own_set(lab)}
    endpoint = runs.save_endpoint(**by, name="Ours", kind="http", url="http://127.0.0.1:1")
    when = {"device": endpoint, "time": time(2), "build": "{date}"}
    return {
        "set": by["case_set"],
        "import": importing.upload(**by, file=ContentFile(b"utterance\nHello", "a.csv")),
        "endpoint": endpoint,
        "schedule": timetable.save(actor=lab.client, commission=endpoint.sample.commission, **when),
    }


def issued_without_testing(lab):
    """With stand-ins for its PDFs and its certificate, which take seconds to earn."""
    commission, today = lab.accepted(), timezone.localdate()
    commissions.end_early(actor=lab.manager, commission=commission, reason="Withdrawn")
    issue, file = lab.issued(commission), files.store(ContentFile(b"%PDF", "report.pdf"))
    for language in ("zh-hans", "en"):
        owned = {"report": issue.report, "client": commission.client}
        Document.objects.create(**owned, kind="report", language=language, **file)
    Certificate.objects.create(issue=issue, number="C1", level=1, granted=today, expires=today)
    return issue


def call(client, ids, name, method, body=None):
    """A POST's effects are undone."""
    named = ROUTES[name, method][1]
    url = reverse(f"api:{name}", args=[ids[named]] if named else [])
    if method == "get":
        return client.get(url, QUERIES.get(name, body))
    kind = MULTIPART_CONTENT if name in FILES else "application/json"
    with transaction.atomic():
        response = client.post(url, body or {}, kind, headers={"idempotency-key": "k"})
        transaction.set_rollback(True)
    return response


def test_every_route_has_an_entry_and_is_in_a_schema_without_warnings(db):
    served = {
        (pattern.name, method)
        for pattern in urlpatterns
        for method in ("get", "post", "put", "patch", "delete")
        if hasattr(getattr(pattern.callback, "cls", None), method)
    }
    assert served == set(ROUTES)
    assert {p.name for p in urlpatterns} - {name for name, _ in served} == {"schema", "unknown"}

    GENERATOR_STATS.reset()
    validate_schema(SchemaGenerator().get_schema(public=True))
    assert not GENERATOR_STATS
    paths = Client().get("/api/v1/schema/").json()["paths"]
    assert sum(map(len, paths.values())) == len(ROUTES)
    for path in paths.values():
        for post in filter(None, [path.get("post")]):
            assert "Idempotency-Key" in [p["name"] for p in post["parameters"] if p["required"]]


def test_a_route_serves_its_roles_only_and_a_client_its_own_work_without_secrets(lab, all_ids, rig):
    ids, issued = all_ids, str(all_ids["report"])
    rival, signed_in = Caller(lab.person("rival", "client", company="Rival")), Client()
    signed_in.force_login(lab.manager)
    callers = {role: Caller(getattr(lab, role)) for role in ALL.split()}
    entries, wrong, read = AuditEntry.objects.count(), [], dict.fromkeys(callers, "")
    for route, (roles, named) in ROUTES.items():
        if call(signed_in, ids, *route).status_code != 401:
            wrong.append(("no token", route))
        response = call(rival.client, ids, *route)
        found = named not in ("", "standard", "written") and response.status_code != 404
        if found or rig.commission.number in response.text or issued in response.text:
            wrong.append(("rival", route, response.status_code))
        for role, caller in callers.items():
            response = call(caller.client, ids, *route)
            served = (
                (200,) if route[1] == "get" else (200, 400, 409) if route in UNREADY else (200, 400)
            )
            served = (ANSWERS[route],) if route in ANSWERS else served
            if response.status_code not in (served if role in roles.split() else (403, 404)):
                wrong.append((role, route, response.status_code))
            read[role] += text_of(response)
    assert (wrong, AuditEntry.objects.count()) == ([], entries)
    for hidden in (SECRET, str(rig.device.id), "Is it right?"):
        assert (hidden in read["tester"], hidden in read["client"]) == (True, False)
    collected = f"evidence/{Evidence.objects.get(name=SECRET).id}"
    assert callers["tester"].get(collected).status_code == 200
    assert error(callers["client"].get(collected)) == (404, "not_found")


def test_schemathesis_finds_no_server_error(lab, all_ids):
    callers, statuses = {role: Caller(getattr(lab, role)) for role in ALL.split()}, set()
    for (name, method), (roles, named) in ROUTES.items():
        url = reverse(f"api:{name}", args=[all_ids[named]] if named else [])
        # The last is the one with the fewest rights.
        for role in roles.split()[0 if EXAMPLES else -1 :]:
            statuses |= fuzz(callers[role], method, url, ids=all_ids, examples=EXAMPLES or 3)
    assert statuses >= {200, 201, 400, 409}


@pytest.mark.servers
def test_no_odd_value_in_any_filter_is_a_server_error(lab, api):
    commission, statuses = lab.on_bench(), set()
    ids = {"commissions": commission.id, "runs": commission.runs.get().id}
    ids |= {"standards": lab.standard, "rooms": api.rows("rooms")[0]["id"]}
    for path, methods in Client().get("/api/v1/schema/").json()["paths"].items():
        url = path.format(id=ids.get(path.split("/")[3], commission.id))
        asked = {p["name"] for p in methods.get("get", {}).get("parameters", ())}
        for name in asked - {"id", "limit"}:
            for odd in ("\0", "9" * 30, "0001-01-01T00:00+23:00"):
                statuses.add(api.client.get(url, {name: odd}).status_code)
    assert statuses == {200, 400, 403, 404}


def test_no_odd_value_in_any_field_is_a_server_error(api, rig, ids):
    asked = api.get(f"runs/{ids['run']}").json()["questions"][0]["id"]
    reading = {"instrument": str(Instrument.objects.first().id), "units": {"temperature": "F"}}
    time = "2020-01-01T00:00:00Z"
    bodies = {
        "runs": new_run(rig, rig.offline[3:4]),
        "attempt-start": {"item": rig.offline[3].item},
        "outputs": {"item": rig.samples[0].item, "text": "a", "seconds": 1, "cause": ""},
        "answer": {"question": asked, "yes": False, "note": ""},
        "verdict": {"outcome": "fail", "cause": "", "failed": [], "note": ""},
        "readings": {**reading, "time": time, "values": {"noise": 1}, "outdoor": False},
    }
    tries = [
        (name, "post", {**body, field: odd})
        for name, body in bodies.items()
        for field in body
        for odd in ODD
    ]
    for odd in ODD:
        for values in ({"noise": odd}, {"temperature": odd}):
            tries.append(("readings", "post", {**reading, "values": values}))
        tries.append(("readings", "post", {**reading, "readings": [odd]}))
    for odd in ("-1", "9" * 30, "\0", "²", "0001-01-01T00:00+23:00", "9999-12-31T23:59-23:00"):
        tries += [("events", "get", {field: odd}) for field in ("after", "limit", "offset")]
        tries += [("readings", "get", {"since": odd}), ("evidence-add", "post", {"file": odd})]
    statuses = {call(api.client, ids, *attempt).status_code for attempt in tries}
    assert statuses == {200, 201, 400, 409}
