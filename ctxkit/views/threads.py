"""Which emails of a thread each call read, and which links and records that brought together."""

from html import escape
from typing import Any

from ctxkit.display.markup import Html, pre
from ctxkit.display.style import BLUE, GREEN, ORANGE, RED, Canvas, Figure, axis, bars, label, line
from ctxkit.display.words import findings
from ctxkit.fates import call_name
from ctxkit.jobs import counted
from ctxkit.runs import Run

ROW = 22  # pixels for one link
LOOKS = {  # by whether one call read all the parts: legend, colour, line
    True: ("read together", GREEN, "solid"),
    False: ("never in one call", ORANGE, "dot"),
}


def links_plot(run: Run) -> Figure:
    """Which emails each call read, and which links that brought together."""
    number = {source: position + 1 for source, position in run.scenario.positions.items()}
    links = [(sorted(number[s] for s in v.fact.sources), v) for v in run.verdicts if v.fact.parts]
    if not links or run.scenario.is_chat:
        raise ValueError(f"{run.scenario.name!r} has no links between emails: try 'meeting' or 'project'.")
    links.sort(key=lambda link: (link[0][-1] - link[0][0], link[0]))
    read = [[number[b.source] for b in c.read if b.source in number] for c in run.paid]
    canvas, span = Canvas(), [0.3, len(number) + 0.7]
    _draw_windows(canvas, [(min(emails), max(emails)) for emails in read if emails], span)

    traces = []
    for together, (name, colour, dash) in LOOKS.items():
        points: list[tuple[Any, ...]] = []
        for row, (emails, verdict) in enumerate(links):
            if verdict.together == together:
                points += [*((n, row, label(verdict.fact.question)) for n in emails), (None, None, None)]
        if points:
            x, y, text = zip(*points, strict=True)
            traces.append(line(name, x, y, colour, dash, mode="lines+markers", text=text, hoverinfo="x+text"))
    titles = [f"{emails[-1] - emails[0]} apart" for emails, _ in links]
    rows = axis(range=[len(links) - 0.5, -0.5], tickvals=list(range(len(links))), ticktext=titles)
    across = axis("email", range=span)
    return canvas.chart("Links, nearest first", ROW * len(links), across, rows, traces).figure()


def _draw_windows(canvas: Canvas, windows: list[tuple[int, int]], span: list[float]) -> None:
    """Windows that overlap go on separate lines."""
    ends: dict[int, int] = {}  # by line, the last email on it so far
    rows = []
    for first, last in windows:
        rows.append(next((row for row, end in ends.items() if end < first), len(ends)))
        ends[rows[-1]] = last
    canvas.heading(counted(len(windows), "window"))
    starts, widths = [a - 0.4 for a, _ in windows], [b - a + 0.8 for a, b in windows]
    hover = {"hovertext": [f"emails {a} to {b}" for a, b in windows], "hoverinfo": "text"}
    trace = bars("", widths, rows, BLUE, orientation="h", width=0.7, base=starts, **hover)
    canvas.panel(48, axis(visible=False, range=span), axis(visible=False, autorange="reversed"), [trace])
    canvas.y += 56


READ = f"<span style='color:{BLUE}'>■</span>"
UNREAD = f"<b style='color:{RED}'>×</b>"
NARROW = "style='padding:2px 3px;text-align:center'"


def draw_thread(run: Run) -> Html:
    """A row for each extraction and a column for each message; then the reduce step's input and result."""
    ids = list(run.scenario.positions)
    needed = {source for fact in run.scenario.facts for source in fact.sources}
    numbers = [f"<mark>{n}</mark>" if each in needed else str(n) for n, each in enumerate(ids, 1)]
    rows = [_row("th", "Message", numbers)]
    for n, call in enumerate(run.calls):
        if call.task == "extract":
            marks = {block.source: READ for block in call.read} | {b.source: UNREAD for b in call.unread}
            rows.append(_row("td", call_name(run.calls, n), [marks.get(each, "") for each in ids]))
    records = [block.text for call in run.calls if call.step == "reduce" for block in call.read]
    return Html(
        f"{findings({run.name: run})}<div class='ctxkit-scroll'><table>{''.join(rows)}</table></div>"
        f"<p>{READ} read &emsp; {UNREAD} past the window &emsp; <mark>n</mark> holds a fact</p>"
        f"<p><b>The reduce step got</b></p>{pre(chr(10).join(records) or 'no records')}"
        f"<p><b>The answering call got</b></p>{pre(chr(10).join(map(str, run.context)))}"
    )


def _row(tag: str, title: str, cells: list[str]) -> str:
    marks = "".join(f"<{tag} {NARROW}>{cell}</{tag}>" for cell in cells)
    return f"<tr><{tag} style='white-space:nowrap'>{escape(title)}</{tag}>{marks}</tr>"
