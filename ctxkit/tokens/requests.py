"""The input tokens of a Chat Completions request."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, Self

from ctxkit.tokens.encoding import count_text, published_encoding
from ctxkit.tokens.media import MEDIA
from ctxkit.tokens.tools import definition, tools_text

Message = dict[str, Any]  # in OpenAI's form: {"role": ..., "content": ...}

MESSAGE_FRAME = 3  # the markers around each message
REPLY_PRIMER = 3  # the markers that open the reply
TOOLS_HEADING = 5  # what stands above the tool definitions
NAMED_CHOICE = 7  # the markers that open a call to a tool named in advance


class Estimate(int):
    """A count that may differ from the bill. It works as an int, and `why` gives the reason."""

    why: str

    def __new__(cls, tokens: int, why: str = "") -> Self:
        estimate = super().__new__(cls, tokens)
        estimate.why = why
        return estimate

    def __repr__(self) -> str:
        return f"{self} (estimate: {self.why})"

    __str__ = int.__repr__


def count_tokens(
    text_or_messages: str | Iterable[Any],
    tools: Iterable[Any] | None = None,
    tool_choice: str | dict[str, Any] | None = None,
    model: str | None = None,
) -> int:
    """What the API would bill as input for a text or a list of messages. If unsure, an `Estimate`."""
    if not isinstance(model, str | None):
        raise TypeError(f"model={model!r:.60} is not a model's name, such as 'gpt-6-luna'.")
    if not isinstance(text_or_messages, Iterable) or isinstance(text_or_messages, bytes | Mapping):
        raise TypeError(f"Expected a text or a list of messages, but got {text_or_messages!r:.60}.")
    doubts = [] if published_encoding(model) else [f"the tokenizer of {model} is not available"]
    if isinstance(text_or_messages, str):
        messages, tokens = [], count_text(text_or_messages, model)
    else:
        messages = [as_message(message) for message in text_or_messages]
        tokens = REPLY_PRIMER + sum(count_message(message, model) for message in messages)
        doubts += dict.fromkeys(filter(None, map(_doubt, messages)))
    if tools := list(tools or ()):
        tokens += _count_tools(tools, messages, model) + _count_choice(tool_choice, model)
    return Estimate(tokens, "; ".join(doubts)) if doubts else tokens


def count_message(message: Message, model: str | None = None) -> int:
    """One message's share of a request."""
    message = as_message(message)
    tokens = MESSAGE_FRAME + count_text(message["role"], model) + count_text(content_text(message), model)
    if not isinstance(message.get("content"), str):
        tokens += sum(_count_part(part, model) for part in _parts(message) if _text(part) is None)
    if reasoning := _reasoning(message):
        tokens += count_text(_json(reasoning), model)
    if message.get("name"):
        tokens += 1 + count_text(message["name"], model)
    for call in message.get("tool_calls") or filter(None, [message.get("function_call")]):
        function = definition(as_dict(call))
        arguments = _json(function.get("arguments") or function.get("input") or "")
        tokens += MESSAGE_FRAME + count_text(function["name"], model) + count_text(arguments, model)
    return tokens


def as_message(message: Any) -> Message:
    """A message as a dict, whether it is one already or an object from the SDK."""
    plain = message if isinstance(message, dict) else as_dict(message)
    if not isinstance(plain, dict) or not isinstance(plain.get("role"), str):
        raise ValueError(f"Expected a message such as {{'role': ..., 'content': ...}}, got {message!r:.80}.")
    return plain


def content_text(message: Message) -> str:
    """A message's text, whether its content is a string, a list of parts or null."""
    content = message.get("content") or message.get("refusal") or ""
    return content if isinstance(content, str) else "\n".join(filter(None, map(_text, _parts(message))))


def _parts(message: Message) -> list[dict[str, Any]]:
    content = message.get("content") or message.get("refusal") or []
    listed = content if isinstance(content, list | tuple) else [content]
    parts = [{"type": "text", "text": part} if isinstance(part, str) else as_dict(part) for part in listed]
    if not all(isinstance(part, dict) for part in parts):
        raise ValueError(f"content={content!r:.60} is not allowed: use a string, a list of parts or None.")
    return parts


def _reasoning(message: Message) -> Any:
    """Some compatible servers return a model's thinking in a field of its own, and read it back."""
    return message.get("reasoning_content") or message.get("reasoning")


def _text(part: dict[str, Any]) -> str | None:
    text = part.get("text", part.get("refusal"))
    return text if isinstance(text, str) else None


def _count_part(part: dict[str, Any], model: str | None) -> int:
    """A part that is not text: an image, a sound, a file, or another provider's tool or thinking block."""
    kind = part.get("type", "")
    if kind in MEDIA:
        return MEDIA[kind](part)
    if kind == "tool_result":
        return count_message({"role": "tool", "content": part.get("content")}, model)
    return count_text(_json(part.get("thinking") or part), model)


def _count_tools(tools: list[Any], messages: list[Message], model: str | None) -> int:
    """The definitions follow the system prompt after a blank line, or else get a message of their own."""
    tokens = TOOLS_HEADING + count_text(tools_text(map(as_dict, tools)), model)
    prompt = next((content_text(m) for m in messages if m["role"] in ("system", "developer")), None)
    if prompt is None:
        return tokens + count_message({"role": "system"}, model)
    return tokens + count_text(prompt + "\n\n", model) - count_text(prompt, model)


def _count_choice(choice: Any, model: str | None) -> int:
    if isinstance(choice, dict):
        return (
            0 if "allowed_tools" in choice else NAMED_CHOICE + count_text(definition(choice)["name"], model)
        )
    if choice not in (None, "auto", "none", "required"):
        raise ValueError(f"tool_choice={choice!r} is not allowed: use 'auto', 'none', 'required' or a tool.")
    return int(choice == "none")


def _doubt(message: Message) -> str:
    if message.get("tool_calls") or message.get("function_call") or message["role"] in ("tool", "function"):
        return "the markers around tool calls are not published"
    if _reasoning(message):
        return "servers differ in whether they read earlier reasoning"
    if not isinstance(message.get("content"), str) and None in map(_text, _parts(message)):
        return "images and other parts that are not text are counted by rule of thumb"
    return ""


def as_dict(value: Any) -> Any:
    """An object from the openai SDK as the dict that it is sent as. Anything else stays as it is."""
    return value.model_dump(exclude_none=True) if hasattr(value, "model_dump") else value


def _json(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
