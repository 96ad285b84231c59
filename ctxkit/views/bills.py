"""A chat's bill as it mounts up, with and without prompt caching."""

from collections.abc import Mapping
from itertools import accumulate, cycle

from ctxkit.display.style import Figure, axis, base_layout, label
from ctxkit.experiments.costs import bill
from ctxkit.runs import Run

COLOURS = ("#cc5c9c", "#1aa3a3", "#a9742f", "#7f9c1f")  # of runs, so none is that of a budget's part


def show_bills(runs: Mapping[str, Run], model_name: str) -> list[str | Figure]:
    """For each run, its totals in words, and a line of the dollars spent by each turn."""
    findings: list[str | Figure] = []
    traces = []
    for (name, run), colour in zip(runs.items(), cycle(COLOURS)):
        totals = {}
        for caching, how, dash in (True, "with caching", "solid"), (False, "without", "dot"):
            charges = bill(run, model_name, caching)
            spent = [round(total, 6) for total in accumulate(charge.dollars for charge in charges)]
            totals[caching] = spent[-1]
            traces.append(
                {
                    "type": "scatter",
                    "mode": "lines",
                    "name": label(f"{name}, {how}"),
                    "x": [charge.turn for charge in charges],
                    "y": spent,
                    "line": {"color": colour, "dash": dash},
                }
            )
        findings.append(
            f"{name}: {100 * totals[True]:.1f} cents with caching, {100 * totals[False]:.1f} without; "
            f"{run.survival:.0%} of facts kept."
        )
    layout = base_layout(
        330,
        xaxis=axis("turn"),
        yaxis=axis("dollars spent so far", rangemode="tozero", automargin=True),
        legend={"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
        margin={"l": 60, "r": 10, "t": 40, "b": 45},
    )
    return [*findings, {"data": traces, "layout": layout}]
