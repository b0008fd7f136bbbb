from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.core.files.base import ContentFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts import addresses, people
from accounts.models import Lab
from audit import files
from common.errors import Refusal
from devices.models import AutomaticRun, Device, Lease
from evaluations import comments, commissions, packs
from jobs.smtp import send_due
from labsite import queue_mail
from labsite.work_queue import jobs_of
from reports import signoff
from reports.models import Document
from scoring.models import Room
from tests.mail_server import enable_mail


def queue(person):
    return [job.action for job in jobs_of(person)]


def give_roles(lab, person, *roles):
    changes = {"roles": roles, "is_active": True, "scope": packs.names()}
    people.change_person(actor=lab.manager, person=person, **changes)
    person.refresh_from_db()


@pytest.fixture
def mailed(lab, settings, mailoutbox, monkeypatch):
    """Do the worker's round, and give the letters that it sent."""
    enable_mail(settings)
    monkeypatch.setattr(queue_mail, "GRACE", timedelta(0))
    for person in (lab.manager, lab.tester, lab.reviewer, lab.client):
        addresses.change(actor=person, email=f"{person.username}@example.com")

    def one_round():
        mailoutbox.clear()
        queue_mail.announce()
        send_due()
        return {message.to[0].partition("@")[0]: message.body for message in mailoutbox}

    return one_round


def test_each_step_waits_only_for_those_who_may_take_it(lab, client):
    give_roles(lab, lab.tester, "tester", "reviewer", "signatory")
    give_roles(lab, lab.reviewer, "reviewer", "signatory")
    commission = lab.on_bench()
    assert queue(lab.tester) == ["Go to the bench"]
    lab.finish(commission)
    assert queue(lab.tester) == ["Submit for review"]
    report = signoff.submit(actor=lab.tester, commission=commission)
    assert (queue(lab.tester), queue(lab.reviewer)) == ([], ["Review the report"])
    signoff.review(actor=lab.reviewer, report=report, approved=False, reason="Incomplete")
    assert queue(lab.tester) == ["Put the report right"]
    report = lab.approved(commission)
    signers = (lab.tester, lab.reviewer, lab.signatory)
    assert list(map(queue, signers)) == [[], [], ["Issue the report"]]
    Lab.objects.update(shared_roles=True)
    assert list(map(queue, signers)) == [["Issue the report"]] * 3

    lab.sign(report)
    stored = files.store(ContentFile(b"%PDF", "a.pdf"))
    pdf = Document.objects.create(report=report, kind="report", client=commission.client, **stored)
    for person, left in ((lab.manager, ["Download the documents"]), (lab.client, [])):
        client.force_login(person)
        b"".join(client.get(reverse("document", args=[pdf.id])))
        assert queue(lab.client) == left


def test_a_stopped_run_waits_for_its_tester(lab):
    commission = lab.on_bench()
    device = Device.objects.create(
        name="Phone", sample=commission.samples.get(), room=Room.objects.get()
    )
    auto_run = AutomaticRun.objects.create(run=commission.runs.get(), device=device)
    Lease.objects.create(device=device, slot=0, auto_run=auto_run, state=Lease.State.WAITING)
    assert queue(lab.tester) == ["Answer a run's question", "Go to the bench"]
    Lease.objects.all().delete()
    AutomaticRun.objects.update(state=AutomaticRun.State.PAUSED)
    assert queue(lab.tester) == ["Resume or cancel a run", "Go to the bench"]
    assert queue(lab.person("other", "tester")) == []


def test_more_commissions_take_no_more_queries(lab):
    give_roles(lab, lab.tester, "manager", "tester", "reviewer", "signatory")
    counts = []
    for _ in range(2):
        comments.post(actor=lab.client, commission=lab.on_bench(), text="When?")
        jobs_of(lab.tester)
        with CaptureQueriesContext(connection) as queries:
            jobs_of(lab.tester)
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_job_is_mailed_once_and_again_when_it_comes_back(lab, mailed):
    commission = lab.submitted()
    letters = mailed()
    assert list(letters) == ["manager"]
    link = f"https://lab.example{commission.get_absolute_url()}"
    assert all(text in letters["manager"] for text in ("Accept or return", "受理", link))
    assert mailed() == {}
    commissions.send_back(actor=lab.manager, commission=commission, reason="No manual")
    assert list(mailed()) == ["client"]
    lab.submitted(commission=commission)
    assert list(mailed()) == ["manager"]


def test_a_job_done_at_once_is_not_mailed(lab, mailed, monkeypatch):
    monkeypatch.setattr(queue_mail, "GRACE", timedelta(minutes=1))
    lab.submitted()
    assert mailed() == {}


def test_a_comment_waits_for_the_other_side_until_answered_or_closed(lab, mailed):
    commission = lab.accepted()
    mailed()

    def waiting():
        everyone = (lab.manager, lab.tester, lab.reviewer, lab.client, rival)
        return [person.username for person in everyone if "Answer a comment" in queue(person)]

    rival, by = lab.person("rival", "client", company="Rival"), {"commission": commission}
    with pytest.raises(PermissionDenied):
        comments.post(actor=rival, text="Hello", **by)
    for text in (" ", "x" * 5001):
        with pytest.raises(Refusal):
            comments.post(actor=lab.client, text=text, **by)
    for _double_click in range(2):
        asked = comments.post(actor=lab.client, text="When?\nSoon?", **by)
    assert commission.comments.count() == 1
    letters = mailed()
    assert sorted(letters) == waiting() == ["manager", "tester"]
    assert "> When?\n> Soon?" in letters["tester"]
    with pytest.raises(PermissionDenied):
        comments.close(actor=lab.client, comment=asked)
    answer = comments.post(actor=lab.reviewer, text="Tomorrow", **by)
    assert list(mailed()) == waiting() == ["client"]
    comments.close(actor=lab.client, comment=answer)
    assert waiting() == []
