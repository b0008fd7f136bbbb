"""A large report is submitted, approved and signed without holding the database."""

import subprocess
import sys

import pytest
from django.db import connection
from django.urls import reverse
from django.utils import translation

from accounts import people
from accounts.models import User
from audit import chains
from common import progress
from evaluations import commissions
from jobs import operations
from jobs.models import Operation
from reports import amendments, disputes, drafts, long_signoff, preflight, signoff, tasks
from reports.content import annexes, blocks
from reports.inputs import Inputs
from reports.models import IssuedReport, Report
from scoring.history import Evaluation
from scoring.models import Attempt
from tests.lab import PASSWORD, SmallLab
from tests.labsite.api.caller import Caller, done
from tests.reports.nightly import NightlyLab
from tests.routes import visitor
from tests.server import environment


@pytest.fixture
def lab(db, monkeypatch):
    lab = NightlyLab(monkeypatch)
    lab.night("1", wrong="0")
    return lab


def worked():
    """As if the worker died just after its work, and then ran again."""
    operation = Operation.objects.latest("asked")
    operations.run(str(operation.id))
    Operation.objects.filter(id=operation.id, state="done").update(state="running")
    operations.run(str(operation.id))
    operation.refresh_from_db()
    return operation


def signing(lab):
    report = lab.approved(lab.job)
    by = {"actor": lab.signatory, "report": report}
    return long_signoff.issue(**by, password=PASSWORD, inputs=report.inputs)


def test_the_pages_leave_each_step_to_a_worker_that_does_it_once(lab, monkeypatch):
    def through(person, page, id, **data):
        browser = visitor(person)
        waiting = browser.post(reverse(page, args=[id]), data, follow=True)
        assert "Waiting for a worker" in waiting.text
        assert browser.get(worked().get_absolute_url()).url == reverse("report", args=[lab.job.id])

    through(lab.tester, "report-submit", lab.job.id, deviations="A stand")
    report = Report.objects.get()
    tasks._draft(report)
    through(lab.reviewer, "report-review", report.id, approved="yes")
    url, browser = reverse("report-issue", args=[report.id]), visitor(lab.signatory)
    with monkeypatch.context() as prepared:
        prepared.delattr(Evaluation, "grade")
        page = browser.post(url, {"password": "wrong", "inputs": report.inputs})
    assert ("password is wrong" in page.text, Operation.objects.count()) == (True, 2)
    assert [t["name"] for t in page.context["topics"] if t["count"]] == ["deviations"]
    through(lab.signatory, "report-issue", report.id, password=PASSWORD, inputs=report.inputs)
    issue = IssuedReport.objects.get()
    assert (issue.manifest["body"]["inputs"], issue.signatory) == (report.inputs, lab.signatory)
    assert issue.content["en"]["report"]["number"] == issue.number
    assert PASSWORD not in str(list(Operation.objects.values()))


@pytest.mark.parametrize("change", ["scope", "password", "request", "inputs", "cancel"])
def test_the_worker_signs_nothing_after_a_change(lab, change):
    operation = signing(lab)
    if change == "scope":
        person = {"actor": lab.manager, "person": lab.signatory, "roles": ["signatory"]}
        people.change_person(**person, is_active=True, scope=[])
    elif change == "password":
        User.objects.filter(id=lab.signatory.id).update(password="another")
    elif change == "request":
        operation.arguments["fields"]["number"] = "FORGED-1"
        operation.save()
    elif change == "inputs":
        type(lab.job).objects.update(model="E2")
    else:
        Operation.objects.update(cancel_asked=True)
    said = {"scope": "outside your scope", "inputs": "fresh draft", "cancel": ""}
    operation = worked()
    assert operation.state == ("cancelled" if change == "cancel" else "failed")
    assert said.get(change, "Sign again") in operation.error
    assert not IssuedReport.objects.exists()


def test_a_result_that_arrives_during_submission_enters_the_digest(lab, monkeypatch):
    prepare, builds = drafts.prepare, ["2"]

    def overtaken(evaluation):
        basis = prepare(evaluation)
        if builds:
            lab.night(builds.pop())
        return basis

    monkeypatch.setattr(drafts, "prepare", overtaken)
    assert lab.issued(lab.job).manifest["body"]["subject"]["build"] == "2"


