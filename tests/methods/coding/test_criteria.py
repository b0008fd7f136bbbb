"""Editing rubrics, judge prompts and rule sets in the browser."""

import json

import pytest
from django.urls import reverse

from common import canonical
from evaluations.models import PackRevision, standard_named
from methods.coding.criteria import versions
from methods.coding.execution import LabFault, lint
from methods.coding.rules.replies import Reading
from methods.coding.services import checks, prompts
from scoring.history import Evaluation
from tests.labsite.api.caller import Caller
from tests.methods.coding.coding_lab import CASES, PACK, STANDARD, CodingLab
from tests.routes import visitor


@pytest.fixture
def lab(db, coder):
    return CodingLab(coder, "PY-01")


def save(lab, query, **typed):
    """The form's errors, or "" once it is published."""
    manager, url = visitor(lab.manager), f"{reverse('coding-criterion', args=[PACK])}?{query}"
    shown = {f.name: f.value() for f in manager.get(url).context["form"] if f.value() is not None}
    page = manager.post(url, shown | {"name": "QP-7", "reason": "Ours"} | typed)
    return "" if page.status_code == 302 else page.context["form"].errors.as_text()


BAD = [
    ("rubric=design", {}, "Nothing is changed"),
    ("prompt=design", {}, "Nothing is changed"),
    ("prompt=script", {}, "Nothing is changed"),
    ("rules=python", {}, "Nothing is changed"),
    ("rubric=script", {"0-weight": "0.6"}, "add up to 1.1"),
    ("rubric=script", {"0-id": "Logic"}, "small Latin letters"),
    ("rubric=script", {"0-id": "logic"}, "used twice"),
    ("rubric=script", {"3-id": "speed"}, "3-weight"),
    ("rubric=script", {"0-guide-zh": "须有注释"}, "Change it with the Chinese"),
    ("prompt=script", {"text": "Mark it. {scale}"}, "lacks {dimensions}"),
    ("prompt=script", {"text": "{scale} {dimensions} {answer}"}, "{answer} is no placeholder"),
    ("rules=python", {"hint": "E501，W292 E5O1"}, "ruff has no rule “E5O1”"),
    ("rules=python", {"hint": "F821"}, "F821 is listed twice"),
]


def test_a_bad_edit_is_named_and_not_saved(lab):
    for query, typed, said in BAD:
        assert said in save(lab, query, **typed)
    assert not PackRevision.objects.exists()


@pytest.mark.parametrize("language", STANDARD.rule_sets)
def test_each_linter_knows_its_rules(language):
    with pytest.raises(LabFault, match="has no rule “Nonsense”"):
        lint.require_rules(language, [STANDARD.rule_sets[language]["hint"][0], "Nonsense"])


def test_edits_are_versions_that_a_frozen_plan_keeps(lab):
    speed = {"3-id": "speed", "3-weight": "0.1", "3-title-zh": "速度", "3-guide-zh": "不浪费时间"}
    assert save(lab, "rubric=script", **speed, **{"0-weight": "0.4"}) == ""
    assert save(lab, "prompt=script", text="Be strict.\r\n{dimensions}\r\n{scale}") == ""
    lab.plan()
    assert save(lab, "rules=python", hint="E501 W292") == ""
    frozen, now = Evaluation.of(lab.job).standard, standard_named(PACK)
    assert frozen.rule_sets == STANDARD.rule_sets
    assert now.rule_sets["python"]["hint"] == ("E501", "W292")
    system, _task = prompts.for_judge(frozen, "rubric-1", CASES["PY-01"], "x")
    assert system["content"].startswith("Be strict.\n- requirement:")
    assert "- speed: 不浪费时间" in system["content"]
    history = versions.history(frozen)
    parts = [("rubric", "script"), ("prompt", "script"), ("rules", "python"), ("rubric", "ui")]
    named = [versions.name(frozen, history.get(part)) for part in parts]
    assert named == ["Revision 1 (QP-7)", "Revision 2 (QP-7)", "As shipped", "As shipped"]
    assert ("W292", None, "Hint") in versions.history(now)["rules", "python"][0].changes
    assert "W292" in visitor(lab.tester).get(reverse("coding-criteria", args=[PACK])).text


def test_a_program_changes_a_rule_set(lab):
    body = {"rules": "python", "name": "QP-7", "reason": "Ours", "values": {"hint": "W292"}}
    assert Caller(lab.manager).post(f"standards/{PACK}/criteria", body).status_code == 200
    expected = STANDARD.rule_sets["python"] | {"hint": ("W292",)}
    assert standard_named(PACK).rule_sets["python"] == expected


def test_a_revision_from_before_a_language_lints_it_and_can_be_edited(lab):
    base, said = STANDARD.model_dump(mode="json"), {"number": 1, "name": "Old", "reason": "Ours"}
    del base["rule_sets"]["python"]
    stored = base | {"revision": said | {"base": base}}
    kept = {"digest": canonical.digest("pack", stored), "content": json.dumps(stored)}
    PackRevision.objects.create(standard=PACK, actor=lab.manager, **said, **kept)
    revised = standard_named(PACK)
    untested = CASES["PY-01"].model_copy(update={"tests": ""})
    found = checks.check(revised, untested, Reading(reasoning="", answer="x = unknown")).value[
        "rules"
    ]
    assert found["findings"] == {"F821": ["fatal", 1]}

    assert save(lab, "prompt=script", text="Be fair. {dimensions} {scale}") == ""
    assert standard_named(PACK).rule_sets == STANDARD.rule_sets
    assert [*versions.history(standard_named(PACK))] == [("prompt", "script")]
