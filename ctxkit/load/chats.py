"""`load_chats`: API logs, agents' logs and the exports of ChatGPT and Claude, in OpenAI's form."""

import io
import json
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ctxkit import forms
from ctxkit.forms import Changes, is_message, openai_form
from ctxkit.jobs import track
from ctxkit.load.chat_exports import REASONING, from_chatgpt, from_claude
from ctxkit.load.files import Problem, as_text, walk
from ctxkit.load.records import json_records
from ctxkit.messages import Message, as_dict, content_text, is_instruction
from ctxkit.repair import problems

SUFFIXES = (".json", ".jsonl", ".ndjson", ".traj")
LISTS = ("messages", "traj", "conversation", "history", "input", "contents", "conversations", "chats", "data")
SESSION = re.compile(r"(conversation|conv|session|thread|chat|dialog(ue)?|agent)(id|uuid)|session")
NO_CHAT = "found no chat. Expected messages with a role and content, or an export of ChatGPT or Claude."
MANIFEST = "it only lists the links to an export's files. Download those, and load them."


@dataclass(frozen=True)
class Chat:
    title: str
    messages: list[Message]
    place: str = field(default="", compare=False)  # its file, and where in it
    notes: list[str] = field(default_factory=list)  # what was changed or left out, and faults in the log

    def __repr__(self) -> str:
        notes = f"; .notes has {len(self.notes)}" if self.notes else ""
        return f"<Chat {self.title!r}: {len(self.messages):,} messages{notes}>"


class Chats(list[Chat]):
    """A list of chats. `skipped` has the place of each record that gave none, and the reason."""

    skipped: Sequence[Problem] = ()


def load_chats(source: str | Path | Sequence[Any] | dict[str, Any]) -> Chats:
    """The chats in a file, folder or zip, in a list of those, or in messages that you already hold."""
    found = list(track(_found(source), "chats read"))
    if any(re.search(r"(^|/)conversations[^/]*$", each.place) for each in found if isinstance(each, Chat)):
        # An export comes with files of account details and settings, which were never chats.
        found = [each for each in found if not (isinstance(each, Problem) and each.reason == NO_CHAT)]
    chats = Chats(each for each in found if isinstance(each, Chat))
    chats.skipped = [each for each in found if isinstance(each, Problem)]
    listed = "".join(f"\n  {place}: {reason}" for place, reason, _ in chats.skipped[:5])
    if not chats:
        raise ValueError(f"No chat could be loaded:{listed or f' {source} has no JSON files.'}")
    if chats.skipped:
        report = f"Loaded {len(chats):,}, and left {len(chats.skipped):,} in .skipped:{listed}"
        warnings.warn(report, stacklevel=2)
    return chats


def _found(source: Any) -> Iterator[Chat | Problem]:
    listed = list(source) if isinstance(source, list | tuple) else [source]
    if not listed or not all(isinstance(path, str | Path) for path in listed):
        # By way of JSON, so that the same limits hold and the caller's lists are never changed.
        text = json.dumps(source, default=lambda odd: str(odd) if as_dict(odd) is odd else as_dict(odd))
        yield from _in_file("the messages", io.StringIO(text))
        return
    for path in (Path(each).expanduser() for each in listed):
        if not path.exists():
            raise FileNotFoundError(f"There is nothing at {path}: give a JSON file, folder or zip.")

        def read(name: str, stream: Any, named: str = path.name) -> Iterator[Chat | Problem]:
            """A file that is named is read whatever its suffix. In a folder or zip, pictures are not."""
            if name.lower().endswith(SUFFIXES) or named in (name, f"{name}.gz"):
                yield from _in_file(name, as_text(stream))

        yield from walk(path, read)


def _in_file(name: str, text: Any) -> list[Chat | Problem]:
    found = list(_in_records(name, json_records(text, name)))
    if all(isinstance(each, Problem) and each.reason.startswith("not a chat") for each in found):
        return [Problem(name, MANIFEST if "manifest" in name.lower() else NO_CHAT)]
    return found


def _in_records(place: str, records: Iterable[tuple[str, Any]]) -> Iterator[Chat | Problem]:
    """Records that are single messages make a chat together, or one a session. Any other may be a chat."""
    sessions: dict[str, list[Message]] = {}
    others: list[Problem] = []
    for where, record in records:
        inner = [record, *record.values()] if isinstance(record, dict) and not _unwrapped(record) else []
        if logged := next(filter(is_message, inner), None):  # a log wraps each in a record of its own
            keys = [key for key in record if SESSION.fullmatch(forms.plain(key))]
            session = "".join([place, *(f", {key} {record[key]}" for key in keys)])
            sessions.setdefault(session, []).append({k: v for k, v in logged.items() if k not in keys})
            continue
        for found in _in_value(where, record):
            if isinstance(found, Problem) and found.reason.startswith("not a chat"):
                others.append(found)
            else:
                yield found
    for where, messages in sessions.items():  # beside messages, other records are the log's own events
        yield _chat(where, {"messages": messages}, events=len(others))
    yield from () if sessions else others


def _in_value(place: str, value: Any) -> Iterator[Chat | Problem]:
    if isinstance(value, ValueError):
        yield Problem(place, str(value))
    elif isinstance(value, list) and value:
        yield from _in_records(place, [(f"{place}, item {n}", item) for n, item in enumerate(value, 1)])
    elif isinstance(value, dict) and (record := _unwrapped(value)):
        yield _chat(place, record)
    elif isinstance(value, dict) and (keys := [key for key in LISTS if isinstance(value.get(key), list)]):
        yield from _in_value(place, value[keys[0]])
    else:
        yield Problem(place, f"not a chat: {value!r:.60}")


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
    system = forms.field(record, "system", "instructions", "systemprompt")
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


def _chat(place: str, record: dict[str, Any], events: int = 0) -> Chat | Problem:
    changes = Changes({"record that is no message left out": events})
    read = from_chatgpt if "mapping" in record else from_claude if "chat_messages" in record else _logged
    try:
        messages = _whole_characters(read(record, changes))
        thinking = [m for m in messages if m.pop("reasoning_content", None) is not None]
        changes[REASONING] += len(thinking)
        empty = {id(m) for m in thinking if not m.get("content") and not m.get("tool_calls")}
        messages = [m for m in messages if id(m) not in empty]
        talk = [m for m in messages if not is_instruction(m) and (m.get("content") or "tool_calls" in m)]
    except KeyError as error:
        return Problem(place, f"a message or tool call lacks the key {error}")
    except (ValueError, TypeError, AttributeError) as error:
        return Problem(place, f"it is malformed: {error}")
    if not talk:
        return Problem(place, "the conversation is blank")
    opening = next((content_text(m) for m in messages if m["role"] == "user"), "")
    title = record.get("title") or record.get("name") or " ".join(opening[:60].split()) or "Untitled"
    notes = [f"{change} ({times})" for change, times in changes.items() if times] + problems(messages)
    return Chat(_whole_characters(str(title)), messages, place, notes)


def _whole_characters(value: Any) -> Any:
    """JavaScript can cut an emoji in half, and half of one cannot be shown or sent. It becomes "?"."""
    return json.loads(json.dumps(value, ensure_ascii=False).encode(errors="replace"))
