"""The input tokens of a Chat Completions request."""

import base64
import json
import math
import struct
from collections.abc import Iterable, Mapping
from typing import Any, Self

from ctxkit.forms import as_json, is_openai, openai_form
from ctxkit.messages import Message, as_dict, content_text, definition
from ctxkit.tokens import count_text, published_encoding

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
    messages: list[Message] = []
    if isinstance(text_or_messages, str):
        tokens = count_text(text_or_messages, model)
    else:
        given: list[Any] = list(text_or_messages)
        messages = given if all(map(is_openai, given)) else openai_form(given)
        tokens = REPLY_PRIMER + size_of(messages, model)
        doubts += dict.fromkeys(filter(None, map(_doubt, messages)))
    if tools := list(tools or ()):
        tokens += _count_tools(tools, messages, model) + _count_choice(tool_choice, model)
    return Estimate(tokens, "; ".join(doubts)) if doubts else tokens


def count_message(message: Message, model: str | None = None) -> int:
    """One message's share of a request."""
    if not is_openai(message):
        return sum(_count(each, model) for each in openai_form([message]))
    return _count(message, model)


def _count(message: Message, model: str | None) -> int:
    tokens = MESSAGE_FRAME + count_text(message["role"], model) + count_text(content_text(message), model)
    tokens += sum(MEDIA[part["type"]](part) for part in _media(message))
    if reasoning := _reasoning(message):
        tokens += count_text(as_json(reasoning), model)
    if message.get("name"):
        tokens += 1 + count_text(message["name"], model)
    for call in message.get("tool_calls") or filter(None, [message.get("function_call")]):
        function = definition(as_dict(call))
        arguments = as_json(function.get("arguments") or function.get("input") or "")
        tokens += MESSAGE_FRAME + count_text(function["name"], model) + count_text(arguments, model)
    return tokens


def size_of(messages: Iterable[Message], model: str | None = None) -> int:
    """The tokens that these messages add to a request."""
    return sum([count_message(message, model) for message in messages])


def _reasoning(message: Message) -> Any:
    """Some compatible servers return a model's thinking in a field of its own, and read it back."""
    return message.get("reasoning_content") or message.get("reasoning")


def _media(message: Message) -> list[dict[str, Any]]:
    content = message.get("content")
    return [part for part in content if part["type"] in MEDIA] if isinstance(content, list) else []


def _count_tools(tools: list[Any], messages: list[Message], model: str | None) -> int:
    """The definitions follow the system prompt after a blank line, or else get a message of their own."""
    tokens = TOOLS_HEADING + count_text(tools_text(map(as_dict, tools)), model)
    prompt = next((content_text(m) for m in messages if m["role"] in ("system", "developer")), None)
    if prompt is None:
        return tokens + count_message({"role": "system"}, model)
    return tokens + count_text(prompt + "\n\n", model) - count_text(prompt, model)


def _count_choice(choice: Any, model: str | None) -> int:
    if isinstance(choice, dict):
        named = "allowed_tools" not in choice
        return NAMED_CHOICE + count_text(definition(choice)["name"], model) if named else 0
    if choice not in (None, "auto", "none", "required"):
        raise ValueError(f"tool_choice={choice!r} is not allowed: use 'auto', 'none', 'required' or a tool.")
    return int(choice == "none")


def _doubt(message: Message) -> str:
    if message.get("tool_calls") or message.get("function_call") or message["role"] in ("tool", "function"):
        return "the markers around tool calls are not published"
    if _reasoning(message):
        return "servers differ in whether they read earlier reasoning"
    if _media(message):
        return "images and other parts that are not text are counted by rule of thumb"
    return ""


def tools_text(tools: Iterable[Any]) -> str:
    functions = "".join(_function(tool) + "\n\n" for tool in tools)
    return f"namespace functions {{\n\n{functions}}} // namespace functions"


