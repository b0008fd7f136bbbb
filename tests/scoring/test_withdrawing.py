"""A large withdrawal is written in steps, beside other work."""

import pytest
from django.db import connection
from django.urls import reverse

from audit import inspection
from common import progress
from jobs import operations
from scoring import corrections
from scoring.history import Evaluation
from scoring.imports import sources, withdrawals
from scoring.models import Attempt, Voiding
from scoring.progress import progress_of
from tests.audit import test_batch_writing
from tests.audit.test_batch_writing import CASES, cancel, log, once_written, stored, table
from tests.methods.voice.cabin import enter, use_cases
from tests.routes import visitor

pytestmark = pytest.mark.servers
lab = test_batch_writing.lab


def withdraw_first(lab, job):
    key = sources.imports_of(job)[-1].key
    return withdrawals.withdraw(actor=lab.tester, commission=job, key=key, reason="Wrong file")


def assert_cached_rightly(job, **counts):
    evaluation = Evaluation.of(job)
    states = {item: r.state for item, r in evaluation.results().items() if r.attempts}
    assert (progress_of(evaluation).states, progress_of(evaluation).counts) == (states, counts)
    assert inspection.inspect().problems == []


def test_a_withdrawal_under_way_voids_nothing_and_a_cancelled_one_leaves_no_row(lab):
    job, seen = use_cases(lab, CASES), []
    enter(lab, job, "1.0", table(wrong=""))
    room, before = log(lab)[0].room, stored()
    seq = withdrawals.logs_of(room)[0].seq

    def look(rows, name):
        seen.append(
            (
                rows.filter(**{name: None}).count(),
                rows.exclude(**{name: None}).count(),
                any(hasattr(each, name) for each in (*rows.all(), *rows.select_related(name))),
            )
        )
        assert_cached_rightly(job, passed=7)
        cancel()

    with pytest.raises(progress.Cancelled), once_written(lambda: look(Attempt.objects, "voiding")):
        withdraw_first(lab, job)
    with pytest.raises(progress.Cancelled), once_written(lambda: look(room.readings, "withdrawn")):
        withdrawals.withdraw_log(actor=lab.tester, room=room, seq=seq, reason="Wrong room")
    connection.check_constraints()
    assert (seen, stored()) == ([(7, 0, False)] * 2, before)


def test_a_withdrawal_goes_on_beside_work_on_another_case(lab):
    job = use_cases(lab, CASES)
    enter(lab, job, "1.0", table("012345"))
    with once_written(lambda: enter(lab, job, "1.0", table("6"))):
        withdraw_first(lab, job)
    assert_cached_rightly(job, open=6, failed=1)


def test_a_withdrawal_starts_again_if_one_of_its_verdicts_is_corrected_meanwhile(lab):
    job = use_cases(lab, CASES)
    enter(lab, job, "1.0", table(wrong=""))
    by = {"actor": lab.tester, "attempt": Attempt.objects.first()}
    with once_written(lambda: corrections.correct(**by, outcome="fail", reason="Misheard")):
        assert withdraw_first(lab, job).needs_review
    assert Voiding._base_manager.count() == 0
    asked = withdrawals.waiting().get()
    withdrawals.decide(actor=lab.reviewer, withdrawal=asked, approved=True, reason="Agreed")
    assert_cached_rightly(job, open=7)


def test_a_worker_answers_the_forms_of_a_large_withdrawal(lab):
    job = use_cases(lab, CASES)
    enter(lab, job, "1.0", table())

    def in_a_worker(person, address, **form):
        waiting = visitor(person).post(address, {"reason": "Wrong file", **form})
        assert Voiding.objects.count() == 0
        operations.run(waiting.url.split("/")[-2])
        return visitor(person).get(waiting.url, follow=True).text

    key = sources.imports_of(job)[0].key
    asked = in_a_worker(lab.tester, reverse("import-withdraw", args=[job.id], query={"key": key}))
    assert "until a reviewer approves" in asked
    in_a_worker(lab.reviewer, withdrawals.waiting().get().get_absolute_url(), approved="yes")
    assert_cached_rightly(job, open=7)
