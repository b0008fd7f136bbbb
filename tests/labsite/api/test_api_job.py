"""A commission from creation to its documents, as a program takes it."""

import hashlib
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone
from django_otp.oath import TOTP

from accounts import authenticators, identity, keyring
from accounts.models import KeyedRequest, Lab
from audit.models import AuditEntry
from common.errors import Refusal
from evaluations import commissions
from reports import tasks
from reports.models import Delivery, IssuedReport
from reports.verification.bundles import check_bundle
from tests.devices.rig import finish
from tests.lab import PASSWORD, ROOM
from tests.labsite.api.caller import Caller, error, retried_without_an_answer
from tests.labsite.api.team import PARTICULARS, Team


@pytest.fixture
def team(lab):
    return Team(lab)


def prepare(tester, job, side):
    confirmed = {"network": True, "build": True, "checklist": list(tester.read(job)["checklist"])}
    room = tester.do(f"{job}/preparation", side=side, room="Room 1", **confirmed)["room"]
    meter = tester.rows("instruments")[0]["id"]
    tester.do(f"rooms/{room}/readings", instrument=meter, values=ROOM)
    return room, meter


def approved(lab):
    commission = lab.accepted()
    commissions.end_early(actor=lab.manager, commission=commission, reason="Withdrawn")
    report = lab.approved(commission)
    return f"reports/{report.id}/sign", {"inputs": report.inputs, "password": PASSWORD}


def test_a_signature_whose_answer_was_lost_is_answered_on_its_retry(lab, team):
    assert retried_without_an_answer(team.signatory, *approved(lab))["state"] == "issued"


def test_a_phone_goes_from_commission_to_a_bundle_that_verifies(team, tmp_path):
    tester, client = team.tester, team.client
    job, sample = team.commissioned(target=1)
    assert tester.do(f"{job}/plan/draft", start="proposal")["draft"]["gaps"] == []
    assert tester.do(f"{job}/plan")["in_force"]["revision"] == 1
    tester.do(f"{job}/bench", sample=sample, build="1.0")
    for side in ("on-device", "device-cloud"):
        prepare(tester, job, side)
        rows = []
        for item in tester.rows(f"{job}/items", side=side, state="open"):
            attempt = tester.do(f"{job}/attempts", item=item["id"])["id"]
            tester.do(f"attempts/{attempt}/stop")
            rows.append({"attempt": attempt, "outcome": "pass", "observation": "Done"})
        assert "still open" in tester.refusal(f"{job}/reports")
        judged = tester.do(f"{job}/bulk/verdicts", rows=rows)["attempts"]
        assert [(a["id"], a["state"]) for a in judged] == [(r["attempt"], "passed") for r in rows]
    grade = client.read(f"{job}/grade")
    assert (grade["level"], set(grade["requirements"].values())) == (1, {"met"})

    first = f"reports/{tester.do(f'{job}/reports')['id']}"
    assert (client.rows("reports"), error(client.get(first))) == ([], (404, "not_found"))
    team.reviewer.do(f"{first}/review", approved=True)
    assert team.signatory.do(f"{first}/decline", reason="A typo")["state"] == "sent-back"
    issued = team.issued(job)
    report = f"reports/{issued['id']}"
    assert error(client.get(f"{report}/bundle")) == (409, "refused")
    tasks.render_documents(issued["id"])  # the worker's part

    [listed] = client.read("reports", number=issued["issue"]["number"])["results"]
    assert ("inputs" in listed, len(listed["documents"])) == (False, 4)
    for document in listed["documents"]:
        pdf = client.read(f"documents/{document['id']}")
        assert hashlib.sha256(pdf).hexdigest() == document["sha256"]
    assert Delivery.objects.count() == 1
    assert error(client.get(f"{report}/bundle", assessor="true"))[0] == 403
    (tmp_path / "bundle.zip").write_bytes(client.read(f"{report}/bundle"))
    findings = check_bundle(tmp_path / "bundle.zip", keyring.certificates(keyring.current()))
    assert findings.problems == []
    assert findings.manifest["grade"].items() <= grade.items()

    certificate = f"certificates/{listed['issue']['certificate']}"
    team.signatory.do(f"{certificate}/status", status="suspended", reason="A complaint")
    assert [e["status"] for e in client.read(certificate)["history"]] == ["valid", "suspended"]
    assert [len(client.rows("certificates", status=s)) for s in ("valid", "suspended")] == [0, 1]
    assert tester.do(f"samples/{sample}/return")["returned"] == Lab.current().today().isoformat()


