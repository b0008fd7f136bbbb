"""Cases from a document's questions and answers."""

import json
from functools import partial

from django.utils.translation import gettext as _

from common.errors import Refusal
from evaluations.writing.documents import parts, questions_in
from evaluations.writing.hooks import Ask, Piece, Written, storable
from methods.coding.rules.replies.code import extract_code

_INSTRUCTIONS = (
    "You write questions for testing an assistant's knowledge of a document. From `text`, write up "
    "to three questions that stand on their own, each with its answer, in the text's language and "
    'from the text alone. Reply with only a JSON list: [{"question": "…", "answer": "…"}].'
)


def pieces(*, text: str, scenario: str, by_model: bool) -> list[Piece]:
    if by_model:
        return [partial(_ask_about, scenario, part) for part in parts(text)]
    if not (found := questions_in(text)):
        raise Refusal(
            _("No question was found. Mark them with Q: and A:, use headings, or choose a model.")
        )
    return [partial(_as_found, scenario, *pair) for pair in found]


def _as_found(scenario: str, question: str, answer: str, _ask: Ask | None) -> list[Written]:
    return [Written({"scenario": scenario, "prompt": question, "reference": answer})]


def _ask_about(scenario: str, part: str, ask: Ask | None) -> list[Written]:
    assert ask, "this piece is made only for a batch with a model"
    try:
        listed = json.loads(extract_code(ask(_INSTRUCTIONS, {"text": part}), "json", ""))
    except (ValueError, RecursionError):
        return []
    written = []
    for item in listed[:3] if isinstance(listed, list) else [listed]:
        match item:
            case {"question": str(question), "answer": str(answer)} if question.strip():
                fields = {"prompt": storable(question), "reference": storable(answer)}
                written.append(Written({"scenario": scenario, **fields}, part))
    return written
