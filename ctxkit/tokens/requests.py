"""The input tokens of a Chat Completions request."""

from collections.abc import Iterable
from typing import Any

from ctxkit.tokens.encoding import count_text

Message = dict[str, Any]  # in OpenAI's form: {"role": ..., "content": ...}

MESSAGE_FRAME = 3  # the markers around each message
REPLY_PRIMER = 3  # the markers that open the reply


def count_tokens(text_or_messages: str | Iterable[Message], *, model: str | None = None) -> int:
    """What the API would bill as input for a text or a list of messages."""
    if isinstance(text_or_messages, str):
        return count_text(text_or_messages, model)
    return REPLY_PRIMER + sum(count_message(message, model) for message in text_or_messages)


def count_message(message: Message, model: str | None = None) -> int:
    """One message's share of a request."""
    if not isinstance(message, dict) or "role" not in message:
        raise ValueError(f"Expected a message such as {{'role': ..., 'content': ...}}, got {message!r:.80}.")
    tokens = MESSAGE_FRAME + count_text(message["role"], model) + count_text(content_text(message), model)
    if message.get("name"):
        tokens += 1 + count_text(message["name"], model)
    for call in message.get("tool_calls") or ():
        function = call["function"]
        tokens += (
            MESSAGE_FRAME + count_text(function["name"], model) + count_text(function["arguments"], model)
        )
    return tokens


def content_text(message: Message) -> str:
    """A message's text, whether its content is a string, a list of parts or null."""
    content = message.get("content") or ""
    if isinstance(content, str):
        return content
    return "\n".join(part["text"] for part in content if part.get("type") == "text")
