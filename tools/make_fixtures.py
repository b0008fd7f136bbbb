"""Builds the bundle and database of today's format that every later release must open.

Run `python -m tools.make_fixtures [FOLDER]` once for each new format, and with `--methods` for a
database with a report of each method that has no levels. It never replaces any.
"""

import argparse
import lzma
import os
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from typing import Any

LIMIT = 1_500_000


def _issue() -> Any:
    """An L3 certificate, on evidence with every kind of record that the grader reads."""
    from django.core.files.base import ContentFile

    from accounts.models import Lab
    from evaluations import library
    from scoring import corrections, runs
    from tests.lab import SmallLab

    lab = SmallLab()
    Lab.objects.update(is_demo=True)
    # The shipped pictures and PDFs alone would pass the limit.
    cases = [case.current.parsed for case in library.cases_of("gbz-177.3")]
    bare = [c.model_copy(update={"materials": (), "script": ()}) for c in cases if c.materials]
    library.save_cases(actor=lab.tester, standard="gbz-177.3", contents=bare)
    job = lab.planned(target=3)
    lab.start_run(job, simulated=True)
    mended, corrected, *_others = planned = lab.cases(job)
    lab.attempt(job, corrected, "interrupted")
    attempt = lab.attempt(job, corrected, "fail", evidence=[ContentFile(b"A log", "log.txt")])
    corrections.correct(actor=lab.tester, attempt=attempt, outcome="pass", reason="Wrong key")
    correction = attempt.judgements.last()
    corrections.decide(actor=lab.reviewer, judgement=correction, approved=True, reason="Seen")
    lab.finish(job, fails=lambda case: case == mended)
    lab.start_run(job, "2.0", simulated=True)
    items = [case.item for case in planned[1:]]
    runs.carry_over(actor=lab.reviewer, commission=job, items=items, reason="One fix")
    lab.attempt(job, mended)
    return lab.issued(job)


def build(folder: Path, home: Path) -> None:
    from labsite.demo.export import write_bundle, write_certificates
    from reports import tasks
    from reports.bundles import Bundle

    issue = _issue()
    tasks.render_documents(str(issue.report_id))
    folder.mkdir(parents=True)
    write_bundle(Bundle(issue, assessor=True), folder / "bundle.zip")
    write_certificates(folder / "lab.pem")
    _keep_database(folder, home)


def build_methods(folder: Path, home: Path) -> None:
    """The demo's stories, each ended where it stands and issued."""
    from accounts.models import Lab
    from devices.models import Device
    from evaluations import commissions
    from evaluations.models import Commission
    from labsite.demo import coding, findings, messaging, robots, voice
    from labsite.demo.cast import Cast
    from scoring import corrections
    from scoring.history import Work
    from tests.lab import PASSWORD, SmallLab

    lab = SmallLab()
    Lab.objects.update(is_demo=True)
    cast = Cast(lab.manager, lab.tester, lab.reviewer, lab.signatory, lab.client, PASSWORD)
    for story in (messaging, robots, voice, coding, findings):
        story.tell(cast)
    for commission in Commission.objects.filter(stage="testing"):
        for attempt in corrections.unjudged(Work.of(commission)):
            corrections.settle(actor=lab.tester, attempt=attempt, outcome="fail")
        commissions.end_early(actor=lab.client, commission=commission, reason="A fixture")
        cast.issue(commission)
    Device.objects.update(credentials="")
    folder.mkdir(parents=True)
    _keep_database(folder, home)


def _keep_database(folder: Path, home: Path) -> None:
    from accounts.models import User

    User.objects.update(password="!")
    # A vacuumed copy, so that no free page keeps a password's hash.
    with closing(sqlite3.connect(home / "lab.sqlite3")) as database:
        database.execute("VACUUM INTO ?", [str(home / "copy.sqlite3")])
    (folder / "lab.sqlite3.xz").write_bytes(lzma.compress((home / "copy.sqlite3").read_bytes()))


def main() -> str | None:
    from reports.verification.layout import FORMAT

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--methods", action="store_true")
    asked = parser.parse_args()
    name = f"format-{FORMAT}-methods" if asked.methods else f"format-{FORMAT}"
    folder = asked.folder or Path(__file__).parents[1] / "tests" / "fixtures" / name
    if folder.exists():
        return f"{folder} exists. A released format's fixtures are never made again."
    with tempfile.TemporaryDirectory(prefix="gradelab-fixtures-") as home:
        os.environ.update(GRADELAB_HOME=home, DJANGO_SETTINGS_MODULE="labsite.settings")
        for name in ("DATABASE_URL", "REDIS_URL", "GRADELAB_URL"):
            os.environ.pop(name, None)
        from labsite.startup import set_up

        set_up()
        (build_methods if asked.methods else build)(folder, Path(home))
    size = sum(path.stat().st_size for path in folder.iterdir())
    print(f"{folder}: {size:,} bytes")
    return f"That is over {LIMIT:,} bytes." if size > LIMIT else None


if __name__ == "__main__":
    sys.exit(main())
