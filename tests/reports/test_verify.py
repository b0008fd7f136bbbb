"""`gradelab verify` on bundles and PDFs, whole and changed."""

import io
import json
import os
import subprocess
import sys
import zipfile
from functools import reduce
from operator import getitem
from types import SimpleNamespace

import pytest
import rfc8785
from click.testing import CliRunner
from django.core.files.base import ContentFile
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st
from pyhanko.pdf_utils.generic import pdf_string
from pyhanko.pdf_utils.incremental_writer import IncrementalPdfFileWriter

from accounts import keyring
from common import canonical, signatures, text_metrics
from evaluations import commissions, registry
from labsite.cli import main
from reports import manifests, pdf
from reports.verification import archive, layout
from reports.verification.bundles import check_bundle
from reports.verification.pdfs import check_pdf
from scoring import bench, corrections, runs
from tests.lab import SmallLab
from tests.reports.packed import Exported, packed

pytestmark = pytest.mark.django_db


def certified(lab):
    """Its grade needs a carry-over, an approval, and one build's failures left out."""
    job = lab.on_bench()
    mended, corrected, *_others = cases = lab.cases(job)
    attempt = lab.attempt(job, corrected, "fail", evidence=[ContentFile(b"Seen", "seen.txt")])
    corrections.correct(actor=lab.tester, attempt=attempt, outcome="pass", reason="Wrong key")
    correction = attempt.judgements.last()
    corrections.decide(actor=lab.reviewer, judgement=correction, approved=True, reason="Seen")
    lab.finish(job, fails=lambda case: case == mended)
    lab.start_run(job, "2.0")
    items = [case.item for case in cases[1:]]
    runs.carry_over(actor=lab.reviewer, commission=job, items=items, reason="One fix")
    lab.attempt(job, mended)
    return lab.issued(job)


def with_texts(lab):
    job = lab.on_bench(target=3)
    samples = [case for case in lab.cases(job) if case.sample_task]
    for case in (samples[0], samples[-1]):
        attempt = lab.enter(job, case)
    bench.add_evidence(actor=lab.tester, attempt=attempt, evidence=[ContentFile(b"Text", "t.txt")])
    commissions.end_early(actor=lab.client, commission=job, reason="Out of time")
    return lab.issued(job)


@pytest.fixture(scope="module")
def made(django_db_setup, django_db_blocker):
    """Made once. Nothing is left in the database, which the verifier must do without."""
    with django_db_blocker.unblock(), transaction.atomic():
        lab = SmallLab()
        made = SimpleNamespace(full=Exported.of(certified(lab)), texts=Exported.of(with_texts(lab)))
        made.stranger = keyring.certificates(keyring.generate(actor=lab.manager))[0]
        transaction.set_rollback(True)
    return made


@pytest.fixture
def verify(made, tmp_path):
    def run(content, trust=made.full.certificate):
        file, pem = tmp_path / "file", tmp_path / "lab.pem"
        file.write_bytes(content) if isinstance(content, bytes) else packed(file, content)
        options = ["--trust", str(pem)] if trust else []
        pem.write_text(signatures.pem(trust) if trust else "")
        done = CliRunner().invoke(
            main, ["verify", str(file), "--json", *options], catch_exceptions=False
        )
        found = json.loads(done.stdout) if done.exit_code < 2 else {"message": done.stderr}
        return SimpleNamespace(exit=done.exit_code, **found)

    return run


def test_both_editions_regrade_to_the_certificate(made, verify):
    for edition in ("client", "assessor"):
        found = verify(getattr(made.full, edition))
        assert (found.exit, found.ok, found.trusted, found.problems) == (0, True, True, [])
        assert (found.standard, found.edition) == ("gbz-177.3", edition)
        assert found.grade == {**made.full.issue.manifest["body"]["grade"], "recomputed": True}
        assert found.grade["level"] == found.certificate["level"] == 1


def test_the_command_needs_no_data_folder_django_or_model(made, tmp_path):
    file = packed(tmp_path / "bundle.zip", made.texts.assessor)
    command = [sys.executable, "-X", "importtime", "-m", "labsite", "verify", file]
    env = {**os.environ, "GRADELAB_HOME": str(tmp_path / "home")}
    done = subprocess.run(command, env=env, capture_output=True, text=True, check=True)
    assert "level 0 (recomputed)" in done.stdout
    assert not [name for name in ("django", "torch") if f" {name}\n" in done.stderr]
    assert list(tmp_path.iterdir()) == [file]


