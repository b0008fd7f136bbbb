from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts import lab_settings
from common.errors import Refusal
from evaluations import commissions
from evaluations.models import Case, Commission
from methods.levels.services import drafts
from reports import amendments, retests, signoff
from reports.content.changes import PARTICULARS
from reports.models import Amendment, Certificate, IssuedReport
from scoring import corrections
from scoring.models import Attempt
from tests.lab import APPLICATION


@pytest.fixture
def job(lab):
    job = lab.on_bench()
    lab.finish(job)
    lab.issued(job)
    return job


def fail_a_case(lab, job):
    case = next(case for case in lab.cases(job) if not case.kind)
    attempt = Attempt.objects.get(item=case.item)
    corrections.correct(actor=lab.tester, attempt=attempt, outcome="fail", reason="Slip")
    lab.finish(job, fails=lambda case: True)
    return case


def test_an_amendment_names_the_old_documents_and_keeps_their_expiry(lab, job, client):
    first = IssuedReport.objects.get()
    digest = first.record_digest()
    lab_settings.change_lab(actor=lab.manager, certificate_months=60)
    client.force_login(lab.manager)
    typed = {name: APPLICATION[name] for name in APPLICATION.keys() & PARTICULARS} | {
        "contact": "new@example.com"
    }
    client.post(reverse("amendment-new", args=[job.id]), typed | {"reason": "A typing slip"})
    assert "Finish the amendment" in client.get(reverse("home")).text
    lab.approved(job)
    amendments.correct_particulars(actor=lab.signatory, commission=job, model="E1s")
    fresh = job.reports.get(state="review")
    assert not hasattr(IssuedReport.objects.get(), "successor")
    signoff.review(actor=lab.reviewer, report=fresh, approved=True)
    second = lab.sign(fresh)

    old, new = first.certificate, second.certificate
    assert (second.supersedes, new.expires, Amendment.of(job)) == (first, old.expires, None)
    assert len({first.number, second.number, old.number, new.number}) == 4
    assert IssuedReport.objects.get(id=first.id).record_digest() == digest
    assert second.change["en"].splitlines() == [
        "A typing slip",
        "Changed: Contact person, with telephone or email.",
        "Model: E1 → E1s",
    ]
    report, certificate = (second.content["en"][kind] for kind in ("report", "certificate"))
    assert first.number in report["remarks"][0]
    assert "client@example.com → new@example.com" in str(report["sections"])
    assert dict(certificate["facts"])["Replaces certificate"] == old.number


def test_corrections_that_lose_the_level_cannot_be_abandoned_and_earn_no_certificate(lab, job):
    by = {"actor": lab.signatory, "commission": job, "reason": "The film shows a failure"}
    amendments.amend(**by)
    case = fail_a_case(lab, job)
    with pytest.raises(Refusal, match="no longer give the grade"):
        amendments.abandon(**by)
    second = lab.issued(job)
    assert (second.level, Certificate.objects.get().issue.successor) == (0, second)
    assert "Level achieved: L1" in second.change["en"]
    assert f"observations: {case.key}." in str(second.content["en"])


def test_abandoning_restores_the_particulars_and_allows_another_amendment(lab, job):
    by = {"actor": lab.manager, "commission": job, "reason": "Because"}
    with pytest.raises(Refusal, match="cannot change"):
        amendments.amend(**by, terminal="specialised")
    amendments.amend(**by, product="Other")
    with pytest.raises(Refusal, match="cannot be done"):
        amendments.amend(**by)
    commissions.end_early(**by)
    report = lab.approved(job)
    amendments.abandon(**by)
    job.refresh_from_db()
    report.refresh_from_db()
    assert (job.stage, job.product, job.end_reason) == ("issued", "Example Phone", "")
    assert (report.state, IssuedReport.objects.count()) == ("abandoned", 1)
    assert amendments.amend(**by) == Amendment.of(job)


def test_an_amendment_certifies_no_new_build_and_revives_no_expired_certificate(
    lab, job, monkeypatch
):
    amendments.amend(actor=lab.manager, commission=job, reason="Because")
    lab.start_run(job, build="2.0")
    with pytest.raises(Refusal, match=r"stays with the build 1\.0"):
        signoff.submit(actor=lab.tester, commission=job)
    lab.start_run(job, build="1.0")
    later = timezone.now() + timedelta(days=800)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert lab.issued(job).level == 1
    assert Certificate.objects.count() == 1


def test_a_retest_keeps_a_failed_case_even_if_retired_and_names_the_earlier_round(lab, client):
    job = lab.on_bench()
    failed = next(case for case in lab.cases(job) if case.task)
    lab.finish(job, fails=lambda case: case is failed)
    first = lab.issued(job)
    Case.objects.filter(key=failed.key).update(retired=True)
    asked = {"actor": lab.client, "commission": job, "accepts_rule": True}
    with pytest.raises(Refusal, match="new build"):
        retests.request(**asked, software_version="1.0")
    client.force_login(lab.client)
    typed = {"software_version": "2.0", "target": 1, "accepts_rule": "on"}
    assert job.number in client.post(reverse("retest-new", args=[job.id]), typed, follow=True).text
    with pytest.raises(Refusal, match="already has a retest"):
        retests.request(**asked, software_version="3.0")

    new, today = Commission.objects.get(retest__earlier=job), timezone.localdate()
    by = {"actor": lab.tester, "commission": new}
    commissions.assign(
        actor=lab.manager, commission=new, tester=lab.tester, due=today + timedelta(7)
    )
    commissions.receive_sample(**by, serial="S2", condition="Intact", received=today)
    drafts.propose(**by)
    kept = {str(Case.objects.get(key=failed.key).id)}
    with pytest.raises(Refusal, match="keeps the cases that failed"):
        drafts.edit(**by, add=set(), remove=kept, reason="Too hard")
    assert drafts.freeze(**by).seed != job.plans.get().seed
    assert failed.key in [case.key for case in lab.cases(new)]
    lab.start_run(new, build="2.0")
    lab.finish(new)
    second = lab.issued(new)
    assert (second.certificate.build, second.supersedes) == ("2.0", None)
    assert f"{job.number}, report {first.number}" in second.content["en"]["report"]["remarks"][0]
