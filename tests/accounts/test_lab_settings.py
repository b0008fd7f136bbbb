import io
from datetime import UTC, datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from accounts import lab_settings, numbering
from accounts.models import Lab
from audit import files
from audit.models import AuditEntry
from common.errors import Refusal

FORM = {
    "name_zh": "新实验室",
    "address_zh": "示例路 2 号",
    "time_zone": "Asia/Tokyo",
    "number_pattern": "LAB/{kind}-{serial}",
    "certificate_months": 12,
}


def picture(size=(1600, 400), format="JPEG", mode="RGB", cut=None):
    content = io.BytesIO()
    Image.new(mode, size).save(content, format)
    return SimpleUploadedFile(f"picture.{format.lower()}", content.getvalue()[:cut])


def test_the_manager_sets_name_pictures_and_numbers_and_each_change_is_recorded(lab, client):
    client.force_login(lab.manager)
    page = client.post(reverse("lab"), {**FORM, "logo": picture(), "seal": picture()}, follow=True)
    assert "新实验室" in page.text
    entry = AuditEntry.objects.latest("id")
    assert (entry.action, entry.details["time_zone"]) == ("lab.changed", "Asia/Tokyo")
    assert client.post(reverse("lab"), FORM).status_code == 302
    assert AuditEntry.objects.latest("id") == entry
    client.logout()
    logo = Image.open(io.BytesIO(b"".join(client.get(reverse("logo")).streaming_content)))
    assert (logo.format, logo.size) == ("PNG", (800, 200))
    assert lab.submitted().number == "LAB/W-0001"


def test_bad_settings_change_nothing(lab, client):
    client.force_login(lab.manager)
    for wrong in (
        {"time_zone": "Mars/Base"},
        {"number_pattern": "{serial}"},
        {"certificate_months": 0},
        {"seal": SimpleUploadedFile("seal.png", b"<svg/>")},
        {"seal": picture(cut=2000)},
    ):
        assert client.post(reverse("lab"), FORM | wrong).context["form"].errors, wrong
    assert Lab.current().name_zh == "测试实验室"


def test_pages_show_times_in_the_labs_zone(lab, client):
    commission = lab.submitted(submitted=datetime(2026, 1, 1, 20, tzinfo=UTC))
    client.force_login(lab.client)
    assert "2026-01-02 04:00:00" in client.get(commission.get_absolute_url()).text


@pytest.mark.parametrize("size", [(5001, 5000), (14_000, 14_000)])
def test_a_huge_picture_is_refused(size):
    with pytest.raises(Refusal, match="25 megapixels"):
        files.store_picture(picture(size, "PNG", "1"))


def test_a_picture_that_needs_another_program_is_refused():
    with pytest.raises(Refusal, match="PNG or JPEG"):
        files.store_picture(picture((8, 8), "EPS"))


@pytest.mark.parametrize(
    "pattern",
    [
        "{year}-{serial}",
        "{kind}{year}{serial}",
        "{kind}1{serial}",
        "{kind}-{serial}-A",
        "{kind}{serial}-{serial}",
        "{kind}{month}-{serial}",
        "{kind} {serial}",
    ],
)
def test_a_pattern_that_is_malformed_or_could_repeat_a_number_is_refused(pattern):
    with pytest.raises(Refusal):
        numbering.check_pattern(pattern)


def test_serials_count_by_kind_and_by_the_labs_year_and_resume_with_their_pattern(lab, monkeypatch):
    def number(kind, hour):
        now = datetime(2030, 12, 31, hour, tzinfo=UTC)
        monkeypatch.setattr("django.utils.timezone.now", lambda: now)
        return numbering.next_number(kind)

    assert [number(kind, 15) for kind in "WWR"] == ["W2030-0001", "W2030-0002", "R2030-0001"]
    assert number("W", 16) == "W2031-0001"
    for pattern, expected in [("{kind}{serial}", "W0001"), ("{kind}{year}-{serial}", "W2031-0002")]:
        lab_settings.change_lab(actor=lab.manager, number_pattern=pattern)
        assert number("W", 16) == expected
