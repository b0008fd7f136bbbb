"""`gradelab audit` and the rows that may change."""

import json

import pytest
from click.testing import CliRunner
from django.apps import apps
from django.contrib.auth.hashers import MD5PasswordHasher
from django.db import transaction

from accounts import people, resets, tokens
from accounts.models import Invitation, Lab, Token, User
from audit.models import AuditEntry
from devices import registry
from devices.models import Device
from evaluations import library
from evaluations.models import Case, Commission
from labsite.cli import main
from scoring.models import Instrument
from tests.accounts.test_identity import enrol
from tests.audit.test_inspection import other_than


def register(lab, commission, **fields):
    where = {"url": "http://127.0.0.1:4723", "room": "Room 1", "sample": commission.samples.get()}
    registry.save_device(actor=lab.manager, name="Phone", kind="appium", **where, **fields)


def audit(*options):
    result = CliRunner().invoke(main, ["audit", "--json", *options])
    found = [(p["kind"], p["what"], p["where"]) for p in json.loads(result.stdout)["problems"]]
    assert result.exit_code == bool(found)
    return sorted(found)


@pytest.mark.servers
def test_each_change_behind_the_trail_is_named(lab):
    register(lab, lab.accepted(), simulated=True)
    rival = lab.person("rival", "client", company="Rival").organisation
    assert audit() == []
    User.objects.filter(username="tester").update(roles=["signatory"], scope=["gbz-177.3"])
    User.objects.filter(username="client").update(organisation=rival)
    Device.objects.update(simulated=False)
    Lab.objects.update(shared_roles=True)
    Instrument.objects.update(serial="SN-2")
    Commission.objects.update(client=rival, end_reason="Never noted before")
    Case.objects.filter(id=Case.objects.first().id).update(retired=True)
    Token.objects.create(person=lab.signatory, role="signatory", digest="0")
    assert audit() == [
        ("case", "changed", "retired"),
        ("commission", "changed", "client_id, end_reason"),
        ("device", "changed", "simulated"),
        ("instrument", "changed", "serial"),
        ("lab", "changed", "shared_roles"),
        ("token", "slipped in", "no entry notes it"),
        ("user", "changed", "organisation"),
        ("user", "changed", "roles, scope"),
    ]


def test_every_audited_field_is_compared_and_no_secret_enters_the_trail(lab):
    from audit import audited_rows, row_inspection

    lab.finish(commission := lab.on_bench())
    register(lab, commission, options={"appium:speed": 0.5}, credentials="user:hunter2")
    lab.issued(commission)
    enrol(lab.tester)
    tokens.make(actor=lab.tester, name="CI", role="tester")
    resets.server_link(username="tester")
    library.set_retired(actor=lab.manager, case=Case.objects.first(), retired=True)
    assert audit() == []
    trail = json.dumps(list(AuditEntry.objects.values_list("details", flat=True)))
    for secret in (lab.tester.password, Device.objects.get().credentials, "hunter2"):
        assert secret not in trail

    tried = 0
    for kind, table in audited_rows.TABLES.items():
        row = table.model.objects.first()
        for field in map(table.model._meta.get_field, table.fields if row else ()):
            new = None if field.is_relation else other_than(getattr(row, field.name))
            if new is not None:
                with transaction.atomic():
                    table.model.objects.filter(pk=row.pk).update(**{field.name: new})
                    found = [str(problem) for problem in row_inspection.altered_rows()]
                    transaction.set_rollback(True)
                assert found == [f"{kind} {row.pk} was changed ({field.name})"]
                tried += 1
    assert tried > 50
    apps.get_model("accounts.Authenticator").objects.all().delete()
    assert audit() == [("authenticator", "removed", "")]


def test_a_later_edit_or_a_restart_hides_nothing_until_it_is_accepted_with_a_reason(lab):
    User.objects.filter(username="tester").update(roles=["signatory"])
    people.change_person(actor=lab.manager, person=lab.tester, roles=["tester"], is_active=True)
    token = people.invite(actor=lab.manager, name="Guest", roles=["tester"])
    Invitation.objects.update(roles=["manager"])
    people.join(token=token, username="guest", name="Guest", password="a-test-password")
    people.first_manager_link()
    found = [(kind, where.partition(" lab#")[0]) for kind, _what, where in audit()]
    assert found == [("invitation", "roles, before entry"), ("user", "roles, before entry")]

    assert audit("--accept", "Looked into, see note 7") == []
    noted = AuditEntry.objects.get(action="rows.accepted").details
    assert (len(noted["accepted"]), noted["reason"]) == (2, "Looked into, see note 7")
    User.objects.filter(username="tester").update(is_active=False)
    assert audit() == [("user", "changed", "is_active")]


def test_a_password_whose_hash_django_strengthens_is_no_tampering(lab, client, settings):
    settings.PASSWORD_HASHERS = [f"{__name__}.Stronger", *settings.PASSWORD_HASHERS]
    client.post("/sign-in/", {"username": "tester", "password": "a-test-password"})
    assert User.objects.get(username="tester").password.startswith("stronger$")
    assert client.get("/tokens/").status_code == 200
    assert audit() == []


class Stronger(MD5PasswordHasher):
    algorithm = "stronger"
