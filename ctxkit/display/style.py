"""What all figures are made of: colours, safe labels, traces, and panels stacked from the top."""

import html
import textwrap
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from ctxkit.calls import Fate

if TYPE_CHECKING:
    import plotly.graph_objects as go

Figure = dict[str, Any]  # plotly's JSON form, which is much quicker to build than its objects

INK = "#7d7d7d"  # readable on light and dark; a lab swaps in the theme's own text colour
GRID = "rgba(128,128,128,0.2)"
# Okabe and Ito's palette, which colour-blind readers can tell apart.
COLOURS = BLUE, ORANGE, GREEN, PINK, RED, SKY, GREY = (
    "#2f7fd0", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#8f8f8f"
)  # fmt: skip

PARTS = {  # part: its name in the key, its colour
    "system": ("system", GREY),
    "memory": ("summary, memory", ORANGE),
    "history": ("history", SKY),
    "input": ("input", BLUE),
    "reply": ("model's replies", "#a06cd5"),
}
FATES = {  # fate: its colour, its mark, and that mark as a character. The shapes alone tell them apart.
    Fate.KEPT: (GREEN, "square", "■"),
    Fate.TRUNCATED: (RED, "x-thin-open", "✕"),
    Fate.SPLIT: (ORANGE, "line-ne-open", "╱"),
    Fate.FILTERED: (SKY, "triangle-down-open", "▽"),
    Fate.NOT_RETRIEVED: (BLUE, "triangle-up-open", "△"),
    Fate.SUMMARIZED: (PINK, "circle-open", "○"),
    Fate.CLEARED: (GREY, "line-ew-open", "─"),
    Fate.STALE: ("#c9a400", "diamond", "◆"),
    Fate.DISTORTED: ("#e0343c", "star", "★"),
}

LEFT = 104  # pixels for the labels of rows
KEY_LINE = 52  # characters of a key that fit on a line of a narrow page


def label(text: str, width: int = 60) -> str:
    """Any text as a plotly label: wrapped, and never read as HTML or LaTeX."""
    lines = textwrap.wrap(text, width) if len(text) > width else [text]
    return "<br>".join(html.escape(line, quote=False).replace("$", "&#36;") for line in lines)


def axis(title: str = "", /, **more: Any) -> Figure:
    titled = {"title": {"text": title, "standoff": 6, "font": {"size": 12}}} if title else {}
    still = {"fixedrange": True, "ticklabeloverflow": "allow"}  # or plotly measures each label at each move
    return {"gridcolor": GRID, "linecolor": GRID, "zeroline": False, **still, **titled, **more}


def line(
    name: str, x: Iterable[Any], y: Iterable[Any], colour: str, dash: str = "solid", **more: Any
) -> Figure:
    marker = {"marker": {"color": colour}}
    style = {"mode": "lines", "line": {"color": colour, "dash": dash, "width": 2}}
    return {"type": "scatter", "name": name, "x": list(x), "y": list(y), **marker, **style, **more}


def dots(name: str, x: Iterable[Any], y: Iterable[Any], colour: str, mark: Figure, **more: Any) -> Figure:
    return line(name, x, y, colour, mode="markers", marker={"color": colour, **mark}, **more)


def bars(name: str, x: Iterable[Any], y: Iterable[Any], colour: str, **more: Any) -> Figure:
    marker = {"color": colour, "line": {"width": 0}}
    return {"type": "bar", "name": name, "x": list(x), "y": list(y), "marker": marker, **more}


class Canvas:
    """A figure whose panels are stacked from the top, with their heights in pixels."""

    def __init__(self, left: int = LEFT) -> None:
        self.traces: list[Figure] = []
        self.notes: list[Figure] = []
        self.layout: Figure = {}
        self.left, self.y = left, 0  # pixels from the left and from the top

    def heading(self, text: str, key: Iterable[tuple[str, str, str]] = ()) -> None:
        """A key is (mark, colour, name) for each series. As text, it draws faster than plotly's legend."""
        lines, used = [f"<b>{text}</b>"], KEY_LINE
        for mark, colour, name in key:
            if (used := used + len(name) + 4) > KEY_LINE:
                lines, used = [*lines, ""], len(name) + 4
            lines[-1] += f"<span style='color:{colour}'>{mark}</span> {name}   "
        self.note("<br>".join(lines), 0, xshift=-self.left + 2, align="left")
        self.y += 16 * len(lines) + 10

    def note(self, text: str, x: float, **more: Any) -> None:
        place = {"xref": "paper", "yref": "paper", "x": x, "y": 1, "yshift": -self.y}
        corner = {"xanchor": "left", "yanchor": "top"}
        self.notes.append({"text": text, "showarrow": False, **corner, **place, **more})

    def panel(
        self, height: int, x_axis: Figure, y_axis: Figure, traces: Iterable[Figure], across: Any = (0, 1)
    ) -> None:
        """Add axes at the current height. `y` stays, so that panels can stand side by side."""
        n = str(len(self.layout) // 2 + 1) if self.layout else ""
        self.layout[f"xaxis{n}"] = {"domain": across, "anchor": f"y{n}", **x_axis}
        self.layout[f"yaxis{n}"] = {"domain": (self.y + height, self.y), "anchor": f"x{n}", **y_axis}
        self.traces += [trace | {"xaxis": f"x{n}", "yaxis": f"y{n}"} for trace in traces]

    def chart(self, title: str, height: int, x_axis: Figure, y_axis: Figure, traces: list[Figure]) -> Canvas:
        """A heading, a key of the traces that have a name, and a panel."""
        self.heading(title, [key_entry(trace) for trace in traces if trace["name"]])
        self.panel(height, x_axis, y_axis, traces)
        self.y += height + 50
        return self

    def figure(self, **more: Any) -> Figure:
        """Turn pixels from the top into plotly's fractions from the bottom."""
        axes = {
            name: each | {"domain": [1 - at / self.y for at in each["domain"]]} if name[0] == "y" else each
            for name, each in self.layout.items()
        }
        clear, margin = "rgba(0,0,0,0)", {"l": self.left, "r": 16, "t": 0, "b": 0, "autoexpand": False}
        look = {"paper_bgcolor": clear, "plot_bgcolor": clear, "font": {"color": INK, "size": 12}}
        plain = {"showlegend": False, "barmode": "stack", "hovermode": "closest", "annotations": self.notes}
        look["hoverlabel"] = {"bgcolor": "white", "font": {"color": "black"}}
        layout = {"height": self.y, "margin": margin, **look, **plain, **axes, **more}
        return {"data": self.traces, "layout": layout}


def key_entry(trace: Figure) -> tuple[str, str, str]:
    marks = {"diamond": "◆", "square": "■", "triangle-up": "▲", "x": "✖", "star": "★", "cross": "✚"}
    if trace["type"] == "bar" or "stackgroup" in trace:
        mark = "■"
    elif trace["mode"] == "markers":
        mark = marks.get(trace.get("meta") or trace["marker"].get("symbol"), "●")
    else:
        mark = {"solid": "━", "dash": "╍", "dot": "┄"}[trace["line"]["dash"]]
    return mark, trace["marker"]["color"], trace["name"]


def as_plotly(spec: Figure) -> go.Figure:
    import plotly.graph_objects as go

    return go.Figure(spec["data"], {"template": "none", **spec["layout"]})
