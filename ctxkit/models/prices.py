"""A model's context window and prices, from the table that ships with genai-prices. Nothing is downloaded."""

import math
from dataclasses import dataclass, field, replace
from functools import lru_cache
from numbers import Real
from typing import Any

from ctxkit.knobs import require_whole

RATES = ("input", "output", "cache_read", "cache_write")


@dataclass(frozen=True)
class Price:
    """Dollars per million tokens. A cache rate of None means the same as input."""

    name: str
    input: float
    output: float
    cache_read: float | None = None
    cache_write: float | None = None
    window: int | None = None
    provider: str = ""
    # Each tier is the input past which it applies, a rate's name, and its price there.
    tiers: tuple[tuple[int, str, float], ...] = field(default=(), repr=False)

    def __post_init__(self) -> None:
        for rate in RATES:
            value = getattr(self, rate)
            optional = value is None and rate.startswith("cache")
            if not optional and not (isinstance(value, Real) and 0 <= float(value) < math.inf):
                raise ValueError(
                    f"{rate}={value!r} is not a price: use dollars per million tokens, 0 or more."
                )
        if self.window is not None:
            require_whole("window", self.window, 1)

    def dollars(
        self, tokens_in: int, tokens_out: int = 0, cache_read: int = 0, cache_write: int = 0
    ) -> float:
        """One call. `tokens_in` includes those read from the cache and those written to it."""
        if min(tokens_out, cache_read, cache_write, tokens_in - cache_read - cache_write) < 0:
            raise ValueError(
                f"{tokens_in=}, {tokens_out=}, {cache_read=}, {cache_write=} cannot be one call: "
                "none may be negative, and the cached tokens are part of tokens_in."
            )
        # A long prompt pays the higher rate on all of its tokens, not only on those past the threshold.
        rates = vars(self) | {rate: higher for start, rate, higher in self.tiers if tokens_in > start}
        tokens = (tokens_in - cache_read - cache_write, tokens_out, cache_read, cache_write)
        per_million = (rates["input"] if rates[rate] is None else rates[rate] for rate in RATES)
        return float(sum(n * each for n, each in zip(tokens, per_million, strict=True))) / 1e6


@lru_cache(maxsize=256)
def find_price(model_name: str) -> Price | None:
    """The table's entry for a model, or None if it has no price for it."""
    from genai_prices import Usage, calc_price
    from genai_prices.types import TieredPrices

    if not isinstance(model_name, str):
        raise TypeError(f"Expected a model's name, such as 'gpt-6-luna', but got {model_name!r:.60}.")
    try:
        found = calc_price(Usage(), model_name)
    except LookupError:
        return None
    rates, tiers = {"output": 0.0}, []  # an embedding model has no output
    for rate in RATES:
        listed = getattr(found.model_price, f"{rate}_mtok")
        if isinstance(listed, TieredPrices):
            tiers += [(tier.start, rate, float(tier.price)) for tier in listed.tiers]
            listed = listed.base
        if listed is not None:
            rates[rate] = float(listed)
    if "input" not in rates:
        return None
    window, provider = found.model.context_window, found.provider.id
    return Price(found.model.id, **rates, window=window, provider=provider, tiers=tuple(tiers))


def price(model_name: str, **overrides: Any) -> Price:
    """A model's prices and window. Override any of input, output, cache_read, cache_write and window."""
    if unknown := overrides.keys() - {*RATES, "window"}:
        raise ValueError(
            f"There is no {min(unknown)!r} to override. Choose from: {', '.join(RATES)}, window."
        )
    listed = find_price(model_name)
    if listed is None:
        if not {"input", "output"} <= overrides.keys():
            raise ValueError(
                f"No price is known for {model_name!r}. Use a name such as 'gpt-6-luna', "
                "or give input= and output= in dollars per million tokens."
            )
        return Price(model_name, **overrides)
    given = replace(listed, **overrides)
    if "input" in overrides and listed.input:  # cache rates are multiples of it, so they follow it
        cache = {rate: value for rate in RATES[2:] if (value := getattr(listed, rate))}
        overrides = {rate: value * given.input / listed.input for rate, value in cache.items()} | overrides
    return replace(
        listed, **overrides, tiers=tuple(tier for tier in listed.tiers if tier[1] not in overrides)
    )
