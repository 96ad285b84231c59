"""The tree of a progressive summary, with one fact followed from the emails to the top."""

from dataclasses import replace
from itertools import groupby, islice
from typing import NamedTuple

from ctxkit.display.markup import Html, folded, pre
from ctxkit.display.style import GREEN, ORANGE, Canvas, Figure, axis, bars, label
from ctxkit.display.words import findings
from ctxkit.fates import Tracer
from ctxkit.runs import Run
from ctxkit.scenarios import Fact

ROW = 34  # pixels for one level
COLOURS = {
    "has the fact": GREEN,
    "has an old value": ORANGE,
    "has neither": "rgba(128,128,128,0.35)",
}


class Node(NamedTuple):
    first: int  # the emails that it stands for, counted from 1
    last: int
    text: str


def tree(run: Run) -> dict[str, list[Node]]:
    """Each level by its name, from the emails up, as the record of calls shows it."""
    below = [Node(n, n, str(email)) for n, email in enumerate(run.scenario.data, 1)]
    levels = {"emails": below}
    summaries = [call for call in run.calls if call.task == "summarize"]
    if run.scenario.is_chat or [call.step for call in summaries].count("sentence") != len(below):
        raise ValueError(f"This run of {run.name} has no one tree: run ck.progressive_summary once, on mail.")
    for step, calls in groupby(summaries, key=lambda call: call.step):
        waiting = (node for node in below if step == "sentence" or node.text.strip())
        levels[step] = []
        for call in calls:
            count = 1 if step == "sentence" else sum(block.part != "system" for block in call.read)
            children = list(islice(waiting, count))
            levels[step].append(Node(children[0].first, children[-1].last, call.reply))
        below = levels[step]
    return levels


def follow(run: Run, fact: Fact) -> list[str | Figure]:
    """For a lab: the run's result, its tree coloured by one fact, and the texts on that fact's way up."""
    verdict = next((verdict for verdict in run.verdicts if verdict.fact == fact), None)
    if verdict is None:
        raise ValueError(f"{fact!r:.80} is not one of the facts of {run.scenario.name!r}.")
    levels, part = tree(run), verdict.part or fact
    source = run.scenario.position(part) + 1
    path = [
        folded(step, f"{step}: {_covers(node)}", pre(node.text), is_open=step in ("emails", "sentence"))
        for step, nodes in levels.items()
        for node in nodes
        if node.first <= source <= node.last
    ]
    fate = f"{fact.answer}: {verdict.fate}. {run.why(verdict)}"
    return [findings({run.name: run}), _draw(run, levels, part), fate, Html("".join(path))]


def _draw(run: Run, levels: dict[str, list[Node]], fact: Fact) -> Figure:
    """A row for each level, and in it a box for each text, as wide as the emails that it stands for."""
    tracer = Tracer(run.scenario, run.calls)
    new = tracer.numbers[fact]
    old = tracer.numbers[replace(fact, value=fact.old, old=(), qualifiers=())] if fact.old else None
    boxes: dict[str, list[tuple[int, Node]]] = {name: [] for name in reversed(COLOURS)}
    titles = []
    for row, (step, nodes) in enumerate(levels.items()):
        stated = [tracer.find(node.text) for node in nodes]
        for node, found in zip(nodes, stated, strict=True):
            name = "has the fact" if new in found else "has an old value" if old in found else "has neither"
            boxes[name].append((row, node))
        anywhere = frozenset().union(*stated)
        left = sum(all(tracer.numbers[p] in anywhere for p in f.parts or (f,)) for f in run.scenario.facts)
        titles.append(f"{step} ({len(nodes):,})<br>{left} of {len(run.scenario.facts)} facts")

    count, traces = len(run.scenario.data), []
    for name, placed in boxes.items():
        spans = [_span(node, gap=count / 100) for _, node in placed]
        # A marked box gets an outline, or one email in hundreds would be too thin to see.
        marker = {
            "color": COLOURS[name],
            "line": {"color": COLOURS[name], "width": 2 * (name != "has neither")},
        }
        places = {"base": [left for left, _ in spans], "hovertext": [_covers(node) for _, node in placed]}
        look = {"orientation": "h", "width": 0.7, "hoverinfo": "text", "marker": marker}
        traces.append(
            bars(name, [width for _, width in spans], [row for row, _ in placed], "", **look, **places)
        )
    ticks = {"tickvals": list(range(len(titles))), "ticktext": titles, "tickfont": {"size": 11}}
    axes = (
        axis("email", range=[0, count + 1], showgrid=False),
        axis(range=[-0.5, len(titles) - 0.5], showgrid=False, **ticks),
    )
    return (
        Canvas()
        .chart(f"The tree of summaries ({label(run.model)})", ROW * len(titles), *axes, traces)
        .figure()
    )


def _span(node: Node, gap: float) -> tuple[float, float]:
    """A box's left edge and width. Boxes too narrow for a gap run together, or they would shimmer."""
    width = node.last - node.first + 1
    gap = gap if width > 2 * gap else 0
    return node.first - 0.5 + gap / 2, width - gap


def _covers(node: Node) -> str:
    return f"email {node.first}" if node.first == node.last else f"emails {node.first} to {node.last}"
