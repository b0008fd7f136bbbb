"""What a client learns of a failure: the check always, the case if it is its own or released."""

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse
from django.utils.html import escape

from accounts.models import Lab
from audit.models import AuditEntry
from common.errors import Refusal
from evaluations import packs
from evaluations.hooks import method_of
from reports.content import background
from reports.content.blocks import Subject
from reports.models import Report
from scoring import releases
from scoring.history import Evaluation
from scoring.models import Attempt, Evidence
from tests.devices.rig import Rig, finish, install
from tests.lab import SmallLab
from tests.labsite.api.caller import Caller
from tests.methods.robots.site_lab import imported, on_site
from tests.methods.voice import cabin
from tests.routes import SECRET, text_of, visitor

ASKED, SAID, WANTED = f"{SECRET}-asked", f"{SECRET}-said", f"{SECRET}-wanted"
WRONG_INTENT = "S2: the intent is not the expected one."


@pytest.fixture
def cabin_lab(db, monkeypatch):
    monkeypatch.setattr("evaluations.library.install_packs", lambda name: None)
    return SmallLab(cabin.PACK)


def voice_test(lab, owner=None):
    """A fails and B fails, each on its intent; C passes."""
    cases = [cabin.case(key, turns=[ASKED + key], intents=[WANTED]) for key in "ABC"]
    commission = cabin.use_cases(lab, cases, owner)
    rows = f"A,other,{SAID}A\nB,other,{SAID}B\nC,{WANTED},{SAID}C\n"
    cabin.enter(lab, commission, "1.0", f"id,intent,reply\n{rows}")
    return commission


def attempt_at(commission, key):
    return Attempt.objects.get(run__commission=commission, item__version__case__key=key)


def everywhere(person, commission):
    """The text of each place in which a failure is shown."""
    run, page, api = commission.runs.last().id, visitor(person), Caller(person)
    listing = reverse("analysis-cases", args=[commission.id])
    case = reverse("analysis-case", args=[commission.id, attempt_at(commission, "A").item_id])
    return {
        "page": page.get(case).text,
        "xlsx": text_of(page.get(listing, {"export": "xlsx", "show": "all"})),
        "junit": api.get(f"runs/{run}/junit").getvalue().decode(),
        "api": api.get(f"runs/{run}/cases").text,
    }


@pytest.mark.servers
def test_a_client_sees_everything_of_its_own_cases(cabin_lab):
    commission = voice_test(cabin_lab, owner=cabin_lab.client.organisation)
    for place, text in everywhere(cabin_lab.client, commission).items():
        missing = [part for part in (WRONG_INTENT, ASKED, WANTED, SAID) if part not in text]
        assert missing == [], place


@pytest.mark.servers
def test_the_labs_case_shows_its_failed_check_and_the_rest_once_released(cabin_lab):
    lab, commission = cabin_lab, voice_test(cabin_lab)
    for place, text in everywhere(lab.client, commission).items():
        assert (WRONG_INTENT in text, SECRET in text) == (True, False), place
    attempt, client = attempt_at(commission, "A"), Caller(lab.client)
    assert "output" not in client.get(f"attempts/{attempt.id}").json()
    assert client.get(f"items/{attempt.item_id}").status_code == 403

    address = reverse("attempt-release", args=[attempt.id])
    assert address in everywhere(lab.manager, commission)["page"]
    assert visitor(lab.client).post(address).status_code == 403
    for _twice in range(2):
        assert address not in visitor(lab.manager).post(address, follow=True).text
    [entry] = AuditEntry.objects.filter(action="case.released")
    assert (entry.actor, entry.details["case"]) == (lab.manager, "A")

    for place, text in everywhere(lab.client, commission).items():
        assert all(part in text for part in (f"{ASKED}A", WANTED, f"{SAID}A")), place
        assert not any(f"{ASKED}{key}" in text or f"{SAID}{key}" in text for key in "BC"), place
    assert SAID in client.get(f"attempts/{attempt.id}").json()["output"]
    assert client.get(f"items/{attempt.item_id}").json()["content"]["turns"] == [f"{ASKED}A"]
    failed = client.rows(f"runs/{commission.runs.last().id}/cases", state="failed")
    assert [(row["key"], row["input"]) for row in failed] == [("A", f"{ASKED}A"), ("B", None)]


