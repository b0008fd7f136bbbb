from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from common.errors import Refusal
from evaluations import packs
from evaluations.outline import CaseOutline
from methods.robots.services.logs import read_log
from tests.methods.robots.site_lab import HEADER

STANDARD = packs.load_standard("ydt-6770")
CASES = [
    CaseOutline(
        item=f"{task}/{condition}/{trial}",
        key=task,
        side="",
        level=1,
        requirements=[],
        labels={"task": task, "mode": mode, "condition": condition, "trial": trial},
    )
    for task, mode in (("A-1", "real"), ("S-1", "static"))
    for condition in ("baseline", "dim-light")
    for trial in "12"
]


def read(text, **options):
    return [
        (trial.case.item, trial.result, trial.seconds, trial.interventions, trial.energy)
        for trial in read_log(STANDARD, CASES, text.encode(), "log.csv", **options)
    ]


def test_a_log_in_chinese_reads_like_one_in_english():
    english = HEADER + "A-1,baseline,1,completed,12.5,0,1800,\nA-1,dim-light,2,stopped,3,1,,"
    chinese = (
        "任务;扰动;序号;结果;耗时（秒）;干预次数;能耗（Wh）\n"
        "a-1;;1;成功;12,5;0;0,5\nA-1;光线昏暗;2;中止;3;1;\nA-1;基线;2;;;;"
    )
    assert (
        read(english)
        == read(chinese)
        == [
            ("A-1/baseline/1", "completed", Decimal("12.5"), 0, 1800),
            ("A-1/dim-light/2", "failed", 3, 1, None),
        ]
    )


@pytest.mark.parametrize(
    ("row", "column"),
    [
        ("S-1,baseline,2,completed,1,0,,", "task"),
        ("A-1,heavy,2,completed,1,0,,", "condition"),
        ("A-1,baseline,3,completed,1,0,,", "trial"),
        ("A-1,baseline,1.5,completed,1,0,,", "trial"),
        ("A-1,baseline,1,completed,1,0,,", "trial"),
        ("A-1,dim-light,1,completed,1,0,,", "trial"),
        ("A-1,baseline,2,-1,1,0,,", "result"),
        ("A-1,baseline,2,,1,0,,", "result"),
        ("A-1,baseline,2,lab-fault,0,0,,Power cut", "task_seconds"),
        ("A-1,baseline,2,completed,1,,,", "interventions"),
        ("A-1,baseline,2,completed,1,0,0,", "energy_joules"),
        ("A-1,baseline,2,lab-fault,1,0,,", "note"),
    ],
)
def test_a_bad_row_is_refused_with_its_place(row, column):
    with pytest.raises(Refusal, match=f"row 3, column “{column}”"):
        read(f"{HEADER}A-1,baseline,1,failed,1,0,,\n{row}", closed={"A-1/dim-light/1"})


@pytest.mark.parametrize("above", ["failed,1,0,,", ",,,,"])
def test_a_merged_cell_under_a_perturbation_is_not_read_as_the_baseline(above):
    with pytest.raises(Refusal, match="row 3, column “condition”"):
        read(f"{HEADER}A-1,dim-light,1,{above}\nA-1,,2,failed,1,0,,")


def test_energy_without_a_unit_is_refused_and_not_passed_over():
    with pytest.raises(Refusal, match="Name the unit"):
        read(HEADER.replace("energy_joules", "Energy") + "A-1,baseline,1,failed,1,0,5,")


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.integers(0, 7), st.text("01-.e完成 ", max_size=5))
def test_any_cell_gives_a_sound_trial_or_a_refusal(place, text):
    cells = ["A-1", "baseline", "1", "completed", "1", "0", "5", ""]
    cells[place] = text
    try:
        [(_item, _result, seconds, helped, energy)] = read(HEADER + ",".join(cells))
    except Refusal as refusal:
        assert "row 2" in str(refusal)  # noqa: PT017
    else:
        assert (seconds > 0, helped >= 0, energy is None or energy > 0) == (True, True, True)
