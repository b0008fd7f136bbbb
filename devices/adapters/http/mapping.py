"""How a turn becomes a request, and where a reply keeps its parts. All of it is data."""

import json
import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal

import jmespath
from jmespath.exceptions import JMESPathError
from pydantic import AfterValidator, Field, JsonValue, StringConstraints

from common.errors import gettext as _
from devices.adapters.contract import DeviceError
from evaluations.packs.parts import Part

_PLACEHOLDER = re.compile(r"\{(text|session|turn|history|credentials)\}")
_YES = {"true", "1", "yes", "是"}
_MOST_ITEMS = 50


def _compiles(path: str) -> str:
    try:
        if path:
            jmespath.compile(path)
    except (JMESPathError, RecursionError):
        raise ValueError(_("Write a JMESPath, such as data.results[0].name.")) from None
    return path


Path = Annotated[str, StringConstraints(max_length=500), AfterValidator(_compiles)]
HeaderName = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]+$")]


class ReplyPaths(Part):
    """A part without a path is one that the assistant does not report."""

    text: Path = "reply"
    intent: Path = ""
    slots: Path = ""
    action: Path = ""
    rejected: Path = ""
    candidates: Path = ""
    # Where the server names the session itself; later turns send that name.
    session: Path = ""
    # Anything here means that the service failed, though it answered 200.
    error: Path = ""


class Options(Part):
    method: Literal["POST", "PUT", "GET"] = "POST"
    headers: dict[HeaderName, str] = {}
    query: dict[str, str] = {}
    body: JsonValue = {"text": "{text}", "session": "{session}"}
    reply: Annotated[
        ReplyPaths,
        Field(examples=[{"text": "reply", "intent": "nlu.intent", "slots": "nlu.slots"}]),
    ] = ReplyPaths()
    # The assistant's names for intents, slots and actions, to the cases' names.
    names: dict[str, str] = {}
    # The intents by which it says that it ignores the words.
    reject_intents: tuple[str, ...] = ()
    # What a check of the connection says.
    greeting: str = "你好"
    timeout_seconds: Annotated[float, Field(gt=0, le=600)] = 60
    retries: Annotated[int, Field(ge=0, le=10)] = 6
    longest_wait: Annotated[float, Field(gt=0, le=600)] = 60
    most_bytes: Annotated[int, Field(ge=1, le=10_000_000)] = 1_000_000


def fill(template: Any, values: Mapping[str, Any]) -> Any:
    """Puts values into a template's texts, once, so that an utterance stays an utterance."""
    if isinstance(template, dict):
        return {name: fill(part, values) for name, part in template.items()}
    if isinstance(template, list):
        return [fill(part, values) for part in template]
    if not isinstance(template, str):
        return template
    if whole := _PLACEHOLDER.fullmatch(template):
        return values.get(whole[1], template)
    return _PLACEHOLDER.sub(lambda found: as_text(values.get(found[1], found[0])), template)


def read_parts(options: Options, document: Any) -> dict[str, Any]:
    """The parts that have a path. One that the reply lacks is empty."""
    found = {name: _search(path, document) for name, path in options.reply if path}
    parts: dict[str, Any] = {}

    def renamed(name: Any) -> str:
        return options.names.get(as_text(name), as_text(name))

    for name, value in found.items():
        if name == "intent":
            kept = (item for item in _items(value) if item not in options.reject_intents)
            parts["intents"] = list(map(renamed, kept))
        elif name == "candidates":
            parts[name] = list(map(renamed, _items(value)))
        elif name == "slots":
            parts[name] = {renamed(key): as_text(item) for key, item in _slots(value) if key}
        elif name == "action":
            parts[name] = renamed(value)
        elif name == "rejected":
            parts[name] = as_text(value).lower() in _YES
        elif name == "error":
            parts[name] = as_text(value) if value else ""
        else:
            parts[name] = as_text(value)
    return parts


def as_text(value: Any) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    return json.dumps(value, ensure_ascii=False, sort_keys=True)


def _search(path: str, document: Any) -> Any:
    try:
        return jmespath.search(path, document)
    except (JMESPathError, TypeError):
        raise DeviceError(_("The path %s does not fit the reply. Correct it.") % path) from None


def _items(value: Any) -> list[str]:
    items = value if isinstance(value, list) else [value]
    return list(filter(None, map(as_text, items[:_MOST_ITEMS])))


def _slots(value: Any) -> list[tuple[Any, Any]]:
    if isinstance(value, dict) or not value:
        return list((value or {}).items())[:_MOST_ITEMS]
    if isinstance(value, list) and all(isinstance(s, dict) and "name" in s for s in value):
        return [(slot["name"], slot.get("value")) for slot in value[:_MOST_ITEMS]]
    raise DeviceError(
        _("Slots must be an object, or a list of objects with name and value. Correct the path.")
    )
