"""The one reader of messages: whatever an API or an agent's log writes, in the form of Chat Completions.

Shapes are told by what their keys mean, so `tool_use_id`, `toolCallId` and `call_id` are all one.
"""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from ctxkit.messages import ROLES, Message, as_dict, content_text, tool_call

Changes = Counter[str]  # what could not be carried over as it was, and how often

OTHER_ROLES = {
    "human": "user",
    "ai": "assistant",
    "model": "assistant",
    "bot": "assistant",
    "toolresult": "tool",
}
OPENAI_PARTS = ("text", "image_url", "input_audio", "file", "refusal")
CALL = re.compile(r"(tooluse|call)$")
RESULT = re.compile(r"(toolresult|calloutput|functionresponse)$")
THOUGHT = re.compile(r"(thinking|reasoning)$")
RESULT_IDS = ("toolcallid", "tooluseid", "callid", "toolcallids")
_ENCODED = re.compile(r"[A-Za-z0-9+/]{1000}")


@lru_cache(maxsize=1_024)
def plain(name: object) -> str:
    """A name without its letter case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", str(name)).casefold()


def field(record: dict[str, Any], *names: str) -> Any:
    """The first of these fields that the record has, however it spells them."""
    found = {plain(key): value for key, value in record.items()}
    return next((found[name] for name in names if found.get(name) is not None), None)


def is_message(value: Any) -> bool:
    """The Responses API gives calls, results and reasoning no role."""
    kind = plain(str(value.get("type"))) if isinstance(value, dict) else None
    return kind is not None and (
        "role" in value or any(each.search(kind) for each in (CALL, RESULT, THOUGHT))
    )


def is_openai(message: Any) -> bool:
    """Is it a Chat Completions message already?"""
    if not isinstance(message, dict) or message.get("role") not in ROLES or "type" in message:
        return False
    if isinstance(content := message.get("content"), list):
        allowed = OPENAI_PARTS + ("thinking",) * ("tool_calls" in message)  # as gateways to Claude have it
        return all(isinstance(part, dict) and part.get("type") in allowed for part in content)
    return isinstance(content, str | None) and "parts" not in message and "text" not in message


def openai_form(logged: Iterable[Any], changes: Changes | None = None) -> list[Message]:
    """A message that is in this form already stays as it was. Thinking goes into `reasoning_content`."""
    changes = Changes() if changes is None else changes
    messages: list[Message] = []
    for n, entry in enumerate(map(as_dict, logged)):
        if not is_message(entry):
            raise ValueError(f"Message {n} is {entry!r:.60}: use a dict with a role and content.")
        if "role" in entry:
            messages += _messages(entry, changes)
            continue
        for message in _messages({"role": "assistant", "content": [entry]}, changes):
            if message.get("tool_calls") and messages and messages[-1].get("tool_calls"):  # parallel calls
                calls = messages[-1]["tool_calls"] + message["tool_calls"]
                messages[-1] = messages[-1] | {"tool_calls": calls}
            else:
                messages.append(message)
    return messages


def placeholder(kind: str, changes: Changes) -> str:
    """A stand-in for something that has no text to read."""
    changes[f"{kind} replaced by a placeholder"] += 1
    return f"[{kind}]"


def _messages(entry: Message, changes: Changes) -> Iterator[Message]:
    """One message, or several if it has tool results among its blocks."""
    role = OTHER_ROLES.get(named := plain(str(entry["role"])), named)
    content = field(entry, "content", "parts", "text", "summary", "output")
    calls = [_call(as_dict(call)) for call in field(entry, "toolcalls") or ()]
    if content is None and not (calls or entry.keys() & {"content", "function_call", "audio", "refusal"}):
        raise ValueError(f"A message has no content, only the keys {', '.join(entry):.80}.")
    if role not in ROLES:  # such as a log's own summary; it is no user's word
        changes[f"the role {role!r:.40} read as the assistant's"] += 1
        yield {"role": "assistant", "content": f"[{entry['role']}] {_text(content, changes)}"}
    elif role == "tool":
        yield (entry if "tool_call_id" in entry else {}) | _result(entry, changes)
    elif not _are_blocks(content):
        text = {"content": content and as_json(content)} if "content" in entry or content else {}
        yield entry | {"role": role} | text | ({"tool_calls": calls} if calls else {})
    else:
        own = {key: entry[key] for key in ("name", "tool_call_id") if key in entry} | {"role": role}
        yield from _from_blocks(own, content, calls, changes)


def _from_blocks(own: Message, blocks: list[Any], calls: list[Any], changes: Changes) -> Iterator[Message]:
    parts: list[dict[str, Any]] = []
    for given in map(as_dict, blocks):
        kind, block = _typed(given)
        if CALL.search(kind):
            calls.append(_call(block))
        elif RESULT.search(kind):
            if calls:  # a tool that ran on the server: its result is in the caller's own message
                yield own | _body(parts, calls)
                parts, calls = [], []
            yield _result(block, changes)
        elif THOUGHT.search(kind):
            thought = _text(field(block, "thinking", "text", "summary", "content") or "", changes)
            own = own | {"reasoning_content": own.get("reasoning_content", "") + thought}
        else:
            parts.append(_part(given, changes))
    if parts or calls or own.get("reasoning_content"):
        yield own | _body(parts, calls)


def _typed(block: Any) -> tuple[str, Any]:
    """A block's kind and its fields. Gemini names the kind by the key that holds the fields."""
    if isinstance(block, str) or "type" in block:
        return "text" if isinstance(block, str) else plain(str(block["type"])), block
    named = ((plain(key), inner) for key, inner in block.items() if isinstance(inner, dict))
    return next(named, ("text", block))


