"""A bundle of one build proves that nothing which its grade rests on is missing."""

import json
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from django.urls import reverse

from audit import batch_writing, chains
from audit.models import ClosedBatch
from common import canonical
from common.errors import Refusal
from labsite.cli import main
from reports import amendments, bundles, preflight, scopes
from reports.content.blocks import Subject
from reports.inputs import Inputs
from reports.verification import layout
from reports.verification.archive import open_archive
from reports.verification.bundles import check_bundle, check_evidence, noting_damage
from reports.verification.findings import Findings
from scoring import runs
from scoring.history import Evaluation
from scoring.imports import sources, withdrawals
from scoring.models import Attempt, Judgement
from tests.reports.nightly import NightlyLab
from tests.reports.packed import Exported, bundle_bytes, packed
from tests.routes import visitor
from tests.scoring.checks import result_of

pytestmark = pytest.mark.servers


@pytest.fixture
def lab(db, monkeypatch):
    return NightlyLab(monkeypatch)


@pytest.fixture
def checked(lab, tmp_path):
    """Checks all but the signatures of what the lab could sign under another scope."""

    def check(issue, omit=lambda kind, row: False, order=list, **scope):
        manifest = issue.manifest["body"]

        class Forged(Inputs):
            def lines(self, kind):
                for some in super().lines(kind):
                    yield [line for line in some if not omit(kind, json.loads(line))]

        held = manifest["scope"] and manifest["scope"] | scope
        inputs = Forged(lab.job, held, manifest["chain"]["seq"])
        records = {"subject": manifest["subject"], "records": order(inputs.summary())}
        manifest = manifest | records
        manifest |= {"scope": held, "inputs": canonical.digest("inputs", records)}
        members = bundles.evidence_members(inputs, manifest, assessor=True)
        path = packed(tmp_path / "b.zip", [(name, b"".join(chunks)) for name, chunks in members])
        with noting_damage(findings := Findings()), open_archive(path) as archive:
            check_evidence(archive, manifest, [], findings)
        return findings

    return check


@pytest.fixture
def unchecked(monkeypatch):
    """The lab has taken the preflight out."""
    return lambda: monkeypatch.setattr(preflight, "require_verifiable", lambda *_: None)


def test_a_bundle_holds_one_build_with_its_plan_and_stays_as_issued(lab, tmp_path):
    lab.night("1", wrong="0")
    lab.revise("4567")
    lab.night("2", "4567")
    lab.revise("0458")
    lab.night("3", "0458", wrong="8")
    made = Exported.of(lab.issued(lab.job))
    for edition in (made.client, made.assessor):
        found = check_bundle(packed(tmp_path / "a.zip", edition), [made.certificate])
        assert (found.problems, found.counted) == ([], 4)
        assert found.left_out == {"builds": ["1", "2"], "batches": 2, "attempts": 8, "plans": 2}
    lines = {name: text.count(b"\n") for name, text in made.assessor}
    kinds = {"attempt": 4, "ending": 4, "planitem": 4, "caseversion": 4, "plan": 1, "run": 3}
    assert {kind: lines[layout.records_member(kind)] for kind in kinds} == kinds
    assert (
        dict(made.client)["openings/case.jsonl"]
        == dict(made.client)["openings/output.jsonl"]
        == b""
    )
    said = CliRunner().invoke(main, ["verify", str(tmp_path / "a.zip")])
    assert (said.exit_code, "with 8 attempts" in " ".join(said.output.split())) == (0, True)

    failure = str(Attempt.objects.get(item__version__case__key="C8").id).encode()
    without = [
        (name, b"".join(line for line in text.splitlines(True) if failure not in line))
        for name, text in made.client
    ]
    said = CliRunner().invoke(main, ["verify", str(packed(tmp_path / "b.zip", without)), "--json"])
    assert said.exit_code == 1
    assert "attempt.jsonl: a record of batch" in json.loads(said.stdout)["problems"][0]

    before = bundle_bytes(made.issue, assessor=True)
    amendments.amend(actor=lab.manager, commission=lab.job, reason="More")
    lab.revise("04589")
    lab.night("3", "9")
    assert bundle_bytes(made.issue, assessor=True) == before


def test_the_lab_cannot_sign_less_than_the_build(lab, checked):
    lab.night("1")
    first = str(Evaluation.of(lab.job).plan.id)
    lab.revise("01234")
    lab.night("2", "01234", wrong="3")
    issue = lab.issued(lab.job)
    failure = Attempt.objects.get(run__build="2", item__version__case__key="C3")
    batch = str(ClosedBatch.objects.get(build="2").id)

    def without(*ids):
        return {"omit": lambda kind, row: bool({row["id"], row.get("attempt_id")} & {*ids})}

    def results(kind, row):
        return kind in layout.RESULT_KINDS

    assert checked(issue).problems == []
    for forgery, said in [
        (without(str(failure.id)), "attempt.jsonl: a record of batch"),
        ({"omit": lambda kind, row: kind == "judgement"}, "judgement.jsonl: a record of batch"),
        (without(batch), "is in the chain, but was removed"),
        (without(str(failure.run_id)), "run.jsonl: a record of batch"),
        ({"builds": ["1"]}, "leaves out the build that was graded"),
        ({"plans": [first]}, "leaves out the last plan"),
        ({"omit": results, "order": lambda kinds: [*kinds[1:], kinds[0]]}, "out of order"),
    ]:
        assert said in " ".join(checked(issue, **forgery).problems)


def test_a_build_that_results_were_carried_from_is_held(lab, checked):
    lab.night("1")
    lab.night("2", wrong="1")
    lab.night("3", "0")
    items = list(runs.carriable(Evaluation.of(lab.job)))
    runs.carry_over(actor=lab.reviewer, commission=lab.job, items=items, reason="One fix")
    issue = lab.issued(lab.job)
    found = checked(issue)
    assert (found.problems, found.left_out["builds"], found.counted) == ([], ["1"], 4)
    assert "build 2, from which results were carried" in checked(issue, builds=["3"]).problems[0]


