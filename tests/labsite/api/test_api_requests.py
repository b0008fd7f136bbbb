"""Tokens, idempotency keys and the limits on a body."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.db.models import F
from django.test import Client

from accounts import people, tokens
from accounts.models import KeyedRequest, Role, Token, User
from audit.models import AuditEntry
from common.errors import Refusal
from labsite.api import bodies, idempotency
from scoring.models import Attempt, Instrument, Reading
from scoring.rooms import readings
from tests.labsite.api.caller import Caller, error


def noise(lab):
    room, meter = readings.room_named(lab.tester, "Quiet"), Instrument.objects.create(name="Noise")
    return f"rooms/{room.id}/readings", {"instrument": str(meter.id), "values": {"noise": 40}}


def test_a_token_is_shown_once_audited_and_revoked_by_its_owner_or_a_manager(lab, client):
    client.force_login(lab.tester)
    page = client.post("/tokens/new/", {"name": "Logger", "role": "tester"})
    secret, token = re.search(r"gradelab_[\w-]+", page.text)[0], Token.objects.get()
    assert tokens.find(secret) == token
    kept = [client.get("/tokens/").text, Token.objects.values().get(), *AuditEntry.objects.values()]
    assert (secret in str(kept), "no-store" in page["Cache-Control"]) == (False, True)
    with pytest.raises(Refusal, match="your own roles"):
        tokens.make(actor=lab.tester, name="More", role="manager")
    with pytest.raises(PermissionDenied):
        tokens.revoke(actor=lab.reviewer, token=token)
    for person, sees in ((lab.reviewer, False), (lab.manager, True)):
        client.force_login(person)
        assert ("Logger" in client.get("/tokens/").text) == sees
        client.post(f"/tokens/{token.id}/revoke/")
        assert (tokens.find(secret) is None) == sees
    trail = AuditEntry.objects.filter(action__startswith="token").order_by("seq")
    assert [(entry.action, entry.actor) for entry in trail] == [
        ("token.made", lab.tester),
        ("token.revoked", lab.manager),
    ]


def test_a_token_acts_in_one_role_and_ends_with_that_role_or_the_account(lab):
    person, post = lab.person("both", "tester", "reviewer"), noise(lab)
    tester, reviewer = Caller(person, "tester"), Caller(person, "reviewer")
    assert (tester.post(*post).status_code, reviewer.post(*post).status_code) == (201, 403)
    narrowed = tokens.find(reviewer.secret).person
    narrowed.save()
    narrowed.refresh_from_db()
    assert (narrowed.roles, narrowed.has_role(Role.TESTER)) == (["tester", "reviewer"], False)

    for roles in (["reviewer"], ["tester", "reviewer"]):
        people.change_person(actor=lab.manager, person=person, roles=roles, is_active=True)
        assert (tester.get("rooms").status_code, reviewer.get("rooms").status_code) == (401, 200)
    User.objects.filter(id=person.id).update(is_active=False)
    assert error(reviewer.get("rooms")) == (401, "authentication_failed")


def test_a_key_replays_its_first_answer_for_one_token_one_request_and_one_day(lab, api):
    path, body = noise(lab)
    assert error(api.post(path, body, "")) == (400, "invalid")
    first, again = api.post(path, body, "k"), api.post(path, dict(reversed(body.items())), "k")
    assert (again.status_code, again.content, Reading.objects.count()) == (201, first.content, 1)
    assert error(api.post(path, {**body, "outdoor": True}, "k")) == (422, "key_reused")
    other_room = f"rooms/{readings.room_named(lab.tester, 'Loud').id}/readings"
    assert error(api.post(other_room, body, "k")) == (422, "key_reused")
    assert Caller(lab.tester).post(path, body, "k").content != first.content
    for hours, replayed in ((23, True), (2, False)):
        KeyedRequest.objects.update(received=F("received") - timedelta(hours=hours))
        idempotency.prune_keys()
        assert (api.post(path, body, "k").content == first.content) == replayed


def test_a_fault_of_ours_leaves_nothing_and_the_key_can_be_tried_again(lab, api, monkeypatch):
    post = noise(lab)
    with monkeypatch.context() as patch:
        patch.setattr("labsite.api.readings.Recorded.to_representation", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            api.post(*post, "k")
    assert (api.post(*post, "k").status_code, Reading.objects.count()) == (201, 1)


def test_racing_requests_with_one_key_act_once_and_get_one_answer(committed_lab):
    lab, gate = committed_lab, Barrier(4)
    commission, secret = lab.on_bench(), Caller(lab.tester).secret
    case = next(c for c in lab.cases(commission) if c.side == "on-device" and not c.sample_task)
    start = f"commissions/{commission.id}/attempts", {"item": case.item}

    def send(path, body):
        headers = {"authorization": f"Bearer {secret}", "idempotency-key": path}
        gate.wait()
        response = Client().post(f"/api/v1/{path}/", body, "application/json", headers=headers)
        connection.close()
        return response.status_code, response.content

    for model, (path, body) in ((Reading, noise(lab)), (Attempt, start)):
        before = model.objects.count()
        with ThreadPoolExecutor(4) as pool:
            [(status, _content)] = set(pool.map(send, [path] * 4, [body] * 4))
        assert (status, model.objects.count()) == (201, before + 1)


def test_a_bad_body_or_path_gets_a_json_error_that_names_the_cause(lab, api):
    path, _body = noise(lab)
    for body, status, words in [
        (b" " * bodies.MAX_BYTES + b"{}", 413, "1 MB"),
        (b"[" * 100_000, 400, "nested"),
        (b'{"a":' * 9 + b"1" + b"}" * 9, 400, "nested"),
        (b'{"a": 1e99999999999999999999}', 400, "too large"),
        (b'{"a": NaN}', 400, "not valid JSON"),
        (b'{"a": "\xff"}', 400, "not valid JSON"),
        (b'{"\\ud800": 1}', 400, "surrogate"),
        (b'{"a": "\\u0000"}', 400, "NUL"),
        (b"null", 400, "object"),
    ]:
        response = api.post(path, body)
        assert (response.status_code, words in response.json()["detail"]) == (status, True)
    assert error(api.post(path, "a=1", content_type="text/plain"))[0] == 415
    assert error(api.post("runs/7/pause")) == error(api.get("nothing")) == (404, "not_found")
