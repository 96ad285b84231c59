"""A model's context window and prices, from the table that ships with genai-prices. Nothing is downloaded."""

import math
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import cache, lru_cache
from numbers import Real
from typing import Any

from ctxkit.knobs import require_whole

EXAMPLE = "gpt-6-luna"  # a current model, for messages and for default prices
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
                raise ValueError(f"{rate}={value!r} is not a price: use dollars per million tokens.")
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
def find_price(model_name: str, url: str | None = None) -> Price | None:
    """The table's entry for a model: at this server, or at its maker's. Gateways write "maker/name"."""
    from genai_prices import Usage, calc_price

    if not isinstance(model_name, str):
        raise TypeError(f"Expected a model's name, such as {EXAMPLE!r}, but got {model_name!r:.60}.")
    for name, where in (model_name, url), (model_name, None), (model_name.rpartition("/")[2], None):
        with suppress(LookupError):
            found = calc_price(Usage(), name, provider_api_url=where)
            return _price(found.model, found.model_price, found.provider.id)
    return None


@cache
def dearest_price() -> Price:
    from genai_prices.data_snapshot import get_snapshot

    models = [model for provider in get_snapshot().providers for model in provider.models]
    prices = (_price(model, model.get_prices(datetime.now(UTC)), "") for model in models)
    return max(filter(None, prices), key=lambda each: each.input + each.output)


def _price(model: Any, listing: Any, provider: str) -> Price | None:
    from genai_prices.types import TieredPrices

    rates, tiers = {"output": 0.0}, []  # an embedding model has no output
    for rate in RATES:
        listed = getattr(listing, f"{rate}_mtok")
        if isinstance(listed, TieredPrices):
            tiers += [(tier.start, rate, float(tier.price)) for tier in listed.tiers]
            listed = listed.base
        if listed is not None:
            rates[rate] = float(listed)
    if "input" not in rates:
        return None
    return Price(model.id, **rates, window=model.context_window, provider=provider, tiers=tuple(tiers))


def price(model_name: str, **overrides: Any) -> Price:
    """A model's prices and window. Override any of input, output, cache_read, cache_write and window."""
    if unknown := overrides.keys() - {*RATES, "window"}:
        raise ValueError(f"There is no {min(unknown)!r} to override. Use: {', '.join(RATES)}, window.")
    listed = find_price(model_name)
    if listed is None:
        if not {"input", "output"} <= overrides.keys():
            raise ValueError(
                f"No price is known for {model_name!r}. Use a name such as {EXAMPLE!r}, "
                "or give input= and output= in dollars per million tokens."
            )
        return Price(model_name, **overrides)
    given = replace(listed, **overrides)
    if "input" in overrides and listed.input:  # cache rates are multiples of it, so they follow it
        rates = {rate: value for rate in RATES[2:] if (value := getattr(listed, rate))}
        overrides = {rate: value * given.input / listed.input for rate, value in rates.items()} | overrides
    tiers = tuple(tier for tier in listed.tiers if tier[1] not in overrides)
    return replace(listed, **overrides, tiers=tiers)
