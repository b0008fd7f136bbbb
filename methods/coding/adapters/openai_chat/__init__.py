"""Any endpoint that speaks OpenAI's chat completions, as the product under test or as a judge."""

from methods.coding.adapters.openai_chat.endpoint import PRACTICE_OWNER, OpenAIEndpoint

__all__ = ["PRACTICE_OWNER", "OpenAIEndpoint"]