def test_a_build_that_verdicts_were_inherited_from_is_held(lab, checked):
    raters = [lab.tester, lab.person("second", "tester"), lab.person("third", "tester")]
    for build in "123":
        lab.night(build)
        lab.rate(raters)
    issue = lab.issued(lab.job)
    found = checked(issue)
    assert (found.problems, found.left_out["builds"], issue.certificate.build) == ([], ["1"], "3")
    assert "the verdict that judgement" in checked(issue, builds=["3"]).problems[0]


def test_builds_that_are_listed_singly_stay_in_the_records(lab, checked, monkeypatch):
    monkeypatch.setattr(batch_writing, "FEW", 1000)
    lab.night("1", wrong="0")
    lab.night("2")
    issue = lab.issued(lab.job)
    found = checked(issue)
    assert (found.problems, found.rescored, found.left_out["attempts"]) == ([], 4, 0)
    old = str(Attempt.objects.filter(run__build="1").first().id)
    found = checked(issue, omit=lambda kind, row: row["id"] == old)
    assert "is in the chain, but was removed" in found.problems[0]


def test_a_withdrawn_import_is_held_with_its_voidings_on_the_graded_build_only(lab, checked):
    for build in "12":
        lab.night(build, wrong="0")
        key = sources.imports_of(lab.job)[0].key
        withdrawal = withdrawals.withdraw(
            actor=lab.tester, commission=lab.job, key=key, reason="Old"
        )
        withdrawals.decide(actor=lab.reviewer, withdrawal=withdrawal, approved=True, reason="Yes")
    lab.night("2")
    issue = lab.issued(lab.job)
    found = checked(issue)
    assert (found.problems, found.counted, found.left_out["batches"]) == ([], 8, 2)
    assert "withdrawn by" in str(issue.content["en"])
    found = checked(issue, omit=lambda kind, row: kind == "voiding")
    assert "voiding.jsonl: a record of batch" in found.problems[0]


@pytest.mark.parametrize(
    ("build", "label", "keys", "said"),
    [
        # With its run, with a build that nobody tested, and into the graded build.
        ("2", "1", "0123", "run.jsonl: batch"),
        ("2", "9", "23", "names build 9, which no run has"),
        ("1", "2", "23", "attempt.jsonl: batch"),
    ],
)
def test_a_batch_under_another_builds_name_fails(
    lab, checked, unchecked, monkeypatch, build, label, keys, said
):
    honest = batch_writing.writing
    for each in "12":
        if rest := "".join(key for key in "0123" if each != build or key not in keys):
            lab.night(each, rest)
        if each == build:
            monkeypatch.setattr(batch_writing, "writing", lambda key, _build: honest(key, label))
            lab.night(each, keys, wrong="3")
            monkeypatch.setattr(batch_writing, "writing", honest)
    report = lab.approved(lab.job)
    with pytest.raises(Refusal, match="Nothing was signed"):
        lab.sign(report)
    unchecked()
    assert said in checked(lab.sign(report)).problems[0]


def test_a_later_entry_cannot_relabel_a_batch(lab, checked, unchecked):
    lab.night("1")
    batch = ClosedBatch.objects.get(build="1")
    batch.build = "0"
    with chains.change(lab.job.id, None, "results.imported") as change:
        change.records.append(["batch", str(batch.id), batch.record_digest()])
    unchecked()
    assert "again, with another digest" in checked(lab.issued(lab.job)).problems[0]


def test_a_report_from_before_scopes_stays_valid_and_holds_every_build(lab, checked, monkeypatch):
    lab.night("1")
    lab.night("2")
    with monkeypatch.context() as earlier:
        earlier.setattr(scopes, "SMALL", 1000)
        report = lab.approved(lab.job)
    found = checked(lab.sign(report))
    assert (found.problems, found.left_out, found.rescored) == ([], None, 8)


def test_many_results_are_carried_over_as_a_batch_that_no_bundle_may_thin(lab, checked):
    lab.revise("0123456")
    lab.night("1", "0123456", wrong="1")
    lab.night("2", "0")
    items = list(runs.carriable(Evaluation.of(lab.job)))
    runs.carry_over(actor=lab.reviewer, commission=lab.job, items=items, reason="One fix")
    assert ClosedBatch.objects.latest("recorded").contents["carryover"]["count"] == 6
    assert result_of(lab.job, Evaluation.of(lab.job).case(items[0])).state == "failed"
    listed = visitor(lab.reviewer).get(
        reverse("attention", args=[lab.job.id]), {"topic": "deviations"}
    )
    assert f'href="{reverse("bench-case", args=[lab.job.id, items[0]])}"' in listed.text
    issue = lab.issued(lab.job)
    assert (checked(issue).problems, checked(issue).counted) == ([], 7)
    omitted = checked(issue, lambda kind, row: kind == "carryover" and row["item_id"] == items[0])
    assert "records/carryover.jsonl" in omitted.problems[0]
    assert CliRunner().invoke(main, ["audit"]).exit_code == 0


def test_a_scorer_is_named_once_whether_it_was_stored_singly_or_in_a_batch(lab):
    lab.night("1")
    stored = Judgement.objects.filter(dimension="voice-check").first()
    single = {"dimension": stored.dimension, "value": stored.value, "scorer": stored.scorer}
    Judgement.objects.create(attempt=stored.attempt, seq=3, **single)
    subject = SimpleNamespace(held=Attempt.objects.all())
    assert Subject.scorers(subject, "voice-check") == [stored.scorer]
