"""A released version of the attempt rules gives, for every short history, what it always gave."""

import hashlib
from decimal import Decimal
from itertools import product

from evaluations import packs
from evaluations.outline import CaseOutline
from scoring.graders.records import AttemptRecord, Conditions, JudgementRecord
from scoring.graders.rules import VERSIONS

STANDARD = packs.load_standard("gbz-177.3")
ROOM = {"temperature": 22, "humidity": 45, "pressure": 101, "illuminance": 500, "noise": 40}
FIT = Conditions(tuple((name, Decimal(value)) for name, value in ROOM.items()))
VALUES = [
    {"outcome": "pass"},
    {"outcome": "fail"},
    {"outcome": "fail", "failed": ["a"]},
    {"outcome": "interrupted", "cause": "network"},
    {"outcome": "abandoned"},
]
CALLS = [
    JudgementRecord("", value, approved) for value in VALUES for approved in (None, True, False)
]


def attempts(most_verdicts):
    for seconds, count in product((None, 5, 50, 61), range(most_verdicts + 1)):
        for verdicts in product(CALLS, repeat=count):
            clock = seconds and Decimal(seconds)
            yield AttemptRecord(id="", seconds=clock, verdicts=verdicts, conditions=FIT)
    yield AttemptRecord(id="", seconds=Decimal(5), verdicts=CALLS[:1])
    yield AttemptRecord(id="", seconds=Decimal(5), verdicts=CALLS[:1], conditions=FIT, voided=True)


def digest_of_all_results(rules):
    unreviewed = [a for a in attempts(1) if all(call.approved is None for call in a.verdicts)]
    histories = [*product(attempts(2)), *product(unreviewed, repeat=3)]
    found = hashlib.sha256()
    for task, history in product(("", "summary"), histories):
        facts = {"side": "on-device", "level": 1, "requirements": ["a", "b"], "time_limit": 60}
        result = rules.case_result(CaseOutline(item="", key="", sample_task=task, **facts), history)
        states = [(str(a.state), a.verdict and str(a.verdict["outcome"])) for a in result.attempts]
        found.update(repr((str(result.state), result.counted, states)).encode())
    return found.hexdigest()[:16]


def test_version_1_is_as_released():
    assert digest_of_all_results(VERSIONS[1](STANDARD, STANDARD.conventions)) == "6477dc6c4cf7fcbf"
