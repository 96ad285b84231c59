"""The token budget, and its four phases: plan, allocate, monitor, adjust."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from numbers import Real
from typing import Annotated, Any

import ctxkit as ck
from ctxkit.calls import PARTS, chat_blocks
from ctxkit.counting import REPLY_PRIMER, count_tokens, size_of
from ctxkit.forms import openai_form
from ctxkit.knobs import Knob, checked, require_whole
from ctxkit.messages import Message, is_instruction, split_turns, with_note
from ctxkit.models.prices import EXAMPLE, find_price


@dataclass(frozen=True)
class Budget:
    """Available = window - (system + memory + history + input) - reply, all in tokens."""

    window: int
    system: int = 0  # with the tool definitions and the request's own markers
    history: int = 0
    input: int = 0  # the newest message
    memory: int = 0  # summaries and notes that stand in for older history
    reply: int = 0  # held back for the model to write in

    def __post_init__(self) -> None:
        require_whole("window", self.window, 1)
        require_whole("reply", self.reply, 0, self.window - 1, why=", since it is part of the window")
        for part in PARTS:
            require_whole(part, getattr(self, part), 0)

    @property
    def used(self) -> int:
        return self.system + self.memory + self.history + self.input

    @property
    def available(self) -> int:
        """What is left. Below zero, the request and its reply do not both fit."""
        return self.window - self.used - self.reply

    @property
    def room(self) -> int:
        """What memory and history may take between them: they are the parts that can shrink."""
        return max(0, self.window - self.system - self.input - self.reply)


def plan(window: int | str, reply: int = 0) -> Budget:
    """An empty budget, for a window in tokens or for that of a named model."""
    if not isinstance(window, str):
        return Budget(window, reply=reply)
    listed = find_price(window)
    if not listed or not listed.window:
        raise ValueError(f"No window is known for {window!r}. Give it in tokens, or use e.g. {EXAMPLE!r}.")
    return Budget(listed.window, reply=reply)


def allocate(tokens: int, weights: Mapping[str, float]) -> dict[str, int]:
    """Divide tokens in proportion to the weights. The shares add up to `tokens` exactly."""
    require_whole("tokens", tokens, 0)
    values = list(weights.values())
    usable = all(isinstance(value, Real) and 0 <= float(value) < math.inf for value in values)
    if not usable or not any(values):
        raise ValueError(f"weights={weights!r:.80} is not allowed: use numbers of 0 or more, not all 0.")
    ends = [round(tokens * total / sum(values)) for total in accumulate(values)]
    return {name: end - start for name, start, end in zip(weights, [0, *ends], ends, strict=False)}


def monitor(budget: Budget, messages: Iterable[Any], tools: Iterable[Any] | None = None) -> Budget:
    """The budget, with what a request spends on each part."""
    messages = openai_form(messages)
    spent = dict.fromkeys(PARTS, 0) | {"system": REPLY_PRIMER}
    for message, block in zip(messages, chat_blocks(messages), strict=True):
        fixed = block.part == "memory" and is_instruction(message)  # a second system prompt cannot shrink
        spent["system" if fixed else block.part] += block.tokens
    if tools:
        spent["system"] += count_tokens(messages, tools) - sum(spent.values())
    return replace(budget, **spent)


def adjust(messages: Sequence[Message], model: ck.Model, history: int, memory: int = 0) -> list[Message]:
    """Keep the turns that fit in `history` tokens, and the newest. Summarize the rest in `memory` tokens."""
    require_whole("history", history, 0)
    require_whole("memory", memory, 0)
    head, turns = split_turns(messages)
    kept = ck.whole_turns(messages, count_tokens(head + ck.join_turns(turns[-1:])) + history)
    count = max(1, len(split_turns(kept)[1]))
    if (text := memory - size_of(with_note([], "summary", "…"))) > 0:  # its markers come out of its share
        return ck.summarize_history(messages, "", model, every=1, turns=count, summary_tokens=text)
    return ck.history_window(messages, "", model, turns=count)


@checked
def within_budget(
    messages: Sequence[Message],
    question: str,
    model: ck.Model,
    reply: Annotated[int, Knob("Room for the reply (tokens)", 0, 1_000, 50)] = 200,
    alert_at: Annotated[float, Knob("Alert at (share of room)", 0.3, 1.0, 0.05, most=1)] = 0.9,
    shrink_to: Annotated[float, Knob("Shrink to (share of alert)", 0.2, 1.0, 0.05, most=1)] = 0.7,
    memory_share: Annotated[float, Knob("Summary's share", 0.0, 0.9, 0.1, most=1)] = 0.6,
) -> list[Message]:
    """Plan, allocate, monitor and adjust, before each reply.

    reply: tokens held back for the model to write in
    alert_at: act when memory and history take this share of their room
    shrink_to: and then cut them to this share of the alert
    memory_share: the summary's part of what is left
    """
    budget = ck.monitor(ck.plan(model.limit, reply), messages)
    alert = alert_at * budget.room
    if budget.memory + budget.history > alert:
        shares = ck.allocate(int(shrink_to * alert), {"memory": memory_share, "history": 1 - memory_share})
        messages = ck.adjust(messages, model, **shares)
        budget = ck.monitor(budget, messages)
    if budget.available < 0:  # the newest turn alone is too long
        return ck.fit_history(messages, question, model, budget.window - reply)
    return list(messages)