def _function(tool: Any) -> str:
    function = definition(tool)
    schema = function.get("parameters") or function.get("input_schema") or {}
    arguments = f"_: {_object(schema)}" if schema.get("properties") else ""
    # A reference is written as its name, so what it refers to is listed once.
    shared = "".join(f"type {name} = {_type(each)};\n" for name, each in schema.get("$defs", {}).items())
    return f"{shared}{_comment(function)}type {function['name']} = ({arguments}) => any;"


def _comment(schema: Any) -> str:
    description = schema.get("description") if isinstance(schema, dict) else None
    return f"// {description}\n" if description else ""


def _object(schema: dict[str, Any]) -> str:
    required = schema.get("required") or ()
    fields = [
        f"{_comment(field)}{name}{'' if name in required else '?'}: {_type(field)}"
        for name, field in schema["properties"].items()
    ]
    if any(map(_comment, schema["properties"].values())):
        return "{\n" + ",\n".join(fields) + ",\n}"
    return "{ " + ", ".join(fields) + " }"  # with no comments, it goes on one line


def _type(schema: Any) -> str:
    if not isinstance(schema, dict):
        return "any"
    if "$ref" in schema:
        return str(schema["$ref"]).rpartition("/")[2]
    if values := schema.get("enum") or ("const" in schema and [schema["const"]]):
        return " | ".join(json.dumps(value, ensure_ascii=False) for value in values)
    if options := schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf"):
        return " | ".join(_type(option) for option in options)
    kind = schema.get("type", "any")
    if isinstance(kind, list):
        return " | ".join(_type(schema | {"type": each}) for each in kind)
    if kind == "array":
        return _type(schema.get("items")) + "[]"
    if schema.get("properties"):
        return _object(schema)
    return "number" if kind == "integer" else str(kind)


IMAGE_BASE, IMAGE_TILE = 85, 170  # OpenAI's rule for tiled images; other models have rules of their own
ASSUMED_SIZE = (1024, 1024)  # of an image that is only linked to, or is no PNG; a photograph costs the same
AUDIO_TOKENS_PER_SECOND = 10
AUDIO_BYTES_PER_SECOND = {"wav": 32_000, "mp3": 16_000}  # 16 kHz mono; 128 kbit/s
PAGE_TOKENS, PAGE_BYTES = 1_500, 50_000  # a rough page of a PDF


def image_tokens(part: dict[str, Any]) -> int:
    """Shrink the image to fit 2,048 pixels, then its short side to 768, and count tiles of 512."""
    image = part.get("image_url") or {}
    image = image if isinstance(image, dict) else {"url": image}
    if (image.get("detail") or part.get("detail")) == "low":
        return IMAGE_BASE
    width, height = _size((image.get("url") or "").partition(";base64,")[2])
    scale = min(1, 2_048 / max(width, height), 768 / min(width, height))
    across, down = (math.ceil(max(1, round(side * scale)) / 512) for side in (width, height))
    return IMAGE_BASE + IMAGE_TILE * across * down


def audio_tokens(part: dict[str, Any]) -> int:
    audio = part.get("input_audio") or {}
    seconds = _bytes(audio.get("data")) / AUDIO_BYTES_PER_SECOND.get(audio.get("format", ""), 16_000)
    return math.ceil(seconds * AUDIO_TOKENS_PER_SECOND)


def file_tokens(part: dict[str, Any]) -> int:
    return PAGE_TOKENS * max(1, round(_bytes((part.get("file") or {}).get("file_data")) / PAGE_BYTES))


def _bytes(encoded: str | None) -> int:
    return len(encoded or "") * 3 // 4


def _size(encoded: str) -> tuple[int, int]:
    if not encoded.startswith("iVBORw0KGgo") or len(encoded) < 32:
        return ASSUMED_SIZE
    width, height = struct.unpack(">II", base64.b64decode(encoded[:32])[16:])  # from a PNG's header
    return max(1, width), max(1, height)


MEDIA = {"image_url": image_tokens, "input_audio": audio_tokens, "file": file_tokens}
