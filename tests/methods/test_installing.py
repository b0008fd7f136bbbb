"""A method is added by installing its package, and removed by deleting its folder."""

import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from reports.verification.bundles import check_bundle
from tests.evaluations.own_pack import blocks
from tests.migrated import migrated_home
from tests.server import GRADELAB, environment

CHECKOUT = Path(__file__).parents[2]
EXAMPLE = CHECKOUT / "tests" / "example_method"
PROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())
SHIPPED = PROJECT["project"]["entry-points"]["gradelab.methods"]


def run(command, folder, *search_path):
    paths = {"PYTHONPATH": os.pathsep.join(map(str, search_path))}
    env = environment(folder / "home", paths | {"DJANGO_SETTINGS_MODULE": "labsite.settings"})
    return subprocess.run(command, env=env, cwd=folder, capture_output=True, text=True, timeout=300)


def certify(methods, folder, *search_path):
    migrated_home(folder / "home")
    command = [sys.executable, "-m", "tests.methods.workflows", folder, *methods]
    ended = run(command, folder, *search_path)
    assert ended.returncode == 0, ended.stderr
    return json.loads(ended.stdout)


def verify(method, folder, *search_path):
    command = [*GRADELAB, "verify", f"{method}.zip", "--trust", "lab.pem", "--json"]
    return run(command, folder, *search_path)


def test_the_example_is_under_300_lines():
    files = (path for path in EXAMPLE.rglob("*.*") if "__pycache__" not in path.parts)
    assert 100 < sum(len(path.read_text().splitlines()) for path in files) < 300


def test_an_installed_method_goes_from_commission_to_a_bundle_that_only_it_verifies(tmp_path):
    packages = tmp_path / "packages"
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--no-compile", "--quiet"]
    pip = [sys.executable, "-m", "pip", "install", *offline, "--target", packages, EXAMPLE]
    subprocess.run(pip, check=True)
    done = certify(["quiz"], tmp_path, CHECKOUT, packages)
    assert set(done["installed"]) == {*SHIPPED, "quiz"}

    verified = verify("quiz", tmp_path, CHECKOUT, packages)
    found = json.loads(verified.stdout)
    assert (verified.returncode, found["trusted"], found["rescored"]) == (0, True, 4)
    assert found["grade"]["recomputed"]
    assert (found["grade"]["level"], found["grade"]["figures"]) == (1, {"questions": 4, "right": 3})

    without = verify("quiz", tmp_path, CHECKOUT)
    assert without.returncode != 0
    assert "is not installed" in without.stdout + without.stderr


def installation_with_only(method, root):
    """Links to the checkout, with metadata that comes before that of the real installation."""
    (root / "methods").mkdir(parents=True)
    removed = {CHECKOUT / "methods" / name for name in SHIPPED if name != method}
    for path in {*CHECKOUT.glob("[a-z]*"), *(CHECKOUT / "methods").iterdir()} - removed:
        if path != CHECKOUT / "methods":
            (root / path.relative_to(CHECKOUT)).symlink_to(path)
    (info := root / "gradelab-0.dist-info").mkdir()
    (info / "METADATA").write_text("Name: gradelab\nVersion: 0\n")
    (info / "entry_points.txt").write_text(f"[gradelab.methods]\n{method} = {SHIPPED[method]}")
    return root


@pytest.mark.parametrize("kept", SHIPPED)
@pytest.mark.slow
def test_a_method_goes_from_commission_to_certificate_without_any_other(kept, tmp_path):
    root = installation_with_only(kept, tmp_path / "root")
    done = certify([kept], tmp_path, root)
    assert done["installed"] == [kept]
    assert done["pages"] > 40
    helped = run([*GRADELAB, "--help"], tmp_path, root)
    assert (helped.returncode, "verify" in helped.stdout) == (0, True)


def test_the_walk_through_quotes_the_example_as_it_is():
    files = (*EXAMPLE.rglob("*.py"), EXAMPLE / "pyproject.toml")
    source = "".join(path.read_text() for path in files)
    quoted = [*blocks("methods.md", "python"), *blocks("methods.md", "toml")]
    assert len(quoted) > 4
    assert [block for block in quoted if block not in source] == []


@pytest.mark.slow
def test_each_method_certifies_under_the_labs_revision_which_verify_names(tmp_path, monkeypatch):
    monkeypatch.setenv("REVISED", "1")
    methods = ["levels", "messaging", "robots", "voice", "coding"]
    certify(methods, tmp_path, CHECKOUT)
    for method in methods:
        found = check_bundle(tmp_path / f"{method}.zip", [])
        [change] = found.revision["changes"]
        assert (found.problems, found.revision["base_differs"]) == ([], [])
        assert (change["place"], change["after"]) == ("conventions/reading_hours", 7)
