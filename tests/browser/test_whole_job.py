"""A phone's way from commission to certificate, through the pages, from an empty data folder."""

import csv
import html
import http.client
import io
import re
import subprocess
from contextlib import closing
from datetime import date
from types import SimpleNamespace
from urllib.parse import urlencode, urljoin, urlsplit

from playwright.sync_api import expect
from python_calamine import CalamineWorkbook

from labsite.demo import pictures
from tests.migrated import new_home
from tests.server import serving

ROOM = {"temperature": 23, "humidity": 45, "pressure": 101, "illuminance": 500, "noise": 40}
PHOTO = {"name": "screen.png", "mimeType": "image/png", "buffer": pictures.screenshot().read()}
MODEL_PATIENCE = 600_000


def test_a_phone_goes_from_commission_to_certificate(tmp_path, new_person, program):
    pdftotext = program("pdftotext")
    with serving(new_home(tmp_path / "lab"), {"OMP_NUM_THREADS": "1"}) as server:
        lab = found_the_lab(server, new_person)
        commission(lab)
        plan(lab)
        get_the_bench_ready(lab)
        # Entered first, so that the worker loads its model while the bench goes on.
        enter_outputs(lab)
        work_the_bench(lab)
        correct_a_verdict(lab)
        pass_the_rest(lab)
        settle_alpha(lab)
        read_the_grade(lab)
        review_and_issue(lab)
        download_the_documents(lab, pdftotext)
        visit_the_other_pages(lab)
        assert "Traceback" not in server.output


def found_the_lab(server, new_person):
    manager = new_person(server.url)
    manager.join(
        server.first_link, "manager", name="Manager", name_zh="检测实验室", address_zh="示例路 1 号"
    )
    lab = SimpleNamespace(manager=manager, url=server.url)
    for role in ("tester", "reviewer", "signatory", "client"):
        manager.click("Invite a person")
        manager.fill(name=role.title(), organisation="Phone Co." if role == "client" else "")
        manager.tick("roles", role)
        manager.submit()
        person = new_person(server.url)
        person.join(manager.page.inner_text("#link"), role)
        setattr(lab, role, person)
    manager.look("invited")

    latecomer = new_person(server.url)
    latecomer.open(server.first_link)
    latecomer.sees("This link has been used")
    latecomer.look("sign-in")
    latecomer.context.close()
    return lab


def commission(lab):
    client, manager, tester = lab.client, lab.manager, lab.tester
    client.click("New commission")
    client.fill(
        applicant_address="2 Example Road",
        contact="client@example.com",
        product="Phone <One>",
        model="P-1",
        software_version="unknown",
    )
    client.tick("target", 3)
    client.field("attachments").set_input_files(PHOTO)
    client.field("accepts_rule").check()
    client.look("commission-new")
    client.submit()
    lab.path = urlsplit(client.page.url).path

    manager.start_job("Accept or return")
    manager.click("Return to the client")
    manager.fill(reason="Name the software version.")
    manager.submit()

    client.start_job("Amend and submit again")
    client.sees("Name the software version.")
    client.click("Amend and submit again")
    client.fill(software_version="OS 1.0")
    client.field("accepts_rule").check()
    client.submit()

    manager.start_job("Accept or return")
    manager.click("Accept the commission")
    manager.field("tester").select_option(label="Tester")
    manager.fill(due=date.max)
    manager.look("assign")
    manager.submit()

    tester.open("/")
    tester.look("home")
    tester.click("Record a sample")
    tester.fill(serial="SN-001", condition="Intact")
    tester.look("sample")
    tester.submit()
    tester.sees("SN-001")
    tester.look("commission")


def plan(lab):
    tester, page = lab.tester, lab.tester.page
    tester.start_job("Plan the test")
    tester.click("Propose a plan")
    tester.sees("Satisfies clause 6", "#matrix")
    tester.look("plan")

    tester.fill(q="5.2.1.1.2a")
    tester.click("Search")
    for box in tester.field("case").all():
        box.uncheck()
    tester.sees("5.2.1.1.2a", "#matrix .gaps")
    tester.click("Save changes")
    tester.sees("Has gaps", "#matrix")
    expect(page.get_by_role("button", name="Freeze the plan")).to_be_disabled()
    tester.look("plan-gap")

    for box in tester.field("case").all():
        box.check()
    tester.sees("Satisfies clause 6", "#matrix")
    tester.click("Save changes")
    tester.click("Freeze the plan")
    tester.sees("The plan is frozen")


def get_the_bench_ready(lab):
    tester = lab.tester
    tester.click("Start a run")
    tester.look("run")
    tester.submit()
    tester.sees("This case is tested offline")
    prepare(tester)

    tester.sees("The room has no reading")
    tester.press("Space")
    tester.click("Add an instrument")
    tester.fill(name="Meter", serial="SN-1", calibrated="2020-01-01", due="2099-01-01")
    tester.submit()
    tester.fill(**ROOM | {"noise": 55})
    for quantity in ROOM:
        tester.field(f"{quantity}_by").select_option(label="Meter (SN-1)")
    tester.look("reading")
    tester.submit()
    tester.sees("The room is out of range: Noise 55")
    expect(tester.page.get_by_role("button", name="Start attempt")).to_have_count(0)
    tester.look("bench-blocked")
    tester.press("Space")
    tester.fill(**ROOM)
    tester.submit()
    tester.sees("Start attempt 1 of 3")