def test_a_declined_commission_is_amended_and_found_by_its_filters(lab, team):
    fields = {**PARTICULARS, "target": 2, "accepts_rule": True}
    for wrong, place in [
        ({"accepts_rule": False}, "accepts_rule:"),
        ({"target": 4}, "target:"),
        ({"model": "m" * 101}, "model:"),
        ({"declared": {"target": 1}}, "declared.target:"),
    ]:
        said = team.client.refusal("commissions", **fields | wrong, standard=lab.standard)
        assert said.startswith(place)
    made = team.client.do("commissions", **fields, standard=lab.standard, terminal="specialised")
    job, other = f"commissions/{made['id']}", lab.person("rival", "client", company="Rival")
    team.manager.do(f"{job}/decline", reason="Which model?")
    assert team.client.read(job)["stage_reason"] == "Which model?"
    again = team.client.do(f"{job}/resubmit", **fields | {"product": "Slate"})
    assert (again["stage"], again["terminal"]) == ("submitted", "specialised")

    lab.accepted(client=other)
    only = {"stage": "submitted", "client": made["client"]["id"], "number": made["number"]}
    for name, value in {**only, "product": "slat", "until": made["submitted"]}.items():
        assert [row["id"] for row in team.manager.rows("commissions", **{name: value})] == [
            made["id"]
        ]
    assert team.client.rows("commissions", client=other.organisation_id) == []
    assert error(team.client.get("commissions", stage="lost")) == (400, "invalid")


def test_a_draft_with_gaps_is_not_frozen_and_a_revision_needs_a_reason(lab, team):
    job, tester = f"commissions/{lab.planned().id}", team.tester
    cases = tester.do(f"{job}/plan/draft", start="plan")["draft"]["cases"]
    library = tester.read(f"standards/{lab.standard}/cases", limit=500)["results"]
    assert set(cases) < {case["id"] for case in library}
    assert tester.do(f"{job}/plan/draft", remove=cases, reason="A trial")["draft"]["gaps"]
    assert "gaps" in tester.refusal(f"{job}/plan", reason="Fewer")
    assert tester.do(f"{job}/plan/discard")["draft"] is None
    tester.do(f"{job}/plan/draft", start="proposal")
    assert "reason" in tester.refusal(f"{job}/plan")
    assert tester.do(f"{job}/plan", reason="Anew")["in_force"]["revision"] == 2


