import json
import subprocess

from django.urls import reverse

from evaluations.packs.parts import Text
from evaluations.writing.models import Judge
from tests import routes
from tests.labsite.api.caller import Caller
from tests.methods.coding.coding_lab import CASES, PACK, STANDARD, CodingLab
from tests.routes import ALL, HOSTILE, SECRET, STAFF, Route, Site, visitor

OWN = {
    "coding-answers": Route(ALL, "commission"),
    "coding-poll": Route("tester", "commission", post=True),
    "coding-answer": Route(ALL, "commission item"),
    "coding-import": Route("tester", "commission"),
    "coding-criteria": Route(STAFF, "pack"),
    "coding-criterion": Route("manager", "pack"),
    "coding-judges": Route(STAFF, "pack"),
    "coding-judge-new": Route("manager"),
    "coding-judge-key": Route("manager", "judge"),
    "coding-judge-retire": Route("manager", "judge", post=True),
}
# Pages of the core that this method fills.
FILLED = {"grade": Route(ALL, "commission")}


def test_every_route_is_listed():
    found = routes.names("methods.coding.urls", without="methods.coding.writing")
    assert sorted(found) == sorted([*OWN, "coding-paper"])


def test_routes_keep_to_roles_clients_and_secrets_and_escape_markup(db, coder):
    secret = f"{SECRET} {HOSTILE}"
    fields = {"key": "OWN-1", "title": Text(en=HOSTILE), "prompt": secret, "tests": ""}
    lab = CodingLab(
        coder, CASES["PY-01"].model_copy(update={**fields, "reference": f"{SECRET} = 1"})
    )
    marks = {key: {"reason": secret, "mark": 2} for key in STANDARD.rubrics["script"].dimensions}
    coder.models |= {
        "says": lambda _: f"{SECRET} = a <xss> b",
        "marks": lambda _: json.dumps(marks),
    }
    judge = lab.judge("marks", HOSTILE)
    lab.plan(judges=[judge])
    lab.run("says")
    lab.mark("OWN-1 sample-1", 1, reason=HOSTILE)
    item = lab.answer("OWN-1 sample-1").case.item
    values = {"commission": lab.job.id, "item": item, "judge": judge, "pack": PACK}
    site = Site(lab, OWN | FILLED, values)
    assert site.faults(lab.job, unowned=("", "pack", "judge")) == []
    page = visitor(lab.tester).get(site.urls["coding-answer"]).text
    assert page.count(SECRET) >= 6
    assert "<del>a</del>" in page
    cases = f"runs/{lab.job.runs.last().id}/cases"
    [row] = Caller(lab.client).rows(cases, state="failed")
    assert row["reason"]
    assert SECRET not in str(row)
    Caller(lab.tester).post(f"attempts/{row['attempt']}/release")
    [row] = Caller(lab.client).rows(cases, state="failed")
    assert (secret in row["input"], row["actual"]) == (True, f"{SECRET} = a <xss> b")
    assert visitor(lab.client).get(site.urls["coding-answer"]).text.count(SECRET) >= 6
    lab.mark("OWN-1 sample-1", 3)
    assert "→ 3" in visitor(lab.reviewer).get(site.urls["coding-answer"]).text
    assert "rubric-1" in visitor(lab.client).get(reverse("standard", args=[PACK])).text


def test_forms_register_a_judge_and_mark_answers_and_reports_compare_builds(db, coder, program):
    lab = CodingLab(coder, "QA-01")
    manager, tester, client = map(visitor, (lab.manager, lab.tester, lab.client))
    typed = {"name": "J", "kind": "openai", "url": coder.url, "model": "practice-judge"}
    refused = manager.post(reverse("coding-judge-new"), {**typed, "url": "http://u:pw-1@127.0.0.1"})
    assert "pw-1" not in refused.text
    manager.post(reverse("coding-judge-new"), typed)
    assert Judge.objects.get().simulated

    coder.models["other"] = lambda messages: "Another answer."
    assert tester.post(reverse("plan-choose", args=[lab.job.id]), lab.form()).status_code == 302
    for model, mark in (("other", 2), ("practice-good", 4)):
        lab.run(model, build=f"build-{mark}")
        bench = tester.get(reverse("bench", args=[lab.job.id]))["Location"]
        tester.post(bench, dict.fromkeys(STANDARD.rubrics["questions"].dimensions, mark))

    def paper(**query):
        content = b"".join(client.get(url, query).streaming_content)
        return subprocess.check_output([program("pdftotext"), "-", "-"], input=content).decode()

    url, first = reverse("coding-paper", args=[lab.job.id]), lab.job.runs.first().id
    assert "4.00 / 5" in paper()
    assert "Answers that failed: 1" in paper(task="accuracy", build=first)
    compared = paper(before=first)
    assert all(text in compared for text in ("2.00 → 4.00", "not reviewed or signed", "Simulated"))
    rival = visitor(lab.person("rival", "client", company="Rival"))
    wrong = [rival.get(url), client.get(url, {"task": "other"}), client.get(url, {"before": "x"})]
    assert [response.status_code for response in wrong] == [404] * 3
