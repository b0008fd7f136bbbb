"""One chat completion through the official client, timed and bounded."""

import json
import time
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any

import httpx2
import openai

from accounts.errors import gettext as _
from devices.adapters.contract import DeviceError, Outage, Reply
from devices.adapters.openai_chat.errors import NoAnswer, late
from devices.adapters.retrying import Busy, certificates, retry_after, timeout

_MOST_CHARACTERS = 200_000
# Escaped as JSON, a character takes up to twelve bytes.
_MOST_BYTES = 12 * _MOST_CHARACTERS
_LISTING_SECONDS = 10
# A shorter one is a placeholder, and may be an ordinary word.
_SHORTEST_KEY = 12
# The client does not validate what it is sent.
_UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, RecursionError)


class Chat:
    """Several threads may share one."""

    def __init__(self, url: str, key: str, model: str) -> None:
        if not (key.isascii() and key.isprintable()):
            raise DeviceError(_("The key holds characters that cannot be sent."))
        self._model, self._key = model, key.strip()
        self._client = openai.OpenAI(
            base_url=url,
            # The client insists on a key, and would otherwise send the one in the environment.
            api_key=self._key or "none",
            default_headers={"OpenAI-Organization": openai.omit, "OpenAI-Project": openai.omit},  # type: ignore[dict-item]
            # Its own retries would be timed as the product's.
            max_retries=0,
            http_client=httpx2.Client(verify=certificates(), follow_redirects=False),
        )
        self._completions = self._client.chat.completions

    def owners(self) -> list[str]:
        """Of the models on offer. Empty where the endpoint keeps no such list."""
        try:
            return [m.owned_by for m in self._client.models.list(timeout=_LISTING_SECONDS).data]
        except (openai.OpenAIError, *_UNREADABLE):
            return []

    def complete(
        self,
        messages: Sequence[Mapping[str, str]],
        settings: Mapping[str, Any],
        stream: bool,
        time_limit: float,
    ) -> Reply:
        request = {
            "model": self._model,
            "messages": messages,
            "extra_body": settings,
            "timeout": timeout(time_limit),
        }
        pieces: list[str] = []
        size, first, started = 0, None, time.perf_counter()
        try:
            for piece in self._streamed(request) if stream else self._whole(request):
                if time.perf_counter() - started > time_limit:
                    raise late()
                if piece and first is None and stream:
                    first = _since(started)
                pieces.append(piece)
                if (size := size + len(piece)) > _MOST_CHARACTERS:
                    raise _too_long()
        except openai.APIStatusError as error:
            raise _explained(error) from None
        except (openai.APIConnectionError, httpx2.RequestError) as error:
            if isinstance(error.__cause__, httpx2.ConnectError | httpx2.ConnectTimeout):
                raise Outage(_("Nothing answers at this address.")) from None
            if isinstance(error, openai.APITimeoutError | httpx2.TimeoutException):
                raise late() from None
            raise _cut() from None
        except (openai.APIError, *_UNREADABLE):
            raise Outage(_("The endpoint's reply is not a chat completion.")) from None
        seconds, text = _since(started), "".join(pieces)
        # An endpoint may echo its key, which must not enter the evidence.
        if len(self._key) >= _SHORTEST_KEY:
            text = text.replace(self._key, "…")
        return Reply(text=text, first_token=first, seconds=seconds)

    def close(self) -> None:
        self._client.close()

    def _streamed(self, request: dict[str, Any]) -> Iterator[str]:
        finished = False
        with self._completions.create(stream=True, **request) as chunks:
            for chunk in chunks:
                # A chunk that only reports usage has no choices.
                for choice in (chunk.choices or [])[:1]:
                    finished |= bool(choice.finish_reason)
                    yield _text(vars(choice.delta) if choice.delta else {})
        # The client ends quietly when a stream stops between two events.
        if not finished:
            raise _cut()

    def _whole(self, request: dict[str, Any]) -> Iterator[str]:
        body = bytearray()
        with self._completions.with_streaming_response.create(**request) as response:
            for part in response.iter_bytes():
                body += part
                if len(body) > _MOST_BYTES:
                    raise _too_long()
                yield ""
        yield _text(json.loads(body)["choices"][0]["message"])


def _text(message: Mapping[str, Any]) -> str:
    text = message.get("content") or message.get("refusal") or ""
    if not isinstance(text, str):
        raise TypeError
    return text


def _explained(error: openai.APIStatusError) -> DeviceError:
    status = error.status_code
    if status in (408, 429) or status >= 500:
        wait = retry_after(error.response.headers.get("Retry-After", ""))
        return Busy(_("The endpoint answered with status %d.") % status, wait)
    if status in (401, 403):
        return DeviceError(_("The endpoint refused the key."))
    return DeviceError(
        _("The endpoint answered with status %d. Check its address, model and settings.") % status
    )


def _cut() -> Outage:
    return Outage(_("The reply was cut off."))


def _too_long() -> NoAnswer:
    return NoAnswer(_("The reply is longer than %d characters.") % _MOST_CHARACTERS)


def _since(started: float) -> Decimal:
    return Decimal(f"{time.perf_counter() - started:.3f}")