def test_a_bulk_write_is_all_or_none_and_what_is_held_back_waits_for_a_reviewer(team, rig):
    job, tester, reviewer = f"commissions/{rig.commission.id}", team.tester, team.reviewer
    rig.will(finish("unjudged"), finish("unjudged"))
    run = f"runs/{rig.start(rig.offline[:2]).pk}"
    rig.drain()
    first, second = (a["id"] for a in tester.rows(f"{run}/attempts", unjudged="true"))
    room, meter = prepare(tester, job, rig.samples[0].side)
    verdict = {"attempt": first, "outcome": "fail"}
    outputs = [{"item": case.item, "text": "摘要", "seconds": 1} for case in rig.samples[:2]]
    entries = AuditEntry.objects.count()
    for path, rows, place in [
        ("verdicts", [verdict, {"attempt": second, "outcome": "interrupted"}], "rows.1: Choose"),
        ("verdicts", [verdict, {"attempt": second}], "rows.1.outcome:"),
        ("verdicts", [verdict, {**verdict, "attempt": room}], "rows.1: This commission has no"),
        ("outputs", [*outputs, outputs[0]], "rows.2:"),
    ]:
        assert tester.refusal(f"{job}/bulk/{path}", rows=rows).startswith(place)
    assert AuditEntry.objects.count() == entries
    for attempt in (first, second):
        assert (
            tester.do(f"attempts/{attempt}/verdict", outcome="fail", observation="No")["state"]
            == "failed"
        )
    assert "rows.1:" in tester.refusal(f"{job}/bulk/outputs", rows=[outputs[0], outputs[0]])
    again = [outputs[0] | {"cause": "network"}, outputs[0]]
    made = tester.do(f"{job}/bulk/outputs", rows=again)["attempts"]
    assert [each["state"] == "interrupted" for each in made] == [True, False]
    output = tester.do(f"{job}/bulk/outputs", rows=outputs[1:])["attempts"][0]
    assert output["item"] == outputs[1]["item"]
    assert tester.do(f"attempts/{output['id']}/alpha", alpha=1)["alpha"] == 1

    corrected = tester.do(
        f"attempts/{first}/correct", outcome="pass", reason="A slip", observation="Done"
    )
    assert corrected["state"] == "review"
    team.client.do(f"attempts/{second}/dispute", reason="It worked")
    left = tester.do(f"{job}/attempts", item=rig.offline[2].item)["id"]
    hot = {"time": timezone.now().isoformat(), "values": {"temperature": 45}}
    tester.do(f"rooms/{room}/readings", instrument=meter, **hot)
    tester.do(f"attempts/{left}/abandon", reason="Too hot")
    waiting = reviewer.read(f"{job}/approvals")["results"]
    assert [(each["kind"], each["attempts"]) for each in waiting] == [
        ("judgement", [first]),
        ("judgement", [left]),
        ("finding", [left]),
        ("dispute", [second]),
    ]
    answers = {
        "judgement": {"approved": True},
        "finding": {"agreed": True, "seen": 1},
        "dispute": {"ruling": "passed"},
    }
    assert [
        reviewer.do(f"{w['kind']}s/{w['id']}/decision", reason="Seen", **answers[w["kind"]])
        for w in waiting
    ] == [{"waiting": count} for count in (3, 2, 1, 0)]
    states = [tester.read(f"attempts/{id}")["state"] for id in (first, second, left)]
    assert states == ["passed", "passed", "void"]


def test_signing_needs_the_password_and_the_code_and_shares_the_pages_throttle(lab, team):
    (path, signature), signatory = approved(lab), team.signatory
    Lab.objects.update(signatory_codes=True)
    assert "requires an authenticator" in signatory.refusal(path, **signature)
    key = "ab" * 20
    code = f"{TOTP(bytes.fromhex(key)).token():06}"
    spare = authenticators.enrol(actor=lab.signatory, key=key, new_code=code, password=PASSWORD)
    assert signatory.refusal(path, **signature).startswith("code:")
    assert "code is wrong" in signatory.refusal(path, **signature, code=code)
    guess = {**signature, "password": "a guess", "code": spare[0]}
    said = [signatory.refusal(path, **guess) for _try in range(4)]
    assert ["Too many" in each for each in said] == [False, False, False, True]
    assert "Too many" in signatory.refusal(path, **signature, code=spare[0])
    with pytest.raises(Refusal, match="Too many"):
        identity.confirm(lab.signatory, PASSWORD, spare[0])
    assert not IssuedReport.objects.exists()


def test_a_stored_request_does_not_let_anyone_try_passwords(lab):
    path, signature = approved(lab)
    for caller in (Caller(lab.signatory), Caller(lab.signatory)):
        caller.post(path, signature, "k")
        assert error(caller.post(path, {**signature, "password": "b"}, "k"))[0] == 422
    assert len(set(KeyedRequest.objects.values_list("fingerprint"))) == 2


@pytest.mark.servers
def test_guesses_sent_together_are_all_counted_and_twins_sign_once(committed_lab, monkeypatch):
    lab, gate, checked = committed_lab, Barrier(8), []
    monkeypatch.setattr(tasks.render_documents, "delay", lambda _id: None)
    secret = Caller(lab.signatory).secret

    def send(request):
        path, body, key = request
        headers = {"authorization": f"Bearer {secret}", "idempotency-key": key}
        gate.wait()
        response = Client().post(f"/api/v1/{path}/", body, "application/json", headers=headers)
        connection.close()
        return response.status_code

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(send, [(*approved(lab), "k")] * 8)) == {200}
        path, signature = approved(lab)
        monkeypatch.setattr(
            "django.contrib.auth.hashers.check_password", lambda *_: checked.append(1)
        )
        assert set(pool.map(send, [(path, signature, str(n)) for n in range(8)])) == {409}
    assert (IssuedReport.objects.count(), len(checked)) == (1, 5)
