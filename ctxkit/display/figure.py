"""The standard figure of one run or several: tokens by call, totals, and the fact map."""

from typing import TYPE_CHECKING

from ctxkit.display.fact_map import draw_facts
from ctxkit.display.style import Canvas, Figure, as_plotly
from ctxkit.display.usage import draw_calls, draw_totals
from ctxkit.runs import Run, numbered

if TYPE_CHECKING:
    import plotly.graph_objects as go


def figure(runs: dict[str, Run]) -> Figure:
    canvas = Canvas()
    for draw in draw_calls, draw_totals, draw_facts:
        draw(canvas, runs)
    return canvas.figure()


def plot(*runs: Run) -> go.Figure:
    """Runs on one scenario, side by side, as a plotly Figure."""
    alike = len({one.name for one in runs}) < len(runs)
    names = [f"{one.name}, {one.model.split()[0]}" if alike else one.name for one in runs]
    return as_plotly(figure(dict(zip(numbered(names), runs, strict=True))))
