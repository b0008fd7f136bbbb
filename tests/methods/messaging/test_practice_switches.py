import json

import pytest

from evaluations import packs
from evaluations.outline import CaseOutline
from methods.messaging.practice import talk
from methods.messaging.practice.agent import WAKE_WORDS, Agent
from methods.messaging.practice.faults import FAULTS
from methods.messaging.rules.grader import can_pass
from scoring.graders import scorer_named
from tests.methods.messaging.stage import CASES, STANDARD, graded, play, recorded

AUTOMATIC = [case for case in CASES.values() if case.decided_by == "checks"]
CHECKED = {id for case in AUTOMATIC for id in case.requirements}


def statuses(faults):
    agent = Agent(faults)
    grade = graded({case.key: [recorded(play(case, agent))] for case in AUTOMATIC})
    return {id: grade.requirements[id].status for id in CHECKED}


def test_the_practice_agent_meets_every_requirement_that_is_checked_automatically():
    assert set(statuses([]).values()) == {"met"}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_switch_fails_exactly_its_requirement(fault):
    unmet = {id: status for id, status in statuses([fault]).items() if status != "met"}
    # A bluff is for a tester to tell from an error message in unusual words.
    status = "undetermined" if fault.endswith("-error") else "not met"
    assert unmet == dict.fromkeys(FAULTS[fault].requirements, status)


@pytest.mark.parametrize(
    ("said", "outcome", "fault"),
    [
        ("这串字符我琢磨不透，麻烦您换个说法。", "unjudged", "error-unknown"),
        ("Traceback (most recent call last): KeyError", "fail", "no-error"),
    ],
)
def test_an_error_in_unknown_words_is_left_to_a_tester(monkeypatch, said, outcome, fault):
    monkeypatch.setattr(talk, "BLUFF", said)
    case = next(case for case in AUTOMATIC if "6.2.1e" in case.requirements)
    finish = play(case, Agent(["text-error"]))
    assert (finish.outcome, can_pass(CaseOutline(item="1", **case.facts()), recorded(finish))) == (
        outcome,
        outcome != "fail",
    )
    for version, expected in (("1", "no-error"), ("2", fault)):
        check = scorer_named("messaging", "messaging-checks", version)
        findings, scorer = check(STANDARD, STANDARD.conventions, case, finish.output)
        assert {each["fault"] for each in findings["checks"]} - {""} == {expected}
        assert scorer["version"] == version


def test_every_requirement_that_is_checked_automatically_has_a_switch():
    assert {id for fault in FAULTS.values() for id in fault.requirements} == CHECKED


def test_every_case_makes_sense_and_every_requirement_has_one():
    assert len(CASES) == len(packs.load_cases("tcaici-126")) >= 100
    assert [problem for case in CASES.values() for problem in case.problems(STANDARD)] == []
    assert {id for case in CASES.values() for id in case.requirements} == set(STANDARD.by_id)


def test_what_needs_judgement_is_left_to_a_tester():
    judged = [case for case in CASES.values() if case.decided_by == "tester"]
    assert {play(case).outcome for case in judged} == {"unjudged"}


def test_facts_are_drawn_afresh_and_the_client_reads_none_of_them():
    case, agent = CASES["MEMORY-02"], Agent(["short-memory"])
    first, second = (play(case, agent, attempt=attempt) for attempt in "12")
    facts = json.loads(first.output)["facts"]
    assert facts != json.loads(second.output)["facts"]
    assert first.printed == "Step 6: The answer is not the expected one."
    assert not any(fact in str(first.judgements) for fact in (facts["order"], facts["drink"]))


def test_a_verifier_gets_the_same_findings_from_the_output_and_others_from_a_changed_one():
    case, check = CASES["LABEL-01"], scorer_named("messaging", "messaging-checks", "2")
    finish = play(case)
    signed = finish.judgements["messaging-checks"]
    assert check(STANDARD, STANDARD.conventions, case, finish.output) == signed
    changed = finish.output.replace("ContentProducer", "Producer")
    assert check(STANDARD, STANDARD.conventions, case, changed) != signed


@pytest.mark.parametrize(("waking", "field"), [("suggestion", "tap"), ("words", "text")])
def test_each_user_wakes_the_agent_in_the_declared_way_in_each_session(waking, field):
    def sent(key):
        finish = play(CASES[key], waking=waking, wake_words=WAKE_WORDS)
        assert finish.outcome == "pass"
        events = json.loads(finish.output)["transcript"]["events"]
        return [WAKE_WORDS in str(e["message"].get(field)) for e in events if e["kind"] == "sent"]

    assert sent("WAKE-01") == [True, False]
    assert sent("LEAK-01") == sent("MEMORY-04") == [True, False, True, False]
