"""Stored replies of real models, and the settings at which they were recorded: see scripts/record.py."""

import json
from collections.abc import Callable, Iterator, Set
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from ctxkit.calls import FatalModelError, Reply, Request, to_messages
from ctxkit.knobs import parameters
from ctxkit.model import Model
from ctxkit.models.stores import fingerprint
from ctxkit.paths import DATA
from ctxkit.scenarios import Scenario
from ctxkit.tokens import clip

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


RECORDINGS = DATA / "recordings"


class NotRecorded(FatalModelError):
    """The recording has no reply to this request."""


def request_key(request: Request) -> str:
    return fingerprint(to_messages(request.blocks), request.budget, request.schema)


def within_budget(reply: Reply, budget: int) -> Reply:
    """A reply is stored as it was written, and cut off where a server would have cut it."""
    if (text := clip(reply.text, budget)) == reply.text:
        return reply
    return replace(reply, text=text, note=f"The reply was cut off at {budget:,} tokens. {reply.note}".strip())


class RecordedModel(Model):
    """It repeats what the model replied to the very same request, and has no reply to any other."""

    def __init__(self, name: str = "large", folder: str | Path = RECORDINGS) -> None:
        super().__init__()
        files = {path.stem: path for path in sorted(Path(folder).glob("*.json"))}
        if name not in files:
            raise ValueError(f"There is no recording of {name!r}. Choose from: {', '.join(files)}.")
        recording = json.loads(files[name].read_bytes())
        self.model, self.date, self.settings = recording["model"], recording["date"], recording["settings"]
        self.name, self._file = f"{self.model}, recorded {self.date}", name
        self.replies = {key: Reply(**reply) for key, reply in recording["replies"].items()}

    def complete(self, request: Request) -> Reply:
        if reply := self.replies.get(request_key(request)):
            return within_budget(reply, request.budget)
        raise NotRecorded(
            f"This setting was not recorded: {self.model} was never given this request to {request.task}. "
            "Go back to the recorded data and knobs, or use ck.OfflineModel() or ck.OpenAIModel."
        )

    def choices(
        self, strategy: Callable[..., Any], scenario: Scenario, free: Set[str], fixed: dict[str, Any]
    ) -> dict[str, list[Any]]:
        """For each free knob, its values in the first grid that was recorded with the others as they are."""
        usual = {name: knob.default for name, knob in list(parameters(strategy).items())[3:]}
        for grid in GRIDS if self._file == "large" else ():
            values = {name: [value] for name, value in usual.items()} | grid.knobs
            same = (grid.strategy, grid.scenario) == (getattr(strategy, "__name__", ""), scenario.name)
            if same and all((usual | fixed).get(name) in values[name] for name in values.keys() - free):
                return {name: values[name] for name in free if name in values}
        return {}

    def __repr__(self) -> str:
        return f"ck.RecordedModel({self._file!r})"
