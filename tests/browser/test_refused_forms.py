"""forms.js: a refusal that draws the page afresh loses nothing."""

from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.urls import reverse
from playwright.sync_api import expect

from evaluations import library
from methods.levels.services import drafts
from tests.methods.robots.site_lab import on_site
from tests.routes import visitor

# Notes the time that each form carries, and answers the first as a busy server does.
BUSY_ONCE = """
const send = fetch;
fetch = async (url, options) => {
  const earlier = sessionStorage.sent ?? "";
  sessionStorage.sent = `${earlier} ${options.body.get("seconds")}`;
  return earlier ? send(url, options) : new Response("", { status: 503 });
};
"""


@pytest.fixture
def site(committed_lab, live_server):
    lab, drafted = committed_lab, committed_lab.accepted()
    drafts.propose(actor=lab.tester, commission=drafted)
    tested, browser = lab.on_bench(), visitor(lab.tester)
    case = lab.cases(tested)[0]
    attempt = lab.start(tested, case)
    browser.post(reverse("attempt-stop", args=[attempt.id]))
    library.install_packs(standard := "ydt-6770")
    lab.standard = standard
    robot = on_site(lab)
    task = lab.cases(robot)[0]
    browser.post(reverse("trial-stop", args=[lab.start(robot, task).id]))
    return {
        "trial": reverse("bench-case", args=[robot.id, task.item]),
        "url": live_server.url,
        "session": browser.cookies["sessionid"].value,
        "plan": reverse("plan", args=[drafted.id]),
        "bench": reverse("bench-case", args=[tested.id, case.item]),
    }


@pytest.fixture
def running(committed_lab, live_server):
    lab, job = committed_lab, committed_lab.on_bench()
    lab.start(job, case := lab.cases(job)[0])
    return {
        "url": live_server.url,
        "session": visitor(lab.tester).cookies["sessionid"].value,
        "bench": reverse("bench-case", args=[job.id, case.item]),
    }


def static_file(route):
    own = settings.ASSETS / urlsplit(route.request.url).path.lstrip("/")
    route.fulfill(**{"path": own} if own.exists() else {"body": ""})


def test_a_refused_plan_verdict_or_trial_keeps_its_ticks_note_measures_and_files(site, new_person):
    tester = new_person(site["url"])
    tester.context.route("**/static/**", static_file)
    tester.context.add_cookies(
        [{"name": "sessionid", "value": site["session"], "url": site["url"]}]
    )

    tester.open(site["plan"])
    ticked = tester.page.locator("[name=case]:checked")
    for _box in range(ticked.count()):
        ticked.first.uncheck()
    tester.click("Save changes")
    tester.sees("reason", within=".notice[role=alert]")
    expect(ticked).to_have_count(0)
    expect(tester.page.locator("#freeze button")).to_be_disabled()

    tester.open(site["bench"])
    tester.fill(note="The torch came on late")
    uploads = {"photo.txt": b"seen", "blank.txt": b""}
    tester.field("evidence").set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in uploads.items()]
    )
    passing = tester.page.locator("[name=outcome][value=pass]")
    with tester.page.expect_navigation():
        passing.click()
    tester.sees("blank.txt", within=".notice[role=alert]")
    expect(tester.field("note")).to_have_value("The torch came on late")
    tester.sees("photo.txt", within="form.verdict")
    tester.look("refused-verdict")
    with tester.page.expect_navigation():
        passing.click()
    tester.open(site["bench"])
    for saved in ("The torch came on late", "photo.txt"):
        tester.sees(saved)

    tester.open(site["trial"])
    tester.fill(energy="12.5", helped=2)
    tester.field("unit").select_option("Wh")
    with tester.page.expect_navigation():
        tester.page.locator("[value=lab-fault]").click()
    expect(tester.page.locator(".notice[role=alert]")).to_be_visible()
    for name, value in {"energy": "12.5", "helped": "2", "unit": "Wh"}.items():
        expect(tester.field(name)).to_have_value(value)


def test_a_stop_that_meets_a_server_error_is_sent_again_with_its_first_time(running, new_person):
    tester = new_person(running["url"])
    tester.context.route("**/static/**", static_file)
    tester.context.add_cookies(
        [{"name": "sessionid", "value": running["session"], "url": running["url"]}]
    )

    tester.context.add_init_script(BUSY_ONCE)
    tester.open(running["bench"])
    with tester.page.expect_navigation():
        tester.page.keyboard.press("Space")
    first, second = tester.page.evaluate("sessionStorage.sent").split()
    assert first == second
    assert float(first) > 0
