"""A chat message as text, and a chat as turns."""

from collections.abc import Iterable, Sequence
from copy import deepcopy
from typing import Any

from ctxkit.knobs import require_whole

Message = dict[str, Any]  # in OpenAI's form: {"role": ..., "content": ...}

MEMORY_NAMES = ("summary", "memory")  # the `name` of a note: a message that a strategy wrote
ASK_FOR_NOTE = {"role": "user", "name": "note", "content": "Recap what came before."}


def message_text(message: Message) -> str:
    """A message as a model that reads a transcript sees it, tool calls included."""
    text = content_text(message)
    if message.get("tool_calls"):
        calls = (f"{name}({arguments})" for name, arguments in tool_calls(message))
        text = "\n".join(filter(None, [text, *calls]))
    return text if is_system(message) else f"{message['role']}: {text}"


def tool_calls(message: Message) -> list[tuple[str, str]]:
    """The name and the arguments of each call that a message makes."""
    calls = map(definition, message.get("tool_calls") or ())
    return [(call["name"], str(call.get("arguments") or call.get("input") or "")) for call in calls]


def is_system(message: Message) -> bool:
    """Does it stand above the conversation, as instructions and notes do?"""
    return is_instruction(message) or is_note(message)


def is_instruction(message: Message) -> bool:
    return message["role"] in ("system", "developer")


def is_note(message: Message) -> bool:
    """Is it a note, or the request for one?"""
    if message["role"] == "user":
        return message == ASK_FOR_NOTE
    return message.get("name") in MEMORY_NAMES and message["role"] in ("assistant", "system")


def as_note(name: str, text: str) -> Message:
    """A note quotes users and tools, so it is the assistant's: a system message would lend them authority."""
    return {"role": "assistant", "name": name, "content": text}


def note(head: Sequence[Message], name: str) -> str:
    """The text of the note called `name`."""
    return next((content_text(m) for m in head if m.get("name") == name), "")


def with_note(head: Sequence[Message], name: str, text: str) -> list[Message]:
    """The system messages and notes, with `text` as the note called `name`.

    A fixed user message asks for it, since strict chat templates refuse to open with the assistant.
    """
    others = [message for message in head if message.get("name") != name and message != ASK_FOR_NOTE]
    messages = [*others, as_note(name, text)] if text else others
    return join_turns([[dict(ASK_FOR_NOTE), each] if is_note(each) else [each] for each in messages])


def copies(messages: Iterable[Message]) -> list[Message]:
    """Messages that can be changed without changing these."""
    return [dict(message) if is_plain(message) else deepcopy(message) for message in messages]


def is_plain(message: Message) -> bool:
    """Is it just a role and a string?"""
    return len(message) == 2 and isinstance(message.get("content"), str)


def is_chat(data: object) -> bool:
    """Is this a list of messages?"""
    return isinstance(data, list | tuple) and bool(data) and isinstance(data[0], dict) and "role" in data[0]


def split_turns(messages: Sequence[Message]) -> tuple[list[Message], list[list[Message]]]:
    """The opening system messages and notes, and the turns: each a user message and all that follows it.

    Cutting a history between turns can never part a tool call from its result.
    """
    head: list[Message] = []
    turns: list[list[Message]] = []
    for message in messages:
        if not turns and is_system(message):
            head.append(message)
        elif not turns or message["role"] == "user":
            turns.append([message])
        else:
            turns[-1].append(message)
    return head, turns


def join_turns(turns: Sequence[Sequence[Message]]) -> list[Message]:
    return [message for turn in turns for message in turn]


TALK = ("user", "assistant", "system", "developer")
ROLES = (*TALK, "tool", "function")
USUAL_KEYS = {"role", "content", "name", "tool_call_id"}
NO_RESULT = "[no result was recorded]"

Step = list[Message]  # a message and its tool results


def problems(messages: Iterable[Message]) -> list[str]:
    """Each reason why Chat Completions would refuse these messages. An empty list means they are valid."""
    found = []
    waiting: list[str] = []  # the ids of the latest calls that have no result yet
    caller = n = -1
    for n, message in enumerate(messages):
        if fault := _malformed(message):
            found.append(f"Message {n} {fault}.")
            continue
        if message["role"] != "tool":
            found += _unanswered(caller, waiting)
            caller, waiting = n, _call_ids(message)
        elif (call_id := message.get("tool_call_id")) in waiting:
            waiting.remove(call_id)
        else:
            found.append(f"Message {n} is a result for {call_id!r}, but no call just before it awaits one.")
        found += [f"Message {n} {fault}." for fault in _blemishes(message)]
    return found + _unanswered(caller, waiting) if n >= 0 else ["There are no messages."]


