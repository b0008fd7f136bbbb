from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from methods.levels.services import drafts
from scoring.models import Run
from tests.scoring.checks import story


def queries(request, route, *ids, status=200, **data):
    with CaptureQueriesContext(connection) as captured:
        assert request(reverse(route, args=ids), data).status_code == status
    return len(captured)


def page_counts(lab, browser, job, attempts):
    def count(route, *more):
        # The first request fills the caches of the pack and the plan.
        return [queries(browser.get, route, job.id, *more) for _ in range(2)][1]

    counts = {"draft": count("plan")}
    drafts.freeze(actor=lab.tester, commission=job)
    lab.start_run(job)
    cases = lab.cases(job)
    for case in cases[:attempts]:
        lab.prepare(job, case.side)
        lab.attempt(job, case, "fail")
        lab.attempt(job, case, "interrupted")
    return counts | {
        "frozen": count("plan"),
        "case": count("bench-case", cases[0].item),
        "cases": count("bench-cases"),
        "grade": count("grade"),
        "requirement": count("requirement", cases[0].requirements[0]),
    }


def test_pages_use_as_many_queries_on_a_large_plan_as_on_a_small_one(lab, browser):
    small = page_counts(lab, browser, lab.drafted(0), attempts=1)
    large = lab.drafted(300)
    assert page_counts(lab, browser, large, attempts=40) == small
    assert len(lab.cases(large)) == 300


def test_a_run_starts_in_under_70_queries_and_a_verdict_takes_under_24(lab, browser):
    job = lab.drafted(300)
    drafts.freeze(actor=lab.tester, commission=job)
    run = {"sample": job.samples.get().id, "build": "1.0"}
    assert queries(browser.post, "run-new", job.id, status=302, **run) < 70
    assert Run.objects.count() == 1
    lab.prepare(job, "on-device")
    case = lab.cases(job)[0]
    # A pass ends the case, and so also finds the next.
    for outcome, most in (("fail", 24), ("pass", 24 + 6)):
        attempt = lab.start(job, case)
        verdict = {"outcome": outcome, "observation": "Done"}
        assert queries(browser.post, "attempt-judge", attempt.id, status=302, **verdict) < most
    assert story(job, case) == "passed: failed passed"
