"""The fact map: a mark for each fact, in a row for each stage, probe turn or strategy."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from ctxkit.calls import Fate
from ctxkit.display.style import FATES, Canvas, axis, dots, label
from ctxkit.fates import Verdict
from ctxkit.runs import Run
from ctxkit.scenarios import Fact, Scenario

PER_LINE = 45
LINE = 14  # pixels


class Row(NamedTuple):
    name: str
    view: int  # which of `views` a click in this row opens
    fates: list[tuple[Fact, Fate]]


def views(runs: dict[str, Run]) -> list[tuple[str, Run, list[Verdict]]]:
    """The sets of verdicts that a learner can look into: one per run, and in a chat per probe turn."""
    found = []
    for name, one in runs.items():
        for turn in dict.fromkeys(verdict.turn for verdict in one.verdicts):
            title = name if turn is None else f"turn {turn}" if len(runs) == 1 else f"{name}, turn {turn}"
            found.append((title, one, [verdict for verdict in one.verdicts if verdict.turn == turn]))
    return found


@lru_cache(maxsize=4)
def in_order(scenario: Scenario) -> dict[Fact, int]:
    """Each fact's place on the map: the order in which the data states them."""
    return {fact: place for place, fact in enumerate(sorted(scenario.facts, key=scenario.position))}


def rows(runs: dict[str, Run]) -> list[Row]:
    seen = views(runs)
    first = seen[0][1]
    if len(runs) == 1 and not first.scenario.is_chat:
        return _stages(first)
    every = [Row(title, n, [(v.fact, v.fate) for v in some]) for n, (title, _, some) in enumerate(seen)]
    if len(runs) == 1:
        return every
    last = {id(one): row for (_, one, _), row in zip(seen, every, strict=True)}
    return [last[id(one)]._replace(name=name) for name, one in runs.items()]


def _stages(one: Run) -> list[Row]:
    """A fact counts as kept after each step that comes before the one that lost it."""
    steps = list(dict.fromkeys(call.step for call in one.calls))
    lost_at = [steps.index(one.calls[v.call].step) if v.call is not None else 0 for v in one.verdicts]
    last = len(steps) - 1
    stages = [n for n in range(last) if last < 5 or n == 0 or n in lost_at]
    if not any(v.fate != Fate.KEPT and at == last for v, at in zip(one.verdicts, lost_at, strict=True)):
        stages = stages[:-1]  # the answering call lost nothing, so its row says the same
    names = {stage: f"after {steps[stage]}" for stage in stages} | {last: "shown to answer"}
    losses = list(zip(one.verdicts, lost_at, strict=True))
    return [
        Row(name, 0, [(v.fact, v.fate if at <= stage else Fate.KEPT) for v, at in losses])
        for stage, name in names.items()
    ]


def draw_facts(canvas: Canvas, runs: dict[str, Run]) -> None:
    scenario = next(iter(runs.values())).scenario
    places = in_order(scenario)
    lines = -(-len(places) // PER_LINE)
    per_line = -(-len(places) // lines)
    shown = rows(runs)
    titles = [
        f"{label(row.name.replace('_', ' '), 16)}<br>"
        f"{sum(f == Fate.KEPT for _, f in row.fates)} of {len(row.fates)} kept"
        for row in shown
    ]
    pitch = max(lines, *(title.count("<br>") + 1 for title in titles)) + 0.6

    marks = defaultdict(list)
    for n, row in enumerate(shown):
        for fact, fate in row.fates:
            line, column = divmod(places[fact], per_line)
            down = n * pitch + line - (lines - 1) / 2
            marks[fate].append((column, down, _hover(fact), (row.view, places[fact])))

    at_end = " at the last turn" if scenario.is_chat and len(runs) > 1 else ""
    present = {fate: style for fate, style in FATES.items() if fate in marks}
    key = [(mark, colour, fate) for fate, (colour, _, mark) in present.items()]
    canvas.heading(f"Facts{at_end}, oldest first", key)
    traces = []
    for fate, (colour, symbol, _) in present.items():
        x, y, text, ids = zip(*marks[fate], strict=True)
        mark = {"symbol": symbol, "size": 9, "line": {"width": 1.6 * ("open" in symbol)}}
        more = {"text": text, "customdata": ids, "hovertemplate": "%{text}", "meta": {"across": per_line}}
        traces.append(dots(fate.value, x, y, colour, mark, hoverlabel={"namelength": -1}, **more))
    height = round(LINE * pitch * len(shown))
    ticks = {"tickvals": [n * pitch for n in range(len(shown))], "ticktext": titles, "tickfont": {"size": 11}}
    y_axis = axis(range=[pitch * (len(shown) - 0.5), -pitch / 2], showgrid=False, **ticks)
    canvas.panel(height, axis(visible=False, range=[-1, max(per_line, 20)]), y_axis, traces)
    canvas.y += height + 4


@lru_cache(maxsize=2_048)
def _hover(fact: Fact) -> str:
    return f"{label(fact.question)}<br><b>{label(fact.answer)}</b>"
