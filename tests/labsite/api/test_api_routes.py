"""Every route of the API, as each kind of caller. A new route needs a line in `ROUTES`."""

import pytest
from django.core.files.base import ContentFile
from django.db import transaction
from django.test import Client
from django.test.client import MULTIPART_CONTENT
from django.urls import reverse
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.validation import validate_schema

from accounts.models import Entry
from labsite.api.urls import urlpatterns
from scoring import bench
from scoring.models import Evidence, Instrument
from tests.devices.rig import finish, question
from tests.labsite.api.caller import Caller, error, new_run
from tests.labsite.test_routes import mark_library
from tests.routes import ALL, SECRET, STAFF, text_of

OPERATORS = "manager tester"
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
    ("verdict", "post"): ("tester", "attempt"),
    ("evidence-add", "post"): ("tester", "attempt"),
    ("evidence", "get"): (ALL, "evidence"),
    ("rooms", "get"): (STAFF, ""),
    ("instruments", "get"): (STAFF, ""),
    ("readings", "get"): (STAFF, "room"),
    ("readings", "post"): (OPERATORS, "room"),
}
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
    rows = {"commission": rig.commission, "run": rig.drive, "attempt": attempt}
    rows |= {"evidence": attempt.evidence.get(), "room": rig.device.room}
    return {name: row.pk for name, row in rows.items()}


def call(client, ids, name, method, body=None):
    """A POST's effects are undone."""
    named = ROUTES[name, method][1]
    url = reverse(f"api:{name}", args=[ids[named]] if named else [])
    if method == "get":
        return client.get(url, body)
    kind = MULTIPART_CONTENT if name == "evidence-add" else "application/json"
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


def test_a_route_serves_its_roles_only_and_a_client_its_own_work_without_secrets(lab, rig, ids):
    rival, signed_in = Caller(lab.person("rival", "client", company="Rival")), Client()
    signed_in.force_login(lab.manager)
    callers = {role: Caller(getattr(lab, role)) for role in ALL.split()}
    entries, wrong, read = Entry.objects.count(), [], dict.fromkeys(callers, "")
    for route, (roles, named) in ROUTES.items():
        if call(signed_in, ids, *route).status_code != 401:
            wrong.append(("no token", route))
        response = call(rival.client, ids, *route)
        if (named and response.status_code != 404) or rig.commission.number in response.text:
            wrong.append(("rival", route, response.status_code))
        for role, caller in callers.items():
            response = call(caller.client, ids, *route)
            served = (200,) if route[1] == "get" else (200, 400)
            if response.status_code not in (served if role in roles.split() else (403, 404)):
                wrong.append((role, route, response.status_code))
            read[role] += text_of(response)
    assert (wrong, Entry.objects.count()) == ([], entries)
    for hidden in (SECRET, str(rig.device.id), "Is it right?"):
        assert (hidden in read["tester"], hidden in read["client"]) == (True, False)
    collected = f"evidence/{Evidence.objects.get(name=SECRET).id}"
    assert callers["tester"].get(collected).status_code == 200
    assert error(callers["client"].get(collected)) == (404, "not_found")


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
