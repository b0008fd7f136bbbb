from decimal import Decimal

from hypothesis import given, settings
from hypothesis import strategies as st

from evaluations.outline import CaseOutline, PlanOutline
from evaluations.packs import load_standard
from scoring.graders import grader_named
from scoring.graders.records import AttemptRecord, JudgementRecord

PACK = load_standard("gbz-177.3")
# Generation has its own tests, and the room is tested with attempts.
REQUIREMENTS = tuple(r for r in PACK.requirements if not r.measure)
STANDARD = PACK.model_copy(update={"conditions": {}, "requirements": REQUIREMENTS})
KINDS_NEEDED = {"5.2.2.3.2": 1, "5.3.1.3.2": 1, "5.3.2.3.2": 2, "5.3.3.3.2": 3, "5.3.3.4.2": 3}
OUTCOMES = {"passed": ["fail", "pass"], "failed": ["fail"] * 3, "open": ["fail"]}
FIRST, SECOND = (r.id for r in PACK.up_to(1)[:2])


def grade(cases, failed=(), check_coverage=False, **plan):
    """Each case is (requirement ids, level, kind, state)."""
    outlines, observations = [], {}
    for index, (ids, level, kind, state) in enumerate(cases):
        item, side = str(index), PACK.by_id[ids[0]].side
        outlines.append(
            CaseOutline(item=item, key=item, side=side, level=level, requirements=ids, kind=kind)
        )
        verdicts = [JudgementRecord("v", {"outcome": o, "failed": failed}) for o in OUTCOMES[state]]
        observations[item] = [
            AttemptRecord(id="a", seconds=Decimal(1), verdicts=[v]) for v in verdicts
        ]
    outline = PlanOutline(**{"target": 3, **plan}, conventions=PACK.conventions, cases=outlines)
    return grader_named(PACK.grader)(STANDARD, outline, observations, check_coverage=check_coverage)


def kinds(requirement):
    return requirement.count.kinds if requirement.count else [""]


def passing(requirement):
    return [([requirement.id], requirement.level, kind, "passed") for kind in kinds(requirement)]


def expected_status(requirement, cases):
    states = [state for _ids, _level, _kind, state in cases]
    if requirement.id in KINDS_NEEDED:
        passed = {kind for _ids, _level, kind, state in cases if state == "passed"}
        if len(passed) >= KINDS_NEEDED[requirement.id]:
            return "met"
        return "not met" if cases and "open" not in states else "undetermined"
    if "failed" in states:
        return "not met"
    return "undetermined" if not cases or "open" in states else "met"


@st.composite
def plans(draw):
    """A passing plan in which a few requirements have arbitrary cases."""
    cases = {r.id: passing(r) for r in REQUIREMENTS}
    names = st.sampled_from(sorted(KINDS_NEEDED)) | st.sampled_from(sorted(cases))
    for name in draw(st.lists(names, max_size=3)):
        its = PACK.by_id[name]
        case = st.tuples(st.sampled_from(kinds(its)), st.sampled_from(sorted(OUTCOMES)))
        cases[name] = [([name], its.level, *one) for one in draw(st.lists(case, max_size=5))]
    return cases


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(plans(), st.sampled_from([3, 2, 1]))
def test_a_level_needs_its_requirements_and_all_lower_ones_on_both_sides(cases, target):
    wanted = [r for r in REQUIREMENTS if r.level <= target]
    statuses = {r.id: expected_status(r, cases[r.id]) for r in wanted}

    def level(*sides):
        return max(
            n
            for n in range(target + 1)
            if all(statuses[r.id] == "met" for r in wanted if r.level <= n and r.side in sides)
        )

    got = grade([case for its in cases.values() for case in its], target=target)
    assert {name: result.status for name, result in got.requirements.items()} == statuses
    assert got.sides == {side: level(side) for side in ("on-device", "device-cloud")}
    assert got.level == level("on-device", "device-cloud")


def test_a_hard_case_cannot_cost_a_phone_its_first_level():
    cases = [case for r in PACK.up_to(1) for case in passing(r)]
    assert grade([*cases, ([FIRST], 3, "", "failed"), ([FIRST], 2, "", "open")]).level == 1
    assert grade([*cases, ([FIRST], 1, "", "failed")]).level == 0


def test_a_narrowed_failure_neither_fails_nor_meets_the_other_requirements():
    got = grade([([FIRST, SECOND], 1, "", "failed")], failed=[FIRST]).requirements
    assert (got[FIRST].status, got[SECOND].status) == ("not met", "undetermined")


def test_a_specialised_terminal_may_need_fewer_modalities():
    cases = [(["5.3.3.3.2"], 3, "text", "passed")]
    assert grade(cases).requirements["5.3.3.3.2"].status == "not met"
    assert grade(cases, reduced={"5.3.3.3.2": 1}).requirements["5.3.3.3.2"].status == "met"


def test_no_level_is_achieved_without_the_coverage_of_clause_6():
    cases = [case for r in REQUIREMENTS for case in passing(r)]
    assert (grade(cases).level, grade(cases, check_coverage=True).level) == (3, 0)
