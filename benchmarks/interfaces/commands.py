"""The commands that do work of their own, each in a new process and so with its start-up."""

import json
import os
import re
import subprocess
from pathlib import Path
from typing import Any

from benchmarks.bulk import PACK
from benchmarks.interfaces.features import COMPARISON
from benchmarks.interfaces.inputs import Inputs
from benchmarks.interfaces.timing import COMMAND, Timings, expect
from scoring.models import Attempt
from tests.server import GRADELAB
from tools import servers


class Commands:
    def __init__(self, inputs: Inputs, timings: Timings) -> None:
        self.inputs, self._timings, self.numbers = inputs, timings, range(inputs.size)

    def run(self, bundle: Path) -> None:
        self.on_results(bundle)
        self.on_tables()
        self.on_the_lab()

    def on_results(self, bundle: Path) -> None:
        inputs, size = self.inputs, self.inputs.size
        before, after = (
            inputs.write(
                f"outcomes-{every}",
                (
                    {"id": n, "skill": n % 20, "level": n % 3, "passed": int(n % every > 0)}
                    for n in self.numbers
                ),
            )
            for every in (20, 10)
        )
        expect(self.json("rootcause", before, after, feature=COMPARISON)["compared"], size)
        verified = self.json("verify", bundle)
        expect((verified["ok"], verified["rescored"] >= size), (True, True))
        options = ("--standard", PACK, "--answers", inputs.results)
        [build] = self.json("eval", inputs.cases, *options)["builds"]
        expect(build["passed"] + build["failed"], size)

    def on_tables(self) -> None:
        write, size = self.inputs.write, self.inputs.size
        expect(len(self.json("environment", self.inputs.log)["readings"]), self.inputs.readings)
        rated = write("ratings", ({"id": n, "a": 1, "b": n % 2, "c": 1} for n in self.numbers))
        expect(self.json("agreement", rated)["split"], size // 2)
        attempts = (
            {"case": n, "requirements": "5.3.1.1.1", "outcome": "pass"} for n in self.numbers
        )
        graded = self.json("grade", write("attempts", attempts), "--standard", "gbz-177.3")
        expect(graded["requirements"]["5.3.1.1.1"], "met")
        texts = [
            {
                "id": n,
                "reference": f"第{n}次会议决定下周发布新版本。",
                "output": f"会议{n}决定下周发布。",
            }
            for n in self.numbers
        ]
        summaries = write("summaries", (row | {"alpha": 1} for row in texts))
        code = (
            {
                "id": n,
                "reference": f"def f(x): return x + {n}",
                "output": f"def f(y): return {n} + y",
            }
            for n in self.numbers
        )
        for task, path, *options in (
            ("summary", summaries),
            ("translation", summaries),
            ("transcript", write("transcripts", texts)),
            ("code", write("code", code), "--language", "python"),
        ):
            scored = self.json(
                "score", path, "--task", task, *options, feature=f"`score --task {task}`"
            )
            expect(scored["samples"], size)

    def on_the_lab(self) -> None:
        """It holds all that has been timed so far."""
        home, file = Path(os.environ["GRADELAB_HOME"]), self.inputs.folder / "lab.age"
        records = self.json("audit")["records"]
        expect(records > Attempt.objects.count() >= self.inputs.size, True)
        expect(int(re.findall(r"(\d+) rows", self.said("backup", file))[0]) > records, True)
        elsewhere = servers.afresh() | {"GRADELAB_HOME": str(self.inputs.folder / "restored")}
        said = self.said("restore", file, "--key", home / "recovery-key.txt", env=elsewhere)
        expect(str(records) in said, True)

    def json(self, *words: Any, feature: str = "") -> Any:
        return json.loads(self.said(*words, "--json", feature=feature))

    def said(self, *words: Any, feature: str = "", env: dict[str, str] | None = None) -> str:
        with self._timings.of(feature or f"`{words[0]}`", COMMAND):
            done = subprocess.run([*GRADELAB, *words], capture_output=True, text=True, env=env)
        if done.returncode:
            raise RuntimeError(f"gradelab {words[0]} failed:\n{done.stdout[-2000:]}{done.stderr}")
        return done.stdout
