"""Generating voice cases."""

import pytest
from django.urls import reverse

from evaluations import library, packs, tasks
from evaluations.writing import batches
from evaluations.writing.models import Batch, CaseDraft
from labsite.work_queue import jobs_of
from methods.coding.practice.server import PracticeCoder
from methods.coding.services import judges
from methods.voice.writing import rewording
from tests.lab import SmallLab
from tests.routes import visitor

PACK = "voice-assistant"
NAMED = {"title": "Climate", "prefix": "GEN"}
LABELS = {
    **NAMED,
    "skill": "climate/temperature",
    "semantic": "meaning/number",
    "intelligence": "L2",
    "difficulty": "easy",
}
PATTERNS = {
    **LABELS,
    "intents": "set_temperature",
    "keywords": "degrees：二十二 = 22，二十六 = 26\nzone: 主驾, 后排",
    "patterns": "{zone}调到{degrees}度\n\n调下温度 || {degrees}度",
}


@pytest.fixture
def lab(db, monkeypatch):
    shipped = packs.load_cases(PACK)[:10]
    with monkeypatch.context() as patch:
        patch.setattr(packs, "load_cases", lambda name: shipped)
        return SmallLab(PACK)


def written(lab, way, **data):
    answer = visitor(lab.tester).post(reverse("batch-new", args=[PACK, way]), data)
    assert answer.status_code == 302, answer.text
    return list(Batch.objects.first().drafts.all())


def approve(person, *drafts):
    ticked = [f"{draft.id}:{draft.revision}" for draft in drafts]
    url = reverse("batch-decide", args=[drafts[0].batch_id])
    return visitor(person).post(url, {"approve": "", "draft": ticked}, follow=True).text


def test_patterns_give_cases_with_slots_that_a_second_person_approves(lab):
    drafts = written(lab, "keywords", **PATTERNS)
    said = [(draft.content["turns"], draft.content["slots"]) for draft in drafts]
    assert len(said) == 6
    assert said[0] == (["主驾调到二十二度"], {"degrees": "22", "zone": "主驾"})
    assert said[-1] == (["调下温度", "二十六度"], {"degrees": "26"})
    assert written(lab, "keywords", **PATTERNS) == []
    assert "Review generated cases: Climate" in str(jobs_of(lab.reviewer))
    assert "Added to the library: 6." in approve(lab.reviewer, *drafts)
    case = library.cases_of(PACK).get(key="GEN-001").current
    assert (case.parsed.intents, case.facts["labels"]["generated"]) == (
        ("set_temperature",),
        "keywords",
    )
    other = visitor(lab.tester).get(reverse("writing", args=["code-assistant"]))
    assert "Climate" not in other.text
    assert visitor(lab.tester).get(reverse("writing", args=["ydt-6770"])).status_code == 404


def test_a_misspelt_placeholder_is_refused(lab):
    data = {**PATTERNS, "slots": "degrees={degree.value}"}
    page = visitor(lab.tester).post(reverse("batch-new", args=[PACK, "keywords"]), data)
    assert "There are no keywords for {degree}." in page.text


def test_a_manuals_commands_need_an_intent_before_approval(lab):
    text = "按下“语音”键后，您可以说：“太热了”、“温度二十度”。"
    first, second = written(lab, "document", **LABELS, text=text)
    assert (first.content["turns"], second.content["turns"]) == (["太热了"], ["温度二十度"])
    assert "GEN-002: It has no expected intent yet." in approve(lab.reviewer, second)
    edit = {"turns": "温度二十度", "intents": "set_temperature", "slots": "degrees=20"}
    visitor(lab.tester).post(reverse("draft-edit", args=[second.id]), edit)
    approve(lab.reviewer, CaseDraft.objects.get(id=second.id))
    assert library.cases_of(PACK).get(key="GEN-002").current.parsed.slots == {"degrees": "20"}


def test_rewording_keeps_what_is_expected(lab):
    source = library.cases_of(PACK).first().current
    drafts = written(
        lab, "rewrite", **NAMED, versions=[source.id], kinds=list(rewording.KINDS), seed=1
    )
    assert {"wording/polite", "wording/homophone"} <= {d.content["semantic"] for d in drafts}
    assert all(draft.content["slots"] == source.parsed.slots for draft in drafts)
    assert f"Added to the library: {len(drafts)}." in approve(lab.reviewer, *drafts)


@pytest.mark.parametrize("kind", rewording.KINDS)
def test_no_rule_changes_a_slots_words(kind):
    for case in packs.load_cases(PACK)[::5]:
        keep = [value for value in (case.slots or {}).values() if value in case.turns[-1]]
        said = rewording.by_rule(case.turns[-1], kind, case.key, keep)
        assert all(value in said for value in keep)


def test_a_model_writes_each_way(lab, monkeypatch):
    monkeypatch.setattr(batches, "_send", lambda batch: tasks.write_drafts(str(batch.id), "en"))
    listed = '[{"utterance": "好冷", "intent": "warm", "slots": {"level": 0}}, 1]'
    replies = iter(["主驾这边来个二十二度", "后排暖和点", f"Sure:\n```json\n{listed}\n```"])
    with PracticeCoder() as server:
        server.models["writer"] = lambda messages: "OK"
        writer = judges.register(actor=lab.manager, name="W", url=server.url, model="writer").id
        server.models["writer"] = lambda messages: next(replies)
        few = {"keywords": "degrees: 二十二=22\nzone: 主驾, 后排", "patterns": "{zone}{degrees}度"}
        # The second reply lost its number.
        [draft] = written(lab, "keywords", **PATTERNS | few, writer=writer)
        assert draft.content["turns"] == ["主驾这边来个二十二度"]
        [draft] = written(lab, "document", **LABELS, text="空调。", writer=writer)
        assert (draft.content["intents"], draft.content["slots"]) == (["warm"], {"level": "0"})
        source = library.cases_of(PACK).get(key="VA-111").current
        replies = iter(["劳驾带我去长春西站"])
        [draft] = written(
            lab,
            "rewrite",
            **NAMED,
            versions=[source.id],
            kinds=["wording/polite"],
            seed=1,
            writer=writer,
        )
        assert draft.content["turns"] == ["劳驾带我去长春西站"]
