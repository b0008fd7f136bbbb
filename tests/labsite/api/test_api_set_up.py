"""Setting a lab up and keeping it, with no page."""

import json
from datetime import timedelta
from io import BytesIO

import pytest
from django.core.files.base import ContentFile
from django.test import Client
from django.test.client import MULTIPART_CONTENT
from django.utils import timezone
from PIL import Image

from accounts import people
from accounts.models import Invitation, KeyedRequest, Lab, Token
from devices import credentials
from devices.models import Device
from evaluations import library
from evaluations.models import standard_named
from labsite.api import idempotency
from methods.levels import case_sheets
from tests.lab import APPLICATION, PASSWORD, ROOM
from tests.labsite.api.caller import Caller, done, error

PROOF = {"password": PASSWORD}


def test_a_new_lab_goes_from_its_first_token_to_a_commission_in_test(db):
    library.install_packs("gbz-177.3")
    first = {"username": "li", "name": "Li", "lab": {"name_zh": "实验室", "address_zh": "一号"}}
    manager = Caller(people.join(token=people.first_manager_link(), **first, **PROOF))
    today, me = timezone.localdate(), manager.get("me").json()["id"]
    Image.new("RGB", (8, 8)).save(png := BytesIO(), "PNG")
    logo = ContentFile(png.getvalue(), "logo.png")
    later = str(today + timedelta(days=90))

    done(manager, "lab", name_en="New Lab", shared_roles=True)
    done(manager, "lab", files=True, logo=logo)
    done(manager, "lab/numbers", commission="WT-{serial:03}", commission_next=41)
    done(manager, "lab/report", cma_number="C-1", cma_scope=["gbz-177.3"], title_en="Findings")
    done(manager, "lab/keys/generate")
    lab = Lab.objects.get()
    assert (lab.name_zh, lab.name_en, lab.shared_roles) == ("实验室", "New Lab", True)
    assert (bool(lab.logo), lab.report_wording) == (True, {"en": {"title": "Findings"}})
    assert manager.get("lab/report").json()["values"]["cma_scope"] == ["gbz-177.3"]
    done(manager, "lab", logo=None)
    assert Lab.objects.get().logo == ""

    link = done(manager, "invitations", name="Wu", roles=["client"], organisation="Acme", **PROOF)
    assert Client().get(link["link"]).status_code == 200
    company = manager.rows("companies")[0]["id"]
    done(manager, f"companies/{company}/self-service", enabled=True, hosts=["api.example.com"])
    done(manager, f"companies/{company}/self-service", at_once=2)
    allowed = manager.get(f"companies/{company}/self-service").json()["values"]
    assert (allowed["enabled"], allowed["hosts"], allowed["at_once"]) == (
        True,
        "api.example.com",
        2,
    )
    done(manager, f"people/{me}", roles=["manager", "tester"], **PROOF)
    terms = {"*": None, "gbz-177.3": {"last": later}}
    held = done(manager, f"people/{me}/authorisations", role="tester", terms=terms, reason="T-1")
    assert held["tester"] == {"*": None, "gbz-177.3": {"first": None, "last": later}}
    tester = Caller(secret=done(manager, "tokens", name="Bench", role="tester", **PROOF)["secret"])

    room = done(tester, "rooms", name="Room 1")["id"]
    meter = {"name": "Meter", "serial": "M1", "calibrated": str(today), "due": later}
    meter = done(tester, "instruments", **meter)["id"]
    booking = {"company": "Acme", "target": 1, "accepts_rule": True, "rule_accepted_by": "Wu"}
    job = "commissions/" + done(manager, "commissions", **APPLICATION, **booking)["id"]
    done(manager, f"{job}/accept", tester=me, due=later)
    sample = done(tester, f"{job}/samples", serial="S1", condition="Intact")["id"]
    done(tester, f"samples/{sample}/correct", serial="S2", reason="Misread")
    done(tester, f"{job}/plan/draft", start="proposal")
    done(tester, f"{job}/plan")
    done(tester, f"{job}/bench", sample=sample, build="1.0")
    checklist = list(tester.get(job).json()["checklist"])
    ready = {"side": "on-device", "room": "Room 1", "network": True, "build": True}
    assert done(tester, f"{job}/preparation", **ready, checklist=checklist)["room"] == room
    done(tester, f"rooms/{room}/readings", instrument=meter, values=ROOM)
    done(tester, f"{job}/attempts", item=tester.rows(f"{job}/items", side="on-device")[0]["id"])

    found, (unit,) = manager.get(job).json(), manager.rows(f"{job}/samples")
    assert (found["number"], found["stage"]) == ("WT-041", "testing")
    assert (unit["serial"], unit["condition"]) == ("S2", "Intact")
    assert manager.rows(f"{job}/timeline")[0]["action"] == "attempt.started"


@pytest.mark.parametrize("proof", [{}, {"password": "wrong"}])
def test_a_token_alone_gives_no_further_access(lab, proof):
    manager, made = Caller(lab.manager), Token.objects.count()
    asked = {
        "tokens": {"name": "More", "role": "manager"},
        "invitations": {"name": "Me again", "roles": ["signatory"]},
        f"people/{lab.tester.id}/reset": {},
        f"people/{lab.manager.id}": {"roles": ["manager", "signatory"]},
    }
    statuses = {manager.post(path, body | proof).status_code for path, body in asked.items()}
    assert statuses == {409 if proof else 400}
    lab.manager.refresh_from_db()
    assert (Token.objects.count(), lab.manager.roles) == (made, ["manager"])
    assert (Invitation.objects.count(), lab.tester.resets.count()) == (0, 0)


