import json
from itertools import combinations

import pytest
from django.core.files.base import ContentFile
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from hypothesis import given, settings
from hypothesis import strategies as st

from common.errors import Refusal
from evaluations import library, packs, tasks
from evaluations.case_sets import importing
from evaluations.writing import approval, batches, documents
from evaluations.writing.keywords import covering_pairs
from evaluations.writing.models import Batch, CaseDraft
from labsite.work_queue import jobs_of
from methods.coding.practice.server import PracticeCoder
from methods.coding.rules import replies
from methods.coding.services import checks, judges
from methods.coding.writing import keywords
from methods.coding.writing.sheet import SHEET
from tests import routes
from tests.evaluations.set_files import read_set
from tests.lab import SmallLab
from tests.routes import HOSTILE, PLANNERS, SECRET, STAFF, Route, Site, visitor

PACK = "code-assistant"
TEMPLATE = {
    "title": "Picking",
    "prefix": "GEN",
    "scenario": "script",
    "language": "python",
    "keywords": "measure：largest = max，smallest = min\n\nkind: list, set",
    "pairwise": False,
    "prompt": "Write pick(xs): the {measure} of a {kind} such as {1, 2}.",
    "reference": "def pick(xs):\n    return {measure.code}(xs)\n",
    "tests": "assert pick({kind}([1, 2])) == {measure.code}(1, 2)",
}
ROUTES = {
    "writing": Route(STAFF, "standard"),
    "batch-new": Route(PLANNERS, "standard way"),
    "batch": Route(STAFF, "batch"),
    "batch-resume": Route(PLANNERS, "batch", post=True),
    "batch-decide": Route("manager tester reviewer", "batch", post=True),
    "draft-edit": Route(PLANNERS, "draft"),
}


@pytest.fixture
def lab(db):
    return SmallLab(PACK)


def from_keywords(lab, actor=None, **changes):
    return batches.start(
        actor=actor or lab.tester, standard=PACK, way="keywords", **{**TEMPLATE, **changes}
    )


def generated():
    cases = library.cases_of(PACK).filter(current__facts__labels__has_key="generated")
    return [case.key for case in cases]


def test_generated_cases_are_marked_and_reach_the_library_only_by_approval(lab, program):
    program("bwrap")
    tester, reviewer = visitor(lab.tester), visitor(lab.reviewer)
    url = tester.post(reverse("batch-new", args=[PACK, "keywords"]), TEMPLATE)["Location"]
    first, second, third, _fourth = drafts = list(CaseDraft.objects.all())
    assert third.content["prompt"] == "Write pick(xs): the smallest of a list such as {1, 2}."
    assert third.content["reference"].endswith("min(xs)\n")
    assert [job.url for job in jobs_of(lab.reviewer)] == [url]
    assert generated() == []

    wrong = {**second.content, "reference": "def pick(xs): return 0"}
    tester.post(reverse("draft-edit", args=[second.id]), wrong)
    decide = reverse("batch-decide", args=[first.batch_id])
    ticked = {"approve": "", "draft": [f"{draft.id}:1" for draft in drafts[:2]]}
    assert tester.post(decide, ticked).status_code == 403
    assert "GEN-002: " in reviewer.post(decide, ticked, follow=True).text
    page = reviewer.post(decide, {"approve": "", "draft": f"{second.id}:2"}, follow=True)
    assert "fails the case" in page.text
    approval.edit(actor=lab.tester, draft=third, revision=1, tests="assert True")
    page = reviewer.post(decide, {"approve": "", "draft": f"{third.id}:2"}, follow=True)
    assert "pass an empty answer" in page.text
    reviewer.post(decide, {"reject": "", "draft": [f"{third.id}:2", f"{first.id}:1", "x"]})
    states = list(CaseDraft.objects.values_list("state", flat=True))
    assert states == ["approved", "waiting", "rejected", "waiting"]
    assert generated() == ["GEN-001"]

    again = from_keywords(lab, actor=lab.manager)
    assert ([draft.key for draft in again.drafts.all()], again.fruitless) == (["GEN-005"], 3)
    with pytest.raises(Refusal, match="did not write it"):
        approval.approve(actor=lab.manager, draft=again.drafts.get(), revision=1)
    with pytest.raises(Refusal, match="in the meantime"):
        approval.reject(actor=lab.reviewer, draft=CaseDraft.objects.get(id=second.id), revision=1)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"keywords": "measure: a\nno colon"}, "Line 2"),
        ({"keywords": "measure: a\nmeasure: b"}, "Line 2"),
        ({"keywords": "colour: red"}, "does not use {colour}"),
        (
            {"keywords": "\n".join(f"{n}: 1,2,3,4,5,6,7,8" for n in "abc"), "prompt": "{a}{b}{c}"},
            "512",
        ),
    ],
)
def test_bad_keywords_are_refused_with_the_reason(changes, message):
    request = {name: value for name, value in TEMPLATE.items() if name not in ("title", "prefix")}
    with pytest.raises(Refusal, match=message):
        keywords.pieces(**{**request, **changes})


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.lists(st.integers(1, 5), min_size=2, max_size=6))
def test_every_two_keywords_meet_in_few_cases(sizes):
    rows = covering_pairs(sizes)
    for a, b in combinations(range(len(sizes)), 2):
        assert len({(row[a], row[b]) for row in rows}) == sizes[a] * sizes[b]
    assert len(rows) <= 2 * max(sizes) ** 2 + 2


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "# FAQ\n**Q1:** Why?\nIn short.\n**A1:** Because.\nClear?\n"
            "## Other\nNo.\n2、问：怎么办？答：重试。",
            [("Why?\nIn short.", "Because.\nClear?"), ("怎么办？", "重试。")],
        ),
        (
            "# Guide\n## 1.2 安装\n运行：\n```\n# Why?\n```\n3. How long?\r\nA minute.\n## Empty",
            [("请说明：安装", "运行：\n```\n# Why?\n```"), ("How long?", "A minute.")],
        ),
        ("Only a note.", []),
    ],
)
def test_a_documents_questions_are_found_with_their_answers(text, expected):
    assert documents.questions_in(text) == expected


