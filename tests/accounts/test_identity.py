"""Password links, the limit on guesses, and authenticators."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from django_otp.oath import totp

from accounts import authenticators, identity, lab_settings, people, resets, throttle, tokens
from accounts.models import Lab, Reset, User
from audit.models import AuditEntry
from common.errors import Refusal
from jobs.models import OutgoingEmail
from tests.lab import PASSWORD

NEW = "a-newer-password"
KEY = "0123456789" * 4


@pytest.fixture
def staff(db):
    """People alone, which is much quicker than a lab with its cases."""
    Lab.objects.create(name_zh="实验室")
    for role in ("manager", "tester", "signatory"):
        person = User(username=role, name=role, roles=[role], email=f"{role}@lab.invalid")
        person.set_password(PASSWORD)
        person.save()
    return {person.username: person for person in User.objects.all()}


def sign_in(username, password=PASSWORD, query="", browser=None, **more):
    form = {"username": username, "password": password, **more}
    return (browser or Client()).post(reverse("login") + query, form)


def follow_link(path):
    return Client().post(path, {"new_password": NEW, "repeated": NEW}, follow=True).text


def code(steps=0, key=KEY):
    return f"{totp(bytes.fromhex(key), drift=steps):06}"


def enrol(person):
    return authenticators.enrol(actor=person, key=KEY, new_code=code(), password=PASSWORD)


def sign(username, password=PASSWORD, code=""):
    identity.confirm_signature(User.objects.get(username=username), password, code)


def test_a_mailed_link_works_once_and_ends_sessions_tokens_and_the_lock(staff, client, settings):
    settings.MAIL_ENABLED = True
    client.force_login(staff["tester"])
    secret = tokens.make(actor=staff["tester"], name="CI", role="tester")
    for _try in range(15):
        sign_in("tester", "wrong")
    for typed in ("nobody", "Tester@Lab.invalid", "TESTER"):
        page = Client().post(reverse("forgotten"), {"account": typed}, follow=True)
        assert "If that account has an email address" in page.text
    path = re.search(r"/password/reset/\S+", OutgoingEmail.objects.get().body)[0]

    assert "The password is set" in follow_link(path)
    assert "has been used" in follow_link(path)
    assert sign_in("tester", NEW).status_code == 302
    assert client.get(reverse("tokens")).status_code == 302
    assert tokens.find(secret) is None
    assert "was reset" in OutgoingEmail.objects.last().body
    assert AuditEntry.objects.get(action="password.reset").details["way"] == "mail"


def test_a_link_ends_with_its_time_and_with_its_makers_role(staff):
    by_manager = resets.manager_link(actor=staff["manager"], person=staff["tester"])
    User.objects.filter(username="manager").update(roles=["tester"])
    assert "has expired" in follow_link(by_manager)
    by_server = resets.server_link(username="Tester")
    Reset.objects.update(expires=timezone.now())
    assert "has expired" in follow_link(by_server)


def test_a_manager_cannot_get_a_signatorys_signature_through_a_reset(staff, settings):
    by = {"actor": staff["manager"], "person": staff["signatory"]}
    with pytest.raises(Refusal, match="cannot reset a signatory"):
        resets.manager_link(**by)
    people.change_person(**by, roles=["tester"], is_active=True)
    path = resets.manager_link(**by)
    people.change_person(**by, roles=["signatory"], is_active=True)
    follow_link(path)
    settings.MAIL_ENABLED = True
    resets.mail_link(account="signatory")
    follow_link(re.search(r"/password/reset/\S+", OutgoingEmail.objects.get().body)[0])
    with pytest.raises(Refusal, match="cannot sign"):
        sign("signatory", NEW)

    follow_link(resets.server_link(username="signatory"))
    sign("signatory", NEW)
    assert User.objects.get(username="signatory").email == ""


def test_an_unlocked_screen_cannot_redirect_the_reset_mail(staff, client):
    client.force_login(staff["signatory"])
    page = client.post(reverse("address"), {"email": "other@lab.invalid", "password": "wrong"})
    assert "password is wrong" in page.text
    assert not User.objects.filter(email="other@lab.invalid").exists()


def test_five_wrong_tries_lock_a_browser_for_a_while_whether_or_not_the_name_exists(staff, client):
    for name in ("signatory", "nobody"):
        pages = [sign_in(name.upper() if n % 2 else name, "x", "", client).text for n in range(5)]
        assert ["Too many" in page for page in pages] == [False] * 4 + [True]
        assert "Too many" in sign_in(name, browser=client).text
    assert AuditEntry.objects.filter(action="person.locked").count() == 1
    sign("signatory")

    AccessAttempt.objects.update(attempt_time=timezone.now() - timedelta(minutes=15))
    assert sign_in("signatory", browser=client).status_code == 302


def test_a_strangers_wrong_passwords_do_not_lock_a_colleague_at_the_same_address_out(staff):
    stranger = Client()
    for _try in range(20):
        sign_in("tester", "wrong", browser=stranger)
    assert sign_in("tester").status_code == 302
    assert "Too many" in sign_in("tester", browser=stranger).text


@pytest.mark.parametrize(("addresses", "tries"), [(1, 15), (40, 30)])
def test_a_script_is_throttled_but_locks_out_no_browser_that_the_person_has_used(
    staff, client, addresses, tries
):
    sign_in("tester", browser=client)
    client.post(reverse("logout"))
    others = Client()
    sign_in("manager", browser=others)
    pages = [
        sign_in("tester", "wrong", browser=Client(REMOTE_ADDR=f"192.0.2.{n % addresses}")).text
        for n in range(tries + 1)
    ]
    assert ["Too many" in page for page in pages] == [False] * (tries - 1) + [True] * 2
    others.defaults["REMOTE_ADDR"] = "192.0.2.0"
    assert "Too many" in sign_in("tester", browser=others).text
    client.defaults["REMOTE_ADDR"] = "192.0.2.0"
    assert sign_in("tester", browser=client).status_code == 302
    assert "Too many" in [sign_in("tester", "x", browser=client).text for _try in range(5)][-1]


def test_reactivating_a_person_revives_no_session_and_no_link(staff, client):
    tester, by = staff["tester"], {"actor": staff["manager"], "roles": ["tester"]}
    client.force_login(tester)
    path = resets.server_link(username="tester")
    for is_active in (False, True):
        people.change_person(**by, person=tester, is_active=is_active)
    assert client.get(reverse("tokens")).status_code == 302
    assert "has expired" in follow_link(path)
    sign_in("tester", browser=client)
    assert client.get(reverse("tokens")).status_code == 200


def test_the_database_holds_no_secret_in_the_clear(staff, client, settings):
    settings.MAIL_ENABLED = True
    client.force_login(staff["tester"])
    resets.mail_link(account="tester")
    link = re.search(r"/password/reset/([^/]+)", OutgoingEmail.objects.get().body)[1]
    secrets = [KEY, *enrol(staff["signatory"]), link, client.session.session_key]
    with connection.cursor() as cursor:
        stored = ""
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {table}")
            stored += str(cursor.fetchall())
    assert "signatory@lab.invalid" in stored
    assert [secret for secret in secrets if secret in stored] == []


def test_a_manager_corrects_a_name(staff, client):
    client.force_login(staff["manager"])
    form = {"name": "李明", "roles": ["tester"], "is_active": "on"}
    client.post(reverse("person", args=[staff["tester"].id]), form)
    assert User.objects.get(username="tester").name == "李明"
    assert AuditEntry.objects.get(action="person.changed").details["former_name"] == "tester"


def test_five_wrong_passwords_stop_signing(staff):
    for _try in range(5):
        with pytest.raises(Refusal):
            sign("signatory", "wrong")
    with pytest.raises(Refusal, match="Too many"):
        sign("signatory")


@pytest.mark.servers
def test_guesses_sent_together_get_no_more_tries(committed_lab):
    tried = []

    def guess(number):
        try:
            throttle.attempt(throttle.Visitor().limits(), "tester", lambda: tried.append(number))
        except Refusal:
            pass
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(guess, range(8)))
    assert len(tried) <= 5
    with pytest.raises(Refusal, match="Too many"):
        identity.identify(username="tester", password=PASSWORD)


def test_signing_in_leads_on_only_within_the_site(staff):
    assert sign_in("tester", query="?next=/tokens/").url == "/tokens/"
    assert sign_in("tester", query="?next=//elsewhere.invalid/").url == "/"


def test_a_lab_can_require_an_authenticator_of_signatories(staff, client):
    lab_settings.change_lab(actor=staff["manager"], signatory_codes=True)
    assert sign_in("tester").url == "/"
    assert sign_in("signatory").url == reverse("authenticator")
    with pytest.raises(Refusal, match="requires an authenticator"):
        sign("signatory")

    client.force_login(staff["signatory"])
    key = client.get(reverse("authenticator")).context["form"]["key"].value()
    form = {"key": key, "password": PASSWORD}
    page = client.post(reverse("authenticator"), {**form, "new_code": code(9, key)})
    assert "new code is wrong" in page.text
    client.post(reverse("authenticator"), {**form, "new_code": code(0, key)})
    with pytest.raises(Refusal, match="code is wrong"):
        sign("signatory")
    sign("signatory", code=code(1, key))
    with pytest.raises(Refusal, match="Replace it"):
        authenticators.remove(actor=staff["signatory"], password=PASSWORD)


def test_a_code_or_recovery_code_works_once_however_it_is_typed(staff):
    spare, next_code = enrol(staff["signatory"])[0], code(1)
    wide = " ".join(chr(ord(digit) + 0xFEE0) for digit in next_code)
    assert sign_in("signatory").status_code == 200
    assert sign_in("signatory", "wrong", code=spare).status_code == 200
    for first, again in ((wide, next_code), (spare.upper(), spare)):
        assert sign_in("signatory", code=first).status_code == 302
        assert sign_in("signatory", code=again).status_code == 200


def test_only_a_link_made_for_a_lost_phone_removes_the_authenticator(staff):
    enrol(staff["signatory"])
    with pytest.raises(Refusal, match="code is wrong"):
        enrol(staff["signatory"])
    follow_link(resets.server_link(username="signatory"))
    assert sign_in("signatory", NEW).status_code == 200
    follow_link(resets.server_link(username="signatory", lost_phone=True))
    assert sign_in("signatory", NEW).status_code == 302
