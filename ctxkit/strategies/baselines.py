"""The two strategies to beat: send it all, or cut it to fit."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, takewhile
from typing import Annotated, Any, Literal

import ctxkit as ck
from ctxkit.counting import REPLY_PRIMER, count_message, count_tokens, size_of
from ctxkit.knobs import Knob, checked
from ctxkit.messages import Message, as_dict, is_system, join_turns, split_turns
from ctxkit.repair import repaired


def everything(data: Sequence[Any], question: str, model: ck.Model) -> Sequence[Any]:
    """Put everything in one prompt. What lies past the window is never read."""
    return data


@checked
def truncate(
    data: Sequence[Any],
    question: str,
    model: ck.Model,
    budget: Annotated[int | None, Knob("Budget (tokens)", 100, 8_000, 100)] = None,
    keep: Literal["newest", "oldest"] = "newest",
) -> list[Any]:
    """Hard truncation: keep whole emails or turns from one end.

    budget: the most tokens; by default, all the room in the window
    keep: which end stays
    """
    if ck.is_chat(data):
        return ck.whole_turns(data, budget or model.limit, keep)
    room = budget or model.room(question)
    totals = accumulate(map(model.size, reversed(data) if keep == "newest" else data))
    count = len(list(takewhile(lambda total: total <= room, totals)))
    return list(data[len(data) - count :] if keep == "newest" else data[:count])


def whole_turns(messages: Sequence[Message], budget: int, keep: str = "newest") -> list[Message]:
    """The system prompt, the newest turn, and as many more of the newest or oldest turns as fit."""
    if keep == "oldest":
        head, turns = split_turns(repaired(messages))
        room = budget - count_tokens(head + join_turns(turns[-1:]))
        count = sum(total <= room for total in accumulate(map(size_of, turns[:-1])))
        return head + join_turns(turns[:count] + turns[-1:])

    # It reads back from the end and stops, so its time does not grow with the history.
    head = list(takewhile(is_system, messages))
    room, start, plain = budget - REPLY_PRIMER - size_of(head), len(messages), True
    for n in range(len(messages) - 1, len(head) - 1, -1):
        message = messages[n]
        try:
            role = message["role"]
            room -= _talk_size(role, message["content"], len(message))
        except LookupError, TypeError:  # anything but a speaker and a text
            role, room, plain = as_dict(message).get("role"), room - count_message(message), False
        if room < 0 and start < len(messages):
            break
        if role == "user" or n == len(head):
            start = n
    kept = [*head, *messages[start:]]
    request = kept if plain and all(len(message) == 2 for message in head) else repaired(kept)
    return request if request == kept else whole_turns(request, budget)  # mending can add tokens


@lru_cache(maxsize=8_192)
def _talk_size(role: str, content: str, keys: int) -> int:
    if keys > 2 or role not in ("user", "assistant") or not isinstance(content, str):
        raise TypeError
    return count_message({"role": role, "content": content})
