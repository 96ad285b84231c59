"""Messages as the APIs write them, in the form of OpenAI's Chat Completions."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from ctxkit.messages import ROLES, Message, content_text

Changes = Counter[str]  # what could not be carried over as it was, and how often

OTHER_ROLES = {"human": "user", "ai": "assistant", "model": "assistant", "bot": "assistant"}
OPENAI_PARTS = ("image_url", "input_audio", "file", "refusal")
ITEMS = ("function_call", "function_call_output", "reasoning")  # the Responses API gives these no role
REASONING = "reasoning left out"


def is_message(value: Any) -> bool:
    return isinstance(value, dict) and ("role" in value or value.get("type") in ITEMS)


def openai_form(logged: Iterable[Any], changes: Changes) -> list[Message]:
    """A message that is in this form already stays as it was logged."""
    messages: list[Message] = []
    for n, entry in enumerate(logged):
        if not is_message(entry):
            raise ValueError(f"message {n} has no role: {entry!r:.60}")
        if "role" in entry:
            messages += _messages(entry, changes)
        elif entry["type"] == "reasoning":
            changes[REASONING] += 1
        elif entry["type"] == "function_call_output":
            messages.append(_result(entry["call_id"], entry.get("output"), changes))
        else:
            if not (messages and messages[-1].get("tool_calls")):  # parallel calls share one message
                messages.append({"role": "assistant", "content": None, "tool_calls": []})
            messages[-1]["tool_calls"].append(tool_call(entry["call_id"], entry["name"], entry["arguments"]))
    return messages


def tool_call(call_id: str, name: str, arguments: Any) -> dict[str, Any]:
    if not isinstance(name, str):
        raise ValueError(f"a tool call has the name {name!r:.40}")
    function = {"name": name, "arguments": _json(arguments or {})}
    return {"id": call_id, "type": "function", "function": function}


def placeholder(kind: str, changes: Changes) -> str:
    """A stand-in for something that has no text to read."""
    changes[f"{kind} replaced by a placeholder"] += 1
    return f"[{kind}]"


def _messages(entry: Message, changes: Changes) -> Iterator[Message]:
    """One message, or several if it has tool results among its blocks."""
    role = str(entry["role"]).strip().lower()
    if (role := OTHER_ROLES.get(role, role)) not in ROLES:
        raise ValueError(f"the role {entry['role']!r:.40} is not one of {', '.join(ROLES)}")
    content = entry.get("content", entry.get("text"))
    calls = [_logged_call(call) for call in entry.get("tool_calls") or ()]
    if "content" not in entry and not (content or calls or entry.get("function_call") or "audio" in entry):
        raise ValueError(f"a message has no content, only the keys {', '.join(entry):.80}")
    if isinstance(content, str | None) or not _are_blocks(content):
        text = content if content is None else _json(content)  # a tool's result may be logged as an object
        yield entry | {"role": role, "content": text} | ({"tool_calls": calls} if calls else {})
        return

    parts: list[dict[str, Any]] = []
    own = {key: entry[key] for key in ("name", "tool_call_id") if key in entry} | {"role": role}
    for block in content:
        kind = "text" if isinstance(block, str) else block["type"]
        if kind.endswith("tool_use"):
            calls.append(tool_call(block["id"], block["name"], block.get("input")))
        elif kind.endswith("tool_result"):
            if calls:  # a tool that ran on the server: its result is in the caller's own message
                yield own | _body(parts, calls)
                parts, calls = [], []
            yield _result(block["tool_use_id"], block.get("content"), changes, block.get("is_error"))
        elif kind.endswith("thinking"):
            changes[REASONING] += 1
        else:
            parts.append(_part(block, changes))
    if parts or calls or role == "tool":
        yield own | _body(parts, calls)


def _are_blocks(content: Any) -> bool:
    def is_block(item: Any) -> bool:
        return isinstance(item, str) or (isinstance(item, dict) and isinstance(item.get("type"), str))

    return isinstance(content, list) and all(map(is_block, content))


def _body(parts: list[dict[str, Any]], calls: list[dict[str, Any]]) -> Message:
    only_text = all(part["type"] == "text" for part in parts)
    content = content_text({"content": parts}) if only_text else parts
    return {"content": content or None, "tool_calls": calls} if calls else {"content": content}


def _logged_call(call: dict[str, Any]) -> dict[str, Any]:
    if "custom" in call:
        return call
    function = call.get("function") or call
    return call | tool_call(call["id"], function["name"], function.get("arguments", function.get("args")))


def _result(call_id: str, content: Any, changes: Changes, failed: bool | None = False) -> Message:
    """A tool message holds only text."""
    if _are_blocks(content):
        parts = (_part(block, changes) for block in content)
        content = "\n".join(p["text"] if "text" in p else placeholder(p["type"], changes) for p in parts)
    text = "" if content is None else _json(content)
    return {"role": "tool", "tool_call_id": call_id, "content": f"Error: {text}" if failed else text}


def _part(block: Any, changes: Changes) -> dict[str, Any]:
    match block:
        case str(text) | {"text": str(text)} | {"source": {"type": "text", "data": str(text)}}:
            return {"type": "text", "text": text}
        case {"type": kind} if kind in OPENAI_PARTS:
            return dict(block)
        case {"type": "image", "source": {"url": url}} | {"type": "input_image", "image_url": str(url)}:
            return {"type": "image_url", "image_url": {"url": url}}
        case {"type": kind, "source": {"type": "base64", "media_type": media, "data": data}}:
            url = f"data:{media};base64,{data}"
            if kind == "image":
                return {"type": "image_url", "image_url": {"url": url}}
            return {"type": "file", "file": {"filename": block.get("title") or kind, "file_data": url}}
        case {"type": "image" | "document" | "input_image" | "input_file" as kind}:
            return {"type": "text", "text": placeholder(kind, changes)}
    return {"type": "text", "text": _json(block)}  # a kind that is new to us keeps all that it says


def _json(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
