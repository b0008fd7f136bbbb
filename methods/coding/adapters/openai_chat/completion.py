"""A chat completion as it arrives, whole or in chunks."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from common.errors import gettext as _
from devices.adapters.contract import Outage
from methods.coding.adapters.openai_chat.errors import MOST_CHARACTERS, Failed, too_long
from methods.coding.rules.replies import FinishReason

_FILTERED = ("content_filter", "sensitive")
_CUT = ("length", "max_tokens", "model_length")
# DeepSeek out of capacity, vLLM stopping its engine, and a gateway that lost its provider.
_BROKEN_OFF = ("insufficient_system_resource", "abort", "aborted", "error", "network_error")
LIMITS = ("max_completion_tokens", "max_tokens")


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
