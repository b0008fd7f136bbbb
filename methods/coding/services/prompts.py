"""What a judge is asked, and how its reply is read. The words are the pack's."""

import json
import re
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from typing import Any

from common import canonical
from common.completions import FinishReason
from methods.coding.rules import likeness, totals
from methods.coding.rules.replies import Reading
from methods.coding.rules.schema import CodingCase, CodingStandard, Rubric

_NUMBER = re.compile(r"\d{1,2}(\.\d{1,2})?", re.ASCII)
_LONGEST_REASON = 2000
_MOST_STARTS = 200
# Stands for a refusal, which a content filter gives without any text.
REFUSED = "[The service refused the request here, and gave nothing more.]"
_NO_REFERENCE = "[This case has no reference answer. Judge the answer by the question.]"
_EACH_FILE = "Give each of these files whole, in a code block of its own under its name:"


@dataclass(frozen=True)
class Ballot:
    marks: dict[str, Decimal]
    reasons: dict[str, str]


def turns(case: CodingCase) -> list[str]:
    """What the user says. The files come with the first turn, and the stub with the last."""
    said = [*case.earlier_turns, case.prompt]
    shown = (f"{name}\n{_fenced(text)}" for name, text in case.context_files.items())
    said[0] = "\n\n".join([*shown, said[0]])
    if case.stub.strip():
        said[-1] += f"\n\n```{case.language}\n{case.stub.rstrip()}\n```"
    if case.answer_files:
        said[-1] += f"\n\n{_EACH_FILE} {', '.join(case.answer_files)}"
    return said


def question(case: CodingCase) -> str:
    """All turns as one text."""
    if len(said := turns(case)) == 1:
        return said[0]
    return "\n\n".join(f"[{n}/{len(said)}] {text}" for n, text in enumerate(said, 1))


def _fenced(text: str) -> str:
    fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", text)))
    return f"{fence}\n{text.rstrip()}\n{fence}"


def judged_text(reading: Reading) -> str:
    """What judges mark, and what marks are carried over by."""
    return f"{reading.answer}\n\n{REFUSED}".lstrip() if reading.refused else reading.answer


def prompt_name(standard: CodingStandard, version: str, case: CodingCase) -> str:
    """Judges' agreement with people is counted by it, so a scenario's own text has its own."""
    own = standard.judge_prompts[version].scenarios.get(case.rubric)
    return f"{version}/{case.rubric}-{canonical.digest('prompt', own)[:6]}" if own else version


def for_judge(
    standard: CodingStandard, version: str, case: CodingCase, answer: str
) -> list[dict[str, str]]:
    prompt, rubric = standard.judge_prompts[version], standard.rubrics[case.rubric]
    guides = "\n".join(f"- {name}: {d.guide.get('en')}" for name, d in rubric.dimensions.items())
    scale = prompt.faults if rubric.bands else prompt.scale
    system = prompt.template(case.rubric).replace("{scale}", scale).replace("{dimensions}", guides)
    messages = [{"role": "system", "content": system}]
    for example in prompt.examples.get(case.rubric, ()):
        marks = {name: {"reason": why, "mark": mark} for name, (why, mark) in example.marks.items()}
        messages.append(_task(example.question, example.reference, example.answer))
        messages.append({"role": "assistant", "content": json.dumps(marks, ensure_ascii=False)})
    asked = "\n\n".join(filter(None, [case.system, question(case)]))
    # A bare body would look unlike a whole function that does the same.
    reference = likeness.code_in(case, case.reference) if case.stub else case.reference
    return [*messages, _task(asked, reference if case.reference else _NO_REFERENCE, answer)]


def read_ballot(rubric: Rubric, reply: Reading, answer: str = "") -> Ballot | None:
    """None unless the reply holds exactly one set of marks, whole and in range.

    Marks that the judge only quotes from the answer under test do not count.
    """
    if reply.ending != FinishReason.COMPLETE:
        return None
    planted = _ballots(rubric, answer)
    own = [b for b in _ballots(rubric, reply.answer) if b not in planted]
    return own[0] if own and all(ballot.marks == own[0].marks for ballot in own) else None


def _task(question: str, reference: str, answer: str) -> dict[str, str]:
    """As JSON, so that nothing in an answer can end its own quotation."""
    task = {"question": question, "reference": reference, "answer": answer}
    text = json.dumps(task, ensure_ascii=False)
    # A server would read `<|im_end|>` as the end of the message.
    return {"role": "user", "content": text.replace("<|", "\\u003c|").replace("<｜", "\\u003c｜")}


def _ballots(rubric: Rubric, text: str) -> list[Ballot]:
    decoder, found = json.JSONDecoder(strict=False), []
    names = "|".join(map(re.escape, rubric.dimensions))
    starts = re.finditer(rf'\{{\s*"(?:{names})"', text, re.IGNORECASE)
    for start in islice(starts, _MOST_STARTS):
        try:
            value = decoder.raw_decode(text, start.start())[0]
        except (ValueError, RecursionError):
            continue
        if ballot := _ballot(rubric, {name.lower(): part for name, part in value.items()}):
            found.append(ballot)
    return found


def _ballot(rubric: Rubric, value: dict[str, Any]) -> Ballot | None:
    ballot = Ballot({}, {})
    for name in rubric.dimensions:
        if not isinstance(part := value.get(name), dict):
            return None
        mark, reason = str(part.get("mark")).strip(), part.get("reason")
        if not (_NUMBER.fullmatch(mark) and Decimal(mark) <= totals.most_mark(rubric)):
            return None
        if not (isinstance(reason, str) and reason.strip()):
            return None
        ballot.marks[name], ballot.reasons[name] = Decimal(mark), reason[:_LONGEST_REASON]
    return ballot
