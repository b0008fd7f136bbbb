"""Case sets under a standard with levels, and cases that come with their files."""

import contextlib
import hashlib
import io
import zipfile
from uuid import uuid4

import pytest
from django.core.files.base import ContentFile
from django.test import Client
from django.urls import reverse

from accounts import tokens
from audit import files
from audit.inspection import inspect
from common.errors import Refusal
from evaluations import case_uploads, library
from evaluations.case_sets import importing
from evaluations.case_uploads import CaseUpload
from evaluations.models import SetImport
from labsite.celery import app
from methods.levels import case_sheets
from methods.levels.services import drafts, tailoring
from tests.evaluations.material import (
    NAME,
    ROW,
    SHIPPED,
    STANDARD,
    own_scenarios,
    post,
    sheet,
    upload,
)

PUSH = "- {do: open}\n- {do: push, file: 合同.pdf}\n- {do: reply, contains: [甲方]}"
WITH_FILE = {**ROW, "files": "合同.pdf", "script": PUSH}


@pytest.fixture(autouse=True)
def no_worker(monkeypatch):
    monkeypatch.setattr(app, "send_task", lambda *arguments, **options: None)


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return content.getvalue()


def read(members):
    return case_sheets.read_cases(STANDARD, CaseUpload(zipped(members), "a.ZIP"))


def checked(actor, case_set, content, name="cases.csv"):
    started = importing.upload(actor=actor, case_set=case_set, file=ContentFile(content, name))
    importing.check(actor=actor, upload=started, mapping=started.mapping)
    importing.process(started.id, started.job)
    return SetImport.objects.get(id=started.id)


def imported(actor, content, name="cases.csv", case_set=None):
    case_set = case_set or importing.create(actor=actor, standard=NAME, name="Ours")
    started = checked(actor, case_set, content, name)
    assert (started.error, started.problems) == ("", [])
    importing.confirm(actor=actor, upload=started)
    importing.process(started.id, started.job)
    return case_set.versions.last()


def test_a_labs_set_goes_into_a_plan_with_what_clause_6_needs_besides(lab, client):
    rows = [WITH_FILE, {**ROW, "key": "sc-01", "title_en": "In place of the library's"}]
    version = imported(lab.tester, zipped({"c.csv": sheet(*rows), "合同.pdf": b"%PDF"}), "a.zip")
    [material] = version.cases.get(case__key="LAB-1").parsed.materials
    assert files.read(material.sha256) == b"%PDF"
    commission, other = lab.accepted(), lab.accepted()
    assert "LAB-1" not in {case.key for case in drafts.workspace(other).available.values()}

    client.force_login(lab.tester)
    assert "Ours #1" in post(client, "plan-propose", commission, source=version.id).text
    by = {"actor": lab.tester, "commission": commission}
    space = drafts.workspace(commission)
    needed = drafts.drafted(commission) - space.of_source
    drafts.edit(**by, add=set(), remove=needed, reason="Only ours")
    with pytest.raises(Refusal, match="gaps"):
        drafts.freeze(**by)
    drafts.propose(**by)
    outline = drafts.freeze(**by).outline
    keys = [case.key for case in outline.cases]
    assert {"LAB-1", "sc-01"} < set(keys)
    assert "SC-01" not in keys
    assert outline.source == {"id": str(version.id), "name": "Ours #1", "clients_own": False}
    assert "Ours #1" in client.get(reverse("plan", args=[commission.id])).text

    imported(lab.tester, sheet({**ROW, "key": "LAB-2"}), case_set=version.case_set)
    drafts.revise(**by)
    assert drafts.freeze(**by, reason="Again").outline.cases == outline.cases
    assert inspect().problems == []


def test_an_attempted_case_keeps_its_id_from_a_sets_case(lab):
    commission = lab.on_bench()
    tried = next(case for case in commission.plans.get().outline.cases if case.key == "SC-01")
    lab.prepare(commission, tried.side)
    lab.attempt(commission, tried)
    version = imported(lab.tester, sheet({**ROW, "key": "SC-01"}))
    drafts.propose_from(actor=lab.tester, commission=commission, source=version)
    outline = drafts.freeze(actor=lab.tester, commission=commission, reason="Ours").outline
    assert [case.item for case in outline.cases if case.key == "SC-01"] == [tried.item]
    assert not outline.source


def test_the_librarys_export_is_a_set_whose_export_imports_unchanged(lab, client):
    cases = [case for case in SHIPPED if case.materials or case.key in ("SC-01", "SU-01")]
    version = imported(lab.tester, case_sheets.write_cases(cases), "cases.xlsx")
    stored = {each.parsed.key: each.parsed for each in version.cases.all()}
    assert stored == {case.key: case for case in cases}
    client.force_login(lab.tester)
    assert "news.pdf" in client.get(version.case_set.get_absolute_url()).text
    exported = client.get(reverse("set-export", args=[version.case_set_id])).getvalue()
    assert imported(lab.tester, exported, "x.xlsx", version.case_set).digest == version.digest
    renamed = imported(lab.tester, b"key,title\nDO-01,New", case_set=version.case_set)
    kept = next(case for case in cases if case.key == "DO-01")
    assert renamed.cases.get().parsed.model_copy(update={"title": kept.title}) == kept


