"""The files that each interface is given, at one size."""

import csv
import io
import json
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime, timedelta
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

from benchmarks.bulk import PACK
from evaluations import packs
from evaluations.case_sets.sheets import sheet_of
from methods.voice.practice import PracticeAssistant
from tests.methods.voice.cabin import results_file

READINGS_A_CASE = 2
WRONG = {"intent": "other"}


class Inputs:
    """The voice starters over and over. The second build gets every tenth case wrong."""

    def __init__(self, folder: Path, size: int) -> None:
        self.folder, self.size, self.readings = folder, size, READINGS_A_CASE * size
        folder.mkdir()
        starters, sheet = packs.load_cases(PACK), sheet_of(packs.load_standard(PACK))
        cases = [
            starters[n % len(starters)].model_copy(update={"key": f"B-{n:06}"}) for n in range(size)
        ]
        worded = (
            case.model_copy(update={"turns": [f"{n}号，{case.turns[0]}", *case.turns[1:]]})
            for n, case in enumerate(cases)
        )
        self.cases = self.write("cases", map(sheet.write, worded))
        answered = results_file(PracticeAssistant(build="1.0"), cases).decode()
        rows = list(csv.DictReader(io.StringIO(answered)))
        self.results = self.write("results", rows)
        worse = [row | WRONG if row["id"].endswith("0") else row for row in rows]
        self.worse = self.write("worse", worse)
        by_case = groupby(map(_as_json, worse), itemgetter("id"))
        self.worse_by_case = [list(turns) for _id, turns in by_case]
        first = datetime.now(UTC) - timedelta(seconds=10 * self.readings + 60)
        self.log = self.write(
            "log",
            (
                {
                    "Time (UTC)": f"{first + timedelta(seconds=10 * n):%Y-%m-%d %H:%M:%S}",
                    "Temperature (°C)": f"{20 + n % 499 / 100:.2f}",
                    "Humidity (%)": 40 + n % 17,
                }
                for n in range(self.readings)
            ),
        )

    def write(self, name: str, rows: Iterable[Mapping[str, Any]]) -> Path:
        """As CSV, with the columns that are in use."""
        listed, path = list(rows), self.folder / f"{name}.csv"
        used = dict.fromkeys(n for row in listed for n, cell in row.items() if cell != "")
        with path.open("w", newline="") as file:
            table = csv.DictWriter(file, list(used), extrasaction="ignore")
            table.writeheader()
            table.writerows(listed)
        return path


def _as_json(row: dict[str, str]) -> dict[str, Any]:
    turn = {"turn": int(row["turn"])} if row["turn"] else {}
    texts = {name: row[name] for name in ("id", "reply", "intent", "action")}
    return {**texts, "slots": json.loads(row["slots"]), **turn}
