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
from tests.server import environment

FIXTURES = Path(__file__).parents[1] / "fixtures"
FORMATS = [f"format-{number}" for number in range(1, layout.FORMAT + 1)]
REGRADE = """
import json
from labsite.startup import set_up
set_up()
from accounts.models import User
from reports import inputs
from reports.models import Issue
from reports.verification.layout import grade_summary
from scoring.history import Work
issue = Issue.objects.get()
work = Work.of(issue.report.commission)
assert not any(user.has_usable_password() for user in User.objects.all())
found = {"grade": grade_summary(work.grade()), "inputs": inputs.digest(work)}
print(json.dumps({**found, "manifest": issue.manifest}))
"""
REGRADE_METHODS = """
from labsite.startup import set_up
set_up()
from accounts import canonical
from reports import inputs
from reports.models import Issue
from reports.verification.layout import grade_summary
from scoring.graders import RECHECKS
from scoring.history import Work
from scoring.models import Judgement

for issue in Issue.objects.all():
    work, signed = Work.of(issue.report.commission), issue.manifest["body"]
    assert (grade_summary(work.grade()), inputs.digest(work)) == (signed["grade"], signed["inputs"])
    assert all(item.version.parsed for item in work.commission.items.select_related("version"))
    print(signed["grader"])
judgements = Judgement.objects.filter(dimension__in=RECHECKS, judge=None)
for judgement in judgements.select_related("attempt__ending", "attempt__item__version"):
    attempt = judgement.attempt
    plan = attempt.run.plan
    given = plan.standard, plan.outline.conventions, attempt.item.version.parsed
    value, _scorer = RECHECKS[judgement.dimension](*given, attempt.ending.output)
    assert canonical.plain(value) == judgement.value, judgement.dimension
    print(judgement.dimension)
"""


@pytest.mark.parametrize("name", FORMATS)
def test_a_released_bundle_verifies(name):
    lab = x509.load_pem_x509_certificates((FIXTURES / name / "lab.pem").read_bytes())
    found = check_bundle(FIXTURES / name / "bundle.zip", lab)
    assert (found.problems, found.trusted, found.regraded["level"]) == ([], True, 3)
    assert (bool(found.rescored), found.attested) == (True, [])


@pytest.mark.parametrize("name", FORMATS)
def test_a_released_database_migrates_and_regrades_to_its_manifest(name, tmp_path):
    database = lzma.decompress((FIXTURES / name / "lab.sqlite3.xz").read_bytes())
    assert b"PRIVATE KEY" not in database
    (tmp_path / "lab.sqlite3").write_bytes(database)
    command = [sys.executable, "-c", REGRADE]
    found = json.loads(subprocess.check_output(command, env=environment(tmp_path)))
    with zipfile.ZipFile(FIXTURES / name / "bundle.zip") as bundle:
        manifest = json.loads(bundle.read(layout.MANIFEST))
    body = manifest["body"]
    assert found == {"grade": body["grade"], "inputs": body["inputs"], "manifest": manifest}


def test_the_other_methods_stored_work_migrates_and_grades_as_it_was_signed(tmp_path):
    stored = FIXTURES / "format-1-methods" / "lab.sqlite3.xz"
    (tmp_path / "lab.sqlite3").write_bytes(lzma.decompress(stored.read_bytes()))
    command = [sys.executable, "-c", REGRADE_METHODS]
    repeated = set(subprocess.check_output(command, env=environment(tmp_path), text=True).split())
    graders = {"messaging-1", "robots-1", "voice-1", "coding-1"}
    assert repeated == graders | {"messaging-checks", "voice-check", "roes"}