def test_an_unknown_key_is_never_trusted(made, verify):
    for content in (made.full.client, dict(made.full.client)["documents/certificate-en.pdf"]):
        assert verify(content).trusted
        found = verify(content, None)
        assert (found.exit, found.ok, found.trusted) == (0, True, False)
        assert "its key is unknown" in found.notes[0]
        # The stranger's certificate bears the lab's own name.
        found = verify(content, made.stranger)
        assert (found.exit, found.ok, found.trusted) == (1, False, False)


def test_simulated_data_is_marked_also_under_another_signer(verify, made):
    lab = SmallLab()
    job = lab.on_bench()
    runs.start_run(
        actor=lab.tester, commission=job, sample=job.samples.get(), build="2.0", simulated=True
    )
    commissions.end_early(actor=lab.client, commission=job, reason="Out of time")
    found = verify(Exported.of(lab.issued(job)).client, made.stranger)
    assert (found.ok, found.notes) == (False, ["Simulated device."])


def test_verify_says_that_it_did_not_read_a_pdfs_printed_words(made, verify):
    for content in (made.full.client, dict(made.full.client)["documents/certificate-en.pdf"]):
        found = verify(content)
        assert any("printed words" in note for note in found.notes)


def test_scores_are_recomputed_where_opened_and_attested_where_withheld(made, verify):
    whole, withheld = verify(made.texts.assessor), verify(made.texts.client)
    assert (whole.ok, whole.rescored, whole.attested) == (True, 2, [])
    assert (withheld.ok, withheld.rescored, len(withheld.attested)) == (True, 0, 2)


def test_a_differing_score_is_drift_only_under_other_versions(made, verify, monkeypatch):
    monkeypatch.setattr(text_metrics, "count_characters", lambda output: 1)
    found = verify(made.texts.assessor)
    assert (found.exit, found.drift) == (1, [])
    assert ["does not follow from its output" in p for p in found.problems] == [True, True]
    other = {**text_metrics.scorer(), "rjieba": "99"}
    monkeypatch.setattr(text_metrics, "scorer", lambda: other)
    found = verify(made.texts.assessor)
    assert (found.exit, found.problems) == (0, [])
    assert ["(here 99)" in drift for drift in found.drift] == [True, True]


@pytest.mark.parametrize(
    ("alter", "named"),
    [
        (lambda m: m["grade"].update(level=3), "grade is level 3; the evidence gives level 1"),
        (lambda m: m["certificate"].update(level=2), "certificate says level 2"),
        (lambda m: m["grade"]["requirements"].update({"5.2.3.3.2": "met"}), "5.2.3.3.2: met"),
    ],
)
def test_a_grade_altered_and_signed_afresh_fails_on_recomputation(made, verify, alter, named):
    found = verify(made.full.signed_afresh(alter))
    [problem] = found.problems
    assert (found.exit, found.trusted, found.grade["level"]) == (1, False, 1)
    assert named in problem


def leaves(value, path=()):
    if isinstance(value, dict | list) and value:
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from leaves(value[key], (*path, key))
    else:
        yield path


def changed_field(draw, line):
    body = json.loads(line)
    *path, key = draw(st.sampled_from(list(leaves(body))))
    holder = reduce(getitem, path, body)
    old = holder[key]
    near = [old + " ", old[::-1]] if isinstance(old, str) else []
    values = [None, True, False, 0, 1, "", "x", [], *near]
    holder[key] = draw(st.sampled_from([value for value in values if repr(value) != repr(old)]))
    return layout.line(body)


def change_one(draw, items, change):
    """Returns the item's place."""
    at = draw(st.integers(0, len(items) - 1))
    how = draw(st.sampled_from(["change", "change", "change", "remove", "repeat", "move"]))
    if how == "change":
        items[at] = change(items[at])
    elif how == "remove":
        del items[at]
    elif how == "repeat" or len(items) == 1:
        items.insert(at, items[at])
    else:
        items[at], items[at - 1] = items[at - 1], items[at]
    return at


