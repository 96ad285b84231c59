"""Combining many partial results into one that fits."""

from collections.abc import Sequence

from ctxkit.models.blocks import Notes
from ctxkit.models.model import Model


def pack(texts: Sequence[str], room: int, model: Model) -> list[list[str]]:
    """The texts in order, in groups of at most `room` tokens."""
    groups: list[list[str]] = []
    used = 0
    for block in model.blocks(texts):
        if not groups or used + block.tokens > room:
            groups.append([])
            used = 0
        groups[-1].append(Notes(block.text))
        used += block.tokens
    return groups


def condense(notes: Sequence[str], budget: int, model: Model, step: str = "condense") -> list[str]:
    """Summarize notes into `budget` tokens. If one call cannot read them all, groups share it."""
    groups = pack(notes, model.room() - 20, model)
    sizes = [sum(block.tokens for block in model.blocks(group)) for group in groups]
    shares = [
        min(size, budget * size // sum(sizes) - 2) for size in sizes
    ]  # less 2 for the blank line after it
    return [
        model.summarize(group, max(1, share), step=step) for group, share in zip(groups, shares, strict=True)
    ]
