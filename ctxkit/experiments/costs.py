"""What a run would cost in dollars."""

import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import repeat, takewhile
from typing import Any, NamedTuple

from ctxkit.calls import Block, Call
from ctxkit.knobs import require_whole
from ctxkit.models.prices import Price, price
from ctxkit.runs import Run
from ctxkit.tokens import count_text

CLAUDE_MINIMUMS = {  # the other Claude models have 1,024
    r"(fable|mythos|opus|haiku)-5|sonnet-5-\d": 512,
    r"opus-4-7|3(-5)?-haiku": 2_048,
    r"opus-4-[56]|haiku-4-5": 4_096,
}


@dataclass(frozen=True)
class CacheRules:
    """With a `step`, any shared prefix is read, rounded down to a multiple of it.

    With none, a call writes one entry, at its end, so only the whole of an earlier prompt can be read.
    """

    minimum: int = 1_024  # a shorter prefix is never cached
    step: int | None = None
    lookback: int = 20  # with no step: how many messages back such an entry is looked for

    def __post_init__(self) -> None:
        require_whole("minimum", self.minimum, 0)
        require_whole("lookback", self.lookback, 1)
        if self.step is not None:
            require_whole("step", self.step, 1)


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
    return round(sum(charge.dollars for charge in bill(run, model_name, caching, **overrides)), 9)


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


def cache_rules(price: Price) -> CacheRules:
    """The automatic caching in OpenAI's and Anthropic's guides. Others are assumed to be like GPT-5."""
    if price.provider == "anthropic":
        minimums = (n for name, n in CLAUDE_MINIMUMS.items() if re.search(name, price.name))
        return CacheRules(next(minimums, 1_024))
    if price.provider == "openai" and price.cache_write is not None:  # GPT-5.6 and later
        return CacheRules(lookback=40)  # 20 user or tool messages, and the replies between them
    return CacheRules(step=2_048 if price.name.startswith("gpt-5.5") else 128)


def cache_use(calls: Sequence[Call], rules: CacheRules) -> Iterator[tuple[int, int]]:
    """For each call in turn: the tokens read from the cache, and those written to it. No entry expires."""
    blocks = {id(block): block for call in calls for block in call.read}  # calls share most of their blocks
    alike: dict[Hashable, int] = {}
    numbers = {n: alike.setdefault(_identity(block), len(alike)) for n, block in blocks.items()}

    # Each prefix that some prompt has had gets a number. The empty one is 0.
    longer: dict[tuple[int, int], int] = {}  # a prefix and a block: the prefix that the two make
    latest: dict[int, str] = {}  # a prefix: the text of the newest block that followed it
    entries: set[int] = set()  # the prefixes at which a prompt ended
    for call in calls:
        if call.tokens_in < rules.minimum:
            yield 0, 0
            continue
        prefix = tokens = shared = entry = 0
        for back, block in zip(range(len(call.read) - 1, -1, -1), call.read, strict=True):
            if (key := (prefix, numbers[id(block)])) in longer:
                shared = tokens + block.tokens
            else:
                if rules.step and prefix in latest:  # the first block that differs may still start the same
                    same = sum(takewhile(bool, map(str.__eq__, latest[prefix], block.text, strict=False)))
                    shared = tokens + count_text(block.text[:same])
                longer[key], latest[prefix] = len(longer) + 1, block.text
            prefix, tokens = longer[key], tokens + block.tokens
            if back < rules.lookback and prefix in entries and (block.message or not back):
                entry = tokens
        if tokens >= rules.minimum:
            entries.add(prefix)

        read = shared - shared % rules.step if rules.step else entry
        read = min(read, call.tokens_in) if read >= rules.minimum else 0
        yield read, min(tokens, call.tokens_in) - read if prefix in entries else 0


def _identity(block: Block) -> Hashable:
    """A block's text, and whatever else in its message could differ while the text stays the same."""
    message = block.message or {}
    parts = repr(content) if isinstance(content := message.get("content"), list) else None
    return block.text, message.get("role"), message.get("name"), message.get("tool_call_id"), parts
