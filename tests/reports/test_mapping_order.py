"""A bundle sorts its keys and PostgreSQL reorders them, so no grade may depend on their order."""

import json
import zipfile
from functools import cache
from operator import itemgetter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evaluations import packs, registry
from evaluations.outline import PlanOutline
from reports.verification import layout
from reports.verification.records import Records, decoder
from reports.verification.regrading import observe
from scoring.graders import grader_named

RELEASE = Path(__file__).parents[1] / "fixtures" / "0.1.0"
BUNDLES = {
    "levels-1": "DP-300",
    "messaging-1": "DA-2",
    "robots-1": "DR-2",
    "voice-1": "DV-1",
    "voice-2": "DV-1",
    "coding-1": "DC-1",
    "coding-2": "DC-1",
}


@cache
def stored(grader):
    with zipfile.ZipFile(RELEASE / f"{BUNDLES[grader]}.zip") as bundle:

        def lines(name):
            return [json.loads(line) for line in bundle.read(name).splitlines()]

        manifest = lines(layout.MANIFEST)[0]["body"]
        records = {
            kind: {row["id"]: row for row in lines(layout.records_member(kind))}
            for kind in map(itemgetter("kind"), manifest["records"])
        }
        return lines(layout.openings_member("pack"))[0], records, manifest["subject"]


def shuffled(value, dice):
    if isinstance(value, dict):
        return {key: shuffled(value[key], dice) for key in dice.sample(list(value), len(value))}
    return [shuffled(part, dice) for part in value] if isinstance(value, list) else value


def graded(pack, records, subject):
    standard = packs.parse_standard(pack)
    content = records["plan"][subject["plan"]]["content"]
    plan = PlanOutline.from_json(content, type(standard.conventions))
    read = {
        kind: {id: decoder(kind).decode(json.dumps(row).encode()) for id, row in rows.items()}
        for kind, rows in records.items()
    }
    observations = observe(Records(**read), plan, subject["build"], {})
    return layout.grade_summary(grader_named(standard.grader)(standard, plan, observations))


@pytest.mark.parametrize(
    "grader", [name for spec in registry.installed().values() for name in spec.graders]
)
@settings(derandomize=True, deadline=None, max_examples=8, database=None)
@given(dice=st.randoms(use_true_random=True), share=st.sampled_from([1, 0.9, 0.5]))
def test_a_grade_is_the_same_in_any_order_of_any_mapping(grader, dice, share):
    pack, records, subject = stored(grader)
    attempts = {id: row for id, row in records["attempt"].items() if dice.random() < share}
    given = [{**pack, "grader": grader}, {**records, "attempt": attempts}, subject]
    assert graded(*shuffled(given, dice)) == graded(*given)
