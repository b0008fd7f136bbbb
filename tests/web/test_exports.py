import io
import re
from pathlib import Path

from django.conf import settings
from django.urls import reverse
from python_calamine import CalamineWorkbook

from evaluations import comments
from tests.routes import visitor
from web import exports

ROOT = Path(settings.ASSETS)


def exported(user, url, **query):
    response = visitor(user).get(url, {"download": "xlsx", **query})
    book = CalamineWorkbook.from_filelike(io.BytesIO(b"".join(response.streaming_content)))
    header, *rows = book.get_sheet_by_index(0).to_python()
    return [dict(zip(header, row, strict=True)) for row in rows]


def test_an_export_has_every_page_of_what_the_filter_finds_and_the_viewer_may_see(lab, monkeypatch):
    monkeypatch.setattr(exports, "PAGE_SIZE", 2)
    products = ["=1+1", "007", "<b>&amp;</b>", "1.10", "@SUM(A1)"]
    for product in products:
        lab.submitted(product=product, model="Wanted")
    lab.submitted(product="Another", model="Other")
    lab.submitted(client=lab.person("rival", "client", company="Rival"), model="Wanted")

    rows = exported(lab.client, reverse("commissions"), q="Wanted", page=2)
    assert [row["Product"] for row in rows] == [f"{each} Wanted" for each in reversed(products)]
    assert "Client" not in rows[0]
    assert len(exported(lab.manager, reverse("commissions"))) == 7
    assert visitor(lab.client).get(reverse("lab-timeline"), {"download": "xlsx"}).status_code == 403


def test_timelines_cards_and_a_pages_second_list_export_too(lab):
    commission = lab.on_bench()
    lab.attempt(commission, case := lab.cases(commission)[0], "fail", note="No light")
    comments.post(actor=lab.client, commission=commission, text="One\nTwo")
    timeline = exported(lab.tester, reverse("timeline", args=[commission.id]), all="")
    assert [row["#"] for row in timeline] == [str(n) for n in range(len(timeline), 0, -1)]
    [comment] = exported(lab.tester, reverse("comments", args=[commission.id]))
    assert comment["Comment"] == "One\nTwo"
    cases = exported(lab.client, reverse("requirement", args=[commission.id, case.requirements[0]]))
    assert "No light" in next(row for row in cases if case.key in row["Case"])["Attempts"]
    [meter] = exported(lab.manager, reverse("rooms"), download="instruments")
    assert meter["Serial number"] == "SN-1"


def test_a_list_past_the_limit_is_refused(lab, monkeypatch):
    monkeypatch.setattr(exports, "MOST_ROWS", 1)
    response = visitor(lab.manager).get(reverse("lab-timeline"), {"download": "xlsx"})
    assert (response.status_code, "Narrow the list" in response.text) == (409, True)


def sources(*patterns):
    found = (path for pattern in patterns for path in ROOT.glob(pattern))
    return {path: path.read_text() for path in found if not {"tests", ".venv"} & set(path.parts)}


def test_every_paged_list_has_an_export():
    templates = sources("templates/**/*.html", "methods/*/templates/**/*.html")
    paged = {path: text for path, text in templates.items() if "parts/pages.html" in text}
    assert len(paged) > 30
    listed = r"</table>|data-row|parts/(commission_)?table\.html|analysis/lines\.html"
    for path, text in paged.items():
        before, _found, after = text.partition("parts/pages.html")
        assert re.search(listed, before), f"{path} has no list that web/exports.py can read"
        assert "own_export" not in after or re.search("Export XLSX|export.html", before), path
        if "data-row" not in before and "</table>" in before:
            assert "<thead>" in before.rpartition("<table")[2], f"{path} has no headings"
    turners = [p.name for p, text in templates.items() if re.search("has_next|next_page_", text)]
    assert turners == ["pages.html"]
    packages = (f"{path.parent.name}/**/*.py" for path in ROOT.glob("*/__init__.py"))
    assert [p.name for p, text in sources(*packages).items() if "Paginator(" in text] == [
        "pages.py"
    ]


def test_an_export_does_not_work_out_the_next_step_for_each_of_its_pages(lab, monkeypatch):
    commission, asked = lab.on_bench(), []
    monkeypatch.setattr("labsite.tags.next_step", lambda *given: asked.append(given))
    url = reverse("bench-cases", args=[commission.id])
    assert (len(exported(lab.tester, url)), asked) == (len(lab.cases(commission)), [])
    visitor(lab.tester).get(url)
    assert len(asked) == 1
