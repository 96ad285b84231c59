"""Plots for big jobs: what a threshold or a grace period trades, and the levels of a tree reduce."""

from collections.abc import Collection

import pandas as pd

from ctxkit.display.style import (
    BLUE,
    GREEN,
    INK,
    ORANGE,
    PINK,
    RED,
    SKY,
    Canvas,
    Figure,
    axis,
    bars,
    label,
    line,
)
from ctxkit.knobs import require_whole
from ctxkit.runs import Run
from ctxkit.strategies.reduce import levels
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


def tree_plot(plan: pd.DataFrame) -> Figure:
    """The calls at each level of a `job_plan`."""
    calls = plan["calls"].tolist()
    title = f"{sum(calls):,} calls: the map, and {len(calls) - 1} level{'s' * (len(calls) != 2)} of reduce"
    across = axis("calls (log scale)", type="log", range=[-0.3, len(str(calls[0])) + 0.8], dtick=1)
    labels = {"text": [f"{n:,}" for n in calls], "textposition": "outside", "hoverinfo": "skip"}
    trace = bars("", calls, plan["step"], BLUE, orientation="h", **labels)
    return (
        Canvas(70)
        .chart(title, 22 * len(calls), across, axis(autorange="reversed", dtick=1), [trace])
        .figure()
    )


def mistakes_plot(mistakes: dict[str, list[int]], grace: int) -> Figure:
    """Each kind of mistake about "still paying" at every grace period from 0 days, with a line at one."""
    title = label("Services: " + ", ".join(f"{n[grace]} {name}" for name, n in mistakes.items()), 200)
    looks = zip(mistakes.items(), (BLUE, ORANGE), ("solid", "dot"), strict=True)
    traces = [
        line(label(name), range(len(counts)), counts, colour, dash) for (name, counts), colour, dash in looks
    ]
    traces.append(_rule("your grace", grace, max(map(max, mistakes.values())) + 1))
    return Canvas(56).chart(title, 170, axis("grace (days)"), axis("services"), traces).figure()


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