def test_a_token_acts_in_one_role_and_makes_none_for_a_role_that_is_not_held(lab):
    both = Caller(lab.person("both", "manager", "tester"), "tester")
    assert error(both.post("lab", {"name_en": "Mine"})) == (403, "permission_denied")
    assert error(both.post("tokens", {"name": "A", "role": "signatory", **PROOF}))[0] == 400


def test_a_retry_gets_the_secret_that_the_database_does_not_hold(lab, api):
    body = {"name": "CI", "role": "tester", **PROOF}
    first, again = (api.post("tokens", body, key="once") for _ in range(2))
    assert (again.json(), again["Idempotent-Replayed"]) == (first.json(), "true")
    assert first.json()["secret"] not in str(list(KeyedRequest.objects.values()))
    done(api, f"tokens/{first.json()['id']}/revoke")
    assert Caller(secret=first.json()["secret"]).get("me").status_code == 401


def test_every_write_only_field_is_kept_out_of_a_requests_fingerprint(db):
    shapes = Client().get("/api/v1/schema/").json()["components"]["schemas"].values()
    fields = [field for shape in shapes for field in shape.get("properties", {}).items()]
    assert {"pin", "key"} <= {n for n, f in fields if f.get("writeOnly")} <= idempotency._SECRETS


def test_a_file_is_imported_whole_or_without_its_bad_rows(lab, api):
    def send(**more):
        body = {"file": ContentFile(sheet, "a.xlsx"), **more}
        return api.post(f"standards/{lab.standard}/cases/import", body, None, MULTIPART_CONTENT)

    old = next(c for c in library.contents_of(lab.standard) if not (c.sample or c.materials))
    cases = [old.model_copy(update=u) for u in ({"key": "N-1"}, {"key": "N-2", "side": "nowhere"})]
    sheet = case_sheets.write_cases(cases, standard=standard_named(lab.standard))
    added = library.cases_of(lab.standard).filter(key="N-1")
    assert (error(send()), added.exists()) == ((409, "refused"), False)
    assert ("row 3" in send(leave_out=True).json()["notes"][0], added.exists()) == (True, True)

    case = f"cases/{added.get().id}"
    done(api, case, files=True, fields=json.dumps({"title_en": "Newer"}))
    done(api, f"{case}/retire")
    values = api.get(case).json()["values"]
    assert (values["title_en"], values["expected_en"], added.get().retired) == (
        "Newer",
        old.expected.en,
        True,
    )
    done(api, f"{case}/retire", restore=True)
    assert not added.get().retired


def test_a_log_is_imported_and_withdrawn(lab, api):
    logs = f"rooms/{done(api, 'rooms', name='Hall')['id']}/logs"
    log = ContentFile(
        "time,temperature (°C),humidity (%)\n2026-01-02 03:04,22,45\n".encode(), "log.csv"
    )
    assert done(api, logs, True, file=log, instrument=lab.meter.id, zone="UTC")["added"] == 1
    assert error(api.post(f"{logs}/withdraw", {"entry": 0, "reason": "None"}))[0] == 409
    done(api, f"{logs}/withdraw", entry=api.rows(logs)[0]["entry"], reason="Another room's")
    assert api.rows(logs)[0]["withdrawn"]


def test_a_device_keeps_what_an_edit_leaves_out(lab, api):
    sample = lab.accepted().samples.get()
    fields = {"sample": sample.id, "kind": "appium", "url": "http://127.0.0.1:1", "room": "Hall"}
    fields |= {"options": {"appium:udid": "R1"}, "credentials": "me:secret"}
    id = done(api, f"commissions/{sample.commission_id}/devices", name="Phone", **fields)["id"]
    changed = done(api, f"devices/{id}", name="Renamed")
    assert (changed["name"], changed["options"]) == ("Renamed", fields["options"])
    assert credentials.decrypt(Device.objects.get().credentials) == "me:secret"
    assert "secret" not in api.get("devices").text


def test_a_commission_is_discussed_analysed_and_paused(lab, api, rig):
    job, client = f"commissions/{rig.commission.id}", Caller(lab.client)
    lab.attempt(rig.commission, rig.offline[0], "fail")
    done(client, f"{job}/comments", text="When?")
    assert [row["text"] for row in api.rows(f"{job}/comments")] == ["When?"]
    done(api, f"{job}/views", name="Bars", chart="bar", choices={"rows": "level"})
    assert api.rows(f"{job}/views")[0]["choices"]["rows"] == "level"
    assert client.rows(f"{job}/views") == []
    for _more in range(2):
        lab.attempt(rig.commission, rig.offline[0], "fail")
    issue = done(api, f"{job}/issues", title="Fails")["id"]
    done(api, f"issues/{issue}", state="working")
    assert [(row["title"], row["state"]) for row in api.rows(f"{job}/issues")] == [
        ("Fails", "working")
    ]
    done(client, f"{job}/pause", reason="A new build is due")
    assert error(client.post(f"{job}/pause", {"reason": "Again"})) == (409, "refused")
    done(Caller(lab.manager), f"{job}/resume")
    assert api.get(job).json()["stage"] == "testing"
