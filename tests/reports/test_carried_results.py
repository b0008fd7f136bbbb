"""A carried result is disclosed by every report, and is never compared with itself."""

import pytest

from analysis.builds import Build, builds_of
from analysis.comparison import Gap, compare
from scoring import runs
from scoring.history import Evaluation
from tests.lab import SmallLab
from tests.methods.voice.cabin import PACK, case, enter, use_cases

HEADER = "id,intent,slots,action\n"


@pytest.fixture
def job(db, monkeypatch):
    monkeypatch.setattr("evaluations.library.install_packs", lambda name: None)
    lab = SmallLab(PACK)
    job = use_cases(lab, [case(key) for key in "ABCD"])
    enter(lab, job, "1", HEADER + "".join(f"{key},set_fan,level=3,hvac\n" for key in "ABCD"))
    enter(lab, job, "2", HEADER + "A,other,level=3,hvac\n")
    items = list(runs.carriable(Evaluation.of(job)))
    runs.carry_over(actor=lab.reviewer, commission=job, items=items, reason="Only the fan changed")
    job.lab = lab
    return job


def test_a_report_with_its_own_annex_counts_and_lists_them(job):
    sections = job.lab.issued(job).content["en"]["report"]["sections"]
    rows = [row for each in sections for block in each["blocks"] for row in block.get("rows", ())]
    assert ["Results carried over from an earlier build", "3"] in rows
    assert ["1 → 2", "Reviewer", "Only the fan changed", "B, C, D"] in rows


@pytest.mark.parametrize("order", [1, -1])
def test_a_comparison_leaves_them_out(job, order):
    found = compare(*map(Build.of, builds_of(job)[::order]))
    assert found.means == (1, 0)[::order]
    assert [each.key for each in found.left_out[Gap.CARRIED]] == ["B", "C", "D"]
