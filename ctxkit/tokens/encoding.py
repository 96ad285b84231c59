"""tiktoken, read from the tables that ship with the kit."""

import os
import threading
from functools import cache, lru_cache

import tiktoken

from ctxkit.paths import DATA

DEFAULT_ENCODING = "o200k_base"
_loading = threading.Lock()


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


def count_text(text: str, model: str | None = None) -> int:
    """Tokens in plain text. A marker such as <|endoftext|> counts as the characters it is made of."""
    count = _count if len(text) < 4_000 else _count.__wrapped__  # a cache of long texts would hoard memory
    return count(text, model)


@lru_cache(maxsize=32_768)
def _count(text: str, model: str | None) -> int:
    return len(encoding(model).encode_ordinary(text))


def clip(text: str, budget: int) -> str:
    """The start of `text` that fits in `budget` tokens, never ending inside a character."""
    tokens = encoding().encode_ordinary(text)
    if len(tokens) <= budget:
        return text
    for keep in range(budget, 0, -1):  # a cut word can count for more than it did in place
        start = encoding().decode(tokens[:keep], errors="ignore")
        if count_text(start) <= budget:
            return start
    return ""
