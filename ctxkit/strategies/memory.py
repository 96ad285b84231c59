"""Key-value memory: a note of `key: value` lines, in which a newer value replaces an older one."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from ctxkit.calls import Fate
from ctxkit.knobs import require_whole
from ctxkit.messages import Message, note, with_note
from ctxkit.model import Model
from ctxkit.models.key_values import PREFERENCE
from ctxkit.tokens import count_text


def update_memory(
    head: list[Message], leaving: list[Message], model: Model, budget: int, staying: Sequence[Message] = ()
) -> list[Message]:
    """File what `leaving` says, then all metadata. When it is full, the oldest go, and preferences last."""
    require_whole("memory_tokens", budget, 1)
    memory = dict(_entries(note(head, "memory")))
    updates = [*_from_text(leaving, memory, model), *_from_metadata(staying)]
    dropped = []
    for key, value in updates:
        if (old := memory.pop(key, value)) != value:
            dropped.append(f"{key}: {old}")
        memory[key] = value

    text, evicted = _within(tuple(memory.items()), budget)
    if dropped or evicted:
        model.record("forget", [*dropped, *evicted], loss=Fate.CLEARED)
    return head if text == note(head, "memory") else with_note(head, "memory", text)


@lru_cache(maxsize=8)  # most turns leave the memory as it was
def _entries(text: str) -> list[tuple[str, str]]:
    return [(key, value) for key, _, value in (line.partition(": ") for line in text.split("\n")) if value]


@lru_cache(maxsize=8)
def _within(entries: tuple[tuple[str, str], ...], budget: int) -> tuple[str, tuple[str, ...]]:
    """The memory as a text that fits the budget, and the lines that had to go."""
    lines = {key: f"{key}: {value}" for key, value in entries}
    sizes = {key: count_text(line + "\n") for key, line in lines.items()}
    excess, evicted = sum(sizes.values()) - budget, []
    for key in sorted(lines, key=lambda key: (sizes[key] <= budget, key.endswith(PREFERENCE))):
        if excess <= 0:
            break
        excess -= sizes[key]
        evicted.append(lines.pop(key))
    return "\n".join(lines.values()), tuple(evicted)


def _from_text(leaving: list[Message], memory: dict[str, str], model: Model) -> list[tuple[str, str]]:
    """What the model finds in the messages, in step with what their metadata states."""
    updates: list[tuple[str, str]] = []
    start = 0
    for stop, message in enumerate(leaving, 1):
        if isinstance(message, _Tagged) or stop == len(leaving):
            found = model.remember(leaving[start:stop], list(memory | dict(updates)))
            updates += [*_tidy(_unwrapped(found)), *_from_metadata([message])]
            start = stop
    return updates


def _from_metadata(messages: Iterable[Message]) -> list[tuple[str, str]]:
    return [pair for message in messages if isinstance(message, _Tagged) for pair in message.facts]


def _tidy(facts: Mapping[Any, Any]) -> list[tuple[str, str]]:
    """Each fact as it can stand on one line. Keys are in lower case, since a model's capitals waver."""
    pairs = ((str(key).replace(":", " ").lower().split(), str(value).split()) for key, value in facts.items())
    return [(" ".join(key), " ".join(value)) for key, value in pairs if key and value]


def _unwrapped(facts: Mapping[str, str]) -> dict[str, str]:
    """A model's facts without its numbering, Markdown or JSON quotes, and without those that say nothing."""
    bare = {
        re.sub(r"^\d+[.)] ", "", key).strip('{"*` '): re.sub(r'^"(.*)"[,}]?$', r"\1", value.strip("*` "))
        for key, value in facts.items()
    }
    return {key: value for key, value in bare.items() if value.lower() not in ("none", "n/a", "unknown")}


class _Tagged(dict[str, Any]):
    """A message whose metadata has become an attribute, so that it is neither sent nor counted."""

    facts: list[tuple[str, str]]


def hide_metadata(messages: Sequence[Message]) -> list[Message]:
    """Takes each assistant message's `metadata["key_information"]` out of the request, for the memory."""
    return [_tagged(message) for message in messages]


def _tagged(message: Message) -> Message:
    if not isinstance(message, dict) or "metadata" not in message or message.get("role") != "assistant":
        return message
    if not isinstance(metadata := message["metadata"], Mapping) or "key_information" not in metadata:
        return message
    if not isinstance(facts := metadata["key_information"], Mapping):
        raise ValueError(
            f"key_information={facts!r:.60} is not allowed: use a dict such as {{'seat': 'aisle'}}."
        )
    tagged = _Tagged({key: value for key, value in message.items() if key != "metadata"})
    tagged.facts = _tidy(facts)
    return tagged
