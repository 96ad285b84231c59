"""Key-value memory, alone and layered with a window and a summary."""

from collections.abc import Sequence

from ctxkit.errors import require_whole
from ctxkit.models.calls import Fate
from ctxkit.models.model import Model
from ctxkit.sources.chats import join_turns
from ctxkit.strategies.history import note, split_history, summarize_history, with_note
from ctxkit.strategies.knobs import ChatSummaryTokens, EveryTurns, MemoryTokens, RecentTurns
from ctxkit.tokens import Message, count_text


def key_value_memory(
    messages: Sequence[Message],
    question: str,
    model: Model,
    turns: RecentTurns = 3,
    memory_tokens: MemoryTokens = 1_400,
) -> list[Message]:
    """Keep the newest turns, and file the facts of older ones under keys. A newer value wins."""
    head, old, recent = split_history(messages, turns)
    return update_memory(head, join_turns(old), model, memory_tokens) + recent


def layered(
    messages: Sequence[Message],
    question: str,
    model: Model,
    every: EveryTurns = 5,
    turns: RecentTurns = 3,
    summary_tokens: ChatSummaryTokens = 600,
    memory_tokens: MemoryTokens = 600,
) -> list[Message]:
    """All three: a window of recent turns, and for older ones both a memory and a summary."""
    require_whole("every", every, 1)
    head, old, recent = split_history(messages, turns)
    leaving = join_turns(old)
    head = update_memory(head, leaving if len(old) >= every else [], model, memory_tokens)
    return summarize_history(head + leaving + recent, question, model, every, turns, summary_tokens)


def update_memory(head: list[Message], leaving: list[Message], model: Model, budget: int) -> list[Message]:
    """File the facts of `leaving` in the memory message. When it is full, the oldest entries go."""
    require_whole("memory_tokens", budget, 1)
    if not leaving:
        return head
    memory = dict(line.split(": ", 1) for line in note(head, "memory").splitlines())
    dropped = []
    for key, value in model.remember(leaving, known=list(memory)).items():
        if key in memory:
            dropped.append(f"{key}: {memory.pop(key)}")
        memory[key] = value

    lines = [f"{key}: {value}" for key, value in memory.items()]
    while sum(count_text(line + "\n") for line in lines) > budget:
        dropped.append(lines.pop(0))
    if dropped:
        model.record("forget", dropped, loss=Fate.CLEARED)
    return with_note(head, "memory", "\n".join(lines))
