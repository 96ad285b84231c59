"""The settings at which a large model's replies are recorded. After a change, run scripts/record.py."""

from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

BARE = "Summarize this."  # an instruction that does not say what to keep


class Grid(NamedTuple):
    lesson: str
    strategy: str  # its name on `ck`
    scenario: str
    knobs: dict[str, list[Any]]  # every combination is recorded, with the other knobs at their defaults

    def settings(self) -> Iterator[dict[str, Any]]:
        return (dict(zip(self.knobs, values, strict=True)) for values in product(*self.knobs.values()))


_SHORT = {"note_tokens": [200], "summary_tokens": [800]}
_COMPACTIONS = {"threshold": [2_000, 5_000], "summary_tokens": [50, 200, 600]}

GRIDS = [
    Grid(
        "00", "rolling_summary", "april", {"size": [8, 16, 24], "overlap": [0, 4], "every": [1, 4], **_SHORT}
    ),
    Grid("00", "rolling_summary", "inbox", {}),
    Grid("05", "hierarchical", "mixed", {"threshold": [0.05, 0.25, 0.5, 0.75, 0.9], "size": [10, 40]}),
    Grid("06", "map_reduce", "subscriptions", {"notes": [False, True], "size": [10, 40]}),
    Grid("06", "map_reduce", "subscriptions", {"reduce": ["model"], "summary_tokens": [500, 1_000, 1_500]}),
    Grid("08", "sliding_window", "meeting", {"size": [4, 8, 16], "overlap": [0, 2, 3]}),
    Grid("10", "summarize_history", "chat", {"every": [10, 20, 40], "summary_tokens": [300, 900]}),
    Grid("10", "key_value_memory", "chat", {}),
    Grid("10", "layered", "chat", {}),
    Grid("11", "compaction", "trip", {"pin": [False, True], **_COMPACTIONS}),
    Grid("11", "compaction", "trip", {"pin": [False], "instruction": [BARE], **_COMPACTIONS}),
]
