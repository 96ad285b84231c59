"""Map-reduce: turn each chunk into records, then combine them a group at a time until one result is left."""

from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, Any, Literal

import ctxkit as ck
from ctxkit.calls import Notes, Schema
from ctxkit.knobs import Knob, checked, require_whole
from ctxkit.model import SUMMARIZE
from ctxkit.strategies.records import Record
from ctxkit.structured import require_schema

ChunkSize = Annotated[int, Knob("Emails in a chunk", 1, 100)]
SEAM = 2  # tokens for the blank line after a summary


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


def tree_reduce[T](parts: Sequence[T], combine: Callable[[Sequence[T]], T], fan_in: int = 20) -> T:
    """Combine the parts `fan_in` at a time, and then the results, until one is left."""
    for _ in ck.levels(len(parts), fan_in)[1:]:
        parts = [combine(group) for group in ck.windows(parts, fan_in)]
    return parts[0]


def summarize_tree(
    texts: Sequence[str], budget: int, model: ck.Model, fan_in: int | None = 20, step: str = ""
) -> str:
    """A tree reduce by a model. A call takes as many texts as fit in its window, and at most `fan_in`.

    A summary is kept short enough for the next level to read a whole group, so the tree always ends.
    """
    if fan_in is not None:
        require_whole("fan_in", fan_in, 2, why=", or the levels would never shrink")
    room = model.room(instruction=SUMMARIZE) - 5
    blocks, level = model.blocks(texts), 0
    while len(blocks) > 1 or (blocks and not level):
        level += 1
        groups = pack(((Notes(block.text), block.tokens) for block in blocks), room, fan_in)
        if level > 1 and len(groups) == len(blocks):
            raise ValueError(f"No two summaries fit in one call: use a larger limit than {model.limit:,}.")
        if len(groups) == 1:
            length = min(budget, sum(block.tokens for block in blocks))
        else:
            length = min(budget, room // min(len(groups), fan_in or len(groups)) - SEAM)
        summaries = model.each(model.summarize, groups, max(1, length), step=step or f"reduce {level}")
        blocks = model.blocks(summaries)
    return Notes(blocks[0].text if blocks else "")


def pack[T](sized: Iterable[tuple[T, int]], room: int, most: int | None = None) -> list[list[T]]:
    """Items, each given with its tokens, in order, in groups of at most `room` tokens and `most` items."""
    groups: list[list[T]] = []
    used = 0
    for item, tokens in sized:
        if not groups or used + tokens > room or len(groups[-1]) == most:
            groups.append([])
            used = 0
        groups[-1].append(item)
        used += tokens
    return groups


def levels(parts: int, fan_in: int = 20) -> list[int]:
    """How many parts a tree reduce has at each level, from the first to the last."""
    if parts == 0:
        raise ValueError("There is nothing to reduce: give at least one part.")
    require_whole("parts", parts, 1)
    require_whole("fan_in", fan_in, 2, why=", or the levels would never shrink")
    return [parts] if parts == 1 else [parts, *levels(-(-parts // fan_in), fan_in)]
