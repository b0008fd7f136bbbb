"""A tester registers the practice phone and makes its profile, through a real worker."""

import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect

from devices.practice.phone import PROFILE, PracticePhone
from tests.lab import PASSWORD
from tests.migrated import migrated_home
from tests.server import environment, serving

HOSTILE = "<img src=x>"
_SEED = """
import os, django
os.environ["DJANGO_SETTINGS_MODULE"] = "labsite.settings"
django.setup()
from tests.lab import SmallLab
SmallLab().accepted()
"""


def test_a_tester_makes_a_working_profile_from_the_screen(tmp_path, new_person):
    home = migrated_home(tmp_path / "lab")
    with serving(home) as server, PracticePhone(speed=1000) as phone:
        checkout = Path(__file__).parents[2]
        subprocess.run(
            [sys.executable, "-c", _SEED], env=environment(home), cwd=checkout, check=True
        )
        tester = new_person(server.url)
        page = tester.page
        tester.open("/devices/")
        tester.fill(username="tester", password=PASSWORD)
        tester.submit()
        tester.click("Register a device")
        tester.fill(name="Practice phone", url=phone.url, room="Room 1")
        tester.look("device-new")
        tester.submit()

        tester.click("Make a profile")
        page.get_by_role("button", name="Capture the screen").click()

        def listed(name):
            return page.locator(f".elements button[data-value$=':id/{name}']")

        page.locator(
            f"rect[data-element='{listed('input').get_attribute('data-element')}']"
        ).click()
        listed("input").focus()
        page.keyboard.press("ArrowDown")
        page.keyboard.press("Enter")

        expect(listed("reply")).to_have_count(1)
        phone.handset.new_conversation()
        phone.teach("Hello", reply=HOSTILE)
        phone.hear("Hello")
        page.get_by_role("button", name="Capture the screen").click()
        expect(listed("reply")).to_contain_text(HOSTILE)
        listed("reply").click()
        for part in ("input", "send", "reply"):
            expect(tester.field(part)).to_have_value(PROFILE[part]["value"])
        tester.look("profile-maker")

        page.get_by_text("Apps by role").click()
        page.locator("[data-role=app_notes]").click()
        tester.fill(name="Practice", rest="quiet_seconds: soon")
        tester.submit()
        tester.sees("quiet_seconds: Write a number.")
        expect(tester.field("app_notes")).to_have_value(PROFILE["package"])
        tester.fill(rest="quiet_seconds: 1")
        tester.submit()
        for line in ("Input box: 1 found", "Send button: 1 found", "Reply: 1 found", "Simulated"):
            tester.sees(line, "#probe")
        tester.look("device")
        tester.open("/devices/")
        tester.look("devices")
        assert "Traceback" not in server.output