def prepare(tester):
    tester.press("Space")
    tester.fill(room="Room 1")
    for box in tester.page.locator("main [type=checkbox]").all():
        box.check()
    tester.look("prepare")
    tester.submit()


def enter_outputs(lab):
    """The phone answers each text with its reference, which the library's export holds."""
    tester = lab.tester
    tester.open("/standards/gbz-177.3/cases/")
    tester.look("cases")
    references = {case["key"]: case["reference"] for case in download_rows(tester, "Export")}
    tester.open(f"{lab.path}generation/")
    tester.click("Import outputs")
    tester.look("import")
    first, *others = [row["id"] for row in download_rows(tester, "Download a sheet to fill in")]

    tester.tab("testing", "Generation quality")
    tester.click(re.compile(f"^{first} "))
    tester.fill(text=references[first], seconds=2)
    tester.look("bench-output")
    tester.click("Record the output")

    sheet = io.StringIO()
    rows = [(key, references[key], 2) for key in others]
    csv.writer(sheet).writerows([("id", "output", "seconds"), *rows])
    upload = {"name": "outputs.csv", "mimeType": "text/csv", "buffer": sheet.getvalue().encode()}
    tester.tab("testing", "Generation quality")
    tester.click("Import outputs")
    tester.page.set_input_files("[type=file]", upload)
    tester.submit()
    tester.look("import-preview")
    tester.click("Confirm")
    tester.sees(f"Outputs recorded: {len(others)}.")


def download_rows(person, link):
    path = person.download(person.page.get_by_role("link", name=link, exact=True))
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(path.read_bytes()))
    header, *rows = workbook.get_sheet_by_index(0).to_python()
    return [dict(zip(header, row, strict=True)) for row in rows]


def work_the_bench(lab):
    tester, page = lab.tester, lab.tester.page
    attempts = page.locator("main tbody tr")
    tester.start_job("Go to the bench")

    # With the camera on, a pass and its photo take two keystrokes.
    key = page.inner_text("#case").split()[0]
    page.select_option("#observe-source", "camera")
    tester.press("Space")
    tester.press("p")
    tester.sees(f"{key}: Passed")
    tester.sees("Start attempt 1 of 3")
    page.select_option("#observe-source", "")
    tester.click("All cases and runs")
    tester.fill(q="5.2.1.1.2a")
    tester.click("Search")
    with page.expect_navigation():
        page.locator("tbody a").first.click()

    # A double click starts one attempt, and a reload keeps it and its clock.
    with page.expect_navigation():
        page.get_by_role("button", name="Start attempt").dblclick()
    expect(page.locator(".timer b")).not_to_have_text(re.compile("^(0:00)?$"))
    page.reload()
    assert float(page.get_attribute(".timer[data-running]", "data-elapsed")) >= 1
    expect(attempts).to_have_count(1)
    tester.look("bench-running")

    # A.1.1: an interruption uses up no attempt.
    tester.press("i")
    tester.look("bench-verdict")
    tester.press("1")
    expect(attempts).to_contain_text(["Low-battery pop-up"])
    tester.sees("Start attempt 1 of 3")

    # Three failures fail the case.
    lab.failed_case, key = page.url, page.inner_text("#case").split()[0]
    for stroke in ("Space", "f", "Space", "f", "Space", "f"):
        tester.press(stroke)
    page.keyboard.press("n")
    page.keyboard.type("Opened the wrong app")
    page.keyboard.press("Escape")
    tester.field("evidence").set_input_files(PHOTO)
    tester.press("f")
    tester.sees(f"{key}: Failed")
    tester.open(lab.failed_case)
    expect(attempts).to_have_count(4)
    expect(attempts.last).to_contain_text("Opened the wrong app")
    expect(page.get_by_role("button", name="Start attempt")).to_have_count(0)
    evidence = page.request.get(attempts.last.locator("a.file").get_attribute("href"))
    assert evidence.body() == PHOTO["buffer"]


def correct_a_verdict(lab):
    tester, reviewer = lab.tester, lab.reviewer
    lab.client.open(f"{lab.path}grade/")
    lab.client.sees("Target missed")
    lab.client.look("grade-missed")

    tester.page.get_by_role("link", name="Correct", exact=True).last.click()
    tester.tick("outcome", "pass")
    tester.fill(reason="The photo shows the right app.")
    tester.look("correct")
    tester.submit()

    reviewer.start_job(re.compile("^Review a judgement on"))
    reviewer.sees("The photo shows the right app.")
    reviewer.tick("approved", "yes")
    reviewer.fill(reason="So it does.")
    reviewer.look("decide")
    reviewer.submit()
    tester.open(lab.failed_case)
    tester.sees("Passed", ".heading:has(#case)")


