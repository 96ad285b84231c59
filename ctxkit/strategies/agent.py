"""Keeping an agent's own history short, as its tool calls pile up."""

from collections.abc import Sequence
from typing import Annotated, Any

from ctxkit.errors import require_whole
from ctxkit.models.model import Model
from ctxkit.sources.chats import join_turns, message_text
from ctxkit.sources.validity import Step
from ctxkit.strategies.agent_notes import take_notes
from ctxkit.strategies.agent_steps import clear_results, is_cleared, split_steps, tools_of
from ctxkit.strategies.history import as_request, note, size, with_note
from ctxkit.strategies.knobs import ChatSummaryTokens, Knob
from ctxkit.strategies.subagents import delegate
from ctxkit.tokens import Message


def manage_agent(
    messages: Sequence[Message],
    question: str,
    model: Model,
    state: dict[str, Any],
    compact: bool = True,
    pin: bool = True,
    clear: bool = False,
    notes: bool = False,
    subagents: bool = False,
    reattach: Annotated[int, Knob("Items re-attached", 0, 5)] = 0,
    threshold: Annotated[int, Knob("Compact at (tokens)", 2_000, 10_000, 500)] = 5_000,
    keep: Annotated[int, Knob("Steps kept word for word", 1, 15)] = 3,
    summary_tokens: ChatSummaryTokens = 600,
) -> list[Message]:
    """The request for an agent's next step. The cheap techniques go first, and compaction last."""
    _check(compact=compact, pin=pin, clear=clear, notes=notes, subagents=subagents)
    require_whole("reattach", reattach, 0)
    for name, number in {"threshold": threshold, "keep": keep, "summary_tokens": summary_tokens}.items():
        require_whole(name, number, 1)

    context = as_request(messages)
    if subagents:
        context = delegate(context, model, state, pinned(context) if pin else [])
        if "main" in state:  # this is a sub-agent's window, which ends with its task
            return context
    if notes:
        context = take_notes(context, model, state, keep)
    if clear:
        context = clear_results(context, model, keep)
    if compact and size(context) > threshold:
        shorter = compact_history(context, model, keep, summary_tokens, pinned(context) if pin else [])
        context = reattach_recent(context, shorter, reattach, room=(threshold - size(shorter)) // 2)
    return context


def compact_history(
    messages: Sequence[Message],
    model: Model,
    keep: int = 3,
    summary_tokens: int = 600,
    spared: Sequence[Message] = (),
) -> list[Message]:
    """Replace all but the newest steps with a summary. The newest user message is always spared."""
    head, old, recent = split_steps(messages, keep)
    safe = set(map(id, [*spared, *pinned(messages)[-1:]]))
    leaving = [message for message in join_turns(old) if id(message) not in safe]
    if size(leaving) <= summary_tokens:  # a summary would free no room
        return list(messages)
    summary = model.summarize([note(head, "summary"), leaving], summary_tokens, step="compact")
    if not summary.strip():  # the model wrote nothing
        return list(messages)
    staying = [message for message in join_turns(old) if id(message) in safe]
    return with_note(head, "summary", summary) + staying + join_turns(recent)


def pinned(messages: Sequence[Message]) -> list[Message]:
    """What is pinned: all that the user said, since nobody can tell yet which words will matter."""
    return [message for message in messages if message["role"] == "user"]


def reattach_recent(
    before: Sequence[Message], after: Sequence[Message], count: int, room: int
) -> list[Message]:
    """Put back the last few different items that the agent read, as far as they fit in `room` tokens."""
    kept, history = set(map(id, after)), split_steps(before, 0)[1]
    gone = [step for step in history if id(step[0]) not in kept and not is_cleared(step[-1])]
    reads = [step for step in gone if any(tool.startswith("read") for tool in tools_of(step))]
    newest_first: dict[str, Step] = {}
    for step in reversed(reads):
        newest_first.setdefault(message_text(step[0]), step)
    for step in list(newest_first.values())[:count]:
        if (room := room - size(step)) >= 0:
            kept |= set(map(id, step))
    return split_steps(after, 0)[0] + [message for message in join_turns(history) if id(message) in kept]


def _check(**switches: object) -> None:
    for name, value in switches.items():
        if not isinstance(value, bool):
            raise ValueError(f"{name}={value!r:.60} is not allowed: it is a switch, so use True or False.")
