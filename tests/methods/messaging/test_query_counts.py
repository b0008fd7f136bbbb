from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from methods.messaging.practice.agent import Agent
from tests.lab import SmallLab
from tests.methods.messaging.test_conformity_commission import choices, run
from tests.routes import visitor


def test_a_requirement_reads_the_conversations_of_all_its_repeats_at_once(db, monkeypatch):
    lab = SmallLab("tcaici-126")
    job = lab.accepted()
    lab.frozen(job, **choices(job, {"5-hint"}, repeats=2))
    run(lab, job, Agent(), monkeypatch)
    with CaptureQueriesContext(connection) as queries:
        page = visitor(lab.tester).get(reverse("requirement", args=[job.id, "5-hint"]))
    assert len(page.context["cases"]) >= 2
    assert sum("messaging_conversation" in query["sql"] for query in queries) == 1
