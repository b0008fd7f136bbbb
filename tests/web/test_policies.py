"""What a browser may run: nothing inline on a page, and nothing at all in a stored file."""

import io
import re

import pytest
from django.urls import reverse

from audit import files


def test_a_page_allows_no_inline_or_foreign_code(db, client):
    policy = client.get(reverse("login"))["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'; script-src 'self';")
    assert "unsafe" not in policy


def test_no_template_has_what_the_policy_would_block(settings):
    inline = re.compile(r'<style|<script(?![^>]*\bsrc=)|<[a-z][^<>]*\s(style|on[a-z]+|hx-on\S*)="')
    templates = list((settings.ASSETS / "templates").rglob("*.html"))
    assert templates
    assert [path.name for path in templates if inline.search(path.read_text())] == []


@pytest.mark.parametrize(
    ("name", "shown"), [("a.html", False), ("a.svg", False), ("a.png.xml", False), ("a.PNG", True)]
)
def test_a_stored_file_cannot_run_as_a_page(rf, name, shown):
    response = files.download(rf.get("/"), io.BytesIO(b"<script>alert(1)</script>"), name)
    assert response["Content-Type"] == ("image/png" if shown else "application/octet-stream")
    assert response["Content-Disposition"].startswith("inline" if shown else "attachment")
    assert response["Content-Security-Policy"].startswith("sandbox ")
    assert "script" not in response["Content-Security-Policy"]