def steps(messages: Iterable[Any]) -> list[Step]:
    """The messages, mended, in groups that must stay together: each is one message and its tool results.

    A late result moves up to its call, a call with none gets one that says so, and one with no call goes.
    """
    found: list[Step] = []
    waiting: dict[str, list[Step]] = {}  # ids repeat in real logs: the latest call has first claim
    for n, given in enumerate(messages):
        message = given if _is_sound(given) else _mended(given, n)
        if message["role"] == "tool":
            if callers := waiting.get(message.get("tool_call_id", "")):
                callers.pop().append(message)
        elif message["role"] == "function" and found:
            found[-1].append(message)
        else:
            found.append([message])
            for call in message.get("tool_calls") or ():
                waiting.setdefault(call["id"], []).append(found[-1])
    for call_id, callers in waiting.items():
        for step in callers:
            step.append({"role": "tool", "tool_call_id": call_id, "content": NO_RESULT})
    return found


def repaired(messages: Iterable[Any]) -> list[Message]:
    """The messages as a valid request. Those that need no change are the same objects."""
    messages = list(messages)
    if all(_is_sound(message) and message["role"] in TALK for message in messages):  # no tools to pair up
        return messages
    return [message for step in steps(messages) for message in step]


def _is_sound(message: Any) -> bool:
    """Plain text, the common case, needs no closer look."""
    return (
        isinstance(message, dict)
        and isinstance(message.get("content"), str)
        and message.get("role") in ROLES
        and USUAL_KEYS.issuperset(message)
    )


def _mended(message: Any, n: int) -> Message:
    message = as_dict(message)  # a reply, or only its calls, may be just as the openai SDK returned them
    calls = message.get("tool_calls") if isinstance(message, dict) else None
    if isinstance(calls, list) and calls != (plain := list(map(as_dict, calls))):
        message = message | {"tool_calls": plain}
    if fault := _malformed(message):
        raise ValueError(f"Message {n} {fault}.")
    mended: Message = message
    if _blemishes(message):
        mended = {k: v for k, v in message.items() if k != "metadata" and (v or k != "tool_calls")}
        mended |= {"content": ""} if _lacks_content(message) else {}
    return mended


def _malformed(message: Any) -> str:
    """A fault that cannot be mended, if there is one."""
    if not isinstance(message, dict) or message.get("role") not in ROLES:
        return f"is {message!r:.60}: use a dict with a role from {', '.join(ROLES)}"
    content, calls = message.get("content"), message.get("tool_calls") or []
    parts = [] if isinstance(content, str | None) else content
    if not isinstance(parts, list) or (parts and not all(isinstance(part, dict) for part in parts)):
        return f"has the content {content!r:.60}: use a string, a list of parts or None"
    if parts and any(part.get("type") in ("tool_use", "tool_result") for part in parts):
        return "has a tool block in its content: use OpenAI's form, with tool_calls and tool messages"
    if not isinstance(calls, list) or not all(isinstance(c, dict) and "id" in c for c in calls):
        return f"has the tool_calls {calls!r:.60}: use a list of dicts, each with an id"
    return ""


def _blemishes(message: Message) -> list[str]:
    return (
        ["has metadata, which is not for the API"] * ("metadata" in message)
        + ["has an empty list of tool_calls"] * (message.get("tool_calls") == [])
        + ["has no content"] * _lacks_content(message)
    )


def _lacks_content(message: Message) -> bool:
    stand_ins = ("tool_calls", "function_call", "audio")
    return message.get("content") in (None, []) and not any(map(message.get, stand_ins))


def _call_ids(message: Message) -> list[str]:
    return [call["id"] for call in message.get("tool_calls") or ()]


def _unanswered(caller: int, call_ids: list[str]) -> list[str]:
    return [f"Message {caller} calls {call_id!r}, but no result follows it." for call_id in call_ids]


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


def _text(part: dict[str, Any]) -> str | None:
    text = part.get("text", part.get("refusal"))
    return text if isinstance(text, str) else None


def as_dict(value: Any) -> Any:
    """An object from the openai SDK as the dict that it is sent as. Anything else stays as it is."""
    return value.model_dump(exclude_none=True) if hasattr(value, "model_dump") else value


def definition(tool: Any) -> dict[str, Any]:
    """The part of a tool, a tool call or a tool choice that holds its name."""
    inner = (tool.get("function") or tool.get("custom") or tool) if isinstance(tool, dict) else None
    if not isinstance(inner, dict) or not isinstance(inner.get("name"), str):
        raise ValueError(f"Expected {{'type': 'function', 'function': {{'name': ...}}}}, got {tool!r:.80}.")
    return inner


def split_history(
    messages: Sequence[Message], turns: int
) -> tuple[list[Message], list[list[Message]], list[Message]]:
    """The system messages and notes, the older turns, and the messages of the newest `turns` turns."""
    require_whole("turns", turns, 1)
    head, all_turns = split_turns(as_request(messages))
    return head, all_turns[:-turns], join_turns(all_turns[-turns:])


def split_steps(messages: Sequence[Message], keep: int) -> tuple[list[Message], list[Step], list[Step]]:
    """The system messages and notes, the older steps, and the newest `keep` steps."""
    head, turns = split_turns(messages)
    every = steps(join_turns(turns))
    cut = max(0, len(every) - keep)
    return head, every[:cut], every[cut:]


def as_request(messages: Sequence[Message]) -> list[Message]:
    if messages and not is_chat(messages):
        raise TypeError(f"This strategy works on chat messages, but got {type(messages[0]).__name__} items.")
    return repaired(messages)
