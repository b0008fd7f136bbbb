"""An attempt's conversation, for pages that list attempts."""

from typing import Any

from django import template

from methods.messaging.chat.phones import phones_of
from scoring.models import Attempt

register = template.Library()


@register.inclusion_tag("messaging/attempt_chat.html")
def chat_of(attempt: Attempt) -> dict[str, Any]:
    """A link to the chat view and, while a verdict is awaited, the conversation itself."""
    conversation = attempt.conversations.select_related("account__device").first()
    is_judged = any(call.dimension == "verdict" for call in attempt.judgements.all())
    shown = phones_of(conversation) if conversation and not is_judged else []
    return {"conversation": conversation, "phones": shown}
