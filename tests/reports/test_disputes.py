from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse
from django.utils import timezone

from accounts import lab_settings
from common.errors import Refusal
from reports import disputes, signoff
from reports.models import Dispute, Ruling
from scoring import bench
from scoring.history import Evaluation
from scoring.history import testers as who_tested
from scoring.models import Attempt


@pytest.fixture
def failure(lab):
    """The last attempt of the one case that keeps a finished commission from its target."""
    job = lab.on_bench()
    case = next(case for case in lab.cases(job) if not case.kind)
    lab.finish(job, fails=lambda other: other is case)
    return Attempt.objects.get(item=case.item, seq=3)


def raised(lab, attempt):
    return disputes.dispute(actor=lab.client, attempt=attempt, reason="It did answer")


def rule(lab, dispute, outcome, actor=None):
    disputes.decide(actor=actor or lab.reviewer, dispute=dispute, outcome=outcome, reason="Film")


def test_an_upheld_dispute_passes_the_case_and_its_reviewer_can_still_review(lab, failure, client):
    job = failure.run.commission
    old = lab.approved(job)
    client.force_login(lab.client)
    clause = Evaluation.of(job).case(failure.item_id).requirements[0]
    url = reverse("dispute-new", args=[failure.id])
    assert url in client.get(reverse("requirement", args=[job.id, clause])).text
    client.post(url, {"reason": "It did answer"})
    assert url not in client.get(reverse("requirement", args=[job.id, clause])).text
    with pytest.raises(Refusal, match=r"dispute on .* still waits"):
        lab.sign(old)
    client.force_login(lab.reviewer)
    assert "Decide a dispute" in client.get(reverse("home")).text
    ruling = {"outcome": "passed", "reason": "The film shows it"}
    client.post(reverse("dispute-decide", args=[Dispute.objects.get().id]), ruling)
    assert "Decide a dispute" not in client.get(reverse("home")).text
    assert list(who_tested(job, None)) == [lab.tester]
    assert [report.state for report in job.reports.all()] == ["outdated", "review"]
    fresh = job.reports.last()
    signoff.review(actor=lab.reviewer, report=fresh, approved=True)
    issue = lab.sign(fresh)
    assert issue.certificate.level == 1
    for words in ("It did answer", "Upheld: the attempt passed", "Passed after a dispute"):
        assert words in str(issue.content["en"]["report"]["sections"])
    with pytest.raises(Refusal, match="Issued"):
        raised(lab, Attempt.objects.get(item=failure.item, seq=1))


def test_setting_an_attempt_aside_reopens_its_case_and_the_bench(lab, failure):
    job = failure.run.commission
    lab.approved(job)
    rule(lab, raised(lab, failure), "void")
    job.refresh_from_db()
    result = Evaluation.of(job).result(failure.item_id)
    assert (job.stage, result.state, result.counted) == ("testing", "open", 2)
    lab.finish(job)
    assert lab.issued(job).level == 1


def test_a_rejected_dispute_changes_nothing_and_is_printed(lab, failure):
    report, dispute = lab.approved(failure.run.commission), raised(lab, failure)
    with pytest.raises(Refusal, match="already waits"):
        raised(lab, failure)
    rule(lab, dispute, "rejected")
    with pytest.raises(Refusal, match="already been decided"):
        rule(lab, dispute, "passed")
    with pytest.raises(Refusal, match="already ruled"):
        raised(lab, failure)
    issue = lab.sign(report)
    assert issue.level == 0
    assert "Rejected: the verdict stands" in str(issue.content["en"])


def test_only_the_owner_disputes_a_failure_and_never_before_its_tester(lab):
    job = lab.on_bench()
    lab.tester = lab.person("both", "tester", "reviewer")
    case = lab.cases(job)[0]
    failed, passed = lab.attempt(job, case, "fail"), lab.attempt(job, case)
    with pytest.raises(Refusal, match="Only a failure"):
        raised(lab, passed)
    with pytest.raises(PermissionDenied):
        disputes.dispute(actor=lab.person("r", "client", company="R"), attempt=failed, reason="?")
    lab_settings.change_lab(actor=lab.manager, shared_roles=True)
    with pytest.raises(Refusal, match="took part"):
        rule(lab, raised(lab, failed), "rejected", lab.tester)


def test_no_ruling_passes_a_late_attempt(lab, monkeypatch):
    job = lab.on_bench()
    case = lab.cases(job)[0]
    attempt, late = lab.start(job, case), timezone.now() + timedelta(seconds=case.time_limit + 5)
    monkeypatch.setattr(timezone, "now", lambda: late)
    bench.judge(actor=lab.tester, attempt=attempt, outcome="fail")
    dispute = raised(lab, attempt)
    with pytest.raises(Refusal, match="past its time limit"):
        rule(lab, dispute, "passed")
    assert not Ruling.objects.exists()
