"""Retrieval: show the model only what a search finds."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Any

from ctxkit.calls import Block, Fate, Schema
from ctxkit.knobs import Knob, require_many, require_whole
from ctxkit.messages import is_chat
from ctxkit.model import Model
from ctxkit.strategies.index import Index, Method
from ctxkit.strategies.map_reduce import ChunkSize, map_reduce
from ctxkit.strategies.subscriptions import SCHEMA

FewHits = Annotated[int, Knob("Chunks retrieved (k)", 1, 40)]
ManyHits = Annotated[int, Knob("Chunks retrieved (k)", 10, 300, 10)]

index_of = lru_cache(maxsize=6)(Index)  # built once for the same texts, then asked many questions


def retrieve(
    chunks: Sequence[Any],
    question: str,
    model: Model,
    k: FewHits = 5,
    method: Method = "both",
    neighbours: bool = False,
) -> list[Any]:
    """Keep the `k` emails or chunks that best match the question, best first."""
    require_many(chunks)
    require_whole("k", k, 1)
    if is_chat(chunks):
        raise TypeError("This strategy works on emails or chunks. To search a chat, use ck.Index(messages).")
    texts = tuple(map(str, chunks))
    index = index_of(texts, method, neighbours, model.embedder)
    found = [chunks[hit.position] for hit in index.search(question, k=k)]
    _record_search(model, chunks, texts, found, index.note)
    return found


def retrieve_then_map_reduce(
    chunks: Sequence[Any],
    question: str,
    model: Model,
    k: ManyHits = 150,
    method: Method = "both",
    size: ChunkSize = 10,
    schema: Schema = SCHEMA,
) -> list[str]:
    """Retrieve more than one call can read, then map-reduce over only that."""
    found = set(map(id, retrieve(chunks, question, model, k, method)))
    in_order = [chunk for chunk in chunks if id(chunk) in found]  # so that a later price comes later
    return map_reduce(in_order, question, model, size, schema)


def _record_search(
    model: Model, chunks: Sequence[Any], texts: tuple[str, ...], found: list[Any], note: str
) -> None:
    """Every question's record shares one copy of what was searched, which saves time and memory."""
    model.record("search", (), found, loss=Fate.NOT_RETRIEVED)
    model.calls[-1].read = _blocks(texts, tuple([getattr(chunk, "id", None) for chunk in chunks]))
    model.calls[-1].note = note


@lru_cache(maxsize=2)
def _blocks(texts: tuple[str, ...], ids: tuple[str | None, ...]) -> tuple[Block, ...]:
    return tuple(
        Block("input", text.strip(), 0, None, source) for text, source in zip(texts, ids, strict=True)
    )
