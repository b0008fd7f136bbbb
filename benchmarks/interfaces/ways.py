"""How a person does each thing at the pages, and a program through the API.

Both go through all middleware, and the same process then does the worker's tasks.
"""

import io
import json
import re
from pathlib import Path
from typing import Any

from python_calamine import CalamineWorkbook

from audit.batches import split
from benchmarks.bulk import Browser, field
from benchmarks.interfaces.inputs import Inputs
from benchmarks.interfaces.timing import API, PAGE, expect
from evaluations.models import CaseSet, Commission
from reports.models import Report
from scoring.models import Instrument, Room, Run, Withdrawal
from tests.lab import PASSWORD, SmallLab
from tests.labsite.api.caller import Caller, done

ROLES = ("tester", "reviewer", "signatory")
REASON = "The wrong file"
_LONGEST_LIST = 500
# A dialogue may take several of a request's 10,000 rows.
_CASES_A_REQUEST = 5000


def content(response: Any) -> bytes:
    expect(response.status_code, 200)
    return b"".join(response) if response.streaming else response.content


def sheet_rows(workbook: bytes) -> int:
    """Below the header, and above any notes."""
    rows = CalamineWorkbook.from_filelike(io.BytesIO(workbook)).get_sheet_by_index(0).to_python()
    return next((n for n, row in enumerate(rows) if not any(row)), len(rows)) - 1


def _number(pattern: bytes, answer: bytes) -> int:
    return int(re.findall(pattern, answer)[0])


class Pages:
    name = PAGE

    def __init__(self) -> None:
        self.tester, self.reviewer, self.signatory = map(Browser, ROLES)
        self.worker = self.tester

    def import_cases(self, case_set: CaseSet, path: Path) -> None:
        with path.open("rb") as file:
            self.tester.post(f"/case-sets/{case_set.id}/import/", file=file)
        upload = case_set.imports.get()
        self.tester.post(f"/case-imports/{upload.id}/columns/", **upload.mapping)
        self.tester.post(f"/case-imports/{upload.id}/confirm/")

    def export_cases(self, case_set: CaseSet) -> bytes:
        return self._read(f"/case-sets/{case_set.id}/export/")

    def freeze(self, commission: Commission, source: str) -> None:
        self.tester.post(f"/commissions/{commission.id}/plan/choose/", source=source)

    def import_results(self, commission: Commission, path: Path, **run: Any) -> None:
        page = f"/commissions/{commission.id}/bench/results/"
        with path.open("rb") as file:
            preview = self.tester.post(page, file=file, **run)
        self.tester.send(page, confirm=field(preview, "confirm"))

    def send_results(self, commission: Commission, inputs: Inputs, **run: Any) -> None:
        self.import_results(commission, inputs.worse, **run)

    def convene(self, commission: Commission, raters: list[str]) -> None:
        self.tester.send(f"/commissions/{commission.id}/panel/open/", raters=raters)

    def grade(self, run: Run) -> bytes:
        path = f"/commissions/{run.commission_id}/grade/"
        page = self._read(path)
        return self._read(path) if self.tester.work() else page

    def graded(self, grade: bytes) -> int:
        return _number(rb"<b>(\d+) / \d+</b>", grade)

    def compare(self, run: Run) -> bytes:
        return self._read(f"/commissions/{run.commission_id}/analysis/causes/")

    def newly_failing(self, comparison: bytes) -> int:
        return _number(rb'show=fell">(\d+)<', comparison)

    def list_items(self, run: Run) -> bytes:
        return self._read(f"/commissions/{run.commission_id}/bench/cases/?download=xlsx")

    def list_results(self, run: Run) -> bytes:
        return self._read(f"/commissions/{run.commission_id}/analysis/cases/?export=xlsx")

    def list_readings(self, room: Room) -> bytes:
        return self._read(f"/rooms/{room.id}/?download=xlsx")

    count = staticmethod(sheet_rows)

    def junit(self, run: Run) -> bytes:
        return self._read(f"/runs/{run.id}/junit/")

    def withdraw(self, commission: Commission, key: str) -> None:
        self.tester.send(f"/commissions/{commission.id}/imports/withdraw/?key={key}", reason=REASON)

    def approve(self, withdrawal: Withdrawal) -> None:
        self.reviewer.send(f"/withdrawals/{withdrawal.id}/review/", approved="yes", reason=REASON)

    def import_log(self, room: Room, instrument: Instrument, path: Path) -> None:
        page = f"/rooms/{room.id}/import/"
        with path.open("rb") as file:
            preview = self.tester.post(page, file=file, instrument=instrument.id)
        self.tester.post(page, upload=field(preview, "upload"), confirm=field(preview, "confirm"))

    def withdraw_log(self, room: Room, entry: int) -> None:
        self.tester.send(f"/rooms/{room.id}/logs/withdraw/?entry={entry}", reason=REASON)

    def submit(self, commission: Commission) -> None:
        self.tester.send(f"/commissions/{commission.id}/report/submit/")

    def review(self, report: Report) -> None:
        self.reviewer.send(f"/reports/{report.id}/review/", approved="yes")

    def sign(self, report: Report) -> None:
        self.signatory.send(f"/reports/{report.id}/issue/", password=PASSWORD, inputs=report.inputs)

    def bundle(self, report: Report) -> bytes:
        return self._read(f"/reports/{report.id}/bundle/assessor/")

    def _read(self, path: str) -> bytes:
        return content(self.tester.get(path))


