"""tiktoken, read from the tables that ship with the kit."""

import os
import threading
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import pairwise

import tiktoken

from ctxkit.paths import DATA

DEFAULT_ENCODING = "o200k_base"
LONGEST_TOKEN = 128  # bytes, in either table
STRIDE = 2**17  # characters between looks for a run of blanks
MOST_LONG_COUNTS = 2**17  # enough for both passes over 80,000 emails, in about 25 MB
_loading = threading.Lock()
_long_counts: dict[tuple[int, int, str | None], int] = {}


@lru_cache(maxsize=64)
def encoding(model: str | None = None) -> tiktoken.Encoding:
    """The tokenizer of a model. One that has published none gets o200k_base, so its counts are estimates."""
    return _load(published_encoding(model) or DEFAULT_ENCODING)


def published_encoding(model: str | None) -> str | None:
    """The name of the model's own tokenizer, if it is one that the kit ships."""
    try:
        name = tiktoken.encoding_name_for_model(model) if model else DEFAULT_ENCODING
    except KeyError:
        return None
    return name if name in (DEFAULT_ENCODING, "cl100k_base") else None


@cache
def _load(name: str) -> tiktoken.Encoding:
    # tiktoken takes its cache folder only from the environment, so set that for one call.
    with _loading:
        before = os.environ.get("TIKTOKEN_CACHE_DIR")
        os.environ["TIKTOKEN_CACHE_DIR"] = str(DATA / "encodings")
        try:
            return tiktoken.get_encoding(name)
        finally:
            if before is None:
                del os.environ["TIKTOKEN_CACHE_DIR"]
            else:
                os.environ["TIKTOKEN_CACHE_DIR"] = before


def encode(text: str, model: str | None = None) -> list[int]:
    """A text's tokens. A marker such as <|endoftext|> is only the characters it is made of."""
    tokenize = encoding(model).encode_ordinary
    if len(text) <= STRIDE:
        return tokenize(text)
    # tiktoken overflows its stack on a million blanks in a row, so such a run is given to it in pieces.
    cuts = [n for n in range(STRIDE, len(text), STRIDE) if text[n - 1_000 : n + 1_000].isspace()]
    tokens = []
    for start, end in pairwise([0, *cuts, len(text)]):
        tokens += tokenize(text[start:end])
    return tokens


def count_text(text: str, model: str | None = None) -> int:
    """Tokens in plain text."""
    if len(text) < 100:
        return _count(text, model)
    key = hash(text), len(text), model  # a cache that held the long texts themselves would hoard memory
    if (count := _long_counts.get(key)) is None:
        if len(_long_counts) >= MOST_LONG_COUNTS:
            _long_counts.clear()
        count = _long_counts[key] = len(encode(text, model))
    return count


@lru_cache(maxsize=32_768)
def _count(text: str, model: str | None) -> int:
    return len(encode(text, model))


def clip(text: str, budget: int) -> str:
    """The start of `text` that fits in `budget` tokens, never ending inside a character."""
    if len(text) <= 8 * budget and count_text(text) <= budget:  # a count is remembered, and tokens are not
        return text
    tokens = encode(text[: (max(budget, 0) + 1) * LONGEST_TOKEN])  # no more than that can fit
    if len(tokens) <= budget:
        return text
    for keep in range(budget, 0, -1):  # a cut word can count for more than it did in place
        start = text[: len(encoding().decode(tokens[:keep], errors="ignore"))]
        if count_text(start) <= budget:
            return start
    return ""


def fill[T](items: Iterable[T], tokens_of: Callable[[T], int], budget: int) -> list[T]:
    """Go through the items in order, and take each that still fits."""
    chosen = []
    for item in items:
        if (tokens := tokens_of(item)) <= budget:
            chosen.append(item)
            budget -= tokens
    return chosen
