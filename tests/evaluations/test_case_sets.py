"""Case sets, with the voice assistant's columns."""

import pytest
from django.core.exceptions import PermissionDenied
from django.core.files.base import ContentFile
from django.urls import reverse

from audit.inspection import inspect
from common.errors import Refusal
from evaluations import library, packs
from evaluations.case_sets import importing
from evaluations.models import SetImport
from labsite.celery import app
from tests import routes
from tests.evaluations.set_files import read_set
from tests.lab import SmallLab
from tests.labsite.api.caller import Caller
from tests.routes import ALL, HOSTILE, SECRET, Route, visitor

NAME = "voice-assistant"
EDITORS = "manager tester client"
ROUTES = {
    "case-sets": Route(ALL),
    "case-set-new": Route(EDITORS),
    "case-set": Route(ALL, "set"),
    "set-export": Route(ALL, "set"),
    "set-upload": Route(EDITORS, "set"),
    "set-import": Route(EDITORS, "import"),
    "set-mapping": Route(EDITORS, "import"),
    "set-confirm": Route(EDITORS, "import", post=True),
    "set-cancel": Route(EDITORS, "import", post=True),
    "set-problems": Route(EDITORS, "import"),
}
CLEAN = "id,utterance,intent\nA1,打开空调,ac.on\nA2,关闭空调,ac.off\n"


@pytest.fixture
def lab(db, monkeypatch):
    monkeypatch.setattr(library, "install_packs", lambda name: None)
    monkeypatch.setattr(app, "send_task", lambda *arguments: None)
    return SmallLab(NAME)


def checked(actor, case_set, text, mapping=None):
    file = ContentFile(text.encode(), "cases.csv")
    upload = importing.upload(actor=actor, case_set=case_set, file=file)
    importing.check(actor=actor, upload=upload, mapping=mapping or upload.mapping)
    importing.process(upload.id, upload.job)
    return SetImport.objects.get(id=upload.id)


def imported(actor, case_set, text, mapping=None, **options):
    upload = checked(actor, case_set, text, mapping)
    importing.confirm(actor=actor, upload=upload, **options)
    for _delivery in range(2):
        importing.process(upload.id, upload.job)
    return case_set.versions.last()


@pytest.mark.parametrize(
    "content",
    [
        "夜间回归用例\n\n编号;话术;期望意图\nA1;打开空调;ac.on\n;;\nA2;关闭空调;ac.off".encode(
            "gb18030"
        ),
        "ID\tUtterance\tINTENT\r\nA1\t打开空调\tac.on\r\nA2\t关闭空调\tac.off\r\n".encode("utf-16"),
        '{"id":"A1","text":"打开空调","intent":"ac.on"}\n{"intent":"ac.off","id":"A2","text":"关闭空调"}'.encode(),
    ],
)
def test_a_file_as_teams_save_it_gives_the_same_cases(content):
    standard = packs.load_standard(NAME)

    def read(content):
        return read_set(standard, content, "cases.txt")

    cases, problems = read(content)
    assert (len(cases), problems) == (2, [])
    assert cases == read(CLEAN.encode())[0]


def test_every_bad_row_is_listed_and_none_is_left_out_without_a_word(lab):
    case_set = importing.create(actor=lab.tester, standard=NAME, name="Nightly")
    text = "Ours,What is said,Goal\nA1,打开空调,ac.on\nA2,,ac.off\na1,开窗,window.open\n"
    mapping = {"id": 0, "utterance": 1, "intent": 2}
    upload = checked(lab.tester, case_set, text, mapping)
    assert [number for number, _message in upload.problems] == [3, 4]
    assert "What is said" in upload.problems[0][1]
    assert "already in row 2" in upload.problems[1][1]
    with pytest.raises(Refusal, match="Mend the bad rows"):
        importing.confirm(actor=lab.tester, upload=upload)
    assert not case_set.cases.exists()

    version = imported(lab.tester, case_set, text, mapping, leave_out=True)
    assert (version.number, version.counts["cases"], version.counts["left_out"]) == (1, 1, 2)
    assert checked(lab.tester, case_set, text).mapping == mapping


def test_an_import_is_previewed_again_if_another_was_saved_meanwhile(lab):
    case_set = importing.create(actor=lab.tester, standard=NAME, name="Nightly")
    upload = checked(lab.tester, case_set, CLEAN)
    imported(lab.tester, case_set, CLEAN.replace("关闭", "关掉") + "A3,开窗,window.open\n")
    importing.confirm(actor=lab.tester, upload=upload)
    importing.process(upload.id, upload.job)
    assert case_set.versions.count() == 1
    page = visitor(lab.tester).get(upload.get_absolute_url()).text
    for said in ("changed since the preview", "no longer hold: 1 (A3)", "关掉空调 → 关闭空调"):
        assert said in page


def test_the_preview_names_the_further_columns(lab):
    case_set = importing.create(actor=lab.tester, standard=NAME, name="Nightly")
    upload = checked(lab.tester, case_set, "text,intent,<i>Module\n打开空调,ac.on,空调\n")
    assert "&lt;i&gt;Module" in visitor(lab.tester).get(upload.get_absolute_url()).text


