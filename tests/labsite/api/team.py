"""A program that holds a token of every role, and the steps that all five methods share."""

from django.urls import resolve

from tests.lab import APPLICATION, PASSWORD
from tests.labsite.api.caller import Caller
from tests.labsite.api.fuzzing import EXAMPLES, fuzz
from tests.routes import ALL

PARTICULARS = {k: v for k, v in APPLICATION.items() if k not in ("standard", "terminal")}


class Member(Caller):
    def __init__(self, person):
        super().__init__(person)
        self.fuzzed = set()

    def read(self, path, **query):
        self._fuzz("get", path)
        response = self.get(path, **query)
        assert response.status_code == 200, response.text
        return response.getvalue() if response.streaming else response.json()

    def do(self, path, **body):
        self._fuzz("post", path, body)
        response = self.post(path, body)
        assert response.status_code in (200, 201), response.text
        return response.json()

    def refusal(self, path, **body):
        response = self.post(path, body)
        assert response.status_code in (400, 409), response.text
        return response.json()["detail"]

    def _fuzz(self, method, path, good=None):
        url = f"/api/v1/{path}/"
        if EXAMPLES and (route := (method, resolve(url).url_name)) not in self.fuzzed:
            self.fuzzed.add(route)
            fuzz(self, method, url, good=good)


class Team:
    def __init__(self, lab):
        self.lab = lab
        for role in ALL.split():
            setattr(self, role, Member(getattr(lab, role)))

    def commissioned(self, **fields):
        """The path of an accepted commission, and the id of its sample."""
        fields = {**PARTICULARS, "standard": self.lab.standard, "accepts_rule": True, **fields}
        job = f"commissions/{self.client.do('commissions', **fields)['id']}"
        tester = self.manager.read("testers")["results"][-1]["id"]
        self.manager.do(f"{job}/accept", tester=tester, due="2040-01-01")
        return job, self.tester.do(f"{job}/samples", serial="S1", condition="Intact")["id"]

    def issued(self, job):
        report = self.tester.do(f"{job}/reports", deviations="None")
        path = f"reports/{report['id']}"
        self.reviewer.do(f"{path}/review", approved=True)
        return self.signatory.do(f"{path}/sign", inputs=report["inputs"], password=PASSWORD)
