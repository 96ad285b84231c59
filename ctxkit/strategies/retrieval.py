"""Retrieval: show the model only what a search finds."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Any

from ctxkit.models.blocks import item_text
from ctxkit.models.calls import Fate
from ctxkit.models.model import Model
from ctxkit.strategies.index import Index, Method
from ctxkit.strategies.knobs import Knob

Hits = Annotated[int, Knob("Chunks retrieved (k)", 1, 50)]

index_of = lru_cache(maxsize=4)(Index)  # built once for the same texts, then asked many questions


def retrieve(
    chunks: Sequence[Any], question: str, model: Model, k: Hits = 5, method: Method = "both"
) -> list[Any]:
    """Keep the `k` emails or chunks that best match the question, best first."""
    index = index_of(tuple(map(item_text, chunks)), method, model.embedder)
    found = [chunks[hit.position] for hit in index.search(question, k=k)]
    model.record("search", chunks, found, loss=Fate.NOT_RETRIEVED)
    return found
