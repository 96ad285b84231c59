"""The five steps as one pipeline: lean prompt, window, summary, memory, and a monitor that tightens them."""

from collections.abc import Sequence
from typing import Annotated

import ctxkit as ck
from ctxkit.counting import count_tokens
from ctxkit.knobs import Knob, checked, require_whole
from ctxkit.messages import Message, is_chat, is_instruction, note, with_note
from ctxkit.strategies.history import ChatSummaryTokens, EveryTurns, MemoryTokens, RecentTurns
from ctxkit.tokens import count_text


@checked
def workflow(
    messages: Sequence[Message],
    question: str,
    model: ck.Model,
    every: EveryTurns = 4,
    turns: RecentTurns = 3,
    summary_tokens: ChatSummaryTokens = 250,
    memory_tokens: MemoryTokens = 1_200,
    alert_at: Annotated[float, Knob("Alert at (share of window)", 0.5, 1.0, 0.05, least=0.01, most=1)] = 0.9,
    system_tokens: int = 200,
) -> list[Message]:
    """`layered`, after a lean system prompt, and tightened whenever a request passes the alert.

    every, turns, summary_tokens, memory_tokens: as for `layered`
    alert_at: the share of the window at which to tighten
    system_tokens: reduce the system prompt to this
    """
    messages = ck.lean_prompt(messages, system_tokens, model)
    messages = ck.layered(messages, question, model, every, turns, summary_tokens, memory_tokens)
    if ck.count_tokens(messages) > alert_at * model.limit:
        messages = ck.tighten(messages, model, int(alert_at * model.limit), summary_tokens, memory_tokens)
    return ck.fit_history(messages, question, model) if ck.count_tokens(messages) > model.limit else messages


def lean_prompt(messages: Sequence[Message], tokens: int, model: ck.Model) -> list[Message]:
    """Reduce the system prompt just until it fits in `tokens`, or as far as the reductions go."""
    require_whole("system_tokens", tokens, 1)
    prompt = messages[0].get("content") if is_chat(messages) and is_instruction(messages[0]) else None
    if not isinstance(prompt, str) or count_text(prompt) <= tokens:
        return list(messages)
    *versions, leanest = ck.reduce_prompt(prompt).values()
    if (lean := next((version for version in versions if count_text(version) <= tokens), leanest)) == prompt:
        return list(messages)
    model.record("reduce prompt", prompt, lean, ck.Fate.SUMMARIZED)
    return [messages[0] | {"content": lean}, *messages[1:]]


def tighten(
    messages: list[Message], model: ck.Model, alert: int, summary_tokens: int, memory_tokens: int
) -> list[Message]:
    """Fold all but the newest turn. If the notes still crowd the alert, the summary gives way first."""
    room = (alert - count_tokens(filter(is_instruction, messages))) * 3 // 4  # the rest is for the next turns
    if room < 100:  # the system prompt alone all but reaches the alert, and no summarizing can change that
        return messages
    head, _, recent = ck.split_history(
        ck.layered(messages, "", model, 1, 1, summary_tokens, memory_tokens), 1
    )
    head = ck.update_memory(head, [], model, min(room, memory_tokens), recent)
    left = room - count_text(note(head, "memory"))
    if count_text(summary := note(head, "summary")) > left:
        head = with_note(head, "summary", model.summarize(summary, left) if left > 0 else "")
    return head + recent
