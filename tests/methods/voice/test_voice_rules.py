from collections import Counter
from decimal import Decimal

import pytest

from evaluations import packs
from evaluations.outline import CaseOutline, PlanOutline
from methods.voice import practice
from methods.voice.matrix import matrix
from methods.voice.rules import checks
from methods.voice.rules.checks import AssistantAnswer
from methods.voice.rules.grader import grade
from methods.voice.rules.schema import LEVELS
from scoring.graders.records import AttemptRecord, Conditions, JudgementRecord
from tests.methods.voice.cabin import PACK, case

RIGHT = {"intents": ["set_fan"], "slots": {"level": "3"}, "action": "hvac"}
STANDARD = packs.load_standard(PACK)


def scores(content, **answer):
    value = checks.check(content, AssistantAnswer(**answer))
    return value["s1"], value["s2"], value["s3"]


def graded(*rows):
    """A row is a case, an answer (None if lost), and optionally ratings and seconds."""
    outlines, observations = [], {}
    for number, (content, answer, *more) in enumerate(rows):
        ratings, seconds = [*more, *[(), "1"][len(more) :]]
        outlines.append(CaseOutline(item=str(number), **content.facts()))
        calls = {"verdict": [JudgementRecord("", {"outcome": "interrupted", "cause": "network"})]}
        if answer is not None:
            value = checks.check(content, AssistantAnswer(**answer))
            calls = {checks.DIMENSION: [JudgementRecord("", value)]}
            if (outcome := checks.outcome(value)) != "unjudged":
                calls["verdict"] = [JudgementRecord("", {"outcome": outcome})]
        calls["panel"] = [
            JudgementRecord("", dict.fromkeys(("s1", "s2", "s3"), bool(mark)), judge=str(rater))
            for rater, mark in enumerate(ratings)
        ]
        record = AttemptRecord.of("", {"seconds": seconds}, calls, Conditions(), False)
        observations[str(number)] = [record]
    plan = PlanOutline(target=1, conventions=STANDARD.conventions, cases=outlines)
    return grade(STANDARD, plan, observations)


def test_the_starter_set_fills_exactly_the_cells_that_make_sense():
    found = matrix(STANDARD, (each.labels for each in packs.load_cases(PACK)))
    shown = [count for _row, counts in found["rows"] for count in counts]
    assert 0 not in shown
    assert shown.count(None) == sum(map(len, STANDARD.inapplicable.values())) < 70
    assert found["filled"] == found["cells"]


def test_the_practice_assistant_knows_every_turn_of_the_starter_dialogues(monkeypatch):
    monkeypatch.setattr(practice, "_WEAKNESS", {})
    assistant, dialogues = practice.PracticeAssistant(), packs.load_cases(PACK)
    for each in (each for each in dialogues if each.earlier):
        said = (assistant.answer(each.turns[: n + 1]) for n in range(len(each.turns)))
        turns = [
            AssistantAnswer(
                reply=a["speech"],
                intents=a["nlu"]["intents"],
                slots=a["nlu"]["slots"],
                action=a["action"],
            )
            for a in said
        ]
        assert checks.outcome(checks.check(each, AssistantAnswer.of_turns(turns))) == "pass", (
            each.key
        )


def test_the_taxonomy_has_the_sources_size_and_the_starter_set_covers_it():
    cases = packs.load_cases(PACK)
    for names, label, sizes in (
        (STANDARD.skills, "skill", (27, 64)),
        (STANDARD.semantics, "semantic", (3, 31)),
    ):
        second = {name for name in names if LEVELS in name}
        assert (len(names) - len(second), len(second)) == sizes
        used = Counter(each.labels[label] for each in cases)
        assert used.keys() == second
        assert min(used.values()) >= STANDARD.conventions.thin_below
    assert len({each.turns for each in cases}) == len(cases) >= 1000
    assert {each.environment for each in cases} == {"", *STANDARD.environments}
    assert not [problem for each in cases for problem in each.problems(STANDARD)]
    assert all(
        len(c.turns) > 1 for c in cases if c.semantic.startswith("dialogue") > bool(c.answers)
    )


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (RIGHT, (True, True, True)),
        ({"intents": ["SET_FAN"], "slots": {"Level": " ３.0"}, "action": "HVAC"}, (True,) * 3),
        ({**RIGHT, "slots": {"level": "30"}}, (False, True, False)),
        ({**RIGHT, "slots": {"level": "3", "zone": "rear"}}, (False, True, False)),
        ({**RIGHT, "intents": ["set_fan", "dial"]}, (True, False, False)),
        ({**RIGHT, "action": ""}, (True, True, False)),
        ({**RIGHT, "intents": []}, (False, False, False)),
        ({"fault": "It crashed."}, (False, False, False)),
        ({"intents": ["set_fan"]}, (None, True, None)),
        ({"reply": "好的"}, (None, None, None)),
    ],
)
def test_the_machine_says_only_what_it_can_know(answer, expected):
    assert scores(case(), **answer) == expected


