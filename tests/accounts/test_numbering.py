import lzma
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path
from urllib.parse import quote

import pytest
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from accounts import lab_settings, numbering
from accounts.models import Lab
from accounts.models.numbers import Numbered, default_patterns
from common.errors import Refusal
from evaluations import commissions, trail
from reports import signoff, tasks
from reports.bundles import Bundle
from reports.models import IssuedReport
from reports.verification.bundles import check_bundle
from tests.lab import APPLICATION, PASSWORD
from tests.labsite.api.team import Member
from tests.server import environment

CHINESE = "质检字〔{year}〕第{serial:05}号"
UPGRADE = """
import sqlite3, sys
with sqlite3.connect(sys.argv[1]) as database:
    database.execute("UPDATE accounts_lab SET number_pattern = '{kind}/{serial}'")
    database.execute("INSERT INTO accounts_counter VALUES ('R/', 41)")
    [old] = database.execute("SELECT number FROM reports_issue").fetchone()
from labsite.startup import set_up
set_up()
from accounts import numbering
from evaluations.models import Commission
commission = Commission.objects.exclude(samples=None).first().number
print(numbering.take("report"), numbering.take("sample", "", commission).removeprefix(commission))
print(numbering.UsedNumber.objects.filter(key=numbering.key_of(old)).count())
"""


def choose(lab, from_lims=(), **patterns):
    lab_settings.change_numbers(actor=lab.manager, patterns=patterns, from_lims=from_lims)


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [
        ("W{year}", "one serial"),
        ("{serial}-{serial:02}", "one serial"),
        ("{serial:99999}", "one serial"),
        ("{kind}-{serial}", "no placeholder {kind}"),
        ("{year.__class__}{serial}", "no placeholder"),
        ("{commission}-{serial}", "no placeholder {commission}"),
        ("{W-{serial}", "cannot hold “{”"),
        ("{{year}}{serial}", "cannot hold"),
        ("W\n{serial}", r"U\+000A"),
        ("𓀀{serial}", "cannot hold"),
        ("-{serial}", "begins with"),
        ("W" * 60 + "{serial}", "60 characters"),
    ],
)
def test_a_malformed_pattern_is_refused_with_its_cause(pattern, cause):
    with pytest.raises(Refusal, match=cause):
        numbering.check_pattern(Numbered.COMMISSION, pattern)


def test_serials_count_by_series_and_the_labs_year_and_resume_with_their_pattern(lab, monkeypatch):
    def number(kind, hour):
        now = datetime(2030, 12, 31, hour, tzinfo=UTC)
        monkeypatch.setattr("django.utils.timezone.now", lambda: now)
        return numbering.take(Numbered(kind))

    taken = [number(kind, 15) for kind in ("commission", "commission", "report")]
    assert taken == ["W2030-0001", "W2030-0002", "R2030-0001"]
    for pattern, expected in [
        ("W{year}-{serial:04}", "W2031-0001"),
        (CHINESE, "质检字〔2031〕第00001号"),
        ("{yy}{month}{day}{serial}", "3101011"),
        ("W{year}-{serial:06}", "W2031-000002"),
    ]:
        choose(lab, commission=pattern)
        assert number("commission", 16) == expected


PATTERNS = ["A{serial}", "A1{serial}", "a{serial}1", "A{serial:02}", "A0{serial}", "A({serial})"]
STEPS = st.tuples(
    st.sampled_from(Numbered),
    st.sampled_from(PATTERNS),
    st.just("") | st.from_regex(r"[AaＡ][01]?[123]", fullmatch=True),
)


@settings(derandomize=True, max_examples=15, deadline=None, suppress_health_check=list(HealthCheck))
@given(steps=st.lists(STEPS, min_size=8, max_size=20))
def test_no_number_is_given_out_twice_whatever_the_patterns_and_the_lims_do(lab, steps):
    taken = []
    with transaction.atomic():
        for kind, pattern, typed in steps:
            Lab.objects.update(number_patterns={kind: pattern})
            if typed and numbering.key_of(typed) in taken:
                with pytest.raises(Refusal, match="already been used"):
                    numbering.take(kind, typed)
            else:
                taken.append(numbering.key_of(numbering.take(kind, typed)))
        transaction.set_rollback(True)
    assert len(set(taken)) == len(taken)


def test_the_manager_sets_patterns_and_a_serial_only_goes_up(lab, client):
    client.force_login(lab.manager)
    url, form = reverse("lab-numbers"), default_patterns() | {"commission": "委｛serial：03｝号"}
    assert "委320号" in client.post(url, form | {"commission_next": 320}, follow=True).text
    assert lab.submitted().number == "委320号"
    for wrong, cause in [
        ({"commission_next": 320, "report": CHINESE}, "has reached 委320号"),
        ({"sample_next": 5}, "starts at 1 in each commission"),
        ({"report": "R"}, "one serial"),
    ]:
        assert cause in client.post(url, form | wrong).text
    assert Lab.current().number_patterns["report"] == default_patterns()["report"]


