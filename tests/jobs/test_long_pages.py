"""A form that takes long is answered by a worker."""

import re
from datetime import timedelta
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from audit import batch_writing
from common import progress
from evaluations.models import SetVersion
from jobs import long_pages, operations
from jobs.models import Operation, PendingTask
from labsite.celery import app
from scoring.models import Attempt, Reading
from scoring.rooms import readings
from tests.lab import SmallLab
from tests.methods.voice.cabin import PACK, case, use_cases
from tests.routes import visitor

TABLE = b"id,intent\n" + b"".join(b"C%d,set_fan\n" % n for n in range(5))


@pytest.fixture
def lab(db, monkeypatch):
    monkeypatch.setattr(app, "send_task", lambda *arguments, **options: None)
    monkeypatch.setattr("evaluations.library.install_packs", lambda name: None)
    monkeypatch.setattr(long_pages, "LONG_BYTES", 10)
    monkeypatch.setattr("evaluations.views.plans.STEP", 2)
    monkeypatch.setattr(batch_writing, "STEP", 2)
    monkeypatch.setattr(progress, "PAUSE", 0)
    lab = SmallLab(PACK)
    lab.job = use_cases(lab, [case(f"C{n}") for n in range(5)])
    lab.page = reverse("voice-import", args=[lab.job.id])
    return lab


def latest():
    return Operation.objects.order_by("asked").last()


def finished(browser):
    operations.run(str(latest().id))
    return browser.get(latest().get_absolute_url(), follow=True)


def value(page, name):
    return unescape(re.search(rf'name="{name}" value="([^"]*)"', page.text)[1])


def upload(lab, browser, content=TABLE, **more):
    file, sample = SimpleUploadedFile("r.csv", content), lab.job.samples.get().id
    return browser.post(
        lab.page, {"file": file, "build": "1", "sample": sample, **more}, follow=True
    )


def test_a_large_import_is_previewed_and_saved_by_a_worker_in_the_persons_language(lab):
    browser = Client(enforce_csrf_checks=True, headers={"accept-language": "zh-hans"})
    browser.force_login(lab.tester)
    token = value(browser.get(lab.page), "csrfmiddlewaretoken")
    assert "等待工作进程" in upload(lab, browser, csrfmiddlewaretoken=token).text
    assert "csrfmiddlewaretoken" not in str(latest().arguments)
    preview = finished(browser)
    assert (preview.request["PATH_INFO"], "确认" in preview.text) == (lab.page, True)
    browser.post(
        lab.page, {name: value(preview, name) for name in ("confirm", "csrfmiddlewaretoken")}
    )
    assert Attempt.objects.count() == 0
    done = finished(browser)
    assert done.request["PATH_INFO"] == reverse("grade", args=[lab.job.id])
    assert ("5" in str(*done.context["messages"]), Attempt.objects.count()) == (True, 5)


def test_only_the_person_who_asked_sees_or_cancels_it(lab):
    browser, other = visitor(lab.tester), visitor(lab.person("other", "tester"))
    upload(lab, browser)
    address = latest().get_absolute_url()
    assert [other.get(address).status_code, other.post(address).status_code] == [404, 404]
    preview = finished(browser).redirect_chain[-1][0]
    assert [">C4<" in each.get(preview).text for each in (browser, other)] == [True, False]
    assert visitor().get(preview).status_code == 302


@pytest.mark.parametrize("when", ["waiting", "writing"])
def test_cancelling_saves_nothing(lab, monkeypatch, when):
    browser, commit = visitor(lab.tester), batch_writing.BatchWriter._begin_commit
    upload(lab, browser)
    browser.post(lab.page, {"confirm": value(finished(browser), "confirm")})

    def cancel(writer=None):
        if writer:
            commit(writer)
        operations.cancel(latest())

    monkeypatch.setattr(batch_writing.BatchWriter, "_begin_commit", cancel)
    if when == "waiting":
        browser.post(latest().get_absolute_url())
    assert "nothing was saved" in finished(browser).text
    assert Attempt._base_manager.count() == 0


def test_the_worker_checks_the_file_and_the_persons_rights(lab):
    browser = visitor(lab.tester)
    upload(lab, browser, b"colour,size\nred,large\n")
    assert "r.csv" in finished(browser).text
    upload(lab, browser)
    User.objects.filter(id=lab.tester.id).update(roles=["reviewer"])
    assert "You may no longer do this." in finished(browser).text


def test_a_plan_is_frozen_once_though_its_worker_dies_after_saving(lab):
    browser, page = visitor(lab.tester), reverse("plan-choose", args=[lab.job.id])
    browser.post(page, {"source": SetVersion.objects.get().id, "reason": "Again"})
    assert lab.job.plans.count() == 1
    finished(browser)
    Operation.objects.update(state="running")
    assert "has been frozen meanwhile" in finished(browser).text
    assert lab.job.plans.count() == 2


def test_a_large_log_is_imported_by_a_worker(lab):
    browser = visitor(lab.tester)
    page = reverse("room-import", args=[readings.room_named(lab.tester, "Room 1").id])
    rows = "".join(f"2026-01-01 08:0{n}:00,2{n}\n" for n in range(5))
    file = SimpleUploadedFile("log.csv", f"Time (UTC),Temperature (°C)\n{rows}".encode())
    browser.post(page, {"file": file, "instrument": lab.meter.id})
    preview = finished(browser)
    browser.post(page, {name: value(preview, name) for name in ("upload", "confirm")})
    assert "Readings imported: 5" in finished(browser).text
    assert Reading.objects.count() == 5


def test_work_that_the_outbox_gave_up_fails_and_old_work_is_deleted(lab):
    upload(lab, visitor(lab.tester))
    operations.prune()
    assert latest().state == "waiting"
    PendingTask.objects.all().delete()
    operations.prune()
    assert latest().state == "failed"
    Operation.objects.update(asked=timezone.now() - timedelta(days=2))
    operations.prune()
    assert latest() is None


def test_a_cancel_that_comes_too_late_says_so(lab):
    upload(lab, browser := visitor(lab.tester))
    browser.post(lab.page, {"confirm": value(finished(browser), "confirm")})
    operations.run(str(latest().id))
    page = browser.post(latest().get_absolute_url(), follow=True).text
    assert ("too late to cancel" in page, Attempt.objects.count()) == (True, 5)
