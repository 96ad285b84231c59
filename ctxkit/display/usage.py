"""The usage panel: what each call read, against the window."""

from collections.abc import Sequence

from ctxkit.calls import Call
from ctxkit.display.canvas import Axes, Canvas
from ctxkit.display.style import INK, PARTS, Figure, axis, label
from ctxkit.display.totals import do_nothing
from ctxkit.runs import Run

MOST_BARS = 80  # beyond this, a filled outline draws far faster than bars
MOST_POINTS = 600
UNREAD = "rgba(213,94,0,0.35)"
SUB_AGENT = "#009e73"


def draw_calls(canvas: Canvas, runs: dict[str, Run]) -> None:
    """A panel for each run, on one scale."""
    first = next(iter(runs.values()))
    unit = "turn" if first.scenario.is_chat else "model call"
    canvas.heading(f"Tokens read in each {unit}")
    canvas.legend("legend")
    columns = 2 if len(runs) == 4 else min(3, len(runs))
    height = 150 if len(runs) <= columns else 100
    top = 1.35 * min(
        first.limit, max(*do_nothing(first.scenario)[0], *(c.tokens_in for c in first.calls)) * 3
    )
    for n, (name, one) in enumerate(runs.items()):
        column = n % columns
        across = (column / columns + (0.015 if column else 0), (column + 1) / columns)
        if len(runs) > 1:
            canvas.note(label(name), across[0], font={"size": 11})
        canvas.y += 18 * (len(runs) > 1)
        y_axis = axis(
            "" if column else "tokens", range=[0, top], showticklabels=not column, tickformat=",", nticks=5
        )
        traces, count = _calls(one)
        end = count + max(0.6, 0.03 * count * columns)  # room for the last tick's label
        x_axis = axis(unit, showgrid=False, range=[0.4, end], nticks=12 // columns)
        axes = canvas.panel(height, x_axis | ({"dtick": 1} if count < 6 else {}), y_axis, across)
        canvas.traces += [trace | axes for trace in traces]
        _draw_references(canvas, one, axes, count, top, annotate=n == 0)
        row_ends = column == columns - 1 or n == len(runs) - 1
        canvas.y += height + 42 if row_ends else -18


def _calls(one: Run) -> tuple[list[Figure], int]:
    paid = [call for call in one.calls if call.task != "code"]
    main = [call for call in paid if call.task == "reply"] if one.scenario.is_chat else paid
    stride = -(-len(main) // MOST_POINTS)  # of very many calls, the largest of each few stands for them
    picked = [
        max(range(n, min(n + stride, len(main))), key=lambda i: main[i].tokens_in)
        for n in range(0, len(main), stride)
    ]
    shown = [main[n] for n in picked]
    parts = [call.parts for call in shown]
    layers = [(*PARTS[part], [tokens[part] for tokens in parts]) for part in parts[0]]
    layers.append(("unread", UNREAD, [call.tokens_unread for call in shown]))

    numbers, steps = [n + 1 for n in picked], [label(call.step) for call in shown]
    traces = [_layer(name, colour, numbers, tokens, steps) for name, colour, tokens in layers if any(tokens)]

    if upkeep := [call for call in paid if one.scenario.is_chat and call.task != "reply"]:
        marker = {
            "symbol": "diamond",
            "size": 4 if len(upkeep) > MOST_BARS else 7,
            "color": PARTS["reply"][1],
        }
        points = {
            "x": [c.turn for c in upkeep],
            "y": [c.tokens_in for c in upkeep],
            "text": [label(c.step) for c in upkeep],
        }
        hover = "%{text} at turn %{x}: %{y:,} tokens"
        traces.append(
            {
                "type": "scatter",
                "mode": "markers",
                "name": "extra call",
                "marker": marker,
                "hovertemplate": hover,
                **points,
            }
        )
    return traces + _sub_agents(main), len(main)


def _layer(name: str, colour: str, numbers: list[int], tokens: list[int], steps: list[str]) -> Figure:
    """One part of each call's stack."""
    points = list(zip(numbers, tokens, steps, strict=True))
    if len(points) <= MOST_BARS:
        bar = {"color": colour, "line": {"width": 0}}
        style = {"type": "bar", "marker": bar, "width": min(0.85, 0.25 * len(points))}
        points = [point for point in points if point[1]]  # even an empty bar takes time to draw
    else:
        line = {"width": 0, "shape": "hvh", "color": colour}
        style = {"type": "scatter", "mode": "lines", "stackgroup": "all", "fillcolor": colour, "line": line}
    x, y, text = map(list, zip(*points, strict=True))
    hover = "%{hovertext} (%{x}): %{y:,} tokens"
    return {"name": name, "x": x, "y": y, "hovertext": text, "hovertemplate": hover, **style}


def _sub_agents(calls: Sequence[Call]) -> list[Figure]:
    """A cap on each call that a sub-agent made in a window of its own."""
    marked = [(n, call.tokens_in, label(call.lane)) for n, call in enumerate(calls, 1) if call.lane != "main"]
    if not marked:
        return []
    x, y, text = zip(*marked, strict=True)
    style = {"type": "scatter", "mode": "markers", "marker": {"size": 4, "color": SUB_AGENT}}
    hover = "%{text} (%{x}): %{y:,} tokens"
    return [{"name": "sub-agent", "x": x, "y": y, "text": text, "hovertemplate": hover, **style}]


def _draw_references(canvas: Canvas, one: Run, axes: Axes, count: int, top: float, annotate: bool) -> None:
    """The window limit and the do-nothing baseline. A line above the panel is given in words."""
    baseline, _ = do_nothing(one.scenario)
    ends = [0, 2 * count]
    nothing = (
        {"x": list(range(1, count + 1)), "y": baseline}
        if len(baseline) > 1
        else {"x": ends, "y": baseline * 2}
    )
    lines = [
        ("window limit", "#d55e00", "dash", {"x": ends, "y": [one.limit] * 2}),
        ("do nothing", INK, "dot", nothing),
    ]
    for name, colour, dash, points in lines:
        if min(points["y"]) > top:
            continue
        line = {"color": colour, "dash": dash, "width": 1.5}
        canvas.traces.append(
            {
                "type": "scatter",
                "mode": "lines",
                "name": name,
                "line": line,
                "hoverinfo": "y+name",
                **points,
                **axes,
            }
        )
    above = [f"{name}: {max(points['y']):,}" for name, _, _, points in lines if max(points["y"]) > top]
    if above and annotate:
        canvas.note("↑ " + ", ".join(above), 1, xanchor="right", yshift=-6, font={"size": 11})