@settings(max_examples=120, deadline=None, derandomize=True, database=None)
@given(data=st.data())
def test_any_one_field_row_file_or_order_changed_fails_and_is_named(made, tmp_path_factory, data):
    draw = data.draw
    editions = [made.full.client, made.full.assessor, made.texts.assessor]
    original = editions[draw(st.integers(0, 2))]
    members = list(original)

    def changed_byte(member):
        name, content = member
        at = draw(st.integers(0, max(len(content) - 1, 0)))
        return name, content[:at] + (b"y" if content[at : at + 1] == b"x" else b"x") + content[
            at + 1 :
        ]

    if draw(st.integers(0, 2)):
        texts = [n for n, (name, content) in enumerate(members) if ".json" in name and content]
        at = draw(st.sampled_from(texts))
        lines = members[at][1].splitlines(keepends=True)
        change_one(draw, lines, lambda line: changed_field(draw, line))
        members[at] = (members[at][0], b"".join(lines))
    else:
        at = change_one(draw, members, changed_byte)
    path = packed(tmp_path_factory.getbasetemp() / "changed.zip", members)
    found = check_bundle(path, [made.full.certificate])
    assert (found.ok, found.trusted) == (False, False)
    assert original[at][0] in " ".join(found.problems)


@settings(max_examples=100, deadline=None, derandomize=True, database=None)
@given(
    st.dictionaries(
        st.text(st.characters(codec="utf-8") | st.sampled_from("\uff21\U00020000")),
        st.text() | st.integers(-(2**53) + 1, 2**53 - 1) | st.none() | st.lists(st.booleans()),
    )
)
def test_a_line_is_the_canonical_form(body):
    assert layout.line(body) == rfc8785.dumps(body) + b"\n"
    assert canonical.digest_of_line("case", layout.line(body)) == canonical.digest("case", body)


def test_one_pdf_cannot_stand_for_another(made, verify):
    members, name = dict(made.full.client), "documents/report-en.pdf"
    for other in (members["documents/report-zh-hans.pdf"], dict(made.texts.client)[name]):
        [problem] = verify({**members, name: other}.items()).problems
        assert name in problem


