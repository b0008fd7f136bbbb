import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse
from django.utils import timezone

from accounts import people
from accounts.models import Invitation, Lab, User
from audit.models import AuditEntry
from common.errors import Refusal
from tests.lab import PASSWORD

ACCOUNT = {"name": "New", "username": "New", "password": PASSWORD, "repeated": PASSWORD}
LAB = {"name_zh": "实验室", "address_zh": "示例路", "time_zone": "Europe/Berlin"}


def join(client, token, **fields):
    return client.post(reverse("join", args=[token]), ACCOUNT | fields, follow=True)


def test_only_the_newest_first_link_creates_the_lab_and_only_once(db, client):
    assert "There is no lab yet" in client.get("/", follow=True).text
    old, new = people.first_manager_link(), people.first_manager_link()
    assert "has expired" in join(client, old, **LAB).text
    assert join(client, new, **LAB).context["user"].roles == ["manager"]
    assert Lab.current().time_zone == "Europe/Berlin"
    for token in (new, people.first_manager_link()):
        assert "has expired" in join(client, token, username="second", **LAB).text
    assert User.objects.count() == 1


def test_an_invitation_works_once_and_survives_a_mistake_in_the_form(lab, client):
    client.force_login(lab.manager)
    invited = {"name": "New", "roles": ["tester", "reviewer"]}
    token = client.post(reverse("invite"), invited).context["link"].split("/")[-2]
    assert token not in str([*Invitation.objects.values(), *AuditEntry.objects.values()])
    client.logout()
    assert "is taken" in join(client, token, username="TESTER").text
    assert "differ" in join(client, token, repeated="another-password").text
    assert "too short" in join(client, token, password="x1", repeated="x1").text
    assert join(client, token).context["user"].roles == ["tester", "reviewer"]
    assert "has been used" in join(client, token, username="again").text
    assert client.login(username="NEW", password=PASSWORD)


def test_a_link_dies_when_expired_withdrawn_or_its_manager_steps_down(lab):
    second = lab.person("second", "manager")
    tokens = [
        people.invite(actor=actor, name=name, roles=["tester"])
        for actor, name in [
            (lab.manager, "a"),
            (lab.manager, "b"),
            (second, "c"),
            (lab.manager, ""),
        ]
    ]
    Invitation.objects.filter(name="a").update(expires=timezone.now())
    people.withdraw_invitation(actor=lab.manager, invitation=Invitation.objects.get(name="b"))
    people.change_person(actor=lab.manager, person=second, roles=["tester"], is_active=True)
    assert [bool(people.find_invitation(t)) for t in tokens] == [False, False, False, True]


def test_a_client_has_a_company_and_no_role_in_the_lab(lab):
    for roles, company in [
        ([], ""),
        (["client"], ""),
        (["tester"], "A"),
        (["client", "tester"], "A"),
    ]:
        with pytest.raises(Refusal):
            people.invite(actor=lab.manager, name="New", roles=roles, organisation=company)
    with pytest.raises(Refusal, match="belongs to a company"):
        people.change_person(actor=lab.manager, person=lab.client, roles=["tester"], is_active=True)
    with pytest.raises(PermissionDenied):
        people.invite(actor=lab.tester, name="New", roles=["manager"])


def test_the_last_manager_stays(lab):
    for change in (
        {"roles": ["tester"], "is_active": True},
        {"roles": ["manager"], "is_active": False},
    ):
        with pytest.raises(Refusal, match="at least one manager"):
            people.change_person(actor=lab.manager, person=lab.manager, **change)
    assert list(User.objects.filter(is_active=True, roles=["manager"])) == [lab.manager]


def test_a_person_who_is_switched_off_loses_their_session(lab, client):
    client.force_login(lab.tester)
    people.change_person(actor=lab.manager, person=lab.tester, roles=["tester"], is_active=False)
    assert client.get("/").url.startswith(reverse("login"))
    assert not client.login(username="tester", password=PASSWORD)


def test_changing_a_password_needs_the_old_one_and_keeps_the_session(lab, client):
    client.force_login(lab.tester)
    new = {"new_password": "a-newer-password", "repeated": "a-newer-password"}
    assert client.post(reverse("password"), {"password": "wrong", **new}).status_code == 200
    page = client.post(reverse("password"), {"password": PASSWORD, **new}, follow=True)
    assert page.context["user"] == lab.tester
    assert client.login(username="tester", password="a-newer-password")
