"""Plots for big jobs: what a threshold trades, and what each level of a tree reduce costs."""

from collections.abc import Collection

import pandas as pd

from ctxkit.display.style import (
    BLUE,
    GREEN,
    INK,
    PINK,
    RED,
    SKY,
    Canvas,
    Figure,
    axis,
    bars,
    line,
)
from ctxkit.knobs import require_whole
from ctxkit.runs import Run
from ctxkit.strategies.map_reduce import levels
from ctxkit.structured import given_scores


def trade_off_plot(table: pd.DataFrame, threshold: float) -> Figure:
    """The table of `trade_off`, with a line at the chosen threshold."""
    x, span, flat = table["threshold"], [-0.03, 0.93], int(table["deep dive"].max())
    now = table.fillna(0).iloc[int((x - threshold).abs().argmin())]
    shares = [
        line("recall", x, table["recall"], GREEN),
        line("precision", x, table["precision"], PINK, "dot"),
    ]
    tokens = [
        bars(name, x, table[name], colour) for name, colour in (("coarse pass", SKY), ("deep dive", BLUE))
    ]
    tokens += [
        line("no coarse pass", span, [flat] * 2, INK, "dash"),
        _rule("", threshold, flat + now["coarse pass"]),
    ]
    canvas = Canvas(56).chart(
        f"Coarse pass: recall {now['recall']:.0%}, precision {now['precision']:.0%}",
        110,
        axis("threshold", range=span),
        axis(range=[0, 1.05], tickformat=".0%"),
        [*shares, _rule("your threshold", threshold, 1.05)],
    )
    title = f"Tokens: {(now['coarse pass'] + now['deep dive']) / flat:.0%} of reading every email closely"
    return canvas.chart(title, 110, axis("threshold", range=span), axis(), tokens).figure()


def _rule(name: str, x: float, top: float) -> Figure:
    return line(name, [x, x], [0, top], RED, hoverinfo="skip")


def trade_off(run: Run, relevant: Collection[str]) -> pd.DataFrame:
    """Recall, precision and tokens at each threshold, from one run of `hierarchical` with threshold=0.

    `relevant` holds the ids of the emails that the coarse pass should let through.
    """
    coarse = [call for call in run.calls if call.step == "coarse pass"]
    deep = [call.tokens_in + call.tokens_out for call in run.calls if call.step == "deep dive"]
    if len(deep) != len(run.scenario.data) or any(call.note or call.unread for call in coarse):
        raise ValueError(f"{run!r} did not score and read every email: run hierarchical with threshold=0.")
    scores = [score for call in coarse for score in given_scores(call)]
    wanted = [email.id in relevant for email in run.scenario.data]
    if not any(wanted):
        raise ValueError("None of the run's emails is in `relevant`: give a set of their ids.")
    rows = []
    for threshold in (n / 20 for n in range(19)):
        passed = [n for n, score in enumerate(scores) if score >= threshold]
        right = sum(wanted[n] for n in passed)
        precision = right / len(passed) if passed else None
        rows.append((threshold, right / sum(wanted), precision, sum(deep[n] for n in passed)))
    table = pd.DataFrame(rows, columns=["threshold", "recall", "precision", "deep dive"])
    return table.assign(**{"coarse pass": sum(call.tokens_in + call.tokens_out for call in coarse)})


def job_plan(
    emails: int,
    size: int = 10,
    fan_in: int = 20,
    email_tokens: int = 120,
    list_tokens: int = 500,
    instruction_tokens: int = 250,
) -> pd.DataFrame:
    """The calls and tokens at each level of a map-reduce by a model, if every call writes `list_tokens`."""
    given = {"emails": emails, "size": size, "email_tokens": email_tokens, "list_tokens": list_tokens}
    for name, value in given.items():
        require_whole(name, value, 1)
    require_whole("instruction_tokens", instruction_tokens, 0)
    rows, read = [], emails * email_tokens
    for level, calls in enumerate(levels(-(-emails // size), fan_in)):
        step = f"reduce {level}" if level else "map"
        rows.append((step, calls, read + calls * instruction_tokens, calls * list_tokens))
        read = calls * list_tokens
    return pd.DataFrame(rows, columns=["step", "calls", "tokens_in", "tokens_out"])
