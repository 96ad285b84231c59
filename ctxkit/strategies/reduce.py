"""Tree reduce: combining many partial results, a group at a time, until one is left."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

import ctxkit as ck
from ctxkit.calls import Notes
from ctxkit.knobs import require_whole
from ctxkit.model import SUMMARIZE

T = TypeVar("T")

SEAM = 2  # tokens for the blank line after a summary


def tree_reduce(parts: Sequence[T], combine: Callable[[Sequence[T]], T], fan_in: int = 20) -> T:
    """Combine the parts `fan_in` at a time, and then the results, until one is left."""
    for _ in ck.levels(len(parts), fan_in)[1:]:
        parts = [combine(group) for group in ck.windows(parts, fan_in)]
    return parts[0]


def summarize_tree(
    texts: Sequence[str], budget: int, model: ck.Model, fan_in: int | None = 20, step: str = ""
) -> str:
    """A tree reduce by a model. A call takes as many texts as fit in its window, and at most `fan_in`.

    A summary is kept short enough for the next level to read a whole group, so the tree always ends.
    """
    if fan_in is not None:
        require_whole("fan_in", fan_in, 2, why=", or the levels would never shrink")
    room = model.room(instruction=SUMMARIZE) - 5
    blocks, level = model.blocks(texts), 0
    while len(blocks) > 1 or (blocks and not level):
        level += 1
        groups = pack(((Notes(block.text), block.tokens) for block in blocks), room, fan_in)
        if level > 1 and len(groups) == len(blocks):
            raise ValueError(f"No two summaries fit in one call: use a larger limit than {model.limit:,}.")
        if len(groups) == 1:
            length = min(budget, sum(block.tokens for block in blocks))
        else:
            length = min(budget, room // min(len(groups), fan_in or len(groups)) - SEAM)
        blocks = model.blocks(
            model.each(model.summarize, groups, max(1, length), step=step or f"reduce {level}")
        )
    return Notes(blocks[0].text if blocks else "")


def pack(sized: Iterable[tuple[T, int]], room: int, most: int | None = None) -> list[list[T]]:
    """Items, each given with its tokens, in order, in groups of at most `room` tokens and `most` items."""
    groups: list[list[T]] = []
    used = 0
    for item, tokens in sized:
        if not groups or used + tokens > room or len(groups[-1]) == most:
            groups.append([])
            used = 0
        groups[-1].append(item)
        used += tokens
    return groups


def levels(parts: int, fan_in: int = 20) -> list[int]:
    """How many parts a tree reduce has at each level, from the first to the last."""
    if parts == 0:
        raise ValueError("There is nothing to reduce: give at least one part.")
    require_whole("parts", parts, 1)
    require_whole("fan_in", fan_in, 2, why=", or the levels would never shrink")
    return [parts] if parts == 1 else [parts, *levels(-(-parts // fan_in), fan_in)]
