"""What the core gives a method that has no form or template of its own."""

from dataclasses import replace

from django.template.loader import render_to_string
from django.urls import reverse
from pydantic import Field

from evaluations import freezing, library, packs, registry
from evaluations.hooks import Planning
from evaluations.models.packs import original
from evaluations.packs.parts import Text
from evaluations.packs.schema import CaseBase
from methods.voice import hooks
from tests.evaluations.own_pack import ID, publish
from tests.routes import visitor


class Riddle(CaseBase):
    method: str = "riddles"
    question: Text = Field(title="Ask")
    answer: str


def test_a_cases_text_lists_its_own_fields_as_text():
    case = Riddle(key="R1", title={"en": "Keys"}, question={"en": "What <opens>?"}, answer="A key")
    page = render_to_string("parts/case_text.html", {"version": {"parsed": case}})
    assert "<dt>Ask</dt><dd>What &lt;opens&gt;?</dd><dt>answer</dt><dd>A key</dd>" in page
    assert "riddles" not in page


def test_a_standards_page_lists_its_requirements():
    standard = packs.load_standard("code-assistant").model_copy(update={"grader": "riddles-1"})
    page = render_to_string("evaluations/standard_text.html", {"standard": standard})
    assert page.count("<tr>") == len(standard.requirements) + 1 > 1


def test_a_plan_holds_each_case_of_the_library_once(lab, monkeypatch):
    monkeypatch.setattr(hooks, "METHOD", replace(hooks.METHOD, planning=Planning()))
    shipped = packs.load_cases("voice-assistant")[:20]
    monkeypatch.setattr(packs, "load_cases", lambda name: shipped)
    library.install_packs("voice-assistant")
    commission = lab.accepted(standard="voice-assistant")
    form = freezing.form_class(commission.pack)(commission, data={})
    assert form.is_valid()
    planned = freezing.freeze(actor=lab.tester, form=form).outline.cases
    assert sorted(case.name for case in planned) == sorted(case.key for case in shipped)


def test_a_pack_is_stored_with_the_keys_that_its_method_does_not_use():
    standard = packs.load_standard("tcaici-126")
    stored = standard.model_dump(mode="json")
    assert (stored["sides"], stored["conventions"]["task_share"]) == ({}, "0")
    assert stored["requirements"][0]["side"] == ""
    assert packs.parse_standard(stored) == standard


def test_a_removed_methods_published_standard_breaks_no_list(lab, monkeypatch):
    publish(lab)
    commission = lab.submitted(standard=ID)
    # Before the patch, since the first request fills the process's routes and caches.
    client = visitor(lab.client)
    assert client.get(reverse("standard", args=[ID])).status_code == 200
    others = {id: spec for id, spec in registry.installed().items() if id != "levels"}
    shipped = ["voice-assistant"]
    monkeypatch.setattr(registry, "installed", lambda: others)
    monkeypatch.setattr(packs, "names", lambda: shipped)
    original.cache_clear()
    assert commission.number in client.get(reverse("commissions")).text
    assert client.get(reverse("commission-new")).status_code == 200
    assert client.get(reverse("standard", args=[ID])).status_code == 404
