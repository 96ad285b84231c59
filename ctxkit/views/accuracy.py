"""Plots of what a model answers: by the position of the answer in its prompt, and in a quiz."""

from typing import TYPE_CHECKING, Any, Literal

import yaml

from ctxkit.display.markup import Html
from ctxkit.display.style import BLUE, GREEN, GREY, INK, RED, Canvas, Figure, axis, dots, label, line
from ctxkit.experiments.accuracy import Quiz, by_position
from ctxkit.paths import DATA

if TYPE_CHECKING:
    import pandas as pd

Published = Literal["GPT-3.5-Turbo 16K", "Claude-1.3", "MPT-30B-Instruct", "LongChat-13B 16K"]
PUBLISHED = yaml.safe_load((DATA / "lost_in_the_middle.yaml").read_bytes())


def published_curve(model: Published = "GPT-3.5-Turbo 16K", documents: Literal[20, 30] = 20) -> list[Any]:
    """One model's curve from Liu et al. 2023, and what it shows in words."""
    if model not in PUBLISHED or documents not in (20, 30):
        raise ValueError(f"{model=}, {documents=} was not published. Use 20 or 30, and {[*PUBLISHED]}.")
    row, places = PUBLISHED[model], [1, *range(5, documents + 1, 5)]
    scores = row[documents]
    traces = [
        line("only the right one", places, [row["only"]] * len(places), GREEN, "dash"),
        line(f"among {documents}", places, scores, BLUE, mode="lines+markers"),
        line("no documents", places, [row["none"]] * len(places), INK, "dot"),
    ]
    worst = f"<b>{min(scores)}%</b> at its worst, position {places[scores.index(min(scores))]}"
    finding = f"<b>{scores[0]}%</b> when it is first, {worst}, and <b>{scores[-1]}%</b> when it is last."
    figure = _curve(f"Published: {model}, Liu et al. 2023", "Position of the right document", traces)
    return [Html(f"<p>{finding}</p>"), figure]


def measured_curve(trials: pd.DataFrame) -> list[Any]:
    """The result of `position_experiment` with its 95% intervals, and what it shows in words."""
    table, first = by_position(trials), trials.iloc[0]
    middle, low, high = (100 * table[column] for column in ("accuracy", "low", "high"))
    spread = {"array": list(high - middle), "arrayminus": list(middle - low), "color": BLUE}
    name = "accuracy, with its 95% interval"
    trace = line(name, table["line"], middle, BLUE, mode="lines+markers", error_y=spread)
    figure = _curve(f"Measured: {first['model']}", f"Line asked about, of {first['lines']}", [trace])
    rows = table.sort_values("accuracy", kind="stable").to_dict("records")
    best, worst = (f"<b>{r['right']} of {r['asked']}</b>, at line {r['line']}" for r in (rows[-1], rows[0]))
    apart = "do not overlap" if rows[0]["high"] < rows[-1]["low"] else "overlap"
    return [Html(f"<p>Best: {best}. Worst: {worst}. Their intervals {apart}.</p>"), figure]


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
    count, traces = len(quiz.answers), []
    looks = {True: ("yes", GREEN, "square"), False: ("no", RED, "x"), None: ("call failed", GREY, "circle")}
    for outcome, (name, colour, symbol) in looks.items():
        marks = [
            (n, row, f"{label(a.fact)}<br><b>{label(a.value)}</b><br><i>{label(a.reply or a.note)}</i>")
            for n, a in enumerate(quiz.answers, 1)
            for row, mark in enumerate((a.shown, a.correct))
            if mark is outcome
        ]
        if marks:
            x, y, text = zip(*marks, strict=True)
            mark = {"symbol": symbol, "size": min(14, max(4, 300 // count))}
            traces.append(dots(name, x, y, colour, mark, hovertext=text, hoverinfo="text"))
    rows = [f"was shown<br><b>{quiz.shown:.0%}</b>", f"answered<br>correctly <b>{quiz.accuracy:.0%}</b>"]
    x_axis = axis("Question", range=[0.4, count + 0.6], showgrid=False, dtick=1 + count // 20)
    y_axis = axis(range=[1.6, -0.6], tickvals=[0, 1], ticktext=rows)
    return Canvas().chart(label(f"Quiz: {quiz.model}", 200), 100, x_axis, y_axis, traces).figure()


def _curve(title: str, x_title: str, traces: list[Figure]) -> Figure:
    axes = axis(x_title, tickvals=traces[0]["x"]), axis("Answered correctly", range=[0, 104], ticksuffix="%")
    return Canvas(64).chart(label(title, 200), 240, *axes, traces).figure()
