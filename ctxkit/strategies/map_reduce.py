"""Map-reduce: turn each chunk into records, then combine the records without going back to the mail."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

import ctxkit as ck
from ctxkit.calls import Schema
from ctxkit.knobs import Knob, checked
from ctxkit.strategies.records import Record
from ctxkit.structured import require_schema

ChunkSize = Annotated[int, Knob("Emails in a chunk", 1, 100)]


@checked
def map_reduce(
    emails: Sequence[Any],
    question: str,
    model: ck.Model,
    size: ChunkSize = 10,
    schema: Schema = ck.SCHEMA,
    notes: bool = True,
    reduce: Literal["code", "model"] = "code",
    fan_in: Annotated[int, Knob("Fan-in (lists in a call)", 2, 40, least=2)] = 20,
    summary_tokens: Annotated[int, Knob("Summary (tokens)", 100, 7_500, 100)] = 1_500,
) -> list[Any]:
    """Extract records from each chunk, and combine those that agree in the schema's first field.

    size: emails in a chunk
    schema: each field of a record, with its description
    notes: add a field for anything unusual
    reduce: who combines the records
    fan_in: lists that a model's reduce call reads
    summary_tokens: the longest reply of such a call
    """
    coverage = ck.Coverage(emails)
    fields = ck.with_notes(schema) if notes else schema
    lists = ck.map_records(ck.windows(emails, size), fields, model, coverage)
    coverage.require_a_verdict()

    if reduce == "model":
        texts = ["\n".join(ck.as_lines(records)) for records in lists]
        return [coverage, ck.summarize_tree(texts, summary_tokens, model, fan_in)]
    records = [record for found in lists for record in found]
    report = ck.as_lines(ck.merge(records))
    model.record("merge", ck.as_lines(records), report, ck.Fate.SUMMARIZED)
    return [coverage, *report]


def map_records(
    chunks: Sequence[Sequence[Any]], schema: Schema, model: ck.Model, coverage: ck.Coverage, step: str = "map"
) -> list[list[Record]]:
    """The map step: a list of records for each chunk. A call that fails leaves a gap in `coverage`."""
    try:
        results: list[Any] = model.each(model.examine, chunks, schema, step=step, keep_going=True)
    except ck.FatalModelError:
        raise
    except ck.ModelError as error:  # all of them failed, but these may be only a part of the job
        results = [error] * len(chunks)
    for chunk, result in zip(chunks, results, strict=True):
        coverage.add(chunk, result)
    return [[] if isinstance(result, Exception) else result.records for result in results]


def with_notes(schema: Schema) -> Schema:
    """The schema with a field for anything unusual, unless it has its own."""
    require_schema(schema)
    return schema if "notes" in schema else schema | ck.NOTES
