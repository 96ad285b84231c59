"""`load_chats`: API logs and the exports of ChatGPT and Claude, as messages in OpenAI's form."""

import json
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from ctxkit.forms import Changes, is_message, openai_form
from ctxkit.load.chat_exports import from_chatgpt, from_claude
from ctxkit.load.chat_files import UNREADABLE, File, chat_files
from ctxkit.load.files import json_values
from ctxkit.messages import Message, content_text, is_instruction, problems

LISTS = ("messages", "traj", "conversation", "history", "input", "conversations", "chats", "data")
SESSION_KEYS = ("conversation_id", "session_id", "sessionId", "thread_id", "chat_id")
NO_CHAT = "found no chat. Expected messages with a role and content, or an export of ChatGPT or Claude."


@dataclass(frozen=True)
class Chat:
    title: str
    messages: list[Message]
    place: str = field(default="", compare=False)  # its file, and where in it
    notes: list[str] = field(default_factory=list)  # what was changed or left out, and faults in the log

    def __repr__(self) -> str:
        notes = f"; .notes has {len(self.notes)}" if self.notes else ""
        return f"<Chat {self.title!r}: {len(self.messages):,} messages{notes}>"


class Skipped(NamedTuple):
    place: str
    reason: str


class Chats(list[Chat]):
    """A list of chats. `skipped` has the place of each record that gave none, and the reason."""

    skipped: Sequence[Skipped] = ()


def load_chats(source: str | Path | Sequence[Any] | dict[str, Any]) -> Chats:
    """The chats in a file, folder or zip, in a list of those, or in messages that you already hold."""
    found = [chat for file in _files(source) for chat in _in_file(file)]
    if any(PurePath(each.place).name.startswith("conversations") for each in found if isinstance(each, Chat)):
        # An export comes with files of account details and settings, which were never chats.
        found = [each for each in found if not (isinstance(each, Skipped) and each.reason == NO_CHAT)]
    chats = Chats(each for each in found if isinstance(each, Chat))
    chats.skipped = [each for each in found if isinstance(each, Skipped)]
    listed = "".join(f"\n  {place}: {reason}" for place, reason in chats.skipped[:5])
    if not chats:
        raise ValueError(f"No chat could be loaded:{listed or f' {source} has no JSON files.'}")
    if chats.skipped:
        warnings.warn(
            f"Loaded {len(chats):,}, and left {len(chats.skipped):,} in .skipped:{listed}", stacklevel=2
        )
    return chats


def _files(source: Any) -> Iterator[File]:
    listed = list(source) if isinstance(source, list | tuple) else [source]
    if listed and all(isinstance(path, str | Path) for path in listed):
        for path in listed:
            yield from chat_files(Path(path).expanduser())
    else:  # by way of JSON, so that the same limits hold and the caller's lists are never changed
        yield File("the messages", lambda: json.dumps(source, default=_dumped).encode())


def _dumped(value: Any) -> Any:
    """An SDK's reply object as a dict; a timestamp or the like as text."""
    return value.model_dump(exclude_none=True) if hasattr(value, "model_dump") else str(value)


def _in_file(file: File) -> list[Chat | Skipped]:
    try:
        values = list(json_values(file.read(), file.name))
    except (ValueError, *UNREADABLE) as error:
        return [Skipped(file.name, str(error).removeprefix(file.name).lstrip(",: "))]
    if len(values) == 1:
        found = list(_in_value(file.name, values[0][1]))
    else:
        found = list(_in_records(file.name, [(f"{file.name}, line {n}", value) for n, value in values]))
    if all(isinstance(each, Skipped) and each.reason.startswith("not a chat") for each in found):
        return [Skipped(file.name, NO_CHAT)]
    return found


def _in_records(place: str, records: list[tuple[str, Any]]) -> Iterator[Chat | Skipped]:
    """Records that are single messages make a chat together, or one a session. Any other may be a chat."""
    sessions: dict[str, list[Message]] = {}
    for where, record in records:
        logged = record.get("message") if isinstance(record, dict) and "role" not in record else record
        if isinstance(logged, dict) and is_message(logged):
            key = next((key for key in SESSION_KEYS if key in record), "")
            message = {name: value for name, value in logged.items() if name != key}
            sessions.setdefault(f"{place}, {key} {record[key]}" if key else place, []).append(message)
        else:
            yield from _in_value(where, record)
    for where, messages in sessions.items():
        yield _chat(where, {"messages": messages})


def _in_value(place: str, value: Any) -> Iterator[Chat | Skipped]:
    if isinstance(value, ValueError):
        yield Skipped(place, str(value))
    elif isinstance(value, list) and value:
        yield from _in_records(place, [(f"{place}, item {n}", item) for n, item in enumerate(value, 1)])
    elif is_message(value):
        yield _chat(place, {"messages": [value]})
    elif isinstance(value, dict) and (record := _unwrapped(value)):
        yield _chat(place, record)
    elif isinstance(value, dict) and (
        key := next((k for k in LISTS if isinstance(value.get(k), list)), None)
    ):
        yield from _in_value(place, value[key])
    else:
        yield Skipped(place, f"not a chat: {value!r:.60}")


def _unwrapped(record: dict[str, Any]) -> dict[str, Any] | None:
    """The record with its `messages` at the top, if it is one chat."""
    if "mapping" in record or "chat_messages" in record:
        return record
    bodies = (record[key] for key in ("request", "body", "params") if isinstance(record.get(key), dict))
    record = record | next(bodies, {})
    lists = (record[key] for key in LISTS if isinstance(record.get(key), list))
    return next((record | {"messages": each} for each in lists if any(map(is_message, each))), None)


def _logged(record: dict[str, Any], changes: Changes) -> list[Message]:
    """A request's system prompt and messages, and the reply if that was logged beside them."""
    system = record.get("system") or record.get("instructions")
    match record.get("response") or record:
        case {"choices": [{"message": reply}, *others]}:
            replies = [reply]
            changes["alternative reply left out"] += len(others)
        case {"output": list(replies)}:
            pass
        case str(text):
            replies = [{"role": "assistant", "content": text}]
        case reply:
            replies = [reply] if is_message(reply) else []
    changes["tool definition left out"] += len(record.get("tools") or ())
    opening = [{"role": "system", "content": system}] if system else []
    return openai_form([*opening, *record["messages"], *replies], changes)


def _chat(place: str, record: dict[str, Any]) -> Chat | Skipped:
    changes: Changes = Changes()
    read = from_chatgpt if "mapping" in record else from_claude if "chat_messages" in record else _logged
    try:
        messages = _whole_characters(read(record, changes))
        talk = [
            content_text(m).strip() or "tool_calls" in m or m["content"]
            for m in messages
            if not is_instruction(m)
        ]
    except KeyError as error:
        return Skipped(place, f"a message or tool call lacks the key {error}")
    except (ValueError, TypeError, AttributeError) as error:
        return Skipped(place, f"it is malformed: {error}")
    if not any(talk):
        return Skipped(place, "the conversation is blank")
    opening = next((content_text(m) for m in messages if m["role"] == "user"), "")
    title = record.get("title") or record.get("name") or " ".join(opening[:60].split()) or "Untitled"
    notes = [f"{change} ({times})" for change, times in changes.items() if times] + problems(messages)
    return Chat(_whole_characters(str(title)), messages, place, notes)


def _whole_characters(value: Any) -> Any:
    """JavaScript can cut an emoji in half, and half of one cannot be shown or sent. It becomes "?"."""
    return json.loads(json.dumps(value, ensure_ascii=False).encode(errors="replace"))
