"""Keeping a chat's history short. Each strategy gets its own last result plus the new messages."""

from collections.abc import Sequence
from typing import Annotated

import ctxkit as ck
from ctxkit.knobs import Knob, checked
from ctxkit.messages import Message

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
