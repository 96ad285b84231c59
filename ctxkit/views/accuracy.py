"""Plots of what a model answers: by the position of the answer in its prompt, and in a quiz."""

from functools import cache
from typing import TYPE_CHECKING, Any, Literal

import yaml

from ctxkit.calls import Fate
from ctxkit.display.canvas import Canvas
from ctxkit.display.markup import Html
from ctxkit.display.style import FATES, INK, PARTS, Figure, axis, label
from ctxkit.experiments.accuracy import Quiz, by_position
from ctxkit.paths import DATA

if TYPE_CHECKING:
    import pandas as pd

BLUE, GREEN = PARTS["input"][1], FATES[Fate.KEPT][0]
Published = Literal["GPT-3.5-Turbo 16K", "Claude-1.3", "MPT-30B-Instruct", "LongChat-13B 16K"]


@cache
def published() -> dict[str, dict[Any, Any]]:
    return dict(yaml.safe_load((DATA / "lost_in_the_middle.yaml").read_bytes()))


def published_curve(model: Published = "GPT-3.5-Turbo 16K", documents: Literal[20, 30] = 20) -> list[Any]:
    """One model's curve from Liu et al. 2023, and what it shows in words."""
    if model not in published() or documents not in (20, 30):
        raise ValueError(
            f"{model=}, {documents=} was not published. Use 20 or 30, and one of {[*published()]}."
        )
    row, places = published()[model], [1, *range(5, documents + 1, 5)]
    scores = row[documents]
    canvas, axes = _curve(f"Published: {model}, Liu et al. 2023", "Position of the right document", places)
    lines = [
        ("only the right one", [row["only"]] * len(places), {"color": GREEN, "dash": "dash"}, "lines"),
        (f"among {documents}", scores, {"color": BLUE}, "lines+markers"),
        ("no documents", [row["none"]] * len(places), {"color": INK, "dash": "dot"}, "lines"),
    ]
    canvas.traces += [{"name": n, "x": places, "y": y, "line": s, "mode": m, **axes} for n, y, s, m in lines]
    worst = f"<b>{min(scores)}%</b> at its worst, position {places[scores.index(min(scores))]}"
    finding = (
        f"<p><b>{scores[0]}%</b> when it is first, {worst}, and <b>{scores[-1]}%</b> when it is last.</p>"
    )
    return [Html(finding), canvas.figure()]


def measured_curve(trials: "pd.DataFrame") -> list[Any]:
    """The result of `position_experiment` with its 95% intervals, and what it shows in words."""
    table, first = by_position(trials), trials.iloc[0]
    places, percent = table["line"].tolist(), (100 * table[["accuracy", "low", "high"]]).round(1)
    title = f"Measured: {first['model']}"
    canvas, axes = _curve(title, f"Line asked about, of {first['lines']}", places)
    up, down = (
        (percent["high"] - percent["accuracy"]).tolist(),
        (percent["accuracy"] - percent["low"]).tolist(),
    )
    canvas.traces.append(
        {
            "name": "accuracy, with<br>its 95% interval",
            "x": places,
            "y": percent["accuracy"].tolist(),
            "error_y": {"array": up, "arrayminus": down, "color": BLUE},
            "line": {"color": BLUE},
            "mode": "lines+markers",
            "showlegend": True,
            **axes,
        }
    )
    rows = table.sort_values("accuracy", kind="stable").to_dict("records")
    best, worst = (_lines_like(row, table) for row in (rows[-1], rows[0]))
    apart = "do not overlap" if rows[0]["high"] < rows[-1]["low"] else "overlap"
    return [Html(f"<p>Best: {best}. Worst: {worst}. Their intervals {apart}.</p>"), canvas.figure()]


def quiz_view(quiz: Quiz, only_wrong: bool = False) -> list[Any]:
    """A quiz in words, as a figure, and reply by reply."""
    table = quiz.table.drop(columns="note", errors="ignore")
    table.insert(0, "question", table.index + 1)
    table["reply"] = table["reply"].str.split().str.join(" ")
    shown, right = table["shown"].sum(), table["correct"].sum()
    finding = f"<p>Of {len(table)} facts, <b>{shown} were shown</b> and <b>{right} answered</b>.</p>"
    return [Html(finding), quiz_figure(quiz), table[~table["correct"]] if only_wrong else table]


def quiz_figure(quiz: Quiz) -> Figure:
    """A row of marks for what was shown, one for what was answered correctly, and their totals."""
    canvas = Canvas()
    canvas.heading(label(f"Quiz: {quiz.model}", 200))
    canvas.legend("legend")
    rows = [f"was shown<br><b>{quiz.shown:.0%}</b>", f"answered<br>correctly <b>{quiz.accuracy:.0%}</b>"]
    count = len(quiz.answers)
    x_axis = axis("Question", range=[0.4, count + 0.6], showgrid=False, dtick=1 + count // 25)
    axes = canvas.panel(100, x_axis, axis(range=[1.6, -0.6], tickvals=[0, 1], ticktext=rows))
    canvas.y += 145
    looks = {True: ("yes", Fate.KEPT), False: ("no", Fate.TRUNCATED), None: ("call failed", Fate.CLEARED)}
    for outcome, (name, fate) in looks.items():
        marks = [
            (n, row, f"{label(a.fact)}<br><b>{label(a.value)}</b><br><i>{label(a.reply or a.note)}</i>")
            for n, a in enumerate(quiz.answers, 1)
            for row, mark in enumerate((a.shown, a.correct))
            if mark is outcome
        ]
        if marks:
            x, y, text = map(list, zip(*marks, strict=True))
            colour, symbol = FATES[fate]
            marker = {"color": colour, "symbol": symbol, "size": min(14, max(4, 450 // count))}
            hover = {"hovertext": text, "hoverinfo": "text", "showlegend": True}
            canvas.traces.append(
                {"name": name, "x": x, "y": y, "mode": "markers", "marker": marker} | hover | axes
            )
    return canvas.figure()


def _lines_like(row: dict[Any, Any], table: "pd.DataFrame") -> str:
    lines = table["line"][table["accuracy"] == row["accuracy"]].astype(str)
    return f"<b>{row['right']} of {row['asked']}</b>, at line{'s' * (len(lines) > 1)} {', '.join(lines)}"


def _curve(title: str, x_title: str, places: list[int]) -> tuple[Canvas, dict[str, str]]:
    canvas = Canvas()
    canvas.heading(label(title, 200))
    canvas.legend("legend")
    y_axis = axis("Answered correctly", range=[0, 104], ticksuffix="%")
    axes = canvas.panel(240, axis(x_title, tickvals=places), y_axis)
    canvas.y += 285
    return canvas, axes
