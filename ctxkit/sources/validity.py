"""What makes a list of messages a request that an API accepts, and how to mend one that is not."""

from collections.abc import Iterable
from typing import Any

from ctxkit.tokens import Message, as_dict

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
