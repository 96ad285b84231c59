"""A chat message as text, and a chat as turns."""

from collections.abc import Sequence

from ctxkit.tokens import Message, content_text
from ctxkit.tokens.tools import definition

MEMORY_NAMES = ("summary", "memory")  # the `name` of a note: a message that a strategy wrote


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
    return message.get("name") in MEMORY_NAMES and message["role"] in ("assistant", "system")


def as_note(name: str, text: str) -> Message:
    """A note quotes users and tools, so it is the assistant's: a system message would lend them authority."""
    return {"role": "assistant", "name": name, "content": text}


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