def test_a_file_and_a_library_case_give_drafts_by_rule(lab):
    def post(way, **data):
        data = {"title": "T", "prefix": way, "scenario": "questions", **data}
        return tester.post(reverse("batch-new", args=[PACK, way]), data)

    tester = visitor(lab.tester)
    post(
        "document",
        file=SimpleUploadedFile("a.txt", "问：如何重启？\n答：按电源键。".encode("gb18030")),
    )
    draft = CaseDraft.objects.get()
    assert (draft.content["prompt"], draft.content["title"]) == ("如何重启？", {"en": "T 001"})
    assert "paste its text" in post("document", file=SimpleUploadedFile("a", b"%PDF-1.7")).text
    assert "No question was found" in post("document", text="Hello.").text

    source = library.cases_of(PACK).get(key="PY-01").current
    post("rewrite", versions=[source.id], kinds=["typos", "dialect"], seed=1)
    rewritten = [draft.content for draft in CaseDraft.objects.filter(batch__way="rewrite")]
    assert len({source.parsed.prompt, *(content["prompt"] for content in rewritten)}) == 3
    assert {content["tests"] for content in rewritten} == {source.parsed.tests}


def test_a_model_writes_each_way_and_a_failure_can_be_resumed(lab, monkeypatch):
    monkeypatch.setattr(batches, "_send", lambda batch: tasks.write_drafts(str(batch.id), "en"))
    replies = iter(
        [
            "Sure:\n```python\ndef pick(xs): return max(xs)\n```",
            *["I cannot."] * 4,
            '```json\n[{"question": "Why?", "answer": "So.\\u0000"}, {"question": 1}]\n```',
        ]
    )
    source = library.cases_of(PACK).get(key="PY-01").current
    with PracticeCoder() as server:
        server.models["writer"] = lambda messages: "OK"
        writer = judges.register(actor=lab.manager, name="W", url=server.url, model="writer")
        server.models["writer"] = lambda messages: next(replies)
        server.faults = iter(["", "401"])
        batch = from_keywords(lab, reference="", writer=writer)
        assert (batch.done, bool(batch.error)) == (1, True)
        batches.resume(actor=lab.tester, batch=batch)
        references = [draft.content["reference"] for draft in batch.drafts.all()]
        assert references == ["def pick(xs): return max(xs)\n", *["I cannot."] * 3]

        common = {
            "standard": PACK,
            "actor": lab.tester,
            "title": "T",
            "prefix": "M",
            "writer": writer,
        }
        batch = batches.start(way="document", text="A.", scenario="ui", by_model=True, **common)
        assert batch.drafts.get().content["reference"] == "So."

        replies = iter(["帮个忙：" + source.parsed.prompt, "请写一个去重函数。"])
        request = {"versions": [str(source.id)], "kinds": ["colloquial", "synonyms"], "seed": 1}
        batch = batches.start(way="rewrite", **request, **common)
        assert (batch.drafts.count(), batch.fruitless, batch.is_writing) == (1, 1, False)