def test_a_clients_set_counts_only_after_review(lab, client):
    version = imported(lab.client, case_sheets.write_cases(own_scenarios(), own=True), "a.xlsx")
    commission = lab.accepted()
    by = {"actor": lab.tester, "commission": commission}
    with pytest.raises(Refusal, match="only after review"):
        drafts.propose_from(**by, source=version)
    client.force_login(lab.client)
    assert (
        "Ours #1"
        in post(client, "proposal-set", commission, source=version.id, rationale="Cars").text
    )
    assert not any(case.proposed for case in drafts.workspace(commission).available.values())
    proposal = commission.proposals.get()
    tailoring.review_proposal(actor=lab.reviewer, proposal=proposal, approved=True, reason="Fit")
    drafts.propose(**by)
    assert sum(case.proposed for case in drafts.freeze(**by).outline.cases) == len(own_scenarios())

    labs = imported(lab.tester, sheet(ROW))
    with pytest.raises(Refusal, match="the client's case sets"):
        tailoring.propose_set(
            actor=lab.client, commission=lab.accepted(), source=labs, rationale="Theirs"
        )


def test_a_client_writes_no_script_and_names_no_file_of_the_labs(lab):
    case_set = importing.create(actor=lab.client, standard=NAME, name="Ours")
    own = {**ROW, "scenario": "Driving"}
    rows = [{**own, "script": PUSH}, {**own, "key": "K2", "files": "news.pdf"}]
    script, file = (message for _, message in checked(lab.client, case_set, sheet(*rows)).problems)
    assert "Only the lab writes scripts" in script
    assert "no file “news.pdf”" in file


def test_the_api_proposes_from_one_of_the_drafts_sets(lab):
    version, commission = imported(lab.tester, sheet(ROW)), lab.accepted()
    secret = tokens.make(actor=lab.tester, name="CI", role="tester")
    api = Client(headers={"authorization": f"Bearer {secret}"})

    def draft(**body):
        url = f"/api/v1/commissions/{commission.id}/plan/draft/"
        return api.post(url, body, "application/json", headers={"idempotency-key": str(uuid4())})

    [id] = draft(start="proposal").json()["draft"]["sets"]
    assert draft(start="proposal", set_version=id).json()["draft"]["set_version"] == str(version.id)
    assert draft(start="proposal").json()["draft"]["set_version"] == id
    assert draft(start="proposal", set_version=None).json()["draft"]["set_version"] is None
    assert draft(set_version=id).status_code == 400
    assert draft(start="proposal", set_version=commission.id).status_code == 400


def test_the_library_takes_a_zip_whole_or_not_at_all(lab, client):
    client.force_login(lab.tester)
    url, digest = reverse("cases-import", args=[NAME]), hashlib.sha256(b"one").hexdigest()
    table = sheet(WITH_FILE, {**ROW, "key": "LAB-2", "files": "photo.jpg"})
    page = upload(client, url, zipped({"c.csv": table, "合同.pdf": b"one"}), "a.zip")
    assert "no file “photo.jpg”" in page.text
    assert not library.cases_of(NAME).filter(key__startswith="LAB").exists()
    for content in (b"one", b"two"):
        upload(
            client, url, zipped({"c.csv": table, "合同.pdf": content, "photo.jpg": b"x"}), "a.zip"
        )
    first, second = library.cases_of(NAME).get(key="LAB-1").versions.order_by("number")
    assert first.stored_files() == [digest]
    assert files.read(*second.stored_files()) == b"two"
    assert library.cases_of(NAME).get(key="LAB-2").versions.count() == 1


@pytest.mark.parametrize(
    "cell",
    ["A b.PDF\nc,d.jpg", "a b.pdf；c,d.jpg", "a b.pdf; docs/c,d.jpg", r"D:\x\a b.pdf;docs\c,d.jpg"],
)
def test_files_are_found_as_people_name_and_zip_them(cell):
    members = {"用例.csv": sheet({**ROW, "素材": cell}), "a b.pdf": "1", "docs/c,d.jpg": "2"}
    members |= {"prices.xlsx": "3", "Thumbs.db": "4", "old/a b.pdf": "6"}
    changes = read({"__MACOSX/._x": "5", **{f"top/{name}": d for name, d in members.items()}})
    assert [file.name for file in changes.whole()[0].materials] == ["a b.pdf", "c,d.jpg"]
    assert changes.notes == [
        "Files that no case names are left out: top/old/a b.pdf, top/prices.xlsx."
    ]


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"合同.pdf": "1"}, "no table"),
        ({"a.csv": "1", "b.xlsx": "2"}, "several tables: a.csv, b.xlsx"),
        ({"a.csv": sheet(WITH_FILE), "x/合同.pdf": "1", "y/合同.pdf": "2"}, "Give the folder"),
        ({"a.csv": sheet(WITH_FILE), "合同.pdf": ""}, "is empty"),
        ({"a.csv": sheet({**WITH_FILE, "files": ""}), "合同.pdf": "1"}, "has no file"),
        ({"a.csv": sheet(ROW), "big.pdf": "0" * 2001}, "at most"),
        ({f"{n}.pdf": "1" for n in range(2001)}, "2000 files"),
    ],
)
def test_a_bad_zip_is_refused_with_the_cause(monkeypatch, members, message):
    monkeypatch.setattr(case_uploads, "MAX_FILE_BYTES", 2000)
    with pytest.raises(Refusal, match=message):
        read(members).whole()


def test_a_zip_with_any_byte_changed_is_read_the_same_or_refused():
    content = zipped({"a.csv": sheet(WITH_FILE), "合同.pdf": "1" * 50})

    def cases(content):
        return case_sheets.read_cases(STANDARD, CaseUpload(content, "a.zip")).whole()

    for place in range(0, len(content), 3):
        with contextlib.suppress(Refusal):
            flipped = content[:place] + bytes([content[place] ^ 0x55]) + content[place + 1 :]
            assert cases(flipped) == cases(content)