def test_a_stray_path_is_named_and_never_written(made, verify, tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    strays = ["../stray", str(tmp_path / "stray")]
    found = verify([*made.full.client, *((name, b"x") for name in strays)])
    assert found.problems == [f"{name} is not part of the bundle." for name in strays]
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["file", "lab.pem", "work"]


@pytest.mark.parametrize(
    ("limit", "value", "said"),
    [
        ("MAX_ARCHIVE_BYTES", 1000, "file is larger"),
        ("MAX_MEMBERS", 2, "entries"),
        ("MAX_TEXT_BYTES", 1000, "outside files/"),
        ("MAX_LINES", 10, "more than 10 lines"),
        ("MAX_LINE_BYTES", 100, "line 1 is longer"),
    ],
)
def test_an_archive_past_a_limit_is_refused(made, verify, monkeypatch, limit, value, said):
    monkeypatch.setattr(archive, limit, value)
    monkeypatch.setattr(archive, "_DIRECTORY_BYTES_A_MEMBER", 2**20)
    found = verify(made.full.client)
    assert (found.exit, said in found.message) == (2, True)


def test_long_lines_are_not_held_together(tmp_path):
    lines = [b"x" * size + b"\n" for size in (5, 2**17, 2**18, 0, 2**19, 7)]
    path = packed(tmp_path / "a.zip", [(layout.CHAIN, b"".join(lines))])
    with archive.open_archive(path) as opened:
        blocks = list(opened._blocks(layout.CHAIN))
    assert blocks == [(1, lines[:2]), (3, lines[2:3]), (4, lines[3:5]), (6, lines[5:])]


def test_a_huge_directory_or_expansion_is_refused_unread(verify, tmp_path, monkeypatch):
    monkeypatch.setattr(archive, "MAX_FREE_BYTES", 1000)
    zeros = packed(tmp_path / "a.zip", [("files/0", bytes(2**20))], zipfile.ZIP_DEFLATED)
    assert "times its size" in verify(zeros.read_bytes()).message
    many = packed(tmp_path / "b.zip", [(str(n), b"") for n in range(100)]).read_bytes()
    monkeypatch.setattr(archive, "MAX_MEMBERS", 10)
    monkeypatch.delattr(zipfile, "ZipInfo")
    assert "more than 10 entries" in verify(many).message


@pytest.mark.parametrize("depth", [layout.MAX_NESTING, 100_000])
def test_deep_nesting_is_refused(made, verify, depth):
    deep = b'{"a":%b%b}\n' % (b"[" * depth, b"]" * depth)
    members, judgements = dict(made.full.client), layout.records_member("judgement")
    in_a_value = members[judgements].replace(b'"value":{', b'"value":{"a":%b,' % deep[:-1], 1)
    for changed in ({layout.CHAIN: deep}, {judgements: deep}, {judgements: in_a_value}):
        assert "nested deeper" in verify((members | changed).items()).message


def test_damage_exits_1_and_an_unrelated_file_2(made, verify, tmp_path):
    whole = packed(tmp_path / "whole.zip", made.full.client).read_bytes()
    report = dict(made.full.client)["documents/report-en.pdf"]
    flipped = whole.replace(b'"actor_id"', b'"actor_ix"', 1)
    for damaged in (whole[:-100], flipped, b"x" + whole, report[:-900], report[:5000]):
        found = verify(damaged)
        assert (found.exit, found.ok, bool(found.problems)) == (1, False, True)
    issue = made.full.issue
    unsigned = pdf.render("certificate", issue.content["en"]["certificate"], issue.recorded)
    for unrelated in (b"", b"id,output\n", [("manifest.json", b"{}")], [], unsigned):
        assert verify(unrelated).exit == 2
    assert CliRunner().invoke(main, ["verify", str(tmp_path / "missing")]).exit_code == 2


def test_poppler_agrees_on_whole_and_changed_pdfs(made, program, tmp_path):
    def poppler(content, tool="pdfsig", *options):
        (path := tmp_path / "a.pdf").write_bytes(content)
        command = [program(tool), *options, path, *["-"] * (tool == "pdftotext")]
        return subprocess.run(command, capture_output=True, text=True).stdout

    def holds(content):
        # pdfsig exits 0 on a changed file, and calls a signature valid after an appended edit.
        said = poppler(content, "pdfsig", "-nocert")
        return "Signature is Valid" in said and "- Total document signed" in said

    issue, lab = made.full.issue, [made.full.certificate]
    for name in issue.manifest["body"]["documents"]:
        content = dict(made.full.client)[layout.document_member(name)]
        found = check_pdf(content, lab)
        assert (found.trusted, found.manifest, holds(content)) == (
            True,
            issue.manifest["body"],
            True,
        )
        assert manifests.digest(issue) in "".join(poppler(content, "pdftotext", "-raw").split())
    printed = "".join(poppler(content, "pdftotext", "-raw").split())
    assert "self-signed" in printed
    assert f"http://127.0.0.1:8000/verify/{issue.certificate.token}/" in printed
    assert "ETSI.CAdES.detached" in poppler(content, "pdfsig", "-nocert")
    assert layout.ATTACHMENT in poppler(content, "pdfdetach", "-list")

    writer, appended = IncrementalPdfFileWriter(io.BytesIO(content)), io.BytesIO()
    writer.root["/Lang"] = pdf_string("fr")
    writer.update_root()
    writer.write(appended)
    for changed in (content.replace(b"Test Lab", b"Best Lab", 1), appended.getvalue()):
        assert not holds(changed)
        assert check_pdf(changed, lab).problems == ["The PDF was changed after it was signed."]
    assert not check_pdf(content.replace(b"0000>", b"0001>", 1), lab).ok


def test_a_bundle_without_a_plan_does_not_hold_without_its_method(verify, monkeypatch):
    lab = SmallLab()
    job = lab.accepted()
    commissions.end_early(actor=lab.client, commission=job, reason="Out of time")
    bundle = Exported.of(lab.issued(job))
    assert verify(bundle.client, bundle.certificate).ok
    others = {id: spec for id, spec in registry.installed().items() if id != "levels"}
    monkeypatch.setattr(registry, "installed", lambda: others)
    found = verify(bundle.client, bundle.certificate)
    assert found.exit == 1
    assert "is not installed" in found.problems[0]
