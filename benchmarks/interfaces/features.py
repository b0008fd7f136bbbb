"""A voice commission from its case set to its bundle, and a room's log, through one interface."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from accounts.models import Role, User
from benchmarks.bulk import PACK
from benchmarks.interfaces.inputs import Inputs
from benchmarks.interfaces.timing import Timings, expect
from benchmarks.interfaces.ways import Api, Pages, sheet_rows
from evaluations.case_sets import importing
from evaluations.models import Commission
from scoring.history import Evaluation
from scoring.imports import sources, withdrawals
from scoring.models import Result, Voiding
from scoring.rooms import readings
from tests.lab import SmallLab

COMPARISON = "Comparison and root cause"
_NAMES = (f"Number {n}" for n in count(1))


class Job:
    """Each feature is timed until the worker is done too, and its outcome is then checked."""

    def __init__(self, lab: SmallLab, way: Pages | Api, inputs: Inputs, timings: Timings) -> None:
        self.lab, self.way, self.inputs, self._timings = lab, way, inputs, timings

    @contextmanager
    def timed(self, feature: str) -> Iterator[None]:
        with self._timings.of(feature, self.way.name):
            yield
            self.way.worker.work()

    def run(self) -> Path:
        """Returns the assessor's bundle."""
        commission = self.plan()
        self.results(commission)
        self.analysis(commission)
        self.withdrawal(commission)
        self.log()
        return self.sign_off(commission)

    def plan(self) -> Commission:
        case_set = importing.create(actor=self.lab.tester, standard=PACK, name=next(_NAMES))
        with self.timed("Import a case set"):
            self.way.import_cases(case_set, self.inputs.cases)
        version, commission = case_set.versions.get(), self.lab.accepted()
        expect(version.counts["cases"], self.inputs.size)
        with self.timed("Export the case set"):
            workbook = self.way.export_cases(case_set)
        expect(sheet_rows(workbook), self.inputs.size)
        with self.timed("Freeze a plan"):
            self.way.freeze(commission, str(version.id))
        expect(commission.items.count(), self.inputs.size)
        return commission

    def results(self, commission: Commission) -> None:
        run = {"sample": str(commission.samples.get().id), "simulated": True}
        with self.timed("Import results from a file"):
            self.way.import_results(commission, self.inputs.results, build="1.0", **run)
        raters = [str(each.id) for each in User.objects.with_role(Role.TESTER)]
        with self.timed("Convene a panel"):
            self.way.convene(commission, raters)
        expect(commission.panel_rounds.get().raters.count(), 3)
        with self.timed("Import a second build, in the API as JSON"):
            self.way.send_results(commission, self.inputs, build="2.0", **run)
        expect(Result.objects.filter(run__commission=commission).count(), 2 * self.inputs.size)

    def analysis(self, commission: Commission) -> None:
        run, size = Evaluation.of(commission).started(), self.inputs.size
        with self.timed("Grade, computed afresh"):
            grade = self.way.grade(run)
        expect(self.way.graded(grade), size)
        earlier = Evaluation.of(commission).on_build("1.0").started().results
        fell = run.results.filter(
            state="failed", item__in=earlier.filter(state="passed").values("item")
        )
        with self.timed(COMPARISON):
            comparison = self.way.compare(run)
        expect(self.way.newly_failing(comparison), fell.count())
        for feature, listing in (
            ("List every case of the plan", self.way.list_items),
            ("List every result, with its reason", self.way.list_results),
        ):
            with self.timed(feature):
                listed = listing(run)
            expect(self.way.count(listed), size)
        with self.timed("JUnit XML"):
            junit = self.way.junit(run)
        expect(junit.count(b'classname="case"'), size)

    def withdrawal(self, commission: Commission) -> None:
        """Of the first build, whose failures need a reviewer."""
        key = sources.imports_of(commission)[-1].key
        with self.timed("Ask to withdraw an import"):
            self.way.withdraw(commission, key)
        asked = withdrawals.waiting().get(commission=commission)
        with self.timed("Approve the withdrawal"):
            self.way.approve(asked)
        voided = Voiding.objects.filter(attempt__run__commission=commission)
        expect(voided.count(), self.inputs.size)

    def log(self) -> None:
        name, rows = next(_NAMES), self.inputs.readings
        room, logger = readings.room_named(self.lab.tester, name), self.lab.instrument(name)
        with self.timed("Import a logger's file"):
            self.way.import_log(room, logger, self.inputs.log)
        expect(room.readings.count(), rows)
        with self.timed("List every reading"):
            listed = self.way.list_readings(room)
        expect(self.way.count(listed), rows)
        [imported] = withdrawals.logs_of(room)
        with self.timed("Withdraw the logger's file"):
            self.way.withdraw_log(room, imported.seq)
        expect(room.readings.exclude(withdrawn=None).count(), rows)

    def sign_off(self, commission: Commission) -> Path:
        with self.timed("Submit, with the draft's PDFs"):
            self.way.submit(commission)
        report = commission.reports.get()
        with self.timed("Review"):
            self.way.review(report)
        expect(commission.reports.get().state, "approved")
        with self.timed("Sign, with the PDFs"):
            self.way.sign(report)
        expect(report.documents.filter(kind="report").count(), 2)
        with self.timed("Download the assessor's bundle"):
            bundle = self.way.bundle(report)
        expect(zipfile.ZipFile(io.BytesIO(bundle)).testzip(), None)
        (path := self.inputs.folder / "bundle.zip").write_bytes(bundle)
        return path
