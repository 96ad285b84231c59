"""The standard figure of one run or several: the tokens of each call, their totals, and the fact map."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import batched
from typing import TYPE_CHECKING

from ctxkit.calls import Call
from ctxkit.display import style
from ctxkit.display.fact_map import draw_facts
from ctxkit.display.style import GREEN, INK, PARTS, RED, Canvas, Figure, axis, bars, dots, label, line
from ctxkit.runs import Run, numbered, run
from ctxkit.scenarios import Scenario
from ctxkit.strategies.baselines import everything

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
    return style.as_plotly(figure(dict(zip(numbered(names), runs, strict=True))))


MOST_BARS = 80  # beyond this, a filled outline draws far faster than bars
MOST_POINTS = 600
UNREAD = "rgba(213,94,0,0.35)"
HOVER = "%{hovertext} (%{x}): %{y:,} tokens"


@lru_cache(maxsize=4)
def do_nothing(scenario: Scenario) -> tuple[list[int], Counter[str]]:
    """With no strategy and no limit: the input tokens of each call, and the total by part."""
    calls = run(everything, scenario, limit=10**9).calls
    return [call.tokens_in for call in calls], _spent(calls)


def _spent(calls: Sequence[Call]) -> Counter[str]:
    parts = [call.parts for call in calls]
    read = Counter({part: sum(each[part] for each in parts) for part in parts[0]})
    return read + Counter(reply=sum(call.tokens_out for call in calls))


def draw_calls(canvas: Canvas, runs: dict[str, Run]) -> None:
    """A panel for each run, on one scale."""
    first = next(iter(runs.values()))
    unit = "turn" if first.scenario.is_chat else "call"
    largest = max(*do_nothing(first.scenario)[0], *(call.tokens_in for call in first.calls))
    top = 1.35 * min(max(one.limit for one in runs.values()), 3 * largest)
    panels = {name: _panel(one, top) for name, one in runs.items()}
    key = dict.fromkeys(style.key_entry(trace) for traces, _, _ in panels.values() for trace in traces)
    models = ", ".join(dict.fromkeys(one.model for one in runs.values()))
    title = f"Tokens read in each {unit}</b> <i>({label(models, 40)})</i><b>"
    canvas.heading(title, [*key, ("■", *PARTS["reply"][::-1])])
    canvas.y += 16 * label(models, 40).count("<br>")

    columns = min(2 if len(runs) == 4 else 3, len(runs))
    height = 140 if len(runs) <= columns else 100
    for n, (name, (traces, (start, end), above)) in enumerate(panels.items()):
        column = n % columns
        across = (column / columns + (0.02 if column else 0), (column + 1) / columns)
        if len(runs) > 1:
            canvas.note(label(name, 40), across[0], font={"size": 10})
        canvas.y += 16 * (len(runs) > 1)
        if above:
            corner = {"xanchor": "right", "align": "right", "yshift": 4 - canvas.y}
            canvas.note("<br>".join(above), across[1], font={"size": 10}, **corner)
        span = [start - 0.6, end + max(0.6, 0.03 * end * columns)]  # with room for the last tick's label
        x_axis = axis(unit, showgrid=False, range=span, nticks=8 // columns + 1, dtick=1 if end < 6 else None)
        y_axis = axis(
            "" if column else "tokens", range=[0, top], showticklabels=not column, tickformat=",", nticks=4
        )
        canvas.panel(height, x_axis, y_axis, traces, across)
        canvas.y += height + 42 if column == columns - 1 or n == len(runs) - 1 else -16


def _panel(one: Run, top: float) -> tuple[list[Figure], tuple[int, int], list[str]]:
    """A run's traces, their first and last number, and in words whatever goes above the panel."""
    paid = {n: call for n, call in enumerate(one.calls) if call.task != "code"}
    turns = {call.turn or 0: call for call in paid.values() if call.task == "reply"}
    main = list((turns or paid).items())
    stride = -(-len(main) // MOST_POINTS)  # of very many calls, the largest of each few stands for them
    shown = dict(max(few, key=lambda each: each[1].tokens_in) for few in batched(main, stride, strict=False))
    parts = [call.parts for call in shown.values()]
    layers = [(*PARTS[part], [tokens[part] for tokens in parts]) for part in parts[0]]
    layers.append(("unread", UNREAD, [call.tokens_unread for call in shown.values()]))
    traces = [_layer(name, colour, shown, tokens) for name, colour, tokens in layers if any(tokens)]

    upkeep = [(call.turn, call) for call in paid.values() if turns and call.task != "reply"]
    delegated = [(n, call) for n, call in main if call.lane != "main"]
    for name, colour, symbol, calls in (
        ("extra call", PARTS["reply"][1], "diamond", upkeep),
        ("sub-agent", GREEN, "circle", delegated),
    ):
        if calls:
            x, y, steps = zip(*((n, call.tokens_in, label(call.step)) for n, call in calls), strict=True)
            mark = {"symbol": symbol, "size": 4 if len(calls) > 30 else 7}
            traces.append(dots(name, x, y, colour, mark, hovertext=steps, hovertemplate=HOVER))

    baseline, ends = do_nothing(one.scenario)[0], [-1, 2 * main[-1][0] + 1]
    nothing = (list(turns), baseline) if turns else (ends, baseline * 2)
    window = line("window limit", ends, [one.limit] * 2, RED, "dash")
    references = [window, line("do nothing", *nothing, INK, "dot")]
    tallest = max(shown.values(), key=lambda call: call.tokens_in + call.tokens_unread)
    above = [f"↑ {each['name']}: {max(each['y']):,}" for each in references if max(each["y"]) > top]
    above += [f"↑ unread: {tallest.tokens_unread:,}"] * (tallest.tokens_in + tallest.tokens_unread > top)
    return traces + [each for each in references if min(each["y"]) <= top], (main[0][0], main[-1][0]), above


def _layer(name: str, colour: str, calls: dict[int, Call], tokens: list[int]) -> Figure:
    """One part of each call's stack."""
    points = [(n, size, label(call.step)) for (n, call), size in zip(calls.items(), tokens, strict=True)]
    if len(points) > MOST_BARS:
        x, y, steps = zip(*points, strict=True)
        filled: Figure = {"stackgroup": "all", "fillcolor": colour, "line": {"width": 0, "shape": "hvh"}}
        return line(name, x, y, colour, hovertext=steps, hovertemplate=HOVER, **filled)
    x, y, steps = zip(*(point for point in points if point[1]), strict=True)  # an empty bar takes time too
    return bars(name, x, y, colour, hovertext=steps, hovertemplate=HOVER, width=min(0.85, 0.25 * len(points)))


def draw_totals(canvas: Canvas, runs: dict[str, Run]) -> None:
    totals = {name: _spent(one.calls) for name, one in runs.items()}
    first = next(iter(runs.values()))
    times = 1 if first.scenario.is_chat else len(first.probes)  # each question would send it all again
    totals["do nothing"] = Counter({part: n * times for part, n in do_nothing(first.scenario)[1].items()})
    sums, rows = [total.total() for total in totals.values()], range(len(totals))
    traces = [
        bars(name, tokens, rows, colour, orientation="h", width=0.7, hovertemplate="%{x:,} tokens")
        for part, (name, colour) in PARTS.items()
        if any(tokens := [total[part] for total in totals.values()])
    ]
    text: Figure = {"text": [f" {total:,}" for total in sums], "textposition": "middle right"}
    traces.append(line("total", sums, rows, INK, mode="text", hoverinfo="skip", cliponaxis=False, **text))
    names = [label(name.replace("_", " "), 16) for name in totals]
    ticks = {"tickvals": list(rows), "ticktext": names, "tickfont": {"size": 11}}
    height = len(rows) * (28 if "<br>" in "".join(names) else 20)
    canvas.heading("Tokens in all, read and written")
    y_axis = axis(range=[len(rows) - 0.5, -0.5], showgrid=False, **ticks)
    canvas.panel(height, axis(visible=False, range=[0, max(sums) * 1.3]), y_axis, traces)
    canvas.y += height + 10
