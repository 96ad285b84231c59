"""Plots for big jobs: what a threshold or a grace period trades, and the levels of a tree reduce."""

from collections.abc import Collection
from typing import TYPE_CHECKING, Any

from ctxkit.calls import Fate
from ctxkit.display.canvas import Canvas
from ctxkit.display.style import FATES, INK, PARTS, Figure, axis, label
from ctxkit.knobs import require_whole
from ctxkit.runs import Run
from ctxkit.strategies.reduce import levels
from ctxkit.structured import given_scores

if TYPE_CHECKING:
    import pandas as pd


def trade_off_plot(table: "pd.DataFrame", threshold: float) -> Figure:
    """The table of `trade_off`, with a line at the chosen threshold."""
    canvas, x = Canvas(), table["threshold"].tolist()
    now = min(table.fillna(0).to_dict("records"), key=lambda row: abs(row["threshold"] - threshold))
    span, flat = {"range": [-0.03, 0.93]}, int(table["deep dive"].max())

    canvas.heading(f"Coarse pass: recall {now['recall']:.0%}, precision {now['precision']:.0%}")
    canvas.legend("legend")
    shares = canvas.panel(110, axis(showticklabels=False, **span), axis(range=[0, 1.05], tickformat=".0%"))
    for name, colour, dash in (
        ("recall", FATES[Fate.KEPT][0], "solid"),
        ("precision", PARTS["reply"][1], "dot"),
    ):
        y = [value if value == value else None for value in table[name]]  # NaN is not JSON
        canvas.traces.append(_line(name, x, y, color=colour, dash=dash) | shares)
    canvas.y += 122

    canvas.heading(
        f"Tokens: {(now['coarse pass'] + now['deep dive']) / flat:.0%} of reading every email closely"
    )
    canvas.legend("legend2")
    tokens = canvas.panel(110, axis("threshold", **span), axis("tokens")) | {"legend": "legend2"}
    for name, part in (("coarse pass", "history"), ("deep dive", "input")):
        bars = {"type": "bar", "name": name, "x": x, "y": table[name].tolist()}
        canvas.traces.append(bars | {"marker": {"color": PARTS[part][1]}} | tokens)
    canvas.traces += [
        _line("no coarse pass", span["range"], [flat, flat], color=INK, dash="dash") | tokens,
        _rule("your threshold", threshold, 1.05) | shares,
        _rule("", threshold, flat + now["coarse pass"]) | {"showlegend": False} | tokens,
    ]
    canvas.y += 155
    return canvas.figure()


def tree_plot(plan: "pd.DataFrame") -> Figure:
    """The calls at each level of a `job_plan`."""
    canvas, calls = Canvas(), plan["calls"].tolist()
    canvas.heading(
        f"{sum(calls):,} calls: the map, and {len(calls) - 1} level{'s' * (len(calls) != 2)} of reduce"
    )
    height = 22 * len(calls)
    across = axis(
        "calls (each step is ten times the last)", type="log", range=[-0.3, len(str(calls[0])) + 0.5], dtick=1
    )
    panel = canvas.panel(height, across, axis(autorange="reversed", dtick=1))
    colours = [PARTS["memory" if level else "input"][1] for level in range(len(calls))]
    bars = {"type": "bar", "orientation": "h", "x": calls, "y": plan["step"].tolist(), "showlegend": False}
    labels = {"text": [f"{n:,}" for n in calls], "textposition": "outside", "hoverinfo": "skip"}
    canvas.traces.append(bars | labels | {"marker": {"color": colours}} | panel)
    canvas.y += height + 45
    return canvas.figure()


def mistakes_plot(mistakes: dict[str, list[int]], grace: int) -> Figure:
    """Each kind of mistake about "still paying" at every grace period from 0 days, with a line at one."""
    canvas = Canvas()
    canvas.heading(label("Services: " + ", ".join(f"{n[grace]} {name}" for name, n in mistakes.items()), 200))
    canvas.legend("legend")
    top = max(map(max, mistakes.values())) + 1
    days = list(range(max(map(len, mistakes.values()))))
    across = axis("grace (days)", range=[-0.02 * len(days), 1.02 * len(days)])
    panel = canvas.panel(170, across, axis("services", range=[-0.3, top]))
    for (name, counts), part, dash in zip(
        mistakes.items(), ("input", "memory"), ("solid", "dot"), strict=True
    ):
        look = {"color": PARTS[part][1], "dash": dash, "shape": "hv"}
        canvas.traces.append(_line(label(name, 16), days, counts, **look) | panel)
    canvas.traces.append(_rule("your grace", grace, top) | panel)
    canvas.y += 215
    return canvas.figure()


def _rule(name: str, x: float, top: float) -> Figure:
    return _line(name, [x, x], [0, top], color=FATES[Fate.TRUNCATED][0]) | {"hoverinfo": "skip"}


def _line(name: str, x: list[Any], y: list[Any], **look: str) -> Figure:
    return {"type": "scatter", "mode": "lines", "name": name, "x": x, "y": y, "line": look}


if TYPE_CHECKING:
    import pandas as pd


def trade_off(run: Run, relevant: Collection[str]) -> "pd.DataFrame":
    """Recall, precision and tokens at each threshold, from one run of `hierarchical` with threshold=0.

    `relevant` holds the ids of the emails that the coarse pass should let through.
    """
    import pandas as pd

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
) -> "pd.DataFrame":
    """The calls and tokens at each level of a map-reduce by a model, if every call writes `list_tokens`."""
    import pandas as pd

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
