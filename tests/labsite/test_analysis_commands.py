import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from labsite.cli import main


@pytest.fixture
def run(tmp_path):
    def invoke(command, *contents, options=("--json",)):
        paths = [tmp_path / f"table{number}" for number in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_text(content, "utf-8")
        return CliRunner().invoke(main, [command, *map(str, paths), *options])

    return invoke


def results(broken="", header="id,skill,level,passed", rows=range(120)):
    lines = (f"c{n},{'abcd'[n % 4]},L{n % 3},{int('abcd'[n % 4] != broken)}" for n in rows)
    return "\n".join([header, *lines]) + "\n"


def test_agreement_reads_a_rater_from_every_column_but_id(run):
    table = "Round 1\n甲;编号;乙;备注\n1;a;通过;ok\n0,0;b;FALSE\n1.0;c;0E+00\nPass;d;1\n"
    got = json.loads(run("agreement", table).stdout)
    assert (got["observed"], got["chance"], got["sigma"]) == (0.75, 0.5, 0.5)
    assert (got["unanimous_pass_rate"], got["valid"], got["raters"]) == (0.5, False, 2)
    assert got["fleiss_kappa"] == pytest.approx(7 / 15)


def test_raters_who_pass_everything_have_no_sigma_and_a_valid_round(run):
    table = "id,a,b,c\n1,1,1,1\n2,1,1,1\n"
    got = json.loads(run("agreement", table).stdout)
    assert (got["sigma"], got["fleiss_kappa"], got["valid"]) == (None, None, True)
    assert "σ is undefined" in run("agreement", table, options=()).stdout


@pytest.mark.parametrize(
    ("command", "tables", "message"),
    [
        ("agreement", ["id,a\n1,1\n"], "at least two raters"),
        ("agreement", ["id,a,b\n1,1,\n"], "row 2, column “b”: The rating is missing"),
        ("agreement", ["id,a,b\n1,1,2\n"], "row 2, column “b”: “2” is not a result"),
        ("agreement", ["id,a,a\n1,1,1\n"], "appears twice"),
        ("agreement", ["id,a,b\n1,1,1\n1,0,0\n"], "row 3, column “id”: Row 2 has the same id"),
        ("rootcause", [results(), "id,skill\nc1,a\n"], "missing: passed"),
        ("rootcause", [results(), "id,passed\nc1,0.5\n"], "table1, row 2, column “passed”"),
        ("rootcause", [results(), "id,passed\n,1\n"], "Give the case an id"),
        ("rootcause", [results(), "id,passed\nx,1\n"], "no id in common"),
        ("rootcause", [results(), "id,passed\nc1,\n"], "No case has a result in both"),
        ("rootcause", ["id,passed\n1,1\n"] * 2, "columns beside id and passed"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_exits_2_with_one_message(run, command, tables, message):
    result = run(command, *tables)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert message in result.stderr


def test_rows_are_matched_by_id_and_cases_without_both_results_are_left_out(run):
    before = results(header="ID,Skill,Level,Passed") + "gone,a,L1,1\nlost,a,L1,1\n"
    after = results("b", rows=range(119, -1, -1)) + "new,c,L1,0\nnewer,c,L1,0\nlost,a,L1,\n"
    got = json.loads(run("rootcause", before, after).stdout)
    assert [(cause["where"], cause["share"]) for cause in got["causes"]] == [({"skill": "b"}, 1)]
    assert got["left_out"] == {"only_before": 1, "only_after": 2, "no_result": 1}
    assert (got["compared"], got["newly_failing"]) == (120, 30)
    assert "skill=b" in run("rootcause", before, after, options=()).stdout


def test_an_improvement_is_no_cause(run):
    got = json.loads(run("rootcause", results("b"), results()).stdout)
    assert (got["causes"], got["improvements"][0]["where"]) == ([], {"skill": "b"})


def test_noise_is_called_noise(run):
    got = json.loads(
        run("rootcause", results(), results().replace("c7,d,L1,1", "c7,d,L1,0")).stdout
    )
    assert got["causes"] == []
    assert "only noise" in got["notes"][0]


def test_neither_command_loads_django(tmp_path):
    (tmp_path / "r.csv").write_text("id,passed,other\n1,1,1\n2,0,1\n")
    program = (
        "import sys; from labsite.cli import main\n"
        "for words in ('agreement r.csv', 'rootcause r.csv r.csv'):\n"
        "    main(words.split(), standalone_mode=False)\n"
        "sys.exit('django' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], cwd=tmp_path).returncode == 0
