"""One chat completion, whole or in chunks, timed and bounded.

The official client is not used: it takes longer to import than a short run, and closes the
connection after each stream.
"""

import json
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import chain, islice
from typing import Any

import httpx2

from common.completions import FinishReason
from common.errors import gettext as _
from common.hosts import AllowedHosts
from devices.adapters.chat import errors
from devices.adapters.chat.errors import MOST_CHARACTERS, Failed, too_long
from devices.adapters.contract import DeviceError, Outage, Reply
from devices.adapters.pinning import transport_for
from devices.adapters.retrying import certificates, retry_after, timeout

_FILTERED = ("content_filter", "sensitive")
_CUT = ("length", "max_tokens", "model_length")
# DeepSeek out of capacity, vLLM stopping its engine, and a gateway that lost its provider.
_BROKEN_OFF = ("insufficient_system_resource", "abort", "aborted", "error", "network_error")
LIMITS = ("max_completion_tokens", "max_tokens")
# Escaped as JSON, a character takes up to twelve bytes.
_MOST_BYTES = 12 * errors.MOST_CHARACTERS
# Of an error, or a list of models.
_MOST_OTHER_BYTES = 2**20
_LISTING_SECONDS = 10
_EVENTS = {"Content-Type": "text/event-stream"}
# A shorter one is a placeholder, and may be an ordinary word.
_SHORTEST_KEY = 12
# What a reply of another shape raises.
_UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, RecursionError)


@dataclass
class Completion:
    content: list[str] = field(default_factory=list)
    reasoning: list[str] = field(default_factory=list)
    size: int = 0
    finish_reason: str = ""
    refused: bool = False
    tokens: int | None = None

    def add(self, part: Mapping[str, Any], member: str) -> None:
        """`member` is `message` for a whole completion, and `delta` for a chunk."""
        if part.get("error") or part.get("object") == "error":
            raise Failed(part.get("error") or part)
        self.tokens = (part.get("usage") or {}).get("completion_tokens") or self.tokens
        # A chunk that only reports usage has no choices.
        for choice in (part.get("choices") or [])[:1]:
            message = choice.get(member) or {}
            self.refused |= bool(message.get("refusal"))
            self._keep(self.content, message.get("content") or message.get("refusal"))
            # DeepSeek, DashScope and llama.cpp use the first name; vLLM and Ollama the second.
            self._keep(self.reasoning, message.get("reasoning_content") or message.get("reasoning"))
            self.finish_reason = choice.get("finish_reason") or self.finish_reason

    def ending(self, settings: Mapping[str, Any]) -> tuple[FinishReason, str]:
        """Why it ended, with an explanation unless it ended normally."""
        reason = self.finish_reason
        if reason in _BROKEN_OFF:
            raise Outage(_("The service broke off its reply: %s.") % reason)
        if self.refused or reason in _FILTERED:
            return FinishReason.REFUSED, _("The service refused to answer.")
        if reason not in _CUT:
            return FinishReason.COMPLETE, ""
        for name in LIMITS:
            # Without a count of tokens, the doubt is not held against the product.
            if isinstance(limit := settings.get(name), int) and 0 < limit <= (self.tokens or limit):
                said = _("The reply was cut at the lab's own %(name)s, %(limit)d. Raise it.")
                return FinishReason.LAB_LIMIT, said % {"name": name, "limit": limit}
        return FinishReason.LENGTH, _("The reply was cut at the service's own token limit.")

    def _keep(self, pieces: list[str], piece: object) -> None:
        if not isinstance(piece := piece or "", str):
            raise TypeError
        pieces.append(piece)
        self.size += len(piece)
        if self.size > MOST_CHARACTERS:
            raise too_long()


