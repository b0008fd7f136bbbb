"""Asking judges about one answer, whether the lab registered them or `gradelab eval` names them."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, TypeVar

from django.utils import translation

from common.errors import gettext as _
from devices.adapters.contract import DeviceError, Outage, Watcher
from methods.coding.adapters import chatting
from methods.coding.rules.replies import Reading
from methods.coding.rules.schema import CodingCase, CodingConventions, CodingStandard, Rubric
from methods.coding.rules.totals import Value
from methods.coding.services import prompts
from web.languages import in_both

REASONS_FILE = "judges.json"
_KEPT_REPLY = 4000
# Gives a judge's adapter, or raises `DeviceError`.
Connect = Callable[[], AbstractContextManager[Any]]
Result = TypeVar("Result")


@dataclass(frozen=True)
class Poll:
    value: dict[str, Any]
    scorer: dict[str, str]
    # Reasons quote the case, so they are evidence, which can be withheld.
    evidence: tuple[str, bytes]


def poll(
    standard: CodingStandard,
    conventions: CodingConventions,
    case: CodingCase,
    reading: Reading,
    watcher: Watcher,
    judges: Mapping[str, Connect],
    earlier: Sequence[Value] = (),
) -> Poll:
    """A judge that fails has an empty vote. One that gave marks `earlier` is not asked again."""
    kept = {vote["judge"]: vote for vote in earlier if vote["marks"]}
    ids = [judge.id for judge in conventions.judges]
    asked = [id for id in ids if id not in kept]
    answer = prompts.judged_text(reading)
    messages = prompts.for_judge(standard, conventions.judge_prompt, case, answer)
    rubric, language = standard.rubrics[case.rubric], translation.get_language()

    def ask(id: str) -> dict[str, Any]:
        with translation.override(language):
            return _ask(judges[id], messages, rubric, answer, watcher)

    with ThreadPoolExecutor(len(asked) or 1) as pool:
        said = dict(zip(asked, pool.map(ask, asked), strict=True))
    votes = [kept.get(id) or {"judge": id, "marks": said[id].pop("marks", None)} for id in ids]
    prompt = prompts.prompt_name(standard, conventions.judge_prompt, case)
    models = ", ".join(judge.model for judge in conventions.judges)
    return Poll(
        {"votes": votes},
        {"name": "judges", "prompt": prompt, "models": models},
        (REASONS_FILE, as_file(said)),
    )


def steadily(attempt: Callable[[dict[str, Any]], Result], given: dict[str, Any]) -> Result:
    """Tries options with temperature 0, unless one is given or the model takes only its own."""
    steady = {**given, "settings": {"temperature": 0, **given.get("settings", {})}}
    try:
        return attempt(steady)
    except DeviceError as error:
        if "temperature" not in str(error).lower() or steady == given:
            raise
    return attempt(given)


def as_file(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, indent=1).encode(errors="replace")


def _ask(
    connect: Connect, messages: chatting.Messages, rubric: Rubric, answer: str, watcher: Watcher
) -> dict[str, Any]:
    try:
        with connect() as adapter:
            try:
                reply = chatting.say(adapter, messages, watcher)
            except Outage:
                reply = chatting.say(adapter, messages, watcher)
    except DeviceError as error:
        return {"problem": in_both(error)}
    if ballot := prompts.read_ballot(rubric, chatting.read(reply), answer):
        return {"marks": ballot.marks, "reasons": ballot.reasons}
    problem = reply.fields.get("problem") or _("The judge's reply could not be read.")
    return {"problem": in_both(problem), "reply": reply.text[:_KEPT_REPLY]}
