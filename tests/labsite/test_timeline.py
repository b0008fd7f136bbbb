import ast
import re
from pathlib import Path

from django.urls import reverse

from evaluations import commissions
from labsite.timeline import action_labels
from scoring import corrections

ROOT = Path(__file__).parents[2]
ROOMS = "accounts evaluations scoring devices reports analysis methods labsite"
WRITERS = {"change", "changing", "lock_run", "_holding", "_finishing", "idle", "_under_way"}


def test_every_audited_action_has_words():
    actions = {
        argument.value
        for room in ROOMS.split()
        for path in (ROOT / room).rglob("*.py")
        for call in ast.walk(ast.parse(path.read_text()))
        if isinstance(call, ast.Call)
        and getattr(call.func, "attr", getattr(call.func, "id", "")) in WRITERS
        for argument in call.args
        if isinstance(argument, ast.Constant) and argument.value
    }
    assert "attempt.started" in actions
    # Its name reaches the writer through a variable.
    actions.add("device.registered")
    assert actions - action_labels().keys() == set()


def test_the_timeline_says_who_did_what_and_why(lab, client):
    commission = lab.on_bench()
    case = lab.cases(commission)[0]
    attempt = lab.attempt(commission, case)
    corrections.correct(actor=lab.tester, attempt=attempt, outcome="fail", reason="Wrong key")
    commissions.pause(actor=lab.client, commission=commission, reason="A new build is due")
    client.force_login(lab.reviewer)

    def text(query=""):
        page = client.get(reverse("timeline", args=[commission.id]) + query).text
        return " ".join(re.sub(r"<[^>]+>", " ", page).split())

    assert f"Tester Corrected a verdict {case.key} · Fail Wrong key" in text()
    assert "Client Paused the commission A new build is due" in text()
    assert "Recorded a verdict" not in text()
    assert f"Tester Recorded a verdict {case.key} · Pass" in text("?all")
