"""The totals panel: all the tokens of each run, beside those of doing nothing."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from ctxkit.calls import Call
from ctxkit.display.canvas import Canvas
from ctxkit.display.style import PARTS, axis, label
from ctxkit.runs import Run, run
from ctxkit.scenarios import Scenario
from ctxkit.strategies.baselines import everything


def do_nothing(scenario: Scenario) -> tuple[list[int], Counter[str]]:
    """With no strategy and no limit: the input tokens of each call, and the total by part."""
    # A message is a dict, which a learner can edit in place, so its content is part of the cache's key.
    return _do_nothing(scenario, hash(repr(scenario.data)) if scenario.is_chat else 0)


@lru_cache(maxsize=4)
def _do_nothing(scenario: Scenario, content: int) -> tuple[list[int], Counter[str]]:
    calls = run(everything, scenario, limit=10**9).calls
    return [call.tokens_in for call in calls], spent(calls)


def spent(calls: Sequence[Call]) -> Counter[str]:
    total = Counter(reply=sum(call.tokens_out for call in calls))
    for call in calls:
        total.update(call.parts)
    return total


def draw_totals(canvas: Canvas, runs: dict[str, Run]) -> None:
    totals = {name: spent(one.calls) for name, one in runs.items()}
    first = next(iter(runs.values()))
    times = 1 if first.scenario.is_chat else len(first.probes)  # each question would send it all again
    totals["do nothing"] = Counter({part: n * times for part, n in do_nothing(first.scenario)[1].items()})
    sums = [total.total() for total in totals.values()]
    rows = list(range(len(totals)))

    canvas.heading("Tokens in all, read and written")
    ticks = {"tickvals": rows, "ticktext": [label(name, 19) for name in totals], "tickfont": {"size": 11}}
    y_axis = axis(range=[len(rows) - 0.5, -0.5], showgrid=False, **ticks)
    pitch = 28 if any(len(name) > 19 for name in runs) else 22
    axes = canvas.panel(pitch * len(rows), axis(visible=False, range=[0, max(sums) * 1.25]), y_axis)
    for part, (name, colour) in PARTS.items():
        if any(tokens := [total[part] for total in totals.values()]):
            bar = {
                "type": "bar",
                "orientation": "h",
                "marker": {"color": colour, "line": {"width": 0}},
                "width": 0.7,
            }
            canvas.traces.append(
                {"name": name, "x": tokens, "y": rows, "hovertemplate": "%{x:,} tokens", **bar, **axes}
            )
    text = {
        "mode": "text",
        "text": [f" {total:,}" for total in sums],
        "textposition": "middle right",
        "cliponaxis": False,
    }
    quiet = {"hoverinfo": "skip", "showlegend": False}
    canvas.traces.append({"type": "scatter", "name": "total", "x": sums, "y": rows, **text, **quiet, **axes})
    canvas.y += pitch * len(rows) + 12
