"""Which messages of a thread each call read, and what it made of them."""

from html import escape

from ctxkit.display.markup import Html, pre
from ctxkit.display.style import BLUE, RED
from ctxkit.display.words import findings
from ctxkit.fates import call_name
from ctxkit.runs import Run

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
