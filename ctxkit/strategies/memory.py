"""Key-value memory, alone and layered with a window and a summary."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from ctxkit.errors import require_whole
from ctxkit.models.calls import Fate
from ctxkit.models.clauses import stems
from ctxkit.models.key_values import PREFERENCE
from ctxkit.models.model import Model
from ctxkit.sources.chats import join_turns, message_text
from ctxkit.strategies.history import note, split_history, with_note
from ctxkit.strategies.knobs import ChatSummaryTokens, EveryTurns, MemoryTokens, RecentTurns
from ctxkit.text.sentences import sentences
from ctxkit.tokens import Message, content_text, count_text

COVERED = 0.7  # a sentence and an entry say the same if the shorter has this share of its words in both
FRESH_KEYS = 100  # of those that one long history adds, the model is reminded of so many


def key_value_memory(
    messages: Sequence[Message],
    question: str,
    model: Model,
    turns: RecentTurns = 3,
    memory_tokens: MemoryTokens = 1_200,
) -> list[Message]:
    """Keep the newest turns, and file the facts of older ones under keys. A newer value wins."""
    head, old, recent = split_history(list(map(_hide_metadata, messages)), turns)
    return update_memory(head, join_turns(old), model, memory_tokens, recent) + recent


def layered(
    messages: Sequence[Message],
    question: str,
    model: Model,
    every: EveryTurns = 4,
    turns: RecentTurns = 3,
    summary_tokens: ChatSummaryTokens = 250,
    memory_tokens: MemoryTokens = 1_200,
) -> list[Message]:
    """All three: a window of recent turns, a memory of older facts, and a summary of what the memory left."""
    require_whole("every", every, 1)
    require_whole("summary_tokens", summary_tokens, 1)
    head, old, recent = split_history(list(map(_hide_metadata, messages)), turns)
    leaving, staying = (join_turns(old), recent) if len(old) >= every else ([], join_turns(old) + recent)
    head = update_memory(head, leaving, model, memory_tokens, staying)
    if rest := not_in_memory(leaving, note(head, "memory")):
        summary = model.summarize([note(head, "summary"), rest], summary_tokens)
        head = with_note(head, "summary", summary.strip() or note(head, "summary"))
    return head + staying


def update_memory(
    head: list[Message], leaving: list[Message], model: Model, budget: int, staying: Sequence[Message] = ()
) -> list[Message]:
    """File what `leaving` says, then all metadata. When it is full, the oldest go, and preferences last."""
    require_whole("memory_tokens", budget, 1)
    memory = read_memory(note(head, "memory"))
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


def read_memory(text: str) -> dict[str, str]:
    return dict(_entries(text))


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


def not_in_memory(messages: Sequence[Message], memory: str) -> list[Message]:
    """The messages, without the sentences that an entry of the memory already holds."""
    entries = [stems(line) for line in memory.split("\n")] if messages else []

    def is_news(sentence: str) -> bool:
        said = stems(sentence)
        return not any(_alike(said, entry) for entry in entries if not said.keys().isdisjoint(entry))

    rest = ((m["role"], " ".join(filter(is_news, sentences(content_text(m))))) for m in messages)
    return [{"role": role, "content": text} for role, text in rest if text]


def _alike(one: dict[str, float], other: dict[str, float]) -> bool:
    shared = sum(weight for word, weight in one.items() if word in other)
    return shared >= COVERED * min(sum(one.values()), sum(other.values()))


def _from_text(leaving: list[Message], memory: dict[str, str], model: Model) -> list[tuple[str, str]]:
    """What the model finds in the messages, in step with what their metadata states."""
    updates: list[tuple[str, str]] = []
    start = 0
    for stop, message in enumerate(leaving, 1):
        if isinstance(message, _Tagged) or stop == len(leaving):
            words = stems(" ".join(map(message_text, leaving[start:stop]))).keys()
            known = [key for key in memory | dict(updates[-FRESH_KEYS:]) if not words.isdisjoint(stems(key))]
            found = model.remember(leaving[start:stop], known)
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


def _hide_metadata(message: Message) -> Message:
    """Facts come from an assistant message's `metadata["key_information"]`."""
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
