"""The record of a call to a model. Its prompt is blocks, each counted once and labelled with its purpose."""

import json
import pickle
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from typing import Any, NamedTuple

from ctxkit.counting import REPLY_PRIMER, count_message
from ctxkit.messages import Message, content_text, is_note, is_system, message_text
from ctxkit.tokens import clip, count_text

PARTS = ("system", "memory", "history", "input")
LARGE = 16_000  # characters: a longer message is not kept in a cache
SEPARATOR = "\n\n"
FRAME = REPLY_PRIMER + 4  # the request's own tokens, and those of the user message that holds the texts
_SINGLE, _NOT_TEXT = (str, dict), (int, float, bytes, type(None), type(...))


class Block(NamedTuple):
    part: str  # one of PARTS
    text: str
    tokens: int
    message: Message | None = None  # set if it is sent as a message of its own
    source: str | None = None  # the id of the email that it shows


class Notes(str):
    """Text that a model wrote. In a later prompt it counts as memory, and not as raw input."""


def as_items(context: Any) -> list[Any]:
    """A text, email, chunk, message or record, or nested lists of them, as one flat list."""
    if isinstance(context, _SINGLE) or not hasattr(context, "__iter__"):
        return [context]
    items: list[Any] = []
    for item in context:
        items += [item] if isinstance(item, _SINGLE) or not hasattr(item, "__iter__") else as_items(item)
    return items


def item_text(item: Any) -> str:
    if isinstance(item, dict):
        return message_text(item) if "role" in item else json.dumps(item, ensure_ascii=False, default=str)
    if isinstance(item, _NOT_TEXT):
        raise TypeError(f"Expected text, emails or messages, but got {item!r:.60}.")
    return str(item)


def text_block(part: str, text: str, source: str | None = None) -> Block:
    # A tokenizer never merges across a blank line, so the counts of the blocks add up to the prompt's.
    text = text.strip()
    return Block(part, text, count_text(text + SEPARATOR), None, source)


def message_block(message: Message, part: str | None = None) -> Block:
    """The block holds a copy, so the record stays true if the message is changed later.

    A replay meets each message at every turn, so blocks are remembered, by all that is in the message.
    """
    content = message.get("content")
    if type(content) is str and len(message) == 2 and len(content) < LARGE:
        return _of_text(message["role"], content, part)
    pickled = pickle.dumps(dict(message))
    return (_of_pickle if len(pickled) < LARGE else _of_pickle.__wrapped__)(pickled, part)


@lru_cache(maxsize=8_192)
def _of_text(role: str, content: str, part: str | None) -> Block:
    return _of_message({"role": role, "content": content}, part)


@lru_cache(maxsize=2_048)
def _of_pickle(pickled: bytes, part: str | None) -> Block:
    return _of_message(pickle.loads(pickled), part)


def _of_message(message: Message, part: str | None) -> Block:
    return Block(part or chat_part(message), message_text(message), count_message(message), message)


def chat_blocks(messages: Sequence[Message]) -> list[Block]:
    """A chat request: its system prompt, any summary or memory, the history, and the newest message."""
    blocks = [message_block(first, chat_part(first, first=True)) for first in messages[:1]]
    blocks += map(message_block, messages[1:])
    if blocks and blocks[-1].part == "history":
        blocks[-1] = message_block(messages[-1], "input")
    return blocks


def chat_part(message: Message, first: bool = False) -> str:
    if not is_system(message):
        return "history"
    return "system" if first and not is_note(message) else "memory"


def read_within(blocks: Sequence[Block], room: int) -> tuple[list[Block], list[Block]]:
    """Read from the start until the room is used up. Gives what was read, and what was not."""
    for n, block in enumerate(blocks):
        if block.tokens > room:
            if not (cut := _start_of(block, room)):
                return list(blocks[:n]), list(blocks[n:])
            return [*blocks[:n], cut], [block._replace(tokens=block.tokens - cut.tokens), *blocks[n + 1 :]]
        room -= block.tokens
    return list(blocks), []


