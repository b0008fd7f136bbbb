"""Cases from a manual's quoted commands, or from its questions and answers."""

import json
import re
from collections.abc import Mapping
from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from common.errors import Refusal
from evaluations.writing.documents import parts, questions_in
from evaluations.writing.hooks import Ask, Piece, Written, storable

# In quotation marks, after a word for speaking or after another such command.
_QUOTED = r"[“「\"][^“”「」\"\n]{2,60}[”」\"]"
_COMMANDS = re.compile(
    rf"(?i:说出?|讲|指令|口令|例如|比如|如|say|such as)[:：,， ]*"
    rf"((?:{_QUOTED}(?:[、，, ]|或者?|和|or)*)+)"
)
_LONGEST_ANSWER = 2000
_MOST_FROM_A_PART = 5
_INSTRUCTIONS = (
    "You write test cases for an in-car voice assistant. From `text`, write up to five different "
    "things that a driver would say to it, in the text's language. Use the intent names in "
    "`intents` where they fit. Reply with only a JSON list: "
    '[{"utterance": "…", "intent": "…", "slots": {"name": "value"}}].'
)


def pieces(*, text: str, by_model: bool, known_intents: str, **fields: Any) -> list[Piece]:
    if by_model:
        return [partial(_ask_about, fields, known_intents, part) for part in parts(text)]
    quoted = (each for run in _COMMANDS.findall(text) for each in re.findall(_QUOTED, run))
    found = [(command[1:-1], "") for command in quoted] or questions_in(text)
    if not found:
        raise Refusal(
            _("Nothing to say was found. Quote the commands, mark Q: and A:, or choose a model.")
        )
    return [partial(_as_found, fields, *pair) for pair in found]


def _as_found(fields: Mapping[str, Any], said: str, answer: str, _ask: Ask | None) -> list[Written]:
    answers = [answer[:_LONGEST_ANSWER]] if answer else []
    return [Written({**fields, "turns": [" ".join(said.split())], "answers": answers})]


def _ask_about(
    fields: Mapping[str, Any], intents: str, part: str, ask: Ask | None
) -> list[Written]:
    assert ask, "this piece is made only for a batch with a model"
    reply = ask(_INSTRUCTIONS, {"text": part, "intents": intents})
    try:
        listed = json.loads(reply[reply.index("[") : reply.rindex("]") + 1])
    except (ValueError, RecursionError):
        return []
    written = []
    for item in listed[:_MOST_FROM_A_PART]:
        match item:
            case {"utterance": str(said), "intent": str(intent)} if said.strip():
                given = item.get("slots")
                own = {
                    "turns": [storable(said).strip()],
                    "intents": fields["intents"] or storable(intent).split()[:1],
                    "slots": {
                        storable(name): storable(str(v)) for name, v in given.items() if v or v == 0
                    }
                    if isinstance(given, dict)
                    else None,
                }
                written.append(Written({**fields, **own}, part))
    return written
