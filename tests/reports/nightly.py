"""A commission of nightly builds that counts as large, though it has four cases."""

from audit import batch_writing
from common import progress
from evaluations.case_sets import importing
from evaluations.models import CaseSet
from labsite.celery import app
from reports import scopes
from scoring.history import Evaluation
from scoring.panels import rounds
from tests.lab import SmallLab
from tests.methods.voice.cabin import PACK, case, enter, use_cases


class NightlyLab(SmallLab):
    def __init__(self, monkeypatch):
        monkeypatch.setattr(app, "send_task", lambda *arguments, **options: None)
        monkeypatch.setattr("evaluations.library.install_packs", lambda name: None)
        monkeypatch.setattr(batch_writing, "FEW", 3)
        monkeypatch.setattr(scopes, "SMALL", 3)
        monkeypatch.setattr(progress, "PAUSE", 0)
        super().__init__(PACK)
        self.job = use_cases(self, [case(f"C{n}") for n in "0123"])

    def night(self, build, keys="0123", wrong=""):
        rows = (f"C{n},{'other' if n in wrong else 'set_fan'},level=3,hvac" for n in keys)
        enter(self, self.job, build, "\n".join(["id,intent,slots,action", *rows]))

    def revise(self, keys):
        by = {"actor": self.tester, "case_set": CaseSet.objects.get(), "file": "x"}
        version = importing.add_version(**by, contents=[case(f"C{n}") for n in keys])
        return self.frozen(self.job, source=version.id, reason="Nightly")

    def rate(self, raters):
        opened = rounds.open_round(actor=self.tester, commission=self.job, raters=raters)
        evaluation = Evaluation.of(self.job)
        marks = dict.fromkeys(evaluation.method.judging.panel, True)
        ratings = dict.fromkeys(rounds.rateable(evaluation).values_list("id", flat=True), marks)
        for rater in raters if ratings else ():
            rounds.rate(actor=rater, panel_round=opened, ratings=ratings)