def test_a_release_is_to_one_client(cabin_lab):
    lab, first = cabin_lab, voice_test(cabin_lab)
    releases.release(actor=lab.tester, attempt=attempt_at(first, "A"))
    rival = lab.person("rival", "client", company="Rival")
    second = lab.accepted(client=rival)
    lab.frozen(second, source=Evaluation.of(first).outline.source["id"])
    cabin.enter(lab, second, "1.0", f"id,intent,reply\nA,other,{SAID}\n")
    assert [place for place, text in everywhere(rival, second).items() if SECRET in text] == []


def test_only_a_case_that_failed_for_good_is_released(lab):
    commission = lab.on_bench()
    passed, failing = lab.cases(commission)[:2]
    with pytest.raises(Refusal, match="failed for good"):
        releases.release(actor=lab.tester, attempt=lab.attempt(commission, passed))
    first = lab.attempt(commission, failing, "fail")
    with pytest.raises(Refusal, match="failed for good"):
        releases.release(actor=lab.tester, attempt=first)
    lab.attempt(commission, failing, "fail", note="It opened the wrong app.")
    last = lab.attempt(commission, failing, "fail")
    with pytest.raises(PermissionDenied):
        releases.release(actor=lab.reviewer, attempt=last)
    assert Caller(lab.tester).post(f"attempts/{last.id}/release").status_code == 200
    rows = Caller(lab.client).rows(f"runs/{last.run_id}/attempts", item=failing.item)
    unseen = "The tester did not see the expected result."
    assert [row["reason"] for row in rows] == [unseen, "It opened the wrong app.", unseen]


def test_a_release_opens_an_automatic_runs_video(lab, monkeypatch):
    monkeypatch.setattr("django.db.transaction.on_commit", lambda send, **_: send())
    rig = install(Rig(lab), monkeypatch)
    rig.will(*[finish("fail", output=SAID, evidence=[("recording.mp4", b"film")])] * 3)
    rig.start(rig.offline[:1])
    rig.drain()
    film, client = Evidence.objects.last(), visitor(lab.client)
    address = reverse("evidence", args=[film.id])
    page = reverse("analysis-case", args=[rig.commission.id, film.attempt.item_id])
    assert (client.head(address).status_code, SAID in client.get(page).text) == (404, False)
    releases.release(actor=lab.manager, attempt=film.attempt)
    shown = client.get(page).text
    assert (client.head(address).status_code, SAID in shown) == (200, True)
    assert f'<video src="{address}"' in shown


@pytest.mark.parametrize("name", packs.names())
def test_every_shipped_case_has_an_expectation_in_words(name):
    describe = method_of(packs.load_standard(name)).explaining.case
    for case in packs.load_cases(name):
        asked, expected = describe(case)
        assert expected.strip(), case.key
        assert asked.strip() or case.checklist, case.key


def test_a_report_names_a_case_only_if_it_was_tested_after_its_release(cabin_lab):
    lab, commission = cabin_lab, voice_test(cabin_lab)
    releases.release(actor=lab.tester, attempt=attempt_at(commission, "A"))

    def remarks():
        evaluation = Evaluation.of(commission)
        subject = Subject(Lab.current(), Report(), evaluation, evaluation.grade(), None, None)
        return list(background.remarks(subject))

    assert remarks() == []
    cabin.enter(lab, commission, "1.1", f"id,intent\nA,{WANTED}\nB,other\n")
    assert remarks() == ["These cases were tested after their release to the client: A."]


def test_a_case_is_not_released_while_its_other_trials_are_to_come(db):
    lab = SmallLab("ydt-6770")
    commission = on_site(lab)
    [attempt] = imported(lab, commission, "IND-03,baseline,1,failed,10,0,,")
    with pytest.raises(Refusal, match="other repeats or trials"):
        releases.release(actor=lab.tester, attempt=attempt)


def test_a_text_samples_page_opens_and_shows_its_text_once_released(lab):
    job = lab.on_bench(target=3)
    samples = [case for case in lab.cases(job) if case.sample_task and case.side == "on-device"]
    slow = [lab.enter(job, case, speed=10) for case in samples]
    page, client = reverse("analysis-case", args=[job.id, samples[0].item]), visitor(lab.client)
    said = escape(slow[0].ending.output[:10])
    assert (client.get(page).status_code, said in client.get(page).text) == (200, False)
    released = visitor(lab.manager).post(reverse("attempt-release", args=[slow[0].id]), follow=True)
    assert (released.status_code, said in client.get(page).text) == (200, True)
