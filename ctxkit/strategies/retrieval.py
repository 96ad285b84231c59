"""Retrieval: show the model only what a search finds."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

import ctxkit as ck
from ctxkit.calls import Schema
from ctxkit.knobs import Knob, checked
from ctxkit.strategies.map_reduce import ChunkSize

Method = Literal["keywords", "embeddings", "both"]


@checked
def retrieve(
    chunks: Sequence[Any],
    question: str,
    model: ck.Model,
    k: Annotated[int, Knob("Chunks retrieved (k)", 1, 40)] = 5,
    method: Method = "both",
    neighbours: bool = False,
) -> list[Any]:
    """Keep the emails or chunks that best match the question, best first.

    k: how many are kept
    method: match by words, by meaning or by both
    neighbours: let a text share in the scores of those beside it
    """
    index = ck.index_of(chunks, method, neighbours, model.embedder)
    found = [chunks[hit.position] for hit in index.search(question, k=k)]
    model.record("search", chunks, found, ck.Fate.NOT_RETRIEVED, index.note)
    return found


@checked
def retrieve_then_map_reduce(
    chunks: Sequence[Any],
    question: str,
    model: ck.Model,
    k: Annotated[int, Knob("Chunks retrieved (k)", 10, 300, 10)] = 150,
    method: Method = "both",
    size: ChunkSize = 10,
    schema: Schema = ck.SCHEMA,
) -> list[Any]:
    """Retrieve more than one call can read, then map-reduce over only that.

    k: how many are retrieved
    method: match by words, by meaning or by both
    size: emails in a map call
    schema: each field of a record, with its description
    """
    found = set(map(id, ck.retrieve(chunks, question, model, k, method)))
    in_order = [chunk for chunk in chunks if id(chunk) in found]  # so that a later price comes later
    coverage, *report = ck.map_reduce(in_order, question, model, size, schema)
    return [f"A search chose {len(in_order):,} of {len(chunks):,} messages.", *coverage.warning, *report]
