"""The rating page's script, on the real page, with the server's answers played back."""

from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.urls import reverse
from playwright.sync_api import expect

from tests.routes import visitor
from tests.scoring.test_panels import bench  # noqa: F401

URL = "http://127.0.0.1:8000"


@pytest.fixture
def rating_page(lab, bench):  # noqa: F811
    return visitor(lab.tester).get(reverse("panel-rating", args=[bench.round.id])).text


def test_ratings_wait_for_their_rater_to_sign_in_again(rating_page, new_person):
    def answer(route):
        request, path = route.request, urlsplit(route.request.url).path
        if path.startswith("/static/"):
            own = settings.ASSETS / path.lstrip("/")
            route.fulfill(**{"path": own} if own.exists() else {"body": ""})
        elif request.method == "GET":
            route.fulfill(body="" if "?" in request.url else rating_page, content_type="text/html")
        elif "renewed" in request.post_data:
            route.fulfill(json={})
        else:
            route.fulfill(status=302, headers={"Location": "/sign-in/"})

    rater = new_person(URL)
    rater.context.route("**/*", answer)
    rater.open("/")
    rater.page.get_by_role("button", name="Record as shown").click()
    rater.sees("You are no longer signed in")
    rater.sees("1", within="#unsaved")
    rater.context.add_cookies([{"name": "csrftoken", "value": "renewed", "url": URL}])
    rater.sees("0", within="#unsaved")
    expect(rater.page.locator("#failure")).to_be_hidden()
