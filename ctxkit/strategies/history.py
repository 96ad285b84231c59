"""Keeping a chat's history short. Each strategy gets its own last result plus the new messages."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Annotated, Any

import ctxkit as ck
from ctxkit.calls import Fate
from ctxkit.knobs import Knob, checked, require_whole
from ctxkit.messages import Message, note, with_note
from ctxkit.model import Model
from ctxkit.models.key_values import PREFERENCE
from ctxkit.tokens import count_text

EveryTurns = Annotated[int, Knob("Summarize every (turns)", 1, 40)]
RecentTurns = Annotated[int, Knob("Turns kept word for word", 1, 40)]
ChatSummaryTokens = Annotated[int, Knob("Summary (tokens)", 50, 1_500, 50)]
MemoryTokens = Annotated[int, Knob("Memory (tokens)", 50, 1_500, 50)]


@checked
def history_window(
    messages: Sequence[Message], question: str, model: ck.Model, turns: RecentTurns = 12
) -> list[Message]:
    """Keep the system prompt and the newest turns.

    turns: turns kept word for word
    """
    head, old, recent = ck.split_history(messages, turns)
    if old:
        model.record("window", old, loss=ck.Fate.TRUNCATED)
    return head + recent


@checked
def summarize_history(
    messages: Sequence[Message],
    question: str,
    model: ck.Model,
    every: EveryTurns = 10,
    turns: RecentTurns = 3,
    summary_tokens: ChatSummaryTokens = 900,
) -> list[Message]:
    """Every few turns, fold all but the newest turns into a running summary.

    every: turns between two folds
    turns: turns kept word for word
    summary_tokens: the longest summary
    """
    head, old, recent = ck.split_history(messages, turns)
    if len(old) >= every:
        summary = model.try_summarize([ck.note(head, "summary"), old], summary_tokens)
        if summary:  # if the call failed, the history stays as it is
            head, old = ck.with_note(head, "summary", summary), []
    return head + ck.join_turns(old) + recent


@checked
def key_value_memory(
    messages: Sequence[Message],
    question: str,
    model: ck.Model,
    turns: RecentTurns = 3,
    memory_tokens: MemoryTokens = 1_200,
) -> list[Message]:
    """Keep the newest turns, and file the facts of older ones under keys. A newer value wins.

    turns: turns kept word for word
    memory_tokens: the longest memory
    """
    head, old, recent = ck.split_history(ck.hide_metadata(messages), turns)
    return ck.update_memory(head, ck.join_turns(old), model, memory_tokens, recent) + recent


@checked
def layered(
    messages: Sequence[Message],
    question: str,
    model: ck.Model,
    every: EveryTurns = 4,
    turns: RecentTurns = 3,
    summary_tokens: ChatSummaryTokens = 250,
    memory_tokens: MemoryTokens = 1_200,
) -> list[Message]:
    """All three: a window of recent turns, a memory of older facts, and a short summary of the story.

    every: turns between two folds
    turns: turns kept word for word
    summary_tokens: the longest summary
    memory_tokens: the longest memory
    """
    head, old, recent = ck.split_history(ck.hide_metadata(messages), turns)
    older = ck.join_turns(old)
    leaving, staying = (older, recent) if len(old) >= every else ([], older + recent)
    head = ck.update_memory(head, leaving, model, memory_tokens, staying)
    if leaving and (summary := model.try_summarize([ck.note(head, "summary"), leaving], summary_tokens)):
        head = ck.with_note(head, "summary", summary)
    return head + staying


@checked
def stepped_window(
    messages: Sequence[Message],
    question: str,
    model: ck.Model,
    budget: Annotated[int | None, Knob("Budget (tokens)", 500, 8_000, 100)] = None,
    keep: Annotated[float, Knob("Share kept at a cut", 0.1, 1.0, 0.1, most=1)] = 0.5,
) -> list[Message]:
    """A window that moves seldom and far, so that most requests extend the last and a prompt cache lasts.

    budget: cut past this many tokens; by default, the context window
    keep: the share of the budget that a cut leaves
    """
    budget = budget or model.limit
    if ck.count_tokens(messages) <= budget:
        return list(messages)
    return ck.whole_turns(messages, int(keep * budget))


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
            f"key_information={facts!r:.60} is not allowed: use a dict like {{'seat': 'aisle'}}."
        )
    tagged = _Tagged({key: value for key, value in message.items() if key != "metadata"})
    tagged.facts = _tidy(facts)
    return tagged
