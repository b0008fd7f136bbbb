"""A large build's figures come from a worker, and are never shown as newer than they are."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from audit import chains
from evaluations import comments
from jobs.models import PendingTask
from labsite.celery import app
from scoring import derived, tasks
from scoring.history import Evaluation
from scoring.imports import sources, withdrawals
from scoring.models import Derived, Voiding
from scoring.panels import rounds
from scoring.progress import progress_of
from tests.lab import SmallLab
from tests.methods.voice.cabin import PACK, case, enter, use_cases

pytestmark = pytest.mark.django_db
HEADER = "id,intent,slots,action\n"
WAITING, OLDER = "being computed, and will appear here in a moment", "These figures are from"


def rows(*keys, intent="set_fan"):
    return HEADER + "".join(f"{key},{intent},level=3,hvac\n" for key in keys)


def work():
    for pending in PendingTask.objects.filter(task=tasks.derive.name):
        tasks.derive(*pending.arguments)


@pytest.fixture
def lab(monkeypatch):
    monkeypatch.setattr(derived, "FEW_CASES", 1)
    monkeypatch.setattr(derived, "PAUSE", timedelta())
    monkeypatch.setattr(app, "send_task", lambda *arguments, **options: None)
    return SmallLab(PACK)


@pytest.fixture
def commission(lab):
    commission = use_cases(lab, [case(key) for key in "ABC"])
    enter(lab, commission, "1", rows("A", "B"))
    return commission


@pytest.fixture
def page(client, lab, commission):
    def get(name="grade", person=lab.tester, language="en", **query):
        client.force_login(person)
        client.cookies["django_language"] = language
        return client.get(reverse(name, args=[commission.id]), query).text

    return get


def test_the_grade_waits_for_one_task_and_then_shows_what_a_small_build_would(page, monkeypatch):
    assert WAITING in page()
    assert "2 / 3" not in page()
    assert PendingTask.objects.filter(task=tasks.derive.name).count() == 1
    work()
    large = page().partition('id="derived"')[2]
    assert "2 / 3" in large
    monkeypatch.setattr(derived, "FEW_CASES", 3)
    assert page().partition('id="derived"')[2] == large


def test_older_figures_say_so_and_another_build_never_shows_them(page, lab, commission):
    page(), work()
    enter(lab, commission, "1", rows("C"))
    assert all(words in page() for words in (OLDER, "2 / 3"))
    work()
    assert "3 / 3" in page()
    assert OLDER not in page()
    enter(lab, commission, "2", rows("A"))
    assert WAITING in page()
    assert "3 / 3" not in page()


def test_a_comment_outdates_nothing(page, lab, commission):
    page(), work()
    comments.post(actor=lab.tester, commission=commission, text="Seen.")
    assert 'id="deriving"' not in page()


def test_a_client_never_gets_the_labs_figures(page, lab):
    page(), work()
    assert WAITING in page(person=lab.client)


def test_without_a_worker_the_page_computes_its_own(page):
    page()
    PendingTask.objects.update(due=timezone.now() - timedelta(seconds=1))
    assert "2 / 3" in page()


def test_a_series_and_a_panel_come_from_the_worker(page, lab, commission):
    enter(lab, commission, "2", rows("A", intent="other"))
    raters = [lab.tester, lab.person("second", "tester"), lab.person("third", "tester")]
    rounds.open_round(actor=lab.tester, commission=commission, raters=raters)
    assert WAITING in page("analysis", chart="series")
    assert WAITING in page("panel")
    work()
    assert all(rate in page("analysis", chart="series") for rate in (">100.0%<", ">0.0%<"))
    assert "<b>1</b>Cases to rate" in page("panel")


def test_a_withdrawal_reopens_the_cases_and_outdates_the_figures(page, lab, commission):
    page(), work()
    [found] = sources.imports_of(commission)
    withdrawals.withdraw(actor=lab.tester, commission=commission, key=found.key, reason="Wrong")
    assert [(each.count, each.standing) for each in sources.imports_of(commission)] == [(2, 0)]
    assert progress_of(Evaluation.of(commission)).finished == 0
    assert OLDER in page()


def test_figures_are_deleted_after_a_week(page):
    page(), work()
    derived.prune()
    assert Derived.objects.update(as_of=timezone.now() - timedelta(days=8)) == 1
    derived.prune()
    assert not Derived.objects.exists()


def voided(evaluation):
    return evaluation.attempts().exclude(voiding=None).count()


def test_a_submission_outdates_the_figures_only_if_it_records_something(lab, commission):
    evaluation = Evaluation.of(commission)
    first, second = evaluation.attempts()
    assert derived.current(voided, evaluation) == 0
    with chains.change(commission.id, lab.tester, "report.submitted") as change:
        Voiding.objects.create(attempt=first, reason="Only to tell a kept figure from a new one")
        change.note(conditions=True)
    assert derived.current(voided, evaluation) == 0
    with chains.change(commission.id, lab.tester, "report.submitted") as change:
        change.add(Voiding(attempt=second, reason="As a fresh score would be"))
    assert derived.current(voided, evaluation) == 2


@pytest.mark.django_db(transaction=True)
def test_a_grade_in_memory_serves_until_a_result_arrives(committed_lab, monkeypatch):
    monkeypatch.setattr(derived, "FEW_CASES", 1)
    job = committed_lab.on_bench()
    first = derived.grade(Evaluation.of(job))
    assert derived.grade(Evaluation.of(job)) is first
    committed_lab.attempt(job, tried := committed_lab.cases(job)[0])
    later = derived.grade(Evaluation.of(job))
    assert [each.cases[tried.item].state for each in (first, later)] == ["open", "passed"]
