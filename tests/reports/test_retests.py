"""A retest of cases that are repeated, here a robot's trials."""

from datetime import timedelta

import pytest
from django.utils import timezone

from evaluations import commissions
from reports import disputes, retests
from scoring import runs
from scoring.models import Attempt
from tests.lab import SmallLab
from tests.methods.robots.site_lab import imported, on_site


@pytest.fixture
def lab(db):
    return SmallLab("ydt-6770")


def retest(lab, earlier, build):
    job = retests.request(
        actor=lab.client, commission=earlier, software_version=build, accepts_rule=True
    )
    by, today = {"actor": lab.tester, "commission": job}, timezone.localdate()
    commissions.assign(
        actor=lab.manager, commission=job, tester=lab.tester, due=today + timedelta(7)
    )
    sample = commissions.receive_sample(**by, serial="S2", condition="Intact", received=today)
    lab.frozen(job, tasks=["IND-03"], perturbations=["colour"], trials=2)
    runs.start_run(**by, sample=sample, build=build)
    return job


def ended(lab, job):
    commissions.end_early(actor=lab.client, commission=job, reason="Out of time")
    return lab.issued(job)


def rows(issue, title):
    [section] = [s for s in issue.content["en"]["report"]["sections"] if s["title"] == title]
    return section["blocks"][-1]["rows"]


def test_one_passed_trial_neither_stands_for_its_case_nor_clears_it(lab):
    first = on_site(lab)
    imported(lab, first, "IND-03,baseline,1,failed,8,0,300,")
    raised = disputes.dispute(actor=lab.client, attempt=Attempt.objects.get(), reason="It did")
    disputes.decide(actor=lab.reviewer, dispute=raised, outcome="rejected", reason="It did not")
    assert rows(ended(lab, first), "Disputes")[0][0] == "IND-03 real/baseline/1"

    second = retest(lab, first, "2.0")
    imported(lab, second, "IND-03,colour,2,completed,8,0,300,")
    assert rows(ended(lab, second), "Earlier round") == [["IND-03", "Open 3 · Passed 1"]]

    assert retest(lab, second, "3.0").retest.failed == second.retest.failed != []
