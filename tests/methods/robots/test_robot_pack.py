import pytest
from pydantic import ValidationError

from evaluations import packs
from methods.robots.rules.schema import RobotsCase

STANDARD, TASKS = packs.load_standard("ydt-6770"), packs.load_cases("ydt-6770")
WORDS = {"en": "Words"}
STAGE = {"title": WORDS, "skills": ["grasp", "lift"], "objects": ["cup"]}


def task(**fields):
    words = dict.fromkeys(("title", "setup", "success", "instruction"), WORDS)
    return RobotsCase.model_validate({"key": "T", "domain": "home", **words, **fields})


def test_the_library_has_every_tier_in_every_domain_and_uses_every_perturbation():
    assert len({case.key for case in TASKS}) == len(TASKS) >= 30
    assert {(case.domain, case.tier) for case in TASKS} == {
        (domain, tier) for domain in STANDARD.domains for tier in STANDARD.tiers
    }
    assert {name for case in TASKS for name in case.perturbations} == set(STANDARD.perturbations)
    assert {kind.category for kind in STANDARD.perturbations.values()} == set(STANDARD.categories)
    assert (len(STANDARD.domains), len(STANDARD.categories)) == (5, 7)
    assert [problem for case in TASKS for problem in case.problems(STANDARD)] == []


@pytest.mark.parametrize(
    ("fields", "rule"),
    [
        ({"tier": "atomic", "skills": ["grasp", "lift"]}, "one skill"),
        ({"tier": "atomic", "skills": ["grasp"], "objects": ["cup", "tray"]}, "one skill"),
        ({"tier": "basic", "skills": ["grasp", "grasp"]}, "two or more skills"),
        ({"tier": "basic", "skills": ["grasp", "lift"], "objects": ["a", "b", "c"]}, "two kinds"),
        ({"tier": "basic", "skills": ["grasp", "lift"], "stages": [STAGE]}, "Only a long"),
        ({"tier": "long", "stages": [STAGE]}, "two or more stages"),
        ({"tier": "long", "stages": [STAGE, {**STAGE, "skills": ["lift"]}]}, "two or more skills"),
    ],
)
def test_a_task_that_breaks_its_tiers_rule_is_refused(fields, rule):
    with pytest.raises(ValidationError, match=rule):
        task(**fields)


def test_unknown_names_and_a_wordless_rewording_are_problems():
    case = task(tier="atomic", skills=["juggle"], perturbations={"vague": {}, "fog": {}})
    assert [field for field, _message in case.problems(STANDARD)] == [
        "skills",
        "perturbations",
        "perturbations",
    ]


def test_a_seed_places_the_target_within_the_tasks_scatter():
    case = task(tier="atomic", skills=["grasp"], scatter="0.02")
    assert {case.start_offset(seed) for seed in range(400)} == {
        (forward, left) for forward in range(-2, 3) for left in range(-2, 3)
    }
