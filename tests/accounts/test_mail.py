import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts import mail, people
from accounts.models import Invitation, User
from audit import chains
from common.errors import Refusal
from jobs.models import OutgoingEmail
from jobs.smtp import send_due
from labsite.mail_settings import mail_server
from tests.lab import PASSWORD
from tests.mail_server import enable_mail, smtp_server
from tests.routes import visitor


@pytest.fixture
def smtp(settings):
    with smtp_server(settings) as server:
        yield server


def write(subject="Subject", address="client@example.com"):
    mail.write({address}, lambda: (subject, "Text"))


def test_a_letter_has_both_languages_and_its_subject_stays_text(lab, smtp):
    write("手机\r\nBcc: other@example.com\u2028=?utf-8?q?x?=")
    send_due()
    [message] = smtp.received
    assert message["Subject"].strip().startswith("手机 Bcc: other@example.com = ?utf-8?q?x?=")
    assert (message["To"], message["Bcc"]) == ("client@example.com", None)
    assert re.search("测试实验室.*Test Lab", message.get_content(), re.DOTALL)
    assert not OutgoingEmail.objects.exists()


def test_a_servers_fault_is_retried_later_and_shown_to_the_manager(lab, smtp, client):
    smtp.faults["DATA"] = "451 try later"
    write()
    send_due()
    send_due()
    assert (OutgoingEmail.objects.get().tries, smtp.received) == (1, [])
    for person, shown in ((lab.manager, True), (lab.client, False)):
        client.force_login(person)
        assert ("try later" in client.get(reverse("address")).text) == shown

    smtp.faults = {"QUIT": "421 going down"}
    OutgoingEmail.objects.update(due=timezone.now())
    send_due()
    assert (len(smtp.received), OutgoingEmail.objects.count()) == (1, 0)


@pytest.mark.parametrize(("reply", "days"), [("550 no such user", 0), ("450 busy", 4)])
def test_an_unknown_address_or_days_of_faults_end_the_tries(lab, smtp, reply, days):
    smtp.faults["RCPT"] = reply
    write()
    OutgoingEmail.objects.update(written=timezone.now() - timedelta(days=days))
    send_due()
    assert list(OutgoingEmail.objects.values_list("due", "encrypted_body")) == [(None, "")]


def test_several_workers_send_each_letter_once(committed_lab, smtp):
    addresses = [f"person{n}@example.com" for n in range(10)]
    mail.write(set(addresses), lambda: ("Subject", "Text"))

    def work(_):
        send_due()
        connection.close()

    with ThreadPoolExecutor(4) as workers:
        list(workers.map(work, range(4)))
    assert sorted(message["To"] for message in smtp.received) == addresses


def test_nothing_is_mailed_without_a_server_or_for_a_change_that_failed(lab, settings):
    write()
    enable_mail(settings)

    def fail():
        with chains.change(chains.LAB, None, "none"):
            write()
            raise Refusal

    with pytest.raises(Refusal):
        fail()
    assert not OutgoingEmail.objects.exists()


def test_an_invitation_is_mailed_unless_withdrawn_first(lab, settings, client, mailoutbox):
    enable_mail(settings)
    client.force_login(lab.manager)
    for name in ("kept", "dropped"):
        form = {"name": name, "roles": ["tester"], "email": f"{name}@example.com"}
        client.post(reverse("invite"), form)
    people.withdraw_invitation(actor=lab.manager, invitation=Invitation.objects.get(name="dropped"))
    send_due()
    [message] = mailoutbox
    token = re.search(r"https://lab\.example/join/(.+)/", message.body)[1]
    assert (message.to, people.find_invitation(token).name) == (["kept@example.com"], "kept")


def confirmation_link(message):
    return re.search(r"/email/confirm/\S+", message.body)[0]


def address_of(name):
    return User.objects.get(username=name).email


def test_an_address_gets_no_mail_until_its_owner_confirms_it(lab, client, settings, mailoutbox):
    enable_mail(settings)
    client.force_login(lab.client)
    for typed in ("typo@example.com", "me@example.com", "me@example.com\nBcc: x@example.com"):
        client.post(reverse("address"), {"email": typed, "password": PASSWORD})
    Client().post(reverse("forgotten"), {"account": lab.client.username})
    send_due()
    assert address_of(lab.client.username) == ""
    links = {message.to[0]: confirmation_link(message) for message in mailoutbox}
    assert (len(mailoutbox), set(links)) == (2, {"typo@example.com", "me@example.com"})

    for other in (Client(), visitor(lab.tester)):
        other.post(links["typo@example.com"])
    assert client.get(links["me@example.com"]).status_code == 200
    assert not User.objects.filter(email__endswith="@example.com").exists()

    for link in (links["me@example.com"], links["typo@example.com"]):
        client.post(link)
        assert address_of(lab.client.username) == "me@example.com"
    client.post(reverse("address"), {"email": "", "password": PASSWORD})
    assert address_of(lab.client.username) == ""


def test_an_address_typed_on_joining_is_confirmed_too(lab, client, settings, mailoutbox):
    enable_mail(settings)
    invitation = {"name": "New", "roles": ["tester"], "email": "new@example.com"}
    visitor(lab.manager).post(reverse("invite"), invitation)
    send_due()
    form = {"name": "New", "username": "new", "password": PASSWORD, "repeated": PASSWORD}
    client.post(re.search(r"/join/\S+", mailoutbox[0].body)[0], form | {"email": "me@example.com"})
    assert address_of("new") == ""
    send_due()
    client.post(confirmation_link(mailoutbox[1]))
    assert address_of("new") == "me@example.com"


@pytest.mark.parametrize(("name", "value"), [("PORT", "x"), ("SECURITY", "yes"), ("FROM", "lab")])
def test_a_wrong_mail_variable_is_named(name, value):
    good = {"GRADELAB_MAIL_HOST": "127.0.0.1", "GRADELAB_MAIL_FROM": "Lab <lab@lab.example>"}
    assert (mail_server(good).security, mail_server(good).port) == ("starttls", 587)
    with pytest.raises(Refusal, match=f"GRADELAB_MAIL_{name}"):
        mail_server({**good, f"GRADELAB_MAIL_{name}": value})
