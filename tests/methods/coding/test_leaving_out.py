"""A machine without a toolchain is told so before it starts, and can leave the language out."""

import json
import shutil

import pytest
from click.testing import CliRunner

from labsite.cli import main
from methods.coding.planning import CodingPlanForm
from tests.methods.coding.coding_lab import CodingLab

ALL_BUT_SQL = "language=python,javascript,typescript,Java,go,cpp,shell,json,bpmn,text"


@pytest.fixture(autouse=True)
def without_go(monkeypatch, tmp_path):
    which = shutil.which
    monkeypatch.setattr(shutil, "which", lambda n, **k: None if n == "go" else which(n, **k))
    monkeypatch.setenv("GRADELAB_LANGUAGE", "en")
    monkeypatch.chdir(tmp_path)


def evaluate(coder, *words):
    start = ["eval", "starter", "--standard", "code-assistant", "--endpoint", coder.url]
    return CliRunner().invoke(main, [*start, *words], catch_exceptions=False)


def test_eval_asks_nothing_while_a_toolchain_is_missing(coder):
    asked = []
    coder.models["watched"] = lambda messages: asked.append(messages) or "OK"
    done = evaluate(coder, "--model", "watched")
    assert done.exit_code == 2
    assert "golang-go" in done.output
    assert "--skip language=go" in done.output
    assert asked == []


@pytest.mark.parametrize("choice", ["go", "language=", "language=golang", "threat="])
def test_a_skip_that_names_no_case_is_refused(coder, choice):
    done = evaluate(coder, "--model", "practice-good", "--skip", choice)
    assert done.exit_code == 2
    assert "No case has" in done.output


def test_what_is_left_ranks_the_practice_models(coder, program):
    program("bwrap")
    models = [f"--model=practice-{name}" for name in ("good", "fair", "weak")]
    done = evaluate(coder, *models, "--skip", ALL_BUT_SQL, "--json")
    assert done.exit_code == 0, done.output
    good, fair, weak = (build["pass_rate"] for build in json.loads(done.stdout)["builds"])
    assert 1 == good > fair > weak


@pytest.mark.django_db
def test_a_plan_leaves_a_language_out_and_its_revision_remembers(coder):
    lab = CodingLab(coder, "PY-01", "GO-01")
    form = CodingPlanForm(lab.job)
    assert "golang-go" in form.fields["without"].help_text
    assert form.initial["without"] == []
    lab.plan(without=["go"])
    assert {answer.case.key for answer in lab.grade.answers.values()} == {"PY-01"}
    assert CodingPlanForm(lab.job).initial["without"] == ["go"]
