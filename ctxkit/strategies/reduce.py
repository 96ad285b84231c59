"""Combining many partial results into one that fits."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from functools import partial
from typing import TypeVar

from ctxkit.errors import require_whole
from ctxkit.models import prompts
from ctxkit.models.blocks import Notes
from ctxkit.models.model import Model
from ctxkit.models.tasks import each

T = TypeVar("T")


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


def condense(notes: Sequence[str], budget: int, model: Model, step: str = "condense") -> list[str]:
    """Summarize notes into `budget` tokens. If one call cannot read them all, groups share it."""
    groups = pack(_sized(notes, model), model.room() - 20)
    sizes = [sum(block.tokens for block in model.blocks(group)) for group in groups]
    total = sum(sizes)
    shares = [min(size, budget * size // total - 2) for size in sizes]  # less 2 for the blank line after it
    return [
        model.summarize(group, max(1, share), step=step) for group, share in zip(groups, shares, strict=True)
    ]


def tree_reduce(parts: Sequence[T], combine: Callable[[Sequence[T]], T], fan_in: int = 20) -> T:
    """Combine the parts `fan_in` at a time, and then the results, until one is left."""
    require_whole("fan_in", fan_in, 2, why=", or the levels would never shrink")
    if not parts:
        raise ValueError("There is nothing to reduce: give at least one part.")
    while len(parts) > 1:
        parts = [combine(parts[start : start + fan_in]) for start in range(0, len(parts), fan_in)]
    return parts[0]


def levels(parts: int, fan_in: int = 20) -> list[int]:
    """How many parts a tree reduce has at each level, from the first to the last."""
    require_whole("parts", parts, 1)
    require_whole("fan_in", fan_in, 2, why=", or the levels would never shrink")
    return [parts] if parts == 1 else [parts, *levels(-(-parts // fan_in), fan_in)]


def summarize_tree(
    texts: Sequence[str], budget: int, model: Model, fan_in: int = 20, executor: Executor | None = None
) -> str:
    """A tree reduce by a model. A call takes at most `fan_in` texts, and fewer if they would not fit.

    It ends even if the summaries do not shrink, because each level has fewer texts than the last.
    """
    require_whole("fan_in", fan_in, 2, why=", or the levels would never shrink")
    room = model.room(instruction=prompts.SUMMARIZE) - 5
    texts, level = [text for text in texts if text.strip()], 0
    while len(texts) > 1 or (texts and not level):
        level += 1
        groups = pack(_sized(texts, model), room, fan_in)
        if (largest := max(block.tokens for block in model.blocks(texts))) > room:
            raise ValueError(
                f"limit={model.limit} leaves a reduce call {room} tokens, too few for one list of {largest}: "
                "use smaller chunks or summaries, or a larger limit."
            )
        if level > 1 and len(groups) == len(texts):
            raise ValueError(
                f"No two summaries of up to {largest} tokens fit in a reduce call's {room}: "
                f"ask for at most {room // 2 - 2} tokens, not {budget}."
            )
        texts = each(partial(_summarize, budget, f"reduce {level}"), groups, model, executor, "reduce")
    return texts[0] if texts else ""


def _sized(notes: Sequence[str], model: Model) -> list[tuple[str, int]]:
    return [(Notes(block.text), block.tokens) for block in model.blocks(notes)]


def _summarize(budget: int, step: str, texts: Sequence[str], model: Model) -> str:
    return model.summarize(texts, budget, step=step)
