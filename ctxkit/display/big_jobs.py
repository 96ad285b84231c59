"""Plots for big jobs: what a threshold or a grace period trades, and the levels of a tree reduce."""

from typing import TYPE_CHECKING, Any

from ctxkit.display.canvas import Canvas
from ctxkit.display.style import FATES, INK, PARTS, Figure, axis, label
from ctxkit.models.calls import Fate

if TYPE_CHECKING:
    import pandas as pd


def trade_off_plot(table: "pd.DataFrame", threshold: float) -> Figure:
    """The table of `trade_off`, with a line at the chosen threshold."""
    canvas, x = Canvas(), table["threshold"].tolist()
    now = min(table.fillna(0).to_dict("records"), key=lambda row: abs(row["threshold"] - threshold))
    span, flat = {"range": [-0.03, 0.93]}, int(table["deep dive"].max())

    canvas.heading(f"Coarse pass: recall {now['recall']:.0%}, precision {now['precision']:.0%}")
    canvas.legend("legend")
    shares = canvas.panel(110, axis(showticklabels=False, **span), axis(range=[0, 1.05], tickformat=".0%"))
    for name, colour, dash in (
        ("recall", FATES[Fate.KEPT][0], "solid"),
        ("precision", PARTS["reply"][1], "dot"),
    ):
        y = [value if value == value else None for value in table[name]]  # NaN is not JSON
        canvas.traces.append(_line(name, x, y, color=colour, dash=dash) | shares)
    canvas.y += 122

    canvas.heading(
        f"Tokens: {(now['coarse pass'] + now['deep dive']) / flat:.0%} of reading every email closely"
    )
    canvas.legend("legend2")
    tokens = canvas.panel(110, axis("threshold", **span), axis("tokens")) | {"legend": "legend2"}
    for name, part in (("coarse pass", "history"), ("deep dive", "input")):
        bars = {"type": "bar", "name": name, "x": x, "y": table[name].tolist()}
        canvas.traces.append(bars | {"marker": {"color": PARTS[part][1]}} | tokens)
    canvas.traces += [
        _line("no coarse pass", span["range"], [flat, flat], color=INK, dash="dash") | tokens,
        _rule("your threshold", threshold, 1.05) | shares,
        _rule("", threshold, flat + now["coarse pass"]) | {"showlegend": False} | tokens,
    ]
    canvas.y += 155
    return canvas.figure()


def tree_plot(plan: "pd.DataFrame") -> Figure:
    """The calls at each level of a `job_plan`."""
    canvas, calls = Canvas(), plan["calls"].tolist()
    canvas.heading(
        f"{sum(calls):,} calls: the map, and {len(calls) - 1} level{'s' * (len(calls) != 2)} of reduce"
    )
    height = 22 * len(calls)
    across = axis(
        "calls (each step is ten times the last)", type="log", range=[-0.3, len(str(calls[0])) + 0.5], dtick=1
    )
    panel = canvas.panel(height, across, axis(autorange="reversed", dtick=1))
    colours = [PARTS["memory" if level else "input"][1] for level in range(len(calls))]
    bars = {"type": "bar", "orientation": "h", "x": calls, "y": plan["step"].tolist(), "showlegend": False}
    labels = {"text": [f"{n:,}" for n in calls], "textposition": "outside", "hoverinfo": "skip"}
    canvas.traces.append(bars | labels | {"marker": {"color": colours}} | panel)
    canvas.y += height + 45
    return canvas.figure()


def mistakes_plot(mistakes: dict[str, list[int]], grace: int) -> Figure:
    """Each kind of mistake about "still paying" at every grace period from 0 days, with a line at one."""
    canvas = Canvas()
    canvas.heading(label("Services: " + ", ".join(f"{n[grace]} {name}" for name, n in mistakes.items()), 200))
    canvas.legend("legend")
    top = max(map(max, mistakes.values())) + 1
    days = list(range(max(map(len, mistakes.values()))))
    across = axis("grace (days)", range=[-0.02 * len(days), 1.02 * len(days)])
    panel = canvas.panel(170, across, axis("services", range=[-0.3, top]))
    for (name, counts), part, dash in zip(
        mistakes.items(), ("input", "memory"), ("solid", "dot"), strict=True
    ):
        look = {"color": PARTS[part][1], "dash": dash, "shape": "hv"}
        canvas.traces.append(_line(label(name, 16), days, counts, **look) | panel)
    canvas.traces.append(_rule("your grace", grace, top) | panel)
    canvas.y += 215
    return canvas.figure()


def _rule(name: str, x: float, top: float) -> Figure:
    return _line(name, [x, x], [0, top], color=FATES[Fate.TRUNCATED][0]) | {"hoverinfo": "skip"}


def _line(name: str, x: list[Any], y: list[Any], **look: str) -> Figure:
    return {"type": "scatter", "mode": "lines", "name": name, "x": x, "y": y, "line": look}