def pass_the_rest(lab):
    tester = lab.tester
    pass_by_plain_posts(lab)
    tester.start_job("Go to the bench")
    tester.sees("This case is tested online")
    prepare(tester)
    pass_by_plain_posts(lab)
    tester.open(f"{lab.path}bench/")
    expect(tester.page.locator(".progress")).to_have_text(
        re.compile(r"\b(\d+) of \1 cases finished, 0 failed")
    )
    tester.look("bench-cases")


def pass_by_plain_posts(lab):
    """Post the bench's own forms in the tester's session, until it offers no case to start."""
    cookies = {cookie["name"]: cookie["value"] for cookie in lab.tester.context.cookies()}
    headers = {
        "Cookie": "; ".join(f"{name}={value}" for name, value in cookies.items()),
        "X-CSRFToken": cookies["csrftoken"],
        "Content-Type": "application/x-www-form-urlencoded",
    }

    def visit(path, **form):
        connection.request("POST" if form else "GET", path, urlencode(form), headers)
        response = connection.getresponse()
        text = response.read().decode()
        assert response.status in (200, 302), text
        return text or visit(urljoin(path, response.headers["Location"]))

    with closing(http.client.HTTPConnection(urlsplit(lab.url).netloc, timeout=60)) as connection:
        text = visit(f"{lab.path}bench/")
        while start := re.search(r'action="([^"]+/start/)"', text):
            key = re.search(r'name="request_key" value="([^"]+)"', text)[1]
            text = visit(html.unescape(start[1]), request_key=key)
            text = visit(
                re.search(r'action="([^"]+/verdict/)"', text)[1], outcome="pass", observation="Done"
            )


def settle_alpha(lab):
    tester, page = lab.tester, lab.tester.page
    tester.tab("testing", "Generation quality")
    expect(page.get_by_text("Outputs waiting for the model")).to_have_count(
        0, timeout=MODEL_PATIENCE
    )
    page.reload()
    expect(page.locator("td.alpha", has_not_text="Similarity")).to_have_count(0)
    expect(page.locator("td.alpha", has_text="not yet confirmed").first).to_be_visible()
    expect(page.locator(".chart .main-svg").first).to_be_visible()
    tester.look("generation")
    tester.start_job("Confirm α")
    expect(page.locator(".sample.current")).to_be_visible()
    tester.look("alphas")
    for _ in range(page.locator(".sample").count()):
        page.keyboard.press("1")
    tester.press("Enter")
    expect(page.get_by_text("not yet confirmed")).to_have_count(0)
    expect(page.get_by_text("Waiting for a person")).to_have_count(0)


def read_the_grade(lab):
    tester = lab.tester
    tester.start_job("Submit for review")
    tester.tab("results")
    tester.sees("L3", "#level")
    tester.sees("Target reached")
    tester.look("grade")
    tester.click("5.2.3.3.2")
    tester.sees("enROUGE-L")
    tester.look("requirement")


def review_and_issue(lab):
    tester, reviewer, signatory = lab.tester, lab.reviewer, lab.signatory
    for deviations, decision, comment in (
        ("", "no", "State the deviations."),
        ("No deviation from the method.", "yes", ""),
    ):
        tester.click("Report")
        tester.click("Submit for review")
        tester.fill(deviations=deviations)
        tester.submit()
        reviewer.start_job("Review the report")
        reviewer.click("Review the report")
        reviewer.tick("approved", decision)
        reviewer.fill(reason=comment)
        reviewer.look("review")
        reviewer.submit()
    tester.click("Report")
    tester.sees("State the deviations.")

    signatory.start_job("Issue the report")
    signatory.look("report-approved")
    signatory.click("Issue the report")
    signatory.sees("The report and a certificate will be issued")
    signatory.fill(password=signatory.password)
    signatory.look("issue")
    signatory.click("Issue")


def download_the_documents(lab, pdftotext):
    client = lab.client
    client.start_job("Download the documents")
    links = client.page.get_by_role("link", name="(PDF)")
    expect(links).to_have_count(4, timeout=180_000)
    client.look("report-issued")

    def text_of(kind):
        path = client.download(links.filter(has_text=re.compile(f"{kind}.*English", re.I)))
        return " ".join(subprocess.check_output([pdftotext, path, "-"], text=True).split())

    report, certificate = text_of("report"), text_of("certificate")
    for fact in ("Phone <One>", "OS 1.0", "L3"):
        assert fact in report
        assert fact in certificate
    assert "SN-001" in report
    assert "No deviation from the method." in report


def visit_the_other_pages(lab):
    manager = lab.manager
    for path in ("people", "people/invite", "lab", "password", "commissions", "standards"):
        manager.open(f"/{path}/")
        manager.look(path.replace("/", "-"))
    manager.click("Case library")
    with manager.page.expect_navigation():
        manager.page.locator("tbody a").first.click()
    manager.look("case")
    manager.click("Edit")
    manager.look("case-edit")
    with manager.page.expect_navigation():
        manager.page.get_by_role("button", name="中文").click()
    expect(manager.page.locator("html")).to_have_attribute("lang", "zh-hans")
