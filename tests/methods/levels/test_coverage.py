from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evaluations.outline import CaseOutline, PlanOutline
from methods.levels.rules import coverage
from methods.levels.rules.coverage import Gap
from methods.levels.services import selection
from tests.evaluations.material import SHIPPED, STANDARD, own_scenarios

LIBRARY = [CaseOutline(item=case.key, **case.facts()) for case in SHIPPED]
CATALOGUE = {id: task.difficulty for id, task in STANDARD.tasks.items()}
seeds = st.integers(0, 2**32 - 1)
quick = settings(derandomize=True, max_examples=60, deadline=None, database=None)


def proposed(target, seed=0, available=LIBRARY):
    empty = PlanOutline(
        target=target, conventions=STANDARD.conventions, cases=[], catalogue=CATALOGUE
    )
    return replace(empty, cases=selection.propose(STANDARD, empty, available, seed))


def all_gaps(plan):
    return [g for level in range(1, plan.target + 1) for g in coverage.gaps(STANDARD, plan, level)]


def without(plan, unwanted):
    return replace(plan, cases=[case for case in plan.cases if not unwanted(case)])


@pytest.mark.parametrize("target", [1, 2, 3])
@quick
@given(seed=seeds)
def test_a_proposal_has_no_gap_and_exactly_the_drawn_tasks(target, seed):
    plan = proposed(target, seed)
    assert all_gaps(plan) == []
    assert max(case.level for case in plan.cases) == target
    for share in coverage.task_shares(plan, target):
        catalogue = share.selected + share.left_out
        assert share.selected == sorted(selection.draw(catalogue, share.needed, seed))


@quick
@given(names=st.lists(st.text(max_size=5), unique=True), count=st.integers(0, 20), seed=seeds)
def test_a_draw_ignores_the_order_of_its_names_and_grows_by_adding(names, count, seed):
    drawn = selection.draw(names, count, seed)
    assert drawn == selection.draw(reversed(names), count + 1, seed)[:count]
    assert len(set(drawn) & set(names)) == min(count, len(names))


def test_the_seed_decides_the_draw_and_every_task_can_be_left_out():
    left_out = {
        task
        for seed in range(60)
        for task in set(CATALOGUE) - set(selection.draw(CATALOGUE, 51, seed))
    }
    assert left_out == CATALOGUE.keys()


@quick
@given(total=st.integers(0, 1000))
def test_the_share_of_tasks_is_the_least_that_reaches_80_percent(total):
    needed = coverage.tasks_needed(total, Decimal("0.8"))
    assert 5 * (needed - 1) < 4 * total <= 5 * needed


@quick
@given(cases=st.lists(st.sampled_from(LIBRARY), unique_by=lambda case: case.key, max_size=60))
def test_a_requirement_is_bare_exactly_when_no_case_can_fail_it(cases):
    plan = PlanOutline(target=3, conventions=STANDARD.conventions, cases=cases)
    bare = {gap.requirement for gap in coverage.gaps(STANDARD, plan, 3) if gap.rule == "case"}
    tested = {id for c in cases for id in c.requirements if c.level <= STANDARD.by_id[id].level}
    assert bare == STANDARD.by_id.keys() - tested


def test_each_rule_of_coverage_has_its_gap():
    plan = proposed(3)

    def gaps(unwanted):
        return coverage.gaps(STANDARD, without(plan, unwanted), 3)

    task = next(case.task for case in plan.cases if case.task and case.level == 1)
    sample = next(case for case in plan.cases if case.sample_task == "summary")
    assert Gap("tasks", "", "1", 16, 17) in gaps(lambda case: case.task == task)
    assert gaps(lambda case: case is sample) == [Gap("samples", "5.2.3.3.2", "summary", 9, 10)]
    assert Gap("step", "5.3.1.1.1", "typed") in gaps(lambda case: "typed" in case.steps)
    assert Gap("kinds", "5.3.3.3.2", "", 1, 3) in gaps(lambda case: case.kind != "text")
    kept = ("summary", "documents", "")
    assert Gap("scenarios", "", "", 2, 3) in gaps(lambda case: case.scenario not in kept)


def test_lacking_one_text_task_is_no_gap():
    assert all_gaps(without(proposed(3), lambda case: case.sample_task == "translation")) == []


def test_a_proposal_keeps_three_scenarios_at_each_level_below_a_clients_target():
    own = [CaseOutline(item=c.key, proposed=True, **c.facts()) for c in own_scenarios(2)]
    own = [replace(case, scenario="Driving") if case.level == 1 else case for case in own]
    assert all_gaps(proposed(2, available=LIBRARY + own)) == []


def test_the_bench_order_switches_the_network_once():
    sides = [case.side for case in selection.in_bench_order(proposed(3).cases)]
    assert sides == sorted(sides, reverse=True)
    assert sides[0] == "on-device"