def test_a_rejection_case_passes_only_when_the_words_are_ignored():
    ignored = case(reject=True)
    assert scores(ignored, intents=[]) == scores(ignored, rejected=True) == (True,) * 3
    assert scores(ignored, intents=["chat"]) == scores(ignored, fault="x") == (False,) * 3
    assert scores(ignored, reply="嗯？") == (None,) * 3


def test_words_that_the_reply_must_hold_decide_the_task():
    asked = case(contains=["432"], action="")
    assert [scores(asked, reply=text)[2] for text in ("等于４３２", "不知道")] == [True, False]


def test_a_check_holds_counts_and_never_the_cases_words():
    content = case(answers=["风量已调到三挡"], match="Song")
    value = checks.check(
        content, AssistantAnswer(**RIGHT, reply="风量已调到三挡", candidates=["x", "song"])
    )
    counts = {"intents": [1, 0, 0], "slots": [1, 0, 0], "rank": 2, "bleu": "1.0000"}
    assert value == {"s1": True, "s2": True, "s3": True, **counts}


def test_the_rolled_up_rate_weighs_skills_and_the_pooled_rate_weighs_cases():
    other, wrong = case(skill="music/play"), {**RIGHT, "intents": ["x"]}
    found = graded(*[(case(), RIGHT)] * 3, (other, wrong), (case(), None), (case(), {"reply": ""}))
    s2 = found.figures["machine"]["s2"]
    assert (s2["skill"], s2["semantic"], s2["mean"]) == ("0.5000", "0.7500", "0.6250")
    assert (s2["pooled"], s2["cases"]) == ("0.7500", 4)
    assert found.figures["cases"] == {"answered": 5, "lost": 1, "open": 0}


def test_a_correct_rejection_is_not_a_false_negative():
    ignored = case(reject=True)
    rows = [(case(), RIGHT), (ignored, {"intents": []}), (ignored, {"intents": ["chat"]})]
    s3 = graded(*rows).figures["machine"]["s3"]
    assert [s3[name] for name in ("tp", "fp", "fn", "recall")] == [1, 1, 0, "1.0000"]


def test_only_a_valid_panel_over_every_case_at_the_pass_marks_earns_the_certificate():
    good, bad = (case(), RIGHT, (1, 1, 1)), (case(), RIGHT, (0, 0, 0))
    assert graded(*[good] * 17, *[bad] * 3).outcome == 1
    assert graded(*[good] * 16, *[bad] * 4).outcome == 0
    assert graded((case(), RIGHT)).outcome == 0
    assert graded(good, (case(), None)).outcome == 0
    invalid = graded(*[good] * 19, (case(), RIGHT, (1, 1, 0)))
    assert (invalid.outcome, invalid.figures["rated"]) == (0, {})
    assert graded().outcome == 0


def test_a_panel_decides_what_the_machine_could_not():
    assert graded((case(), {"reply": "好的"}, (1, 1, 1))).outcome == 1


def test_a_late_reply_is_a_task_not_done_whatever_the_raters_say():
    figures = graded((case(), RIGHT, (1, 1, 1), Decimal(31))).figures
    for source in ("machine", "rated"):
        assert [figures[source][score]["passed"] for score in ("s1", "s2", "s3")] == [1, 1, 0]
