"""capture.js, with Chromium's fake camera and with the practice phone."""

import io
import subprocess
import sys
from pathlib import Path

import pytest
from django.urls import reverse
from PIL import Image
from playwright.sync_api import expect

from devices.practice.phone import PracticePhone
from tests.browser.test_refused_forms import static_file
from tests.lab import PASSWORD
from tests.migrated import migrated_home
from tests.routes import visitor
from tests.server import environment, serving

_SEED = """
import os, sys, django
os.environ["DJANGO_SETTINGS_MODULE"] = "labsite.settings"
django.setup()
from devices import registry
from tests.lab import SmallLab
lab = SmallLab()
job = lab.on_bench()
phone = {"name": "Phone", "kind": "appium", "url": sys.argv[1], "room": "Room 1"}
registry.save_device(actor=lab.tester, sample=job.samples.get(), **phone)
print(f"/commissions/{job.id}/bench/{lab.cases(job)[0].item}/")
"""


@pytest.fixture
def site(committed_lab, live_server):
    lab, job = committed_lab, committed_lab.on_bench()
    return {
        "url": live_server.url,
        "session": visitor(lab.tester).cookies["sessionid"].value,
        "cases": [reverse("bench-case", args=[job.id, case.item]) for case in lab.cases(job)[:3]],
    }


def test_the_verdicts_key_captures_the_photo_that_a_pass_needs(site, new_person):
    tester, (typed, captured, one_key) = new_person(site["url"]), site["cases"]
    page = tester.page
    tester.context.route("**/static/**", static_file)
    tester.context.add_cookies(
        [{"name": "sessionid", "value": site["session"], "url": site["url"]}]
    )

    tester.open(typed)
    tester.press("Space")
    tester.press("p")
    tester.sees("needs an observation", within=".notice[role=alert]")
    page.keyboard.press("o")
    page.keyboard.type("The torch is on")
    page.keyboard.press("Escape")
    tester.look("observation-typed")
    tester.press("p")
    tester.open(typed)
    tester.sees("The torch is on", within="main tbody")

    tester.open(captured)
    tester.press("Space")
    page.keyboard.press("c")
    tester.sees("Captured.", within="#observe-state")
    tester.look("observation-captured")
    tester.press("p")

    tester.open(one_key)
    tester.press("Space")
    tester.press("p")
    for case in (captured, one_key):
        tester.open(case)
        tester.sees("Passed", within="main tbody")
        expect(photo := page.locator("main tbody a.file")).to_have_count(1)
        frame = Image.open(io.BytesIO(page.request.get(photo.get_attribute("href")).body()))
        red, green, _blue = frame.getpixel((frame.width - 5, frame.height - 5))
        assert frame.width >= 640
        assert green > red + 50


def test_the_verdicts_key_takes_a_screenshot_through_the_devices_worker(tmp_path, new_person):
    home = migrated_home(tmp_path / "lab")
    with serving(home) as server, PracticePhone(speed=1000) as phone:
        seed, checkout = [sys.executable, "-c", _SEED, phone.url], Path(__file__).parents[2]
        case = subprocess.check_output(seed, env=environment(home), cwd=checkout, text=True).strip()
        tester = new_person(server.url)
        tester.open(case)
        tester.fill(username="tester", password=PASSWORD)
        tester.submit()
        tester.page.select_option("#observe-source", label="The screen of Phone")
        tester.press("Space")
        # The device's answer is held back: the clock must stop without it.
        tester.page.route("**/screenshot/", lambda route: None)
        with tester.page.expect_request("**/stop/"):
            tester.page.keyboard.press("p")
        with tester.page.expect_navigation():
            tester.page.unroute("**/screenshot/")
        tester.open(case)
        tester.sees("Passed", within="main tbody")
        address = tester.page.get_attribute("main tbody a.file", "href")
        assert tester.page.request.get(address).body().startswith(b"\x89PNG")