def _are_blocks(content: Any) -> bool:
    def is_block(item: Any) -> bool:
        known = ("type", "text", "functioncall", "functionresponse", "inlinedata", "filedata")
        return isinstance(item, str) or (isinstance(item, dict) and field(item, *known) is not None)

    return isinstance(content, list) and all(is_block(as_dict(item)) for item in content)


def _body(parts: list[dict[str, Any]], calls: list[dict[str, Any]]) -> Message:
    only_text = all(part["type"] == "text" for part in parts)
    content = content_text({"content": parts}) if only_text else parts
    return {"content": content or None, "tool_calls": calls} if calls else {"content": content}


def _call(call: dict[str, Any]) -> dict[str, Any]:
    if "custom" in call:
        return call
    function = call.get("function") or call
    name = field(function, "name", "toolname") or call["type"]
    if not isinstance(name, str):
        raise ValueError(f"A tool call has the name {name!r:.40}.")
    arguments = as_json(field(function, "arguments", "input", "args", "action") or {})
    made = tool_call(field(call, "callid", "toolcallid", "id") or name, name, arguments)
    return call | made if "function" in call else made


def _result(result: dict[str, Any], changes: Changes) -> Message:
    """A tool message holds only text. One with no id is paired with its call later, by their order."""
    content = field(result, "content", "output", "result", "response")
    if _are_blocks(content) and len(content) == 1 and RESULT.search(_typed(content[0])[0]):
        return _result(_typed(content[0])[1], changes)
    text, call_id = _text(content, changes), field(result, *RESULT_IDS)
    call_id = call_id[0] if isinstance(call_id, list) and call_id else call_id
    content = f"Error: {text}" if field(result, "iserror") else text
    return {"role": "tool", **({"tool_call_id": call_id} if call_id else {}), "content": content}


def _text(content: Any, changes: Changes) -> str:
    if not _are_blocks(content):
        return "" if content is None else as_json(content)
    parts = (_part(as_dict(block), changes) for block in content)
    return "\n".join(part["text"] if "text" in part else placeholder(part["type"], changes) for part in parts)


def _part(block: Any, changes: Changes) -> dict[str, Any]:
    match block:
        case str(text) | {"text": str(text)} | {"source": {"type": "text", "data": str(text)}}:
            return {"type": "text", "text": text}
        case {"type": kind} if kind in OPENAI_PARTS:
            return dict(block)
        case {"type": "image", "source": {"url": url}} | {"type": "input_image", "image_url": str(url)}:
            return {"type": "image_url", "image_url": {"url": url}}
    kind, fields = _typed(block)
    source = fields["source"] if isinstance(fields.get("source"), dict) else fields
    media, data = field(source, "mediatype", "mimetype"), field(source, "data", "base64")
    if media and isinstance(data, str):
        url = f"data:{media};base64,{data}"
        if str(media).startswith("image"):
            return {"type": "image_url", "image_url": {"url": url}}
        return {"type": "file", "file": {"filename": fields.get("title") or kind, "file_data": url}}
    if _ENCODED.search(text := as_json(block)):
        return {"type": "file", "file": {"filename": kind, "file_data": text}}
    if re.search("image|document|file|video|audio", kind):
        return {"type": "text", "text": placeholder(block.get("type", kind), changes)}
    return {"type": "text", "text": text}  # a kind that is new to us keeps all that it says


def as_json(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