def test_a_lab_that_chose_its_lims_must_type_each_number_and_it_works_everywhere(
    lab, client, tmp_path
):
    choose(lab, Numbered.values)
    job, today = lab.submitted(), timezone.localdate()
    client.force_login(lab.manager)
    accept = reverse("commission-assign", args=[job.id])
    chosen = {"tester": lab.tester.id, "due": today + timedelta(days=9), "category": "type"}
    with pytest.raises(Refusal, match="from its LIMS"):
        commissions.assign(actor=lab.manager, commission=job, tester=lab.tester, due=chosen["due"])
    assert "number" in client.post(accept, chosen).context["form"].errors
    assert client.post(accept, chosen | {"number": " 委/〔2031〕7号 "}).status_code == 302
    assert "number" not in client.get(accept).context["form"].fields
    sample = {"serial": "S1", "condition": "Intact", "received": today, "code": "委/[2031]７号"}
    receive = reverse("sample-new", args=[job.id])
    assert "already been used" in client.post(receive, sample).text
    client.post(receive, sample | {"code": "样-7"})
    job.refresh_from_db()
    assert (job.number, job.category, job.samples.get().code) == ("委/〔2031〕7号", "type", "样-7")
    assert list(trail.altered_rows()) == []

    commissions.end_early(actor=lab.manager, commission=job, reason="Withdrawn")
    report, number = lab.approved(job), "质检字/〔2031〕第00007号"
    signature = {"password": PASSWORD, "inputs": report.inputs}
    for numbers, cause in [
        ({}, "LIMS"),
        ({"number": "R7", "certificate_number": "C7"}, "earns no"),
    ]:
        with pytest.raises(Refusal, match=cause):
            signoff.issue(actor=lab.signatory, report=report, **signature, **numbers)
    client.force_login(lab.signatory)
    client.post(reverse("report-issue", args=[report.id]), signature | {"number": number})
    tasks.render_documents(str(report.id))
    document = report.documents.get(kind="report", language="en")
    named = client.get(reverse("document", args=[document.id]))["Content-Disposition"]
    assert named.endswith(quote("质检字-〔2031〕第00007号-en.pdf"))
    for typed in (number, "质检字/[2031]第00007号"):
        assert len(client.get(reverse("search"), {"q": typed}).context["reports"]) == 1
    bundle = Bundle(IssuedReport.objects.get(), assessor=False)
    (path := tmp_path / bundle.file_name).write_bytes(b"".join(iter(bundle.read, b"")))
    found = check_bundle(path, [])
    assert (found.problems, found.manifest["report"]["number"]) == ([], number)


def test_a_program_may_give_numbers_where_the_lab_has_patterns(lab):
    manager, job = Member(lab.manager), lab.submitted()
    chosen = {"tester": lab.tester.id, "due": timezone.localdate() + timedelta(days=9)}
    accepted = manager.do(f"commissions/{job.id}/accept", **chosen, number="L-1", category="type")
    assert (accepted["number"], accepted["category"]) == ("L-1", "type")
    with pytest.raises(Refusal, match="settled at acceptance"):
        commissions.assign(
            actor=lab.manager, commission=job, tester=lab.tester, due=chosen["due"], number="L-2"
        )
    samples = f"commissions/{job.id}/samples"
    assert manager.do(samples, serial="1", condition="Intact", code="L-1-S01")["code"] == "L-1-S01"
    assert manager.do(samples, serial="2", condition="Intact")["code"] == "L-1-S02"
    job = lab.on_bench()
    lab.finish(job)
    report, numbers = lab.approved(job), {"number": "L-R", "certificate_number": "L-C"}
    signatory = Member(lab.signatory)
    signatory.do(f"reports/{report.id}/sign", password=PASSWORD, inputs=report.inputs, **numbers)
    assert (report.issue.number, report.issue.certificate.number) == ("L-R", "L-C")


def test_staff_may_give_the_number_at_booking_and_a_client_never(lab, client):
    choose(lab, ["commission"])
    order = APPLICATION | {"target": 1, "accepts_rule": True, "number": "委〔2031〕1号"}
    assert "Only the lab" in Member(lab.client).refusal("commissions", **order)
    order |= {"company": "Paper Phones", "rule_accepted_by": "Their manager"}
    client.force_login(lab.tester)
    client.post(f"{reverse('commission-new')}?standard={lab.standard}", order)
    manager = Member(lab.manager)
    assert "already been used" in manager.refusal("commissions", **order)
    [booked] = manager.read("commissions", number=order["number"])["results"]
    chosen = {"tester": lab.tester.id, "due": timezone.localdate() + timedelta(days=9)}
    assert manager.do(f"commissions/{booked['id']}/accept", **chosen)["number"] == order["number"]


@pytest.mark.sqlite_only
@pytest.mark.slow
def test_an_upgrade_keeps_patterns_counters_and_old_numbers(tmp_path):
    released = Path(__file__).parents[1] / "fixtures" / "format-1" / "lab.sqlite3.xz"
    (database := tmp_path / "lab.sqlite3").write_bytes(lzma.decompress(released.read_bytes()))
    command = [sys.executable, "-c", UPGRADE, database]
    printed = subprocess.check_output(command, env=environment(tmp_path), text=True)
    assert printed.split() == ["R/0042", "-S02", "1"]
