"""Plots of a sweep: facts against cost, and two knobs against each other."""

from itertools import cycle

import pandas as pd
import plotly.graph_objects as go

from ctxkit.display.style import COLOURS, INK, Canvas, Figure, as_plotly, axis, dots, label, line
from ctxkit.experiments.sweeps import average, frontier

SHAPES = ["circle", "square", "diamond", "triangle-up", "x", "star", "cross"]
NUMBERS = {"survival": ".0%", "tokens": ",.0f", "calls": ",.0f", "dollars": ".4f"}


def plot_frontier(results: pd.DataFrame, by: str = "tokens") -> go.Figure:
    """Facts kept against tokens or dollars. Bars are 95% intervals over the scenarios."""
    if by not in ("tokens", "dollars", "calls"):
        raise ValueError(f"by={by!r} is not allowed: use 'tokens', 'dollars' or 'calls'.")
    table = _averaged(results, by)
    best = frontier(table, by)
    traces = [line("frontier", best[by], best.survival, INK, "dot", hoverinfo="skip")]
    traces[0]["line"]["shape"] = "hv"
    hover = f"%{{text}}<br>%{{y:.0%}} for %{{x:{NUMBERS[by]}}} {by}<extra></extra>"
    groups = table.groupby("strategy", sort=False)
    for (name, rows), colour, shape in zip(groups, cycle(COLOURS), cycle(SHAPES)):
        spread = {"array": rows.high - rows.survival, "arrayminus": rows.survival - rows.low}
        symbols = [shape + "-open" * (not fits) for fits in rows.fits]
        sizes = [12 if n in best.index else 7 for n in rows.index]
        mark = {"symbol": symbols, "size": sizes, "opacity": 1, "line": {"width": 1.2, "color": colour}}
        more = {"text": list(map(label, rows.code)), "hovertemplate": hover, "meta": shape}
        error = spread | {"thickness": 0.7, "width": 0, "color": colour}
        traces.append(dots(label(str(name)), rows[by], rows.survival, colour, mark, error_y=error, **more))

    hollow = "; hollow marks overflow the window" * (not table.fits.all())
    # Over a wide span, plotly would label the steps between powers of ten with a bare "2" and "5".
    wide = table[by].max() > 4 * table[by].min()
    ticks = {"tickformat": "$~g" if by == "dollars" else ",~r", "dtick": "D2" if wide else None}
    x_axis = axis(f"{by} (log scale){hollow}", type="log", **ticks)
    return _figure(traces, table, x_axis, axis("facts kept", tickformat=".0%", range=[-0.03, 1.03]))


def plot_heatmap(results: pd.DataFrame, x: str, y: str, value: str = "survival") -> go.Figure:
    """One measure over two knobs, as the mean over everything else that was swept."""
    table = _averaged(results, x, y, value).dropna(subset=[x, y])
    if x == y or table.empty:
        raise ValueError(f"No run has both {x!r} and {y!r}: name two knobs of one strategy.")
    cells = table.groupby([x, y]).agg(mean=(value, "mean"), fits=("fits", "all")).reset_index()
    texts = cells["mean"].map(f"{{:{NUMBERS.get(value, ',.0f')}}}".format)
    heat = {"type": "heatmap", "name": "", "hoverinfo": "skip", "xgap": 2, "ygap": 2, "showscale": False}
    heat |= {"x": list(map(_tick, cells[x])), "y": list(map(_tick, cells[y])), "z": list(cells["mean"])}
    heat |= {"text": list(texts.where(cells.fits, texts + "<br>overflows")), "texttemplate": "%{text}"}
    heat |= {"colorscale": [[0, "#f1f6fc"], [1, "#4a9be8"]], "textfont": {"color": "#111"}}  # either theme
    across, upright = (axis(label(knob), type="category", showgrid=False) for knob in (x, y))
    return _figure([heat], table, across, upright, "facts kept" if value == "survival" else value)


def _averaged(results: pd.DataFrame, *columns: str) -> pd.DataFrame:
    table = results if "runs" in results else average(results)
    for column in columns:
        if column not in table:
            hint = "Pass priced_as= to sweep." if column == "dollars" else f"It has: {list(table)}."
            raise ValueError(f"The sweep has no column {column!r}. {hint}")
    return table[table.runs > 0]


def _tick(value: object) -> str:
    return f"{value:,g}" if type(value) in (int, float) else label(str(value))


def _figure(
    traces: list[Figure], table: pd.DataFrame, x: Figure, y: Figure, title: str = "facts kept"
) -> go.Figure:
    source = ", ".join(table.model.unique()) + "; automatic facts" * bool(table.automatic.any())
    source += f"; mean of {table.runs.max()} scenarios" * int(table.runs.max() > 1)
    heading = label(f"{title.capitalize()} ({source})", 200)
    return as_plotly(Canvas(64).chart(heading, 290, x, y, traces).figure())