class Api:
    name = API

    def __init__(self, lab: SmallLab) -> None:
        self.tester, self.reviewer, self.signatory = (Caller(getattr(lab, r)) for r in ROLES)
        self.worker = Browser("tester")

    def import_cases(self, case_set: CaseSet, path: Path) -> None:
        upload = self._upload(f"case-sets/{case_set.id}/imports", path)
        self.worker.work()
        done(self.tester, f"case-imports/{upload['id']}/confirm")

    def export_cases(self, case_set: CaseSet) -> bytes:
        return self._read(f"case-sets/{case_set.id}/export")

    def freeze(self, commission: Commission, source: str) -> None:
        done(self.tester, f"commissions/{commission.id}/plan", choices={"source": source})

    def import_results(self, commission: Commission, path: Path, **run: Any) -> None:
        self._upload(f"commissions/{commission.id}/bulk/results", path, **run)

    def send_results(self, commission: Commission, inputs: Inputs, **run: Any) -> None:
        for cases in split(inputs.worse_by_case, _CASES_A_REQUEST):
            rows = [row for turns in cases for row in turns]
            done(self.tester, f"commissions/{commission.id}/bulk/results", rows=rows, **run)

    def convene(self, commission: Commission, raters: list[str]) -> None:
        done(self.tester, f"commissions/{commission.id}/panel", raters=raters)

    def grade(self, run: Run) -> bytes:
        return self._read(f"commissions/{run.commission_id}/grade")

    def graded(self, grade: bytes) -> int:
        return _number(rb'"cases":(\d+)', grade)

    def compare(self, run: Run) -> bytes:
        return self._read(f"runs/{run.id}/results")

    def newly_failing(self, comparison: bytes) -> int:
        return len(json.loads(comparison)["comparison"]["newly_failing"])

    def list_items(self, run: Run) -> list[Any]:
        return self._all(f"commissions/{run.commission_id}/items")

    def list_results(self, run: Run) -> list[Any]:
        return self._all(f"runs/{run.id}/cases")

    def list_readings(self, room: Room) -> list[Any]:
        return self._all(f"rooms/{room.id}/readings")

    count = staticmethod(len)

    def junit(self, run: Run) -> bytes:
        return self._read(f"runs/{run.id}/junit")

    def withdraw(self, commission: Commission, key: str) -> None:
        done(self.tester, f"commissions/{commission.id}/imports/withdraw", key=key, reason=REASON)

    def approve(self, withdrawal: Withdrawal) -> None:
        done(self.reviewer, f"withdrawals/{withdrawal.id}/decision", approved=True, reason=REASON)

    def import_log(self, room: Room, instrument: Instrument, path: Path) -> None:
        self._upload(f"rooms/{room.id}/logs", path, instrument=instrument.id)

    def withdraw_log(self, room: Room, entry: int) -> None:
        done(self.tester, f"rooms/{room.id}/logs/withdraw", entry=entry, reason=REASON)

    def submit(self, commission: Commission) -> None:
        done(self.tester, f"commissions/{commission.id}/reports")

    def review(self, report: Report) -> None:
        done(self.reviewer, f"reports/{report.id}/review", approved=True)

    def sign(self, report: Report) -> None:
        done(self.signatory, f"reports/{report.id}/sign", password=PASSWORD, inputs=report.inputs)

    def bundle(self, report: Report) -> bytes:
        return self._read(f"reports/{report.id}/bundle", assessor=True)

    def _upload(self, path: str, source: Path, **fields: Any) -> Any:
        with source.open("rb") as file:
            return done(self.tester, path, files=True, file=file, **fields)

    def _read(self, path: str, **query: Any) -> bytes:
        return content(self.tester.get(path, **query))

    def _all(self, path: str) -> list[Any]:
        rows: list[Any] = []
        while True:
            page = self.tester.get(path, limit=_LONGEST_LIST, offset=len(rows)).json()
            rows += page["results"]
            if not page["next"]:
                return rows