def test_an_unchanged_case_keeps_its_version_and_its_plan_item(lab):
    case_set = importing.create(actor=lab.client, standard=NAME, name="Ours")
    first = imported(lab.client, case_set, CLEAN + "A3,开窗,window.open\n")
    second = imported(
        lab.client, case_set, CLEAN.replace("关闭", "关掉") + "A4,关窗,window.close\n"
    )
    assert second.counts == {"cases": 3, "added": 1, "changed": 1, "dropped": 1, "left_out": 0}
    assert not library.cases_of(NAME).exists()

    commission = lab.accepted()
    plans = [lab.frozen(commission, source=v.id, reason="Newer") for v in (first, second)]
    before, after = ({case.key: case.item for case in plan.outline.cases} for plan in plans)
    assert [key for key in after if after[key] == before.get(key)] == ["A1"]
    assert plans[1].outline.source["name"] == "Ours #2"

    export = visitor(lab.client).get(reverse("set-export", args=[case_set.id]))
    file = ContentFile(b"".join(export.streaming_content), "again.xlsx")
    upload = importing.upload(actor=lab.client, case_set=case_set, file=file)
    importing.check(actor=lab.client, upload=upload, mapping=upload.mapping)
    importing.process(upload.id, upload.job)
    importing.confirm(actor=lab.client, upload=SetImport.objects.get(id=upload.id))
    importing.process(upload.id, upload.job + 1)
    assert case_set.versions.get(number=3).digest == second.digest

    assert inspect().problems == []
    second.cases.remove(second.cases.first())
    assert [problem.kind for problem in inspect().problems] == ["setversion"]


def test_a_set_is_private_to_its_client_and_the_labs_stay_secret(lab):
    shared = importing.create(actor=lab.tester, standard=NAME, name="Shared")
    imported(lab.tester, shared, f"id,utterance,intent\nA1,{SECRET},ac.on\n")
    own = importing.create(actor=lab.client, standard=NAME, name=HOSTILE)
    quoted = HOSTILE.replace('"', '""')
    text = f'id,utterance,intent\nA1,"{quoted}",ac.on\n"{quoted}",开窗,window.open\n'
    version = imported(lab.client, own, text, leave_out=True)
    assert sorted(routes.names("evaluations.case_sets.urls")) == sorted(ROUTES)
    site = routes.Site(lab, ROUTES, {"set": own.id, "import": checked(lab.client, own, text).id})
    assert site.faults(lab.submitted()) == []

    assert visitor(lab.client).get(shared.get_absolute_url()).status_code == 404
    with pytest.raises(PermissionDenied):
        importing.upload(actor=lab.client, case_set=shared, file=ContentFile(b""))
    rivals = lab.accepted(client=lab.rival)
    assert len(lab.frozen(rivals, source=shared.versions.get().id).outline.cases) == 1
    with pytest.raises(AssertionError, match="valid choice"):
        lab.frozen(rivals, source=version.id, reason="Theirs")


FULL = (
    "id,utterance,intent,slots,一级技能,二级技能,difficulty,关键词,时限,reject\n"
    "A1,风量调到三,ac.fan,level=3,空调,风量,hard,已调,7,\n"
    "A2,今天好累,,,空调,风量,hard,,7,yes\n"
)


@pytest.mark.parametrize(
    ("text", "changed"),
    [
        ("id,utterance\na1,风量调到三\n", {}),
        ("id,utterance\nA1,风量三档\n", {"turns": ["风量三档"]}),
        ("id,utterance,一级技能\nA1,风量调到三,空调\n", {}),
        ("id,utterance,关键词\nA1,风量调到三,\n", {"contains": []}),
        ("id,utterance\nA2,今天好累\n", {}),
        ("id,utterance,intent\nA2,今天好累,chat\n", {"intents": ["chat"], "reject": False}),
        (
            "id,utterance,reject\nA1,风量调到三,yes\n",
            {"intents": [], "reject": True, "slots": None, "contains": []},
        ),
    ],
)
def test_a_known_case_keeps_what_the_sheet_has_no_column_for(lab, text, changed):
    case_set = importing.create(actor=lab.tester, standard=NAME, name="Nightly")
    first = imported(lab.tester, case_set, FULL)
    [case] = imported(lab.tester, case_set, text).cases.all()
    before = first.cases.get(case=case.case).parsed.model_dump(mode="json")
    assert case.parsed == type(case.parsed).model_validate(before | changed)


def test_a_case_moved_to_another_group_leaves_its_skill_behind(lab):
    case_set = importing.create(actor=lab.tester, standard=NAME, name="Nightly")
    imported(lab.tester, case_set, FULL)
    [case] = imported(lab.tester, case_set, "id,utterance,一级技能\nA1,去公司,导航\n").cases.all()
    assert (case.parsed.skill, case.parsed.time_limit) == ("navigation", 7)


def test_a_code_case_keeps_its_tests_and_takes_a_new_stub(lab, program):
    program("bwrap")
    case_set = importing.create(actor=lab.tester, standard="code-assistant", name="Nightly")
    imported(
        lab.tester,
        case_set,
        "id,prompt,reference,tests,title,时限\n"
        'T/0,"def one():\n","    return 1\n",assert one() == 1,One,70\n',
    )
    text = 'id,prompt,reference\nT/0,"def one() -> int:\n","    return 1\n"\n'
    [case] = [version.parsed for version in imported(lab.tester, case_set, text).cases.all()]
    assert (case.tests, case.title.en, case.time_limit) == ("assert one() == 1", "One", 70)
    assert case.stub == "def one() -> int:\n"


def test_the_api_gives_a_cases_further_cells(lab):
    case_set = importing.create(actor=lab.tester, standard=NAME, name="Nightly")
    imported(lab.tester, case_set, "id,utterance,intent,车型\nA1,打开空调,ac.on,SUV")
    [row] = Caller(lab.tester).rows(f"case-sets/{case_set.id}/cases")
    assert (row["cells"]["intent"], row["cells"]["车型"]) == ("ac.on", "SUV")