class Chat:
    """Thread-safe."""

    def __init__(self, url: str, key: str, model: str, hosts: AllowedHosts | None = None) -> None:
        if not (key.isascii() and key.isprintable()):
            raise DeviceError(_("The key holds characters that cannot be sent."))
        self._model, self._key = model, key.strip()
        self._url = url.rstrip("/")
        headers = {"Authorization": f"Bearer {self._key or 'none'}", "Accept": "application/json"}
        self._client = httpx2.Client(
            verify=certificates(), headers=headers, transport=transport_for(hosts)
        )

    def owners(self) -> list[str]:
        """The `owned_by` of each listed model. Empty if the endpoint lists none."""
        try:
            with self._client.stream("GET", f"{self._url}/models", timeout=_LISTING_SECONDS) as got:
                return [model.get("owned_by", "") for model in json.loads(_start_of(got))["data"]]
        except (httpx2.HTTPError, httpx2.InvalidURL, *_UNREADABLE):
            return []

    def complete(
        self,
        messages: Sequence[Mapping[str, Any]],
        settings: Mapping[str, Any],
        stream: bool,
        time_limit: float,
    ) -> Reply:
        if stream and settings.keys() & set(LIMITS):
            # Only the count of tokens tells whose limit cut a reply.
            settings = {"stream_options": {"include_usage": True}, **settings}
        body = {"model": self._model, "messages": messages, **settings}
        if stream:
            body["stream"] = True
        got, first, started = Completion(), None, time.perf_counter()
        try:
            for _part in self._parts(body, got, time_limit):
                if time.perf_counter() - started > time_limit:
                    raise errors.late()
                # Reasoning counts, whether it comes in the content or beside it.
                if got.size and first is None and stream:
                    first = _since(started)
            ending, problem = got.ending(settings)
        except (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.InvalidURL):
            raise Outage(_("Nothing answers at this address.")) from None
        except httpx2.TimeoutException:
            raise errors.late() from None
        except httpx2.SSEError:
            raise too_long() from None
        except httpx2.RequestError:
            raise _cut() from None
        except Failed as error:
            ending, problem = FinishReason.REFUSED, self._refusal(error, messages)
        except _UNREADABLE:
            raise _no_completion() from None
        text, reasoning = self._without_key(got.content), self._without_key(got.reasoning)
        fields = {"reasoning": reasoning, "ending": ending, "problem": problem}
        return Reply(text=text, first_token=first, seconds=_since(started), fields=fields)

    def close(self) -> None:
        self._client.close()

    def _parts(self, body: Mapping[str, Any], got: Completion, time_limit: float) -> Iterator[None]:
        """Yields whenever more of the reply has come."""
        url, limit = f"{self._url}/chat/completions", timeout(time_limit)
        with self._client.stream("POST", url, json=body, timeout=limit) as response:
            if not response.is_success:
                raise _failure(response)
            # Some servers answer whole though asked to stream, and some mislabel their streams.
            rest = response.iter_bytes()
            pieces = chain([start := next(rest, b"")], rest)
            if "stream" in body and not start.lstrip().startswith(b"{"):
                yield from _streamed(response, pieces, got)
            else:
                yield from _whole(pieces, got)

    def _refusal(self, error: Failed, messages: Sequence[Mapping[str, Any]]) -> str:
        """A content filter's block is the product's answer. Any other error is raised."""
        # An error may echo the request, and with it the lab's secret case.
        sent = [text for text in map(str.strip, _texts(messages)) if len(text) >= _SHORTEST_KEY]
        words = errors.own_words(error.body, [self._key, *sent])
        if errors.is_blocked(error.body):
            return errors.quoting(_("The service refused to answer."), words)
        if error.status:
            raise errors.explained(error.status, words, error.wait) from None
        code = error.body.get("code") if isinstance(error.body, Mapping) else None
        raise errors.explained(code if code in range(400, 500) else None, words) from None

    def _without_key(self, pieces: list[str]) -> str:
        """An endpoint may echo its key, which must not enter the evidence."""
        text = "".join(pieces)
        return text.replace(self._key, "…") if len(self._key) >= _SHORTEST_KEY else text


def _streamed(
    response: httpx2.Response, pieces: Iterator[bytes], got: Completion
) -> Iterator[None]:
    stream = httpx2.Response(200, headers=_EVENTS, content=pieces, request=response.request)
    for event in httpx2.EventSource(stream, max_event_size=_MOST_BYTES):
        if event.data.startswith("[DONE]"):
            if response.headers.keys() & {"content-length", "transfer-encoding"}:
                # Only a response that was read to its end leaves the connection open.
                with suppress(httpx2.RequestError):
                    list(islice(pieces, 1))
            break
        if event.data:
            got.add(json.loads(event.data), "delta")
        yield
    # A stream may stop cleanly between two events.
    if not got.finish_reason:
        raise _cut()


def _whole(pieces: Iterator[bytes], got: Completion) -> Iterator[None]:
    body = bytearray()
    for piece in pieces:
        body += piece
        if len(body) > _MOST_BYTES:
            raise too_long()
        yield
    got.add(json.loads(body), "message")
    if not got.content:
        raise _no_completion()


def _failure(response: httpx2.Response) -> Failed:
    body: Any = _start_of(response).decode(errors="replace").strip()
    with suppress(ValueError, RecursionError):
        body = json.loads(body)
    wait = retry_after(response.headers.get("Retry-After", ""))
    error = body.get("error", body) if isinstance(body, Mapping) else body
    return Failed(error, response.status_code, wait)


def _start_of(response: httpx2.Response) -> bytes:
    return next(response.iter_bytes(_MOST_OTHER_BYTES), b"")


def _texts(messages: Sequence[Mapping[str, Any]]) -> Iterator[str]:
    """A message's content is a text, or a list of texts and pictures."""
    for content in (message["content"] for message in messages):
        yield from [content] if isinstance(content, str) else (p.get("text", "") for p in content)


def _cut() -> Outage:
    return Outage(_("The reply was cut off."))


def _no_completion() -> Outage:
    return Outage(_("The endpoint's reply is not a chat completion."))


def _since(started: float) -> Decimal:
    return Decimal(f"{time.perf_counter() - started:.3f}")
