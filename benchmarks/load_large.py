"""A large import and a signing, for the load test to kill the worker in the middle of."""

import io
import time
from typing import Any

from benchmarks.bulk import PACK, Browser, field
from tests.server import wait_for


class LargeWork:
    def __init__(self, lab: Any, size: int) -> None:
        from scoring.history import Evaluation
        from tests.methods.voice.cabin import case, enter, use_cases

        self._size, usual, lab.standard = size, lab.standard, PACK
        rows = (f"C{n},{'set_fan' if n % 10 else 'other'},level=3,hvac" for n in range(size))
        self._file = "\n".join(["id,intent,slots,action", *rows]).encode()
        signed = use_cases(lab, [case(f"C{n}") for n in range(size)])
        enter(lab, signed, "1.0", self._file)
        self._report, self._imported = lab.approved(signed), lab.accepted()
        lab.frozen(self._imported, source=Evaluation.of(signed).outline.source["id"])
        lab.standard = usual

    def begin(self) -> None:
        """Returns once the worker has both, and has written a part of the import."""
        from audit.models import OpenBatch
        from jobs.models import Operation
        from tests.lab import PASSWORD

        tester, signatory = Browser("tester"), Browser("signatory")
        path, file = f"/commissions/{self._imported.id}/bench/results/", io.BytesIO(self._file)
        file.name = "results.csv"
        waiting = tester.send(path, file=file, build="1.0", sample=self._imported.samples.get().id)
        wait_for(lambda: not Operation.objects.filter(state__in=("waiting", "running")).exists())
        confirmation = field(tester.get(waiting.request["PATH_INFO"]), "confirm")
        signature = {"password": PASSWORD, "inputs": self._report.inputs}
        signatory.send(f"/reports/{self._report.id}/issue/", **signature)
        tester.send(path, confirm=confirmation)
        deadline = time.monotonic() + 90
        while not OpenBatch.objects.exists() and time.monotonic() < deadline:
            time.sleep(0.02)

    def under_way(self) -> int:
        """How many of the two the worker has yet to finish."""
        from jobs.models import Operation

        return Operation.objects.filter(state__in=("waiting", "running")).count()

    def misses(self) -> dict[str, int]:
        from audit.models import OpenBatch
        from reports.models import IssuedReport
        from scoring.models import Attempt

        # With any that are hidden.
        attempts = Attempt._base_manager.filter(item__commission=self._imported).count()
        issues = IssuedReport.objects.filter(report=self._report).count()
        return {
            "Imported results lost or doubled": abs(attempts - self._size),
            "Batches left open": OpenBatch.objects.count(),
            "Report not issued exactly once": int(issues != 1),
            "Its PDFs missing": 2 - self._report.documents.filter(kind="report").count(),
        }