def test_an_entry_that_does_not_matter_does_not_stop_the_signing(lab):
    report, heard = lab.approved(lab.job), []

    def note(*_progress):
        with chains.change(lab.job.id, None, "document.rendered") as change:
            change.note(heard=len(heard))
        heard.append(change.chain.seq)

    with progress.listening(note):
        assert lab.sign(report).manifest["body"]["chain"]["seq"] == heard[-1]


def test_a_released_script_gets_its_answers_with_no_transaction_around_the_work(lab, monkeypatch):
    outside, depths = len(connection.atomic_blocks), []
    for module, name in ((signoff, "_require_complete"), (preflight, "require_verifiable")):
        monkeypatch.setattr(module, name, lambda *_: depths.append(len(connection.atomic_blocks)))
    report = done(Caller(lab.tester), f"commissions/{lab.job.id}/reports")
    done(Caller(lab.reviewer), f"reports/{report['id']}/review", approved=True)
    signature = {"inputs": report["inputs"], "password": PASSWORD}
    issued = done(Caller(lab.signatory), f"reports/{report['id']}/sign", **signature)
    assert (issued["state"], depths) == ("issued", [outside] * 3)


def test_a_ruling_or_a_correction_renews_the_draft_with_no_transaction_around_it(lab, monkeypatch):
    summary, outside, depths = Inputs.summary, len(connection.atomic_blocks), set()

    def watched(inputs):
        depths.add(len(connection.atomic_blocks))
        return summary(inputs)

    def is_renewed_by(service, **arguments):
        old = lab.approved(lab.job)
        service(**arguments)
        new = drafts.under_way(lab.job)
        assert (new.state, new.inputs != old.inputs) == ("review", True)
        signoff.review(actor=lab.reviewer, report=new, approved=True)
        return lab.sign(new).manifest["body"]["inputs"] == new.inputs

    monkeypatch.setattr(Inputs, "summary", watched)
    failure = Attempt.objects.get(item__version__case__key="C0")
    dispute = disputes.dispute(actor=lab.client, attempt=failure, reason="It was right")
    upheld = {"dispute": dispute, "outcome": "passed", "reason": "So it was"}
    assert is_renewed_by(disputes.decide, actor=lab.reviewer, **upheld)
    by = {"actor": lab.manager, "commission": lab.job}
    amendments.amend(**by, reason="Wrong model", model="E2")
    assert is_renewed_by(amendments.correct_particulars, **by, model="E3")
    assert depths == {outside}


def test_a_program_follows_or_cancels_its_operation(lab):
    tester, path = Caller(lab.tester), f"commissions/{lab.job.id}/reports"
    asked = tester.post(path, {"background": True})
    assert (asked.status_code, asked.json()["state"]) == (202, "waiting")
    assert done(tester, f"operations/{asked.json()['id']}/cancel")["state"] == "cancelled"
    own = f"operations/{tester.post(path, {'background': True}).json()['id']}"
    assert Caller(lab.reviewer).get(own).status_code == 404
    worked()
    assert tester.get(own).json()["report"] == str(Report.objects.get().id)


def test_any_longer_table_is_cut_and_says_so(monkeypatch):
    monkeypatch.setattr(blocks, "MOST_ROWS", 2)
    with translation.override("en"):
        table, note = blocks.bounded([blocks.table([("N", 1)], [[1], [2], [3]])])
    assert (table["rows"], "first 2 of 3 rows" in note["text"]) == ([["1"], ["2"]], True)


def test_a_web_process_loads_neither_pyhanko_nor_typst(tmp_path):
    code = "import django, sys; django.setup(); import labsite.urls; print(*sys.modules)"
    env = environment(tmp_path) | {"DJANGO_SETTINGS_MODULE": "labsite.settings"}
    loaded = set(subprocess.check_output([sys.executable, "-c", code], env=env, text=True).split())
    assert loaded & {"reports.signoff", "pyhanko", "typst"} == {"reports.signoff"}


def test_a_long_annex_lists_what_did_not_pass_first(db, monkeypatch):
    monkeypatch.setattr(annexes, "MOST_ROWS", 3)
    job = (lab := SmallLab()).on_bench()
    last = lab.cases(job)[-1]
    lab.finish(job, fails=lambda case: case == last)
    commissions.end_early(actor=lab.client, commission=job, reason="Enough")
    note, ledger, *_rest = lab.issued(job).content["en"]["report"]["sections"][-1]["blocks"]
    assert note["text"].startswith(f"1 of {len(lab.cases(job))} cases are listed")
    assert [row[0] for row in ledger["rows"]] == [last.key, "", ""]