def _start_of(block: Block, room: int) -> Block | None:
    """As much of a block as fits, if anything does."""
    if block.message:
        frame = count_message(block.message | {"content": ""})
        start = clip(content_text(block.message), room - frame)
        cut = message_block(block.message | {"content": start}, block.part)
    else:
        start = clip(block.text, room - 2)
        cut = text_block(block.part, start)
    return cut if start.strip() and cut.tokens <= room else None


def request_tokens(blocks: Sequence[Block]) -> int:
    frame = REPLY_PRIMER if not blocks or blocks[-1].message else FRAME
    return frame + sum([block.tokens for block in blocks])


def to_messages(blocks: Sequence[Block]) -> list[Message]:
    messages = [deepcopy(block.message) for block in blocks if block.message]
    content = "".join(block.text + SEPARATOR for block in blocks if not block.message)
    return [*messages, {"role": "user", "content": content}] if content else messages


class Fate(StrEnum):
    KEPT = "kept"
    TRUNCATED = "truncated"
    SPLIT = "split across chunks"
    FILTERED = "filtered out"
    NOT_RETRIEVED = "not retrieved"
    SUMMARIZED = "summarized away"
    CLEARED = "cleared"
    STALE = "stale"
    DISTORTED = "distorted"


@dataclass(slots=True)
class Call:
    """One call to a model, or one step in plain code, which costs no tokens."""

    step: str  # its name in the strategy, such as "notes"
    task: str  # "summarize", "answer" and so on; "code" for plain code
    loss: Fate  # the fate of a fact that goes in and does not come out
    read: Sequence[Block] = field(repr=False)
    unread: Sequence[Block] = field(default=(), repr=False)  # what lay past the window
    wrote: Sequence[str] = field(default=(), repr=False)
    tokens_in: int = 0
    tokens_out: int = 0
    turn: int | None = None  # in a chat, the turn that it served
    lane: str = "main"  # a sub-agent has a lane of its own
    note: str = ""  # anything unusual, such as a reply that was cut off or a failure
    inferred: bool = field(default=False, repr=False)  # `run` saw the strategy's own code drop something

    @property
    def messages(self) -> list[Message]:
        """The request, as an API takes it."""
        return to_messages(self.read)

    @property
    def prompt(self) -> str:
        return "\n\n".join(block.text for block in self.read)

    @property
    def reply(self) -> str:
        return "\n\n".join(self.wrote)

    @property
    def tokens_unread(self) -> int:
        return sum(block.tokens for block in self.unread)

    @property
    def parts(self) -> dict[str, int]:
        """Input tokens by what they were spent on. The request's framing goes under system."""
        tokens = dict.fromkeys(PARTS, 0)
        if self.task != "code":
            for block in self.read:
                tokens[block.part] += block.tokens
            tokens["system"] += self.tokens_in - sum(tokens.values())
        return tokens


Schema = dict[str, str]  # each field of a record, and a description of what goes in it


@dataclass(frozen=True)
class Request:
    """One task. An LLM reads its `blocks`; the offline model works from the other fields."""

    task: str  # summarize, remember, extract, classify or answer
    blocks: tuple[Block, ...]  # the whole prompt
    texts: tuple[str, ...]  # the material alone
    budget: int  # the most tokens that the reply may take
    question: str = ""
    schema: dict[str, Any] | None = None  # the JSON Schema of the whole reply, for a server to enforce
    wanted: Schema | None = None  # the fields to extract, or {"category": what to look for}


@dataclass(frozen=True)
class Reply:
    text: str
    tokens_in: int | None = None  # a server's own counts, where there is a server
    tokens_out: int | None = None
    note: str = ""  # anything unusual about it, such as that it was cut off


@dataclass(frozen=True)
class Embedder:
    name: str  # stored vectors are kept apart by this
    embed: Callable[[Sequence[str]], Any]  # texts to a NumPy array with a row of unit length for each


class ModelError(Exception):
    """A call failed. The message names the cause and the next step."""


class FatalModelError(ModelError):
    """No further call can succeed either, so the whole run stops."""
