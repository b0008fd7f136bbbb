"""What earlier releases stored opens in this one. `tools/make_fixtures.py` made the files."""

import json
import lzma
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from cryptography import x509

from reports.verification import layout
from reports.verification.bundles import check_bundle
from tests.migrated import new_home
from tests.server import GRADELAB, environment

FIXTURES = Path(__file__).parents[1] / "fixtures"
RELEASE = FIXTURES / "0.1.0"
BUNDLES = {
    "format-1/bundle.zip": ("levels-1", 3),
    "format-1-conditions/phone.zip": ("levels-1", 1),
    "format-1-conditions/voice.zip": ("voice-1", 0),
    "format-2/bundle.zip": ("voice-1", 1),
    "0.1.0/DP-300.zip": ("levels-1", 3),
    "0.1.0/DA-2.zip": ("messaging-1", 1),
    "0.1.0/DR-2.zip": ("robots-1", 1),
    "0.1.0/DV-1.zip": ("voice-1", 0),
    "0.1.0/DC-1.zip": ("coding-1", 1),
}
GRADERS = {"messaging-1", "robots-1", "voice-1", "coding-1"}
SCORERS = {"messaging-checks", "voice-check", "roes"}
DATABASES = {
    "format-1": {"levels-1", "score"},
    "format-1-methods": GRADERS | SCORERS,
    "0.1.0": GRADERS | SCORERS | {"levels-1", "score"},
}
REGRADE = """
from labsite.startup import set_up
set_up()
from audit import row_inspection
from common import canonical
from evaluations import trail
from reports import inputs
from reports.models import IssuedReport
from reports.verification.layout import grade_summary
from evaluations import registry
from scoring.graders import scorer_named
from scoring.history import Evaluation
from scoring.models import Judgement

assert [*row_inspection.altered_rows(), *trail.altered_rows()] == []
for issue in IssuedReport.objects.all():
    now, signed = Evaluation.of(issue.report.commission), issue.manifest["body"]
    assert (grade_summary(now.grade()), inputs.digest(now)) == (signed["grade"], signed["inputs"])
    assert all(item.version.parsed for item in now.commission.items.select_related("version"))
    print(signed["grader"])
repeated = [name for spec in registry.installed().values() for name in spec.scorers]
judgements = Judgement.objects.filter(dimension__in=repeated, judge=None)
for judgement in judgements.select_related("attempt__ending", "attempt__item__version"):
    attempt = judgement.attempt
    plan = attempt.run.plan
    given = plan.standard, plan.outline.conventions, attempt.item.version.parsed
    score = scorer_named(plan.standard.method, judgement.dimension, judgement.scorer["version"])
    value, _scorer = score(*given, attempt.ending.output)
    assert canonical.plain(value) == judgement.value, judgement.dimension
    print(judgement.dimension)
"""
EXPORT = """
import sys
from pathlib import Path
from labsite.startup import set_up
set_up()
from labsite.demo.export import write_bundle
from reports.bundles import Bundle
from reports.models import IssuedReport

for issue in IssuedReport.objects.all():
    path = Path(sys.argv[1], f"{issue.report.commission.model}.zip")
    write_bundle(Bundle(issue, assessor=True), path)
"""


def run(home, *command):
    return subprocess.check_output(command, env=environment(home), text=True)


def members(bundle):
    with zipfile.ZipFile(bundle) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize("name", BUNDLES)
def test_a_released_bundle_verifies_without_drift(name):
    path = FIXTURES / name
    found = check_bundle(
        path, x509.load_pem_x509_certificates(path.with_name("lab.pem").read_bytes())
    )
    assert (found.problems, found.drift, found.attested, found.trusted) == ([], [], [], True)
    grader = json.loads(members(path)[layout.MANIFEST])["body"]["grader"]
    assert (grader, found.regraded["level"]) == BUNDLES[name]
    assert found.rescored or grader == "robots-1" or name.endswith("phone.zip")
    assert (found.let_stand is None) == name.startswith(("format-1/", "0.1.0/"))


@pytest.mark.parametrize("name", DATABASES)
@pytest.mark.sqlite_only
def test_a_released_database_migrates_and_grades_as_it_was_signed(name, tmp_path):
    database = lzma.decompress((FIXTURES / name / "lab.sqlite3.xz").read_bytes())
    assert b"PRIVATE KEY" not in database
    (tmp_path / "lab.sqlite3").write_bytes(database)
    assert set(run(tmp_path, sys.executable, "-c", REGRADE).split()) == DATABASES[name]


def test_a_released_backup_restores_audits_and_exports_the_same_bundles(tmp_path):
    home = new_home(tmp_path / "lab")
    assert "Restored the lab" in run(home, *GRADELAB, "restore", RELEASE / "backup.zip")
    run(home, sys.executable, "-c", EXPORT, tmp_path)
    for name in BUNDLES:
        if (frozen := FIXTURES / name).parent == RELEASE:
            assert members(tmp_path / frozen.name) == members(frozen), name
