"""A conversation from the data export of ChatGPT or of Claude. Neither format is published."""

import json
import re
from typing import Any

from ctxkit.forms import Changes, openai_form, placeholder
from ctxkit.messages import Message, tool_call
from ctxkit.repair import repaired

Node = dict[str, Any]

REASONING = "reasoning left out"
OFF_BRANCH = "message on an abandoned branch left out"
_MARKER = re.compile("\ue200([^\ue200\ue201]*)\ue201|【[\\d:]+†[^【】]*】|[\ue200-\ue206]")
TEXT_KEYS = ("user_profile", "user_instructions", "model_set_context", "title", "text", "result", "content")


def from_chatgpt(conversation: Node, changes: Changes) -> list[Message]:
    """The branch that was on screen. Custom instructions and memories come first, as one system message."""
    nodes = conversation["mapping"]
    if (leaf := conversation.get("current_node")) not in nodes:
        parents = {node.get("parent") for node in nodes.values()}
        leaves = [key for key in reversed(nodes) if key not in parents]
        made = {key: (nodes[key].get("message") or {}).get("create_time") or 0 for key in leaves}
        leaf = max(leaves, key=made.__getitem__, default=None)
        changes["current branch not named, so the newest was taken"] += len(leaves) > 1
    said = [node["message"] for node in _branch(nodes, leaf, "parent") if node.get("message")]
    changes[OFF_BRANCH] += sum(bool(node.get("message")) for node in nodes.values()) - len(said)

    instructions: list[str] = []
    messages: list[Message] = []
    for n, message in enumerate(said):
        role, content = message["author"]["role"], message.get("content") or {}
        kind, metadata = content.get("content_type", ""), message.get("metadata") or {}
        progress = role == "tool" and "finished_text" in metadata and not message.get("weight", 1)
        if kind in ("thoughts", "reasoning_recap") or progress:  # shown as "Thought for 9 seconds"
            changes[REASONING] += 1
            continue
        text = _chatgpt_text(content, changes)
        if kind.endswith("editable_context") or metadata.get("is_user_system_message"):
            typed = (metadata.get("user_context_message_data") or {}).values()
            instructions += [text] if text else [entry for entry in typed if isinstance(entry, str)]
        elif role == "tool" and messages and messages[-1]["role"] == "tool":  # several for one call
            messages[-1]["content"] = _joined([messages[-1]["content"], text])
        elif role == "tool" and (text or (messages and "tool_calls" in messages[-1])):
            messages.append({"role": role, "name": _api_name(message["author"].get("name")), "content": text})
        elif role == "assistant" and (tool := message.get("recipient") or "all") != "all":
            arguments = text if text.startswith("{") else json.dumps({"input": text}, ensure_ascii=False)
            call = tool_call(f"call_{n}", _api_name(tool), arguments)
            messages.append({"role": role, "content": None, "tool_calls": [call]})
        elif text := _joined([text, *(_file(f, changes) for f in metadata.get("attachments") or ())]):
            messages.append({"role": role, "content": text})
    system = _joined(list(dict.fromkeys(instructions)))
    return _answered([{"role": "system", "content": system}] * bool(system) + messages, changes)


def from_claude(conversation: Node, changes: Changes) -> list[Message]:
    """Older exports list one branch. Newer ones link each message to its parent, and the last is current."""
    said = conversation["chat_messages"] or []
    if any(message.get("parent_message_uuid") for message in said[1:]):
        nodes = {message["uuid"]: message for message in said}
        newest = max(reversed(said), key=lambda message: message.get("created_at") or "")
        leaf = conversation.get("current_leaf_message_uuid")
        said = _branch(nodes, leaf if leaf in nodes else newest["uuid"], "parent_message_uuid")
        changes[OFF_BRANCH] += len(nodes) - len(said)
    logged = [{"role": m["sender"], "content": _claude_blocks(m, changes)} for m in said]
    messages = openai_form(logged, changes)
    has_more = {"tool_calls", "reasoning_content"}
    filled = [m for m in messages if m["content"] or m["role"] == "tool" or m.keys() & has_more]
    return _answered(filled, changes)


def _branch(nodes: dict[str, Node], leaf: Any, parent: str) -> list[Node]:
    """From the root down to the leaf."""
    path: list[Node] = []
    while leaf in nodes:
        path.append(nodes[leaf])
        leaf = path[-1].get(parent)
        if len(path) > len(nodes):
            raise ValueError("its messages' parents form a loop")
    return path[::-1]


def _chatgpt_text(content: Node, changes: Changes) -> str:
    pieces = [content[key] for key in TEXT_KEYS if isinstance(content.get(key), str)]
    for part in filter(None, content.get("parts") or ()):
        if isinstance(part, str) or isinstance(part.get("text"), str):  # what was spoken has a transcript
            pieces.append(part if isinstance(part, str) else part["text"])
        else:
            kind = part.get("content_type", "file").removesuffix("_asset_pointer")
            pieces.append(placeholder(kind, changes))
    if content and not pieces and "parts" not in content:
        pieces.append(placeholder(content.get("content_type", "content"), changes))
    return _MARKER.sub(_as_shown, _joined(pieces))


def _as_shown(marker: re.Match[str]) -> str:
    """An entity or a link shows as its name. A citation or a widget is not text."""
    kind, *fields = (marker[1] or "").split("\ue202")
    names = re.findall(r'"((?:[^"\\]|\\.)*)"', "".join(fields)) if kind.endswith("entity") else []
    if names[1:]:
        return str(json.loads(f'"{names[1]}"', strict=False))
    return "".join(fields[:1]) if kind.endswith("url") else ""


def _api_name(tool: str | None) -> str:
    """ChatGPT's own tools have dots in their names, which the API does not allow."""
    return re.sub(r"[^\w-]", "_", tool or "tool")


def _claude_blocks(message: Node, changes: Changes) -> list[Any]:
    """Anthropic's blocks, without those that the app adds, which nobody typed or saw."""
    files = [*(message.get("attachments") or ()), *(message.get("files") or ())]
    content = [b for b in message.get("content") or () if b["type"] != "text" or b["text"].strip()]
    seen = [block for block in content if not block["type"].startswith(("injected", "token_budget"))]
    changes["text that the app added left out"] += len(content) - len(seen)
    typed = [] if content else [(message.get("text") or "").strip()]
    return [*(_file(file, changes) for file in files), *seen, *typed]


def _file(file: Node, changes: Changes) -> str:
    heading = f"[attached: {file.get('file_name') or file.get('name') or 'a file'}]"
    text = file.get("extracted_content") or ""
    changes["attached file that is only named"] += not text
    return _joined([heading, text])


def _answered(messages: list[Message], changes: Changes) -> list[Message]:
    mended = repaired(messages)
    changes["call with no result, or result with no call, was given one"] += len(mended) - len(messages)
    return mended


def _joined(texts: list[str]) -> str:
    return "\n".join(text for text in texts if text.strip())
