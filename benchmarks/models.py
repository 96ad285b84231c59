"""The recorded large model beside the offline one, over each recorded grid."""

from itertools import combinations
from pathlib import Path
from statistics import mean
from typing import Any

import ctxkit as ck
from ctxkit.models.recorded import GRIDS


def sign(difference: float) -> int:
    return (difference > 1e-9) - (difference < -1e-9)


def rows() -> list[str]:
    """The manual's table. Of the pairs of settings that the large model ranks, how many keep their order?"""
    lines, models = [], (ck.RecordedModel("large"), ck.OfflineModel())
    for grid in GRIDS:
        strategy = getattr(ck, grid.strategy)
        kept = [[ck.run(strategy, grid.scenario, m, **s).survival for m in models] for s in grid.settings()]
        orders = [(sign(a[0] - b[0]), sign(a[1] - b[1])) for a, b in combinations(kept, 2)]
        ranked = [large == offline for large, offline in orders if large]
        knobs = [name for name, values in grid.knobs.items() if len(values) > 1]
        knobs += [
            f"{name}={grid.knobs[name][0]!r}" for name in ("reduce", "instruction") if name in grid.knobs
        ]
        cells = [
            grid.lesson,
            f"`{grid.strategy}`, {grid.scenario}",
            ", ".join(knobs) or "defaults",
            len(kept),
        ]
        cells += [f"{mean(shares):.0%}" for shares in zip(*kept, strict=True)]
        cells.append(f"{sum(ranked)} of {len(ranked)}" if ranked else "")
        lines.append(f"| {' | '.join(map(str, cells))} |")
    return lines


def measure(_: Path) -> list[dict[str, Any]]:
    print(*rows(), sep="\n")
    return []
