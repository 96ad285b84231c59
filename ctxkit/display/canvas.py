"""A figure whose panels are stacked from the top, with their heights in pixels."""

from typing import Any

from ctxkit.display.style import Figure, base_layout

Axes = dict[str, str]  # what a trace needs to land in a panel: {"xaxis": "x2", "yaxis": "y2"}

LEFT, RIGHT = 118, 160  # room for row labels and for legends


class Canvas:
    def __init__(self) -> None:
        self.traces: list[Figure] = []
        self.notes: list[Figure] = []
        self.layout: Figure = {}
        self.y = 0  # pixels from the top

    def heading(self, text: str) -> None:
        self.note(f"<b>{text}</b>", 0, xshift=-LEFT + 2, font={"size": 13})
        self.y += 24

    def note(self, text: str, x: float, **more: Any) -> None:
        place = {"xref": "paper", "yref": "paper", "x": x, "y": 1, "yshift": -self.y}
        self.notes.append(
            {"text": text, "showarrow": False, "xanchor": "left", "yanchor": "top", **place, **more}
        )

    def legend(self, name: str, **more: Any) -> None:
        """Put a legend in the right margin, from the current height down."""
        style = {"font": {"size": 11}, "itemclick": False, "itemdoubleclick": False, "traceorder": "normal"}
        style |= more
        self.layout[name] = {"x": 1.005, "y": self.y, "yanchor": "top", "bgcolor": "rgba(0,0,0,0)", **style}

    def panel(
        self, height: int, x_axis: Figure, y_axis: Figure, across: tuple[float, float] = (0, 1)
    ) -> Axes:
        """Add axes at the current height. `y` stays, so that panels can stand side by side."""
        count = sum(key.startswith("xaxis") for key in self.layout)
        n = str(count + 1) if count else ""
        self.layout[f"xaxis{n}"] = {"domain": across, "anchor": f"y{n}", **x_axis}
        self.layout[f"yaxis{n}"] = {"domain": (self.y + height, self.y), "anchor": f"x{n}", **y_axis}
        return {"xaxis": f"x{n}", "yaxis": f"y{n}"}

    def figure(self) -> Figure:
        """Turn pixels from the top into plotly's fractions from the bottom."""
        layout = {key: dict(value) for key, value in self.layout.items()}
        for key, value in layout.items():
            if key.startswith("yaxis"):
                value["domain"] = [1 - pixels / self.y for pixels in value["domain"]]
            elif key.startswith("legend"):
                value["y"] = 1 - value["y"] / self.y
        margin = {"l": LEFT, "r": RIGHT, "t": 0, "b": 0, "autoexpand": False}
        more = {"margin": margin, "annotations": self.notes, "barmode": "stack", "hovermode": "closest"}
        return {"data": self.traces, "layout": base_layout(self.y, **layout, **more)}
