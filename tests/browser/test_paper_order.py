"""A paper order becomes a stamped report with the lab's own numbers, marks and verified method."""

import json
import re
import subprocess
from datetime import date
from types import SimpleNamespace
from urllib.parse import urlsplit

from playwright.sync_api import expect

from labsite.demo import pictures
from tests.browser.test_whole_job import PHOTO, ROOM, pass_by_plain_posts, prepare
from tests.migrated import new_home
from tests.server import GRADELAB, environment, serving

PACK = "gbz-177.3"
SEAL = {"name": "seal.png", "mimeType": "image/png", "buffer": pictures.seal().read()}
MARK = {"name": "mark.png", "mimeType": "image/png", "buffer": pictures.logo().read()}


def test_a_manager_takes_a_paper_order_to_a_stamped_report(
    tmp_path, new_person, program, time_authority
):
    pdftotext = program("pdftotext")
    with serving(new_home(tmp_path / "lab")) as server:
        lab = found_the_lab(server, new_person)
        make_the_report_its_own(lab.manager, time_authority)
        verify_the_method(lab)
        book(lab)
        run_the_cases(lab)
        report, bundle = review_and_issue(lab)
        assert "Traceback" not in server.output

    text = "".join(subprocess.check_output([pdftotext, "-raw", report, "-"], text=True).split())
    assert re.search(r"质检字〔\d{4}〕第00042号", text)
    facts = ("纸单科技有限公司", "CMA260000000001", "CNASL00001", "30日", "受控文件7号")
    assert [fact for fact in (*facts, "490154203237518") if fact not in text] == []
    assert "尚未在真机上试用" not in text

    for file in (report, bundle):
        command = [*GRADELAB, "verify", file, "--trust-tsa", time_authority.root, "--json"]
        found = json.loads(subprocess.check_output(command, env=environment(tmp_path / "none")))
        assert (found["ok"], found["timestamp"]["trusted"]) == (True, True)


def found_the_lab(server, new_person):
    manager = new_person(server.url)
    manager.join(
        server.first_link, "manager", name="Manager", name_zh="检测实验室", address_zh="示例路 1 号"
    )
    lab = SimpleNamespace(manager=manager, url=server.url)
    for name, roles in (("tester", ["tester"]), ("reviewer", ["reviewer"])):
        manager.open("/people/invite/")
        manager.fill(name=name.title())
        for role in roles:
            manager.tick("roles", role)
        manager.submit()
        setattr(lab, name, person := new_person(server.url))
        person.join(manager.page.inner_text("#link"), name)
    manager.open("/people/")
    manager.click("Manager")
    manager.tick("roles", "signatory")
    manager.tick("scope", PACK)
    manager.submit()
    return lab


def make_the_report_its_own(manager, time_authority):
    manager.open("/lab/numbers/")
    manager.fill(report="质检字〔{year}〕第{serial:05}号", report_next=42)
    manager.submit()

    manager.open("/lab/report/")
    manager.fill(objection_days=30, cma_number="260000000001", cnas_number="L00001")
    manager.field("seal").set_input_files(SEAL)
    for name in ("cma", "cnas"):
        manager.field(f"{name}_mark").set_input_files(MARK)
        manager.tick(f"{name}_scope", PACK)
    manager.look("report-settings")
    manager.click("Save")

    manager.open("/lab/time-stamps/")
    manager.fill(url=time_authority.url)
    manager.field("certificates").set_input_files(time_authority.root)
    manager.submit()


def verify_the_method(lab):
    tester, manager = lab.tester, lab.manager
    tester.open(f"/standards/{PACK}/verifications/new/")
    tester.fill(copy="受控文件 7 号", device="Phone P-0, OS 1.0")
    tester.page.click("#id_cases_all")
    tester.page.click("#id_conventions_all")
    tester.look("verification")
    tester.submit()
    manager.start_job(re.compile("method verification"))
    manager.tick("approved", "yes")
    manager.submit()


def book(lab):
    manager = lab.manager
    manager.open("/commissions/")
    manager.click("Book a commission")
    manager.fill(
        company="纸单科技有限公司",
        applicant_address="示例路 2 号",
        contact="010-00000000",
        product="Phone",
        model="P-1",
        software_version="OS 1.0",
        rule_accepted_by="The client's buyer",
    )
    manager.tick("target", 1)
    manager.field("attachments").set_input_files(PHOTO)
    manager.field("accepts_rule").check()
    manager.look("book")
    manager.submit()
    lab.path = urlsplit(manager.page.url).path

    manager.click("Accept the commission")
    manager.field("tester").select_option(label="Tester")
    manager.fill(due=date.max)
    for point in manager.field("confirmed").all():
        point.check()
    manager.submit()

    manager.click("Record a sample")
    manager.fill(serial="SN-001", condition="Intact", imei="490154203237518")
    manager.field("photos").set_input_files(PHOTO)
    manager.submit()
    manager.look("booked")
    for paper in ("form", "labels"):
        assert manager.page.request.get(f"{lab.path}print/{paper}/").body().startswith(b"%PDF")


def run_the_cases(lab):
    tester = lab.tester
    tester.start_job("Plan the test")
    tester.click("Propose a plan")
    tester.click("Freeze the plan")
    tester.click("Start a run")
    tester.submit()
    prepare(tester)
    tester.press("Space")
    tester.click("Add an instrument")
    tester.fill(name="Meter", serial="SN-1", calibrated="2020-01-01", due="2099-01-01")
    tester.submit()
    tester.fill(**ROOM)
    for quantity in ROOM:
        tester.field(f"{quantity}_by").select_option(label="Meter (SN-1)")
    tester.submit()
    pass_by_plain_posts(lab)
    tester.start_job("Go to the bench")
    prepare(tester)
    pass_by_plain_posts(lab)
    tester.start_job("Submit for review")
    tester.click("Submit for review")
    tester.submit()


def review_and_issue(lab):
    reviewer, manager = lab.reviewer, lab.manager
    reviewer.start_job("Review the report")
    reviewer.click("Review the report")
    reviewer.sees("Implausibly short attempts")
    reviewer.look("attention")
    reviewer.tick("approved", "yes")
    reviewer.submit()

    manager.start_job("Issue the report")
    manager.click("Issue the report")
    manager.fill(password=manager.password)
    manager.click("Issue")
    links = manager.page.get_by_role("link", name="(PDF)")
    expect(links).to_have_count(4, timeout=180_000)
    return (
        manager.download(links.filter(has_text=re.compile("report.*中文", re.I))),
        manager.download(manager.page.get_by_role("link", name=re.compile("^Evidence bundle"))),
    )
