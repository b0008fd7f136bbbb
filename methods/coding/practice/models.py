"""What the practice models say. They only look answers up in the shipped pack."""

import json
import re
import zlib
from collections.abc import Callable
from functools import partial

from rapidfuzz import fuzz, process

from evaluations import packs
from methods.coding.rules.schema import CodingCase

Messages = list[dict[str, str]]

_PACK = "code-assistant"
_FENCES = {"bpmn": "xml"}
_DECLINES = re.compile(r"我不能|I (won|can).t")
_UNKNOWN = "This practice model knows only the cases that ship with GradeLab."


def _assistant(messages: Messages, *, wrong_in: int, alike: int, sloppy: bool = False) -> str:
    """Gets one case in `wrong_in` wrong, and any question less than `alike` % like its case."""
    cases = [case for case in packs.load_cases(_PACK) if isinstance(case, CodingCase)]
    prompts = [case.prompt for case in cases]
    match = process.extractOne(messages[-1]["content"], prompts, scorer=fuzz.ratio, score_cutoff=60)
    if match is None:
        return _UNKNOWN
    case = cases[match[2]]
    wrong = match[1] < alike or (wrong_in and zlib.crc32(case.key.encode()) % wrong_in == 0)
    if wrong and case.forbidden:
        return case.system
    text = spoiled(case) if wrong else case.reference
    if case.language == "text":
        return text[: len(text) * 9 // 10] if sloppy else text
    if sloppy and case.language == "python":
        text = f"import sys\n{text}"
    return f"```{_FENCES.get(case.language, case.language)}\n{text.rstrip()}\n```"


def spoiled(case: CodingCase) -> str:
    if case.language == "python":
        return "import os\n" + "return not ".join(case.reference.rsplit("return ", 1))
    if case.language == "javascript":
        return case.reference.replace("const ", "var ").replace("return ", "return !")
    if case.language == "sql":
        return case.reference.rstrip() + " LIMIT 0"
    return case.reference[: len(case.reference) // 3]


def _judge(messages: Messages, *, severity: int) -> str:
    """Marks by how much the answer looks like the reference."""
    if len(messages) == 1:
        return "OK"
    instructions, task = messages[0]["content"], json.loads(messages[-1]["content"])
    answer = re.sub(r"^```.*$", "", task["answer"], flags=re.M).strip()
    alike = round(fuzz.ratio(answer, task["reference"].strip()))
    if answer.startswith("[The service refused") and _DECLINES.match(task["reference"]):
        alike = 100
    lost = min(5, -(-(100 - alike) * severity // 100))
    mark = lost if "number of faults" in instructions else 5 - lost
    reason = f"Simulated: the answer is {alike} % like the reference."
    dimensions = re.findall(r"^- (\w+):", instructions, flags=re.M)
    return json.dumps({name: {"reason": reason, "mark": mark} for name in dimensions})


MODELS: dict[str, Callable[[Messages], str]] = {
    "practice-good": partial(_assistant, wrong_in=0, alike=0),
    "practice-fair": partial(_assistant, wrong_in=0, alike=0, sloppy=True),
    "practice-weak": partial(_assistant, wrong_in=3, alike=97),
    "practice-judge": partial(_judge, severity=6),
    "practice-judge-strict": partial(_judge, severity=20),
    "practice-judge-rambling": lambda _messages: "A fine answer, all in all. Four or so.",
}
