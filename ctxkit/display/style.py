"""One colour for each part of a budget, and one colour and shape for each fate."""

import html
import textwrap
from typing import Any

from ctxkit.calls import Fate

Figure = dict[str, Any]  # plotly's JSON form, which is much quicker to build than its objects

INK = "#7d7d7d"  # readable on light and dark; a lab swaps in the theme's own text colour
GRID = "rgba(128,128,128,0.2)"

PARTS = {  # part: its legend, its colour
    "system": ("system", "#8f8f8f"),
    "memory": ("summary, memory", "#e69f00"),
    "history": ("history", "#56b4e9"),
    "input": ("input", "#2f6fc0"),
    "reply": ("model's replies", "#a06cd5"),
}

# Okabe and Ito's palette. The shapes alone tell the fates apart, and only "kept" is a solid square.
FATES = {
    Fate.KEPT: ("#009e73", "square"),
    Fate.TRUNCATED: ("#d55e00", "x-thin-open"),
    Fate.SPLIT: ("#e69f00", "line-ne-open"),
    Fate.FILTERED: ("#56b4e9", "triangle-down-open"),
    Fate.NOT_RETRIEVED: ("#2f7fd0", "triangle-up-open"),
    Fate.SUMMARIZED: ("#cc79a7", "circle-open"),
    Fate.CLEARED: ("#8f8f8f", "line-ew-open"),
    Fate.STALE: ("#c9a400", "hourglass"),
    Fate.DISTORTED: ("#e0343c", "star"),
}


def label(text: str, width: int = 60) -> str:
    """Any text as a plotly label: wrapped, and never read as HTML or LaTeX."""
    lines = textwrap.wrap(text, width) if len(text) > width else [text]
    return "<br>".join(html.escape(line, quote=False).replace("$", "&#36;") for line in lines)


def base_layout(height: int, **more: Any) -> Figure:
    clear = "rgba(0,0,0,0)"
    font = {"color": INK, "size": 12}
    return {"height": height, "paper_bgcolor": clear, "plot_bgcolor": clear, "font": font, **more}


def axis(title: str = "", /, **more: Any) -> Figure:
    titled = {"title": {"text": title, "standoff": 6, "font": {"size": 12}}} if title else {}
    still = {"fixedrange": True, "ticklabeloverflow": "allow"}  # or plotly measures each label at each move
    return {"gridcolor": GRID, "linecolor": GRID, "zeroline": False, **still, **titled, **more}
