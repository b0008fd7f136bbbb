"""Cases from a document's questions and answers."""

import json
import re
from collections.abc import Iterator
from functools import partial

from django.utils.translation import gettext as _

from common.errors import Refusal
from methods.coding.perturbations.prose import CHINESE
from methods.coding.writing.writer import Ask, Piece, Written, storable

MAX_DOCUMENT = 200_000
_PART = 3000
_LONGEST_QUESTION = 300
_NUMBER = r"(?:[-*] |\d{1,3}[.、)）] ?)?"
_QUESTION = re.compile(rf"(?i){_NUMBER}(?:q|question|问|问题|問) ?\d{{0,3}} ?(?:[:：、]|\. )(.*)")
_ANSWER = re.compile(r"(?i)\s*(?:[-*] )?\**(?:a|answer|答|答案|回答) ?\d{0,3}\** ?[:：]\** ?")
_HEADING = re.compile(r"#{1,6} +(?:\d{1,3}(?:\.\d{1,3})*[.、]? )?(.*)")
_INSTRUCTIONS = (
    "You write questions for testing an assistant's knowledge of a document. From `text`, write up "
    "to three questions that stand on their own, each with its answer, in the text's language and "
    'from the text alone. Reply with only a JSON list: [{"question": "…", "answer": "…"}].'
)


def pieces(*, text: str, scenario: str, by_model: bool) -> list[Piece]:
    if len(text) > MAX_DOCUMENT:
        raise Refusal(_("A document may have at most %d characters. Split it.") % MAX_DOCUMENT)
    if by_model:
        return [partial(_ask_about, scenario, part) for part in _parts(text)]
    if not (found := questions_in(text)):
        raise Refusal(
            _("No question was found. Mark them with Q: and A:, use headings, or choose a model.")
        )
    return [partial(_as_found, scenario, *pair) for pair in found]


def questions_in(text: str) -> list[tuple[str, str]]:
    """Each question or heading, with the text up to the next as its answer."""
    lines = list(_outside_code(text))
    # Where questions are marked, a question mark alone belongs to an answer.
    marked = any(prose and _QUESTION.match(_bare(line)) for line, prose in lines)
    sections: list[tuple[str, list[str]]] = [("", [])]
    for line, prose in lines:
        question = _question(line, marked) if prose else None
        if question is not None:
            # The answer may follow on the same line.
            asked, *answer = re.split(r"(?:(?<=[?？])| )\s?(?:A|答)[:：]", question, maxsplit=1)
            sections.append((asked.strip(), answer))
        elif prose and (mark := _ANSWER.match(line)) and sections[-1][0]:
            asked, before = sections.pop()
            sections.append(("\n".join([asked, *before]).strip(), [line[mark.end() :]]))
        else:
            sections[-1][1].append(line)
    pairs = ((question, "\n".join(answer).strip()) for question, answer in sections)
    return [(question, answer) for question, answer in pairs if question and answer]


def _outside_code(text: str) -> Iterator[tuple[str, bool]]:
    fenced = False
    for line in text.splitlines():
        fence = line.lstrip().startswith(("```", "~~~"))
        yield line, not (fenced or fence)
        fenced ^= fence


def _bare(line: str) -> str:
    return line.strip().lstrip("# ").replace("**", "")


def _question(line: str, marked: bool) -> str | None:
    """Empty for a line that only ends the answer before it."""
    bare, heading = _bare(line), _HEADING.match(line)
    if found := _QUESTION.match(bare):
        return found[1]
    if marked:
        return "" if heading else None
    topic = _bare(heading[1]) if heading else re.sub(f"^{_NUMBER}", "", bare)
    if topic.endswith(("?", "？")) and len(topic) <= _LONGEST_QUESTION:
        return topic
    if heading and topic:
        return f"请说明：{topic}" if CHINESE.search(topic) else f"Explain: {topic}"
    return None


def _parts(text: str) -> Iterator[str]:
    """Short enough for a small model, and cut between lines where there are any."""
    while text := text.strip():
        cut = len(text) if len(text) <= _PART else text.rfind("\n", _PART // 2, _PART) + 1 or _PART
        yield text[:cut]
        text = text[cut:]


def _as_found(scenario: str, question: str, answer: str, _ask: Ask | None) -> list[Written]:
    return [Written({"scenario": scenario, "prompt": question, "reference": answer})]


def _ask_about(scenario: str, part: str, ask: Ask | None) -> list[Written]:
    assert ask, "this piece is made only for a batch with a model"
    try:
        listed = json.loads(ask(_INSTRUCTIONS, {"text": part}).code("json"))
    except (ValueError, RecursionError):
        return []
    written = []
    for item in listed[:3] if isinstance(listed, list) else [listed]:
        match item:
            case {"question": str(question), "answer": str(answer)} if question.strip():
                fields = {"prompt": storable(question), "reference": storable(answer)}
                written.append(Written({"scenario": scenario, **fields}, part))
    return written
