"""Why an endpoint gave no answer, quoting its error message if there is one."""

import json
import re
from collections.abc import Iterable, Mapping

from common.completions import FinishReason
from common.errors import gettext as _
from common.errors import joined
from devices.adapters.contract import DeviceError, Outage
from devices.adapters.retrying import Busy

# Of answer and reasoning together. The method has a lower limit on the answer.
MOST_CHARACTERS = 1_000_000
# How content filters name themselves: DeepSeek, DashScope, OpenAI and Azure, Moonshot, Zhipu.
_FILTERS = re.compile(
    r"content exists risk|data_?inspection_?failed|may contain inappropriate content"
    r"|content_filter|content_policy_violation|flagged as potentially violating"
    r"|considered high risk|不安全或敏感内容",
    re.IGNORECASE,
)
# Services quote a wrong key whole, or with its middle starred out.
_SECRETS = re.compile(r"\bBearer \S+|\bsk-[\w*-]{6,}|[\w-]*\*{3,}[\w-]*", re.ASCII)
_MARKUP = re.compile(r"(?is)<(script|style)\b.*?</\1>|<[^<>]*>")
_READ, _SHOWN = 4000, 300


class Failed(Exception):
    """An error in place of a completion or a chunk."""

    def __init__(self, body: object, status: int | None = None, wait: float | None = None) -> None:
        self.body, self.status, self.wait = body, status, wait


class NoAnswer(Exception):
    """The service took the request, and its answer was too late or too long."""

    def __init__(self, message: str, ending: FinishReason) -> None:
        super().__init__(message)
        self.ending = ending


def late() -> NoAnswer:
    return NoAnswer(_("No answer came within the time limit."), FinishReason.LATE)


def too_long() -> NoAnswer:
    return NoAnswer(
        _("The reply is longer than %d characters.") % MOST_CHARACTERS, FinishReason.TOO_LONG
    )


def is_blocked(error: object) -> bool:
    """`error` is the body of an error, or its `error` member."""
    names = ("message", "code", "type")
    parts = [error.get(name) for name in names] if isinstance(error, Mapping) else [error]
    return any(_FILTERS.search(str(part)[:_READ]) for part in parts)


def own_words(error: object, secrets: Iterable[str]) -> str:
    """One short line, without the `secrets` or anything that looks like a key."""
    if isinstance(error, Mapping):
        error = error.get("message") or error.get("detail") or error.get("msg") or error
    text = error if isinstance(error, str) else json.dumps(error or "", ensure_ascii=False)
    for secret in filter(None, secrets):
        text = re.sub(rf"(?a)(?<!\w){re.escape(secret)}(?!\w)", "…", text)
    if text.lstrip().lower().startswith(("<html", "<!doctype")):
        text = _MARKUP.sub(" ", text[:_READ])
    line = " ".join(_SECRETS.sub("…", text[:_READ]).split())
    return "".join(filter(str.isprintable, line)).strip('"')[:_SHOWN]


def quoting(sentence: str, words: str) -> str:
    said = _("It said: “%s”") % words
    return joined(sentence, said) if words else sentence


def explained(status: int | None, words: str, wait: float | None = None) -> DeviceError:
    """Without a status, the error came inside a reply that had begun well."""
    if status is None:
        return Outage(quoting(_("The service reported an error of its own."), words))
    said = quoting(_("The endpoint answered with status %d.") % status, words)
    if status in (408, 429) or status >= 500:
        return Busy(said, wait)
    if status == 401:
        return DeviceError(quoting(_("The endpoint refused the key."), words))
    if words:
        return DeviceError(said)
    return DeviceError(
        _("The endpoint answered with status %d. Check its address, model and settings.") % status
    )
