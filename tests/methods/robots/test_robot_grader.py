from decimal import Decimal

import pytest

from evaluations import packs
from evaluations.outline import CaseOutline, PlanOutline
from methods.robots.figures import targets
from methods.robots.rules.grader import grade
from methods.robots.services.trials import why_cannot_pass
from scoring.graders.records import AttemptRecord, JudgementRecord

STANDARD = packs.load_standard("ydt-6770")
PASS, FAIL = JudgementRecord("p", {"outcome": "pass"}), JudgementRecord("f", {"outcome": "fail"})
STOP = {"outcome": "interrupted", "cause": "lab-fault"}


def attempt(*verdicts, seconds=5, **measures):
    measures = {name: str(value) for name, value in measures.items()}
    return AttemptRecord(id="a", seconds=Decimal(seconds), verdicts=verdicts, measures=measures)


def graded(*trials, mode="real", **targets):
    """Each trial is its attempts, or its labels and its attempts."""
    cases, observations = [], {}
    for number, trial in enumerate(trials, 1):
        own, attempts = trial if isinstance(trial, tuple) else ({}, trial)
        labels = {"task": "T", "tier": "basic", "domain": "home", "trial": str(number)}
        labels |= {"mode": mode, "condition": "baseline", "category": "baseline", **own}
        facts = {"key": "T", "side": "", "level": 1, "requirements": [], "time_limit": 60}
        cases.append(CaseOutline(item=str(number), labels=labels, **facts))
        observations[str(number)] = attempts
    limits = {name: Decimal(limit) for name, limit in targets.items()}
    conventions = STANDARD.conventions.model_copy(update={"targets": limits})
    return grade(
        STANDARD, PlanOutline(target=1, conventions=conventions, cases=cases), observations
    )


def successes(result):
    [part] = result.figures["environments"].values()
    success = part["overall"]["success"]
    return success and (success["count"], success["of"])


def test_there_is_no_second_try():
    result = graded([attempt(FAIL), attempt(PASS)])
    assert (successes(result), result.outcome) == ((0, 1), 1)


@pytest.mark.parametrize(
    ("approved", "counted", "level"), [(None, (0, 1), 0), (False, (0, 1), 1), (True, None, 0)]
)
def test_a_stop_after_motion_is_a_failure_unless_a_reviewer_finds_a_lab_fault(
    approved, counted, level
):
    result = graded([attempt(JudgementRecord("s", STOP, approved))])
    assert (successes(result), result.outcome) == (counted, level)


def test_an_interruption_before_motion_is_not_counted():
    result = graded([attempt(JudgementRecord("s", STOP), seconds=0), attempt(PASS)])
    assert (successes(result), result.outcome) == ((1, 1), 1)


def test_a_trial_that_never_moved_is_no_success_in_zero_seconds():
    passed = JudgementRecord("h", {"outcome": "pass"}, approved=True, judge="someone")
    record = attempt(JudgementRecord("s", STOP), passed, seconds=0)
    assert successes(graded([record])) == (0, 1)
    assert "cut short" in why_cannot_pass(graded([record]).cases["1"].case, record)


@pytest.mark.parametrize(("joules", "shown"), [("500.4", "500.4 J"), ("510.4", "510 J")])
def test_a_missed_target_is_not_printed_as_if_it_were_on_its_limit(joules, shown):
    result = graded([attempt(PASS, energy_joules=joules)], energy="500")
    assert targets(result.figures) == [("Mean energy", "≤ 500 J", shown, "not met")]


def test_a_late_or_assisted_completion_is_no_success():
    result = graded([attempt(PASS, seconds=61)], [attempt(PASS, interventions=1)], [attempt(PASS)])
    assert successes(result) == (1, 3)


@pytest.mark.parametrize(("mode", "counted"), [("static", (0, 2)), ("real", (2, 2))])
def test_only_on_site_does_a_persons_pass_count(mode, counted):
    by_hand = JudgementRecord("h", {"outcome": "pass"}, approved=True, judge="someone")
    assert successes(graded([attempt(FAIL, by_hand)], [attempt(by_hand)], mode=mode)) == counted


def test_simulation_and_site_are_never_pooled_and_targets_are_held_against_the_site():
    result = graded(
        ({"mode": "static", "trial": "1"}, [attempt(PASS, energy_joules=2)]),
        ({"trial": "1"}, [attempt(FAIL, energy_joules=900)]),
        success="0.5",
    ).figures
    energies = {name: p["overall"]["energy"]["value"] for name, p in result["environments"].items()}
    assert energies == {"real": "900.000", "simulation": "2.000"}
    assert result["gap"]["overall"]["value"] == result["gap"]["tier"]["basic"]["value"] == "1.0000"
    assert result["targets"]["success"]["status"] == "not met"


def test_a_category_decays_against_the_baseline_of_its_own_tasks():
    dim = {"condition": "dim-light", "category": "perception", "trial": "1"}
    result = graded([attempt(PASS)], ({"task": "U"}, [attempt(FAIL)]), (dim, [attempt(FAIL)]))
    decay = result.figures["environments"]["real"]["category"]["perception"]["decay"]
    assert (decay["baseline"], decay["value"]) == ("1.0000", "1.0000")


def test_a_target_includes_its_limit_and_needs_every_trial_measured():
    trials = [attempt(PASS, interventions=0, energy_joules=10)], [attempt(FAIL, interventions=0)]
    limits = {"success": "0.5", "time": "4", "intervention": "0", "energy": "99", "decay": "1"}
    result = graded(*trials, **limits)
    assert {name: target["status"] for name, target in result.figures["targets"].items()} == {
        "success": "met",
        "time": "not met",
        "intervention": "met",
        "energy": "undetermined",
        "decay": "undetermined",
    }
    assert result.outcome == 1


def test_nothing_is_earned_while_a_trial_is_open_or_without_a_plan():
    result = graded([attempt(PASS)], [], success="0.1")
    assert (result.outcome, result.figures["targets"]["success"]["status"]) == (0, "undetermined")
    assert graded(success="0.1").outcome == 0
