"""Knobs: a strategy's parameters, annotated with the label and range of their sliders."""

from dataclasses import dataclass
from typing import Annotated


@dataclass(frozen=True)
class Knob:
    """Write `keep: Annotated[int, Knob("Emails kept", 1, 50)] = 5` to label a slider of your own."""

    label: str
    low: float
    high: float
    step: float | None = None


WindowSize = Annotated[int, Knob("Window size (emails)", 1, 40)]
Overlap = Annotated[int, Knob("Overlap (emails)", 0, 10)]
EveryWindows = Annotated[int, Knob("Summarize every (windows)", 1, 20)]
EveryTurns = Annotated[int, Knob("Summarize every (turns)", 1, 40)]
RecentTurns = Annotated[int, Knob("Turns kept word for word", 1, 40)]
NoteTokens = Annotated[int, Knob("Notes per window (tokens)", 20, 600, 20)]
SummaryTokens = Annotated[int, Knob("Summary (tokens)", 100, 7_500, 100)]
ChatSummaryTokens = Annotated[int, Knob("Summary (tokens)", 50, 1_500, 50)]
MemoryTokens = Annotated[int, Knob("Memory (tokens)", 50, 1_500, 50)]
