"""The two strategies to beat: send it all, or cut it to fit."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, takewhile
from typing import Annotated, Any, Literal

from ctxkit.calls import Fate
from ctxkit.counting import REPLY_PRIMER, count_message, count_tokens, size_of
from ctxkit.knobs import Knob, require_whole
from ctxkit.messages import TALK, Message, is_chat, is_system, join_turns, repaired, split_turns
from ctxkit.model import Model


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

    if is_chat(data):
        data = repaired(data)
        kept = (last_turns if keep == "newest" else first_turns)(data, budget or model.limit)
        staying = set(map(id, kept))
        dropped: Sequence[Any] = [message for message in data if id(message) not in staying]
    else:
        sizes = [sum(block.tokens for block in model.blocks([item])) for item in data]
        count = _fitting(sizes[::-1] if keep == "newest" else sizes, budget or model.room(question))
        cut = len(data) - count if keep == "newest" else count
        kept, dropped = (list(data[cut:]), data[:cut]) if keep == "newest" else (list(data[:cut]), data[cut:])
    if dropped:
        model.record("truncate", dropped, loss=Fate.TRUNCATED)
    return kept


def last_turns(messages: Sequence[Message], budget: int) -> list[Message]:
    """The system prompt, the newest turn, and as many whole turns before it as fit in the budget.

    It reads back from the end and stops, so its time does not grow with the history.
    """
    require_whole("budget", budget, 1)
    head = list(takewhile(is_system, messages))
    room, start, only_talk = budget - REPLY_PRIMER - size_of(head), len(messages), True
    for n in range(len(messages) - 1, len(head) - 1, -1):
        message = messages[n]
        role, content = message.get("role"), message.get("content")
        if len(message) == 2 and type(content) is str and role in TALK:
            room -= _plain_size(role, content)
        else:
            room, only_talk = room - count_message(message), False
        if room < 0 and start < len(messages):
            break
        if role == "user" or n == len(head):
            start = n
    kept = [*head, *messages[start:]]
    request = repaired(head) + kept[len(head) :] if only_talk else repaired(kept)
    return request if request == kept else last_turns(request, budget)  # mending can add tokens


def first_turns(messages: Sequence[Message], budget: int) -> list[Message]:
    """The system prompt, as many of the oldest turns as fit, and the newest turn."""
    head, turns = split_turns(messages)
    tail = join_turns(turns[-1:])
    count = _fitting([size_of(turn) for turn in turns[:-1]], budget - count_tokens(head + tail))
    return head + join_turns(turns[:count]) + tail


def _fitting(sizes: Sequence[int], room: int) -> int:
    return sum(total <= room for total in accumulate(sizes))


@lru_cache(maxsize=8_192)
def _plain_size(role: str, content: str) -> int:
    return count_message({"role": role, "content": content})
