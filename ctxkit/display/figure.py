"""The standard figure of one run or several: tokens by call, totals, and the fact map."""

from typing import TYPE_CHECKING

from ctxkit.display.canvas import RIGHT, Canvas
from ctxkit.display.fact_map import draw_facts
from ctxkit.display.style import PARTS, Figure, label
from ctxkit.display.totals import draw_totals
from ctxkit.display.usage import draw_calls
from ctxkit.runs import Run, numbered

if TYPE_CHECKING:
    import plotly.graph_objects as go


def figure(runs: dict[str, Run]) -> Figure:
    canvas = Canvas()
    models = ", ".join(dict.fromkeys(one.model for one in runs.values()))
    canvas.note(f"<i>{label(models)}</i>", 1, xanchor="right", xshift=RIGHT, font={"size": 11})
    draw_calls(canvas, runs)
    draw_totals(canvas, runs)
    draw_facts(canvas, runs)

    order = [name for name, _ in PARTS.values()]
    listed = set()
    for trace in canvas.traces:  # a name that is in several panels gets one legend entry
        trace.setdefault("showlegend", trace["name"] not in listed)
        trace["legendrank"] = order.index(trace["name"]) if trace["name"] in order else len(order)
        listed.add(trace["name"])
    return canvas.figure()


def plot(*runs: Run) -> "go.Figure":
    """Runs on one scenario, side by side, as a plotly Figure."""
    return as_plotly(figure(dict(zip(numbered([one.name for one in runs]), runs, strict=True))))


def as_plotly(spec: Figure) -> "go.Figure":
    import plotly.graph_objects as go

    return go.Figure(spec["data"], {"template": "none", **spec["layout"]})
