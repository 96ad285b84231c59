"""What a run would cost in dollars."""

from itertools import repeat
from typing import Any, NamedTuple

from ctxkit.models.prices import price
from ctxkit.scoring.caching import CacheRules, cache_rules, cache_use
from ctxkit.scoring.runs import Run


class Charge(NamedTuple):
    """One call's line on the bill. The cached tokens are part of `tokens_in`."""

    step: str
    turn: int | None
    tokens_in: int
    cache_read: int
    cache_write: int
    tokens_out: int
    dollars: float


def cost(run: Run, model_name: str, caching: bool | CacheRules = True, **overrides: Any) -> float:
    """The dollars that a run's calls would cost on a model, by default with its prompt caching.

    Override input, output, cache_read or cache_write, in dollars per million tokens.
    """
    return sum(charge.dollars for charge in bill(run, model_name, caching, **overrides))


def bill(run: Run, model_name: str, caching: bool | CacheRules = True, **overrides: Any) -> list[Charge]:
    """`cost`, call by call. Steps in plain code are free, and are left out."""
    if not isinstance(run, Run):
        raise TypeError(f"Expected the result of ck.run(...), but got {run!r:.60}.")
    if not isinstance(caching, bool | CacheRules):
        raise TypeError(f"caching={caching!r:.60} is not allowed: use True, False or CacheRules(...).")
    rates = price(model_name, **overrides)
    calls = [call for call in run.calls if call.tokens_in or call.tokens_out]
    if caching is True:  # a model with no price for cache reads has no cache
        caching = rates.cache_read is not None and cache_rules(rates)
    cached = cache_use(calls, caching) if isinstance(caching, CacheRules) else repeat((0, 0))
    return [
        Charge(
            c.step, c.turn, c.tokens_in, *use, c.tokens_out, rates.dollars(c.tokens_in, c.tokens_out, *use)
        )
        for c, use in zip(calls, cached, strict=False)
    ]
