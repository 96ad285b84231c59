"""The challenge: your strategy against the built-in ones, on inboxes that nobody has seen."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import pandas as pd

import ctxkit as ck
from ctxkit.experiments.sweeps import average, margin, sweep
from ctxkit.knobs import require_whole
from ctxkit.runs import Strategy

YOURS = "yours"


@dataclass(frozen=True, eq=False, repr=False)
class Standings:
    table: pd.DataFrame  # best first; a strategy that broke the rules is last, and has no place
    lead: float | None  # your survival minus the best rival's, if you kept the rules
    verdict: str
    seed: int

    @property
    def won(self) -> bool:
        return self.lead is not None and self.lead > 1e-9

    def __repr__(self) -> str:
        shares = dict.fromkeys(["survival", "low", "high"], "{:.0%}".format)
        table = self.table.to_string(index=False, formatters=shares, float_format="{:,.0f}".format, na_rep="")
        return f"{table}\n\n{self.verdict}\nOffline model. For the same inboxes again, pass seed={self.seed}."


def challenge(
    strategy: Strategy, budget: int = 2_000, *, inboxes: int = 10, size: int = 120, seed: int | None = None
) -> Standings:
    """Who keeps the most facts, if no call may be given more than `budget` tokens?"""
    require_whole("budget", budget, 500)
    require_whole("inboxes", inboxes, 2)
    seed = random.randrange(10**6) if seed is None else seed
    scenarios = [ck.generate_inbox(size, seed + n) for n in range(inboxes)]
    results = sweep({**_rivals(budget), YOURS: strategy}, scenarios, limit=budget)

    broke = results.survival.isna() | (results.unread > 0) | (results.largest_call > budget)
    table = average(results)[["strategy", "survival", "low", "high", "tokens"]]
    table["within budget"] = ~table.strategy.isin(results.strategy[broke])
    table = table.sort_values(["within budget", "survival"], ascending=False, ignore_index=True)
    places = table.survival[table["within budget"]].round(9).rank(method="min", ascending=False)
    table.insert(0, "place", places)

    if len(mine := results[broke & (results.strategy == YOURS)]):
        errors = mine.error.dropna() if "error" in mine else ()
        cause = f"failed with {next(iter(errors))}" if len(errors) else f"overran {budget:,} tokens in a call"
        return Standings(table, None, f"No place: on {len(mine)} of {inboxes} inboxes, yours {cause}.", seed)
    rival = next(name for name in table.strategy if name != YOURS)
    by_inbox = results.pivot(index="scenario", columns="strategy", values="survival")
    gaps = by_inbox[YOURS] - by_inbox[rival]  # inbox by inbox, which cancels how hard each one is
    lead, noise = float(gaps.mean()), float(margin(gaps.sem(), inboxes))
    standing = "ahead of" if lead > 1e-9 else "behind" if lead < -1e-9 else "level with"
    doubt = ", which could be luck" if 0 < abs(lead) <= noise else ""
    verdict = f"Yours is {standing} {rival}: {100 * lead:+.1f} ± {100 * noise:.1f} points (95%){doubt}."
    return Standings(table, lead, verdict, seed)


def compress_all(emails: Sequence[Any], question: str, model: ck.Model) -> str:
    """Plain code has no window: pick the most telling sentences of all the mail at once."""
    return ck.compress("\n\n".join(map(str, emails)), model.room(question) - 2)  # a blank line follows it


def _rivals(budget: int) -> dict[str, Strategy]:
    """The built-in strategies that answer a broad question, with settings in proportion to the budget."""
    size = max(1, budget // 250)
    lengths = {"note_tokens": budget * 15 // 100, "summary_tokens": budget * 85 // 100 - 150}
    return {
        "truncate": ck.truncate,
        "sliding_window": partial(ck.sliding_window, size=size, overlap=0),
        "rolling_summary": partial(ck.rolling_summary, size=size, every=1, **lengths),  # type: ignore[arg-type]
        "map_reduce": partial(ck.map_reduce, size=size),
        "hierarchical": partial(ck.hierarchical, size=size),
        "compress": compress_all,
    }