def test_the_pages_are_the_labs_alone_and_show_text_as_text(lab):
    batch = from_keywords(lab, title=HOSTILE, prompt=f"{SECRET}{HOSTILE}{{measure}}{{kind}}")
    values = {"standard": PACK, "way": "rewrite", "batch": batch.id}
    site = Site(lab, ROUTES, {**values, "draft": batch.drafts.first().id})
    assert set(ROUTES) == set(routes.names("evaluations.writing.urls"))
    unowned = [route.args for route in ROUTES.values()]
    assert site.faults(lab.submitted(), unowned) == []
    assert Batch.objects.count() == 1


LINES = [
    {
        "task_id": "Example/0",
        "prompt": 'from math import floor\n\n\ndef half(n):\n    """Rounded down."""\n',
        "entry_point": "half",
        "canonical_solution": "    n = n / 2\n    return floor(n)\n",
        "test": "\n\ndef check(candidate):\n    assert candidate(5) == 2\n",
    },
    {
        "task_id": "JavaScript/0",
        "prompt": "/* Twice n. */\nconst twice = (n) => {\n",
        "canonical_solution": "  return 2 * n\n}\n",
        "test": "const testTwice = () => { console.assert(twice(2) === 4) }\ntestTwice()\n",
    },
]


def read(content, name):
    return read_set(packs.load_standard(PACK), content, name)


def test_humaneval_style_lines_import_as_they_are_and_their_solutions_pass(lab, program):
    program("bwrap")
    case_set = importing.create(actor=lab.tester, standard=PACK, name="Examples")
    file = ContentFile("\n".join(map(json.dumps, LINES)).encode(), "examples.jsonl")
    upload = importing.upload(actor=lab.tester, case_set=case_set, file=file)
    importing.check(actor=lab.tester, upload=upload, mapping=upload.mapping)
    importing.process(upload.id, upload.job)
    upload.refresh_from_db()
    importing.confirm(actor=lab.tester, upload=upload)
    importing.process(upload.id, upload.job)
    cases = [case.current.parsed for case in case_set.cases.all()]
    assert [(case.key, case.language, case.stub, case.reference) for case in cases] == [
        ("Example-0", "python", LINES[0]["prompt"], LINES[0]["canonical_solution"]),
        ("JavaScript-0", "javascript", LINES[1]["prompt"], LINES[1]["canonical_solution"]),
    ]
    for case in cases:
        checked = checks.check(packs.load_standard(PACK), case, replies.read(case.reference))
        assert checked.value["passed"] == {"tests": True}


def test_every_shipped_case_comes_back_from_its_row(monkeypatch):
    # Running them all would take a minute, and the pack's own tests do that.
    monkeypatch.setattr(checks, "require_sound", lambda case: None)
    shipped = packs.load_cases(PACK)
    lines = "\n".join(json.dumps(SHEET.write(case)) for case in shipped)
    cases, problems = read(lines.encode(), "cases.jsonl")
    assert problems == []
    assert [c.model_dump(exclude={"title"}) for c in cases] == [
        c.model_dump(exclude={"title"}) for c in shipped
    ]


def test_a_chinese_table_is_read_and_a_bad_row_is_named():
    table = (
        "编号,场景,问题,参考答案,语言\nA 1,DESIGN,问,答,\nA2,,问,,\nA3,,问,答,cobol\nA4,别的,问,答,"
    )
    cases, problems = read(table.encode(), "cases.csv")
    assert [(case.key, case.scenario, case.language) for case in cases] == [
        ("A-1", "design", "text")
    ]
    assert [row for row, _message in problems] == [3, 4, 5]
    for (_row, message), column in zip(problems, ("参考答案", "语言", "场景"), strict=True):
        assert f"column “{column}”" in message
