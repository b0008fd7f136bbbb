"""The guides name buttons that exist, on pages that their readers can reach."""

from collections import defaultdict
from urllib.parse import urlsplit

from django.urls import resolve, reverse
from django.utils import translation
from lxml import html

from accounts.models import Role
from devices.self_service import allowances
from evaluations import commissions
from labsite import guides
from methods.levels.services import drafts
from reports import signoff
from scoring import bench, runs
from tests import routes
from tests.routes import visitor

SECTIONS = [(role, each) for role in Role.values for each in guides.sections(role)]


def named(section, language="zh"):
    return {match for step in section.steps for match in guides.NAMED.findall(step[language])}


def test_both_languages_name_the_same_buttons_and_every_page_is_a_route():
    known = set(routes.names("labsite.urls"))
    for _role, section in SECTIONS:
        assert named(section, "en") == named(section, "zh"), section.id
        assert set(section.pages) <= known, section.id


def test_every_link_opens_for_its_role_and_help_leads_to_the_page_s_section(lab):
    for role in Role.values:
        reader = visitor(getattr(lab, role), "zh-hans")
        page = html.fromstring(reader.get(reverse("guide", args=[role])).text)
        assert "[" not in page.find(".//main").text_content()
        for link in set(page.xpath("//a[@class='control']/@href")):
            assert reader.get(link, follow=True).status_code == 200, (role, link)
    assert 'class="control" href' not in visitor(lab.tester).get("/guide/manager/").text
    assert visitor(lab.tester).get("/guide/nobody/").status_code == 404

    assert 'href="/guide/manager/#people"' in visitor(lab.manager).get(reverse("people")).text
    assert guides.address(lab.tester, "bench-case") == "/guide/tester/#bench"
    assert guides.address(lab.reviewer, "plan") == "/guide/tester/#plan"
    assert guides.address(lab.client, "plan") == "/guide/client/"


def test_each_named_button_is_on_a_page_that_its_section_explains(lab):
    controls = defaultdict(set)
    allowances.change(actor=lab.manager, client=lab.client.organisation, enabled=True)

    def look(*roles):
        """Follow links from My work, to one page of each route that the role's guide explains."""
        for role in roles:
            reader = visitor(getattr(lab, role), "zh-hans")
            left = {route for each in guides.sections(role) for route in each.pages}
            queue = ["/"]
            for url in queue:
                response = reader.get(url, follow=True)
                page = html.fromstring(response.text)
                texts = page.xpath("(//a | //button | //summary | //label)/text()")
                controls[role, response.resolver_match.url_name] |= {t.strip() for t in texts}
                for link in page.xpath("//a[starts-with(@href, '/')]/@href"):
                    if (route := resolve(urlsplit(link).path).url_name) in left:
                        left.remove(route)
                        queue.append(link)

    job = lab.submitted()
    look("manager")
    commissions.send_back(actor=lab.manager, commission=job, reason="No manual")
    look("client")
    job = lab.accepted()
    look("manager", "tester")
    drafts.propose(actor=lab.tester, commission=job)
    look("tester")
    drafts.freeze(actor=lab.tester, commission=job)
    look("tester")
    runs.start_run(actor=lab.tester, commission=job, sample=job.samples.get(), build="1.0")
    look("tester")
    first = lab.cases(job)[0]
    lab.prepare(job, first.side)
    lab.attempt(job, first, "fail")
    running = lab.start(job, first)
    look("tester")
    bench.judge(actor=lab.tester, attempt=running, outcome="pass", output="Done")
    lab.finish(job)
    look("tester")
    report = signoff.submit(actor=lab.tester, commission=job)
    look("reviewer")
    signoff.review(actor=lab.reviewer, report=report, approved=True, reason="")
    look("signatory")
    report.refresh_from_db()
    lab.sign(report)
    look("signatory", "client")

    with translation.override("zh-hans"):
        missing = [
            (role, section.id, label)
            for role, section in SECTIONS
            for label, _route in named(section)
            if not any(
                translation.gettext(label) in controls[role, page]
                for page in ("home", *section.pages)
            )
        ]
    assert missing == []
