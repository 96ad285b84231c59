"""The two strategies to beat: send it all, or cut it to fit."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Annotated, Any, Literal

from ctxkit.errors import require_whole
from ctxkit.models.calls import Fate
from ctxkit.models.model import Model
from ctxkit.sources.chats import is_chat, join_turns, split_turns
from ctxkit.strategies.knobs import Knob
from ctxkit.tokens import count_message, count_tokens


def everything(data: Sequence[Any], question: str, model: Model) -> Sequence[Any]:
    """Put everything in one prompt. What lies past the window is never read."""
    return data


def truncate(
    data: Sequence[Any],
    question: str,
    model: Model,
    budget: Annotated[int | None, Knob("Budget (tokens)", 100, 8_000, 100)] = None,
    keep: Literal["newest", "oldest"] = "newest",
) -> list[Any]:
    """Hard truncation: keep whole emails or turns from one end, up to the budget or else the window."""
    if budget is not None:
        require_whole("budget", budget, 1)
    if keep not in ("newest", "oldest"):
        raise ValueError(f"keep={keep!r} is not allowed: use 'newest' or 'oldest'.")

    if is_chat(data):  # the system prompt and the newest turn always stay
        head, turns = split_turns(data)
        units, tail = turns[:-1], join_turns(turns[-1:])
        sizes = [sum(map(count_message, turn)) for turn in units]
        room = (budget or model.limit) - count_tokens(head + tail)
    else:
        head, units, tail = [], [[item] for item in data], []
        sizes = [sum(block.tokens for block in model.blocks(unit)) for unit in units]
        room = budget or model.room(question)

    fitting = sum(total <= room for total in accumulate(reversed(sizes) if keep == "newest" else sizes))
    cut = len(units) - fitting if keep == "newest" else fitting
    kept, dropped = (units[cut:], units[:cut]) if keep == "newest" else (units[:cut], units[cut:])
    if dropped:
        model.record("truncate", dropped, loss=Fate.TRUNCATED)
    return [*head, *join_turns(kept), *tail]
