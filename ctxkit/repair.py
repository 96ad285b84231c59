"""What makes a request valid: every tool call has its result, right after it."""

from collections.abc import Iterable, Sequence
from typing import Any

from ctxkit.forms import is_openai, openai_form
from ctxkit.knobs import require_whole
from ctxkit.messages import ROLES, Message, as_dict, is_chat, is_plain, join_turns, split_turns, tool_call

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
            caller, waiting = n, [call["id"] for call in message.get("tool_calls") or ()]
        elif (call_id := message.get("tool_call_id")) in waiting:
            waiting.remove(call_id)
        else:
            found.append(f"Message {n} is a result for {call_id!r}, but no call just before it awaits one.")
        found += [f"Message {n} {fault}." for fault in _blemishes(message)]
    return found + _unanswered(caller, waiting) if n >= 0 else ["There are no messages."]


def steps(messages: Iterable[Any]) -> list[Step]:
    """The messages, mended, in groups that must stay together: each is one message and its tool results.

    A late result moves up to its call. A call with no result is given one that says so, which a real one
    replaces later. A result with no id goes to the first call that waits, and one with no call is given one.
    """
    found: list[Step] = []
    waiting: list[tuple[str, Step]] = []
    for n, given in enumerate(messages):
        message = given if _is_sound(given) else _mended(given, n)
        if message["role"] == "function" and found:
            found[-1].append(message)
        elif message["role"] != "tool":
            found.append([message])
            # Ids repeat in real logs, so the latest message has first claim.
            waiting[:0] = [(call["id"], found[-1]) for call in message.get("tool_calls") or ()]
        elif message["content"] != NO_RESULT:
            own = message.get("tool_call_id")
            at = next((at for at, (each, _) in enumerate(waiting) if own in (each, None)), None)
            if at is None:
                call = tool_call(own or f"call_{n}", message.get("name") or "unknown_tool", "{}")
                found.append([{"role": "assistant", "content": None, "tool_calls": [call]}])
            call_id, step = (call["id"], found[-1]) if at is None else waiting.pop(at)
            step.append(message if own else message | {"tool_call_id": call_id})
    for call_id, step in waiting:
        step.append({"role": "tool", "tool_call_id": call_id, "content": NO_RESULT})
    return found


def repaired(messages: Iterable[Any]) -> list[Message]:
    """The messages as a valid request. Those that need no change are the same objects."""
    messages = list(messages)
    if messages and not is_chat(messages):
        raise TypeError(f"Expected chat messages, but got {type(messages[0]).__name__} items.")
    if all(_is_sound(message) and message["role"] != "tool" for message in messages):  # nothing to pair up
        return messages
    return join_turns(steps(messages))


def split_history(
    messages: Sequence[Message], turns: int
) -> tuple[list[Message], list[list[Message]], list[Message]]:
    """The system messages and notes, the older turns, and the messages of the newest `turns` turns."""
    require_whole("turns", turns, 1)
    head, all_turns = split_turns(repaired(messages))
    return head, all_turns[:-turns], join_turns(all_turns[-turns:])


def split_steps(messages: Sequence[Message], keep: int) -> tuple[list[Message], list[Step], list[Step]]:
    """The system messages and notes, the older steps, and the newest `keep` steps."""
    head, turns = split_turns(messages)
    every = steps(join_turns(turns))
    cut = max(0, len(every) - keep)
    return head, every[:cut], every[cut:]


def _is_sound(message: Any) -> bool:
    """Plain text, the common case, needs no closer look."""
    return isinstance(message, dict) and is_plain(message) and message.get("role") in ROLES


def _mended(message: Any, n: int) -> Message:
    message = as_dict(message)  # a reply, or only its calls, may be just as the openai SDK returned them
    calls = message.get("tool_calls") if isinstance(message, dict) else None
    if isinstance(calls, list) and calls != (plain := list(map(as_dict, calls))):
        message = message | {"tool_calls": plain}
    if fault := _malformed(message):
        raise ValueError(f"Message {n} {fault}.")
    mended: Message = message
    if message["role"] == "tool" and "tool_call_id" not in message:
        mended = message | openai_form([message])[0]  # a log may have another name for the id
    elif _blemishes(message):
        mended = {k: v for k, v in message.items() if k != "metadata" and (v or k != "tool_calls")}
        mended |= {"content": ""} if _lacks_content(message) else {}
    return mended


def _malformed(message: Any) -> str:
    """A fault that cannot be mended, if there is one."""
    if not isinstance(message, dict) or message.get("role") not in ROLES:
        return f"is {message!r:.60}: use a dict with a role from {', '.join(ROLES)}"
    calls = message.get("tool_calls") or []
    if not is_openai(message):
        return f"is {message!r:.60}, which is not in the form of Chat Completions: ck.load_chats converts it"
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


def _unanswered(caller: int, call_ids: list[str]) -> list[str]:
    return [f"Message {caller} calls {call_id!r}, but no result follows it." for call_id in call_ids]
