"""Map-reduce: turn each chunk into records, then combine the records without going back to the mail."""

from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial
from typing import Annotated, Any, Literal

from ctxkit.errors import require_whole
from ctxkit.models.model import Model
from ctxkit.models.requests import FatalModelError, ModelError, Schema
from ctxkit.models.structured import Findings
from ctxkit.models.tasks import Failure, try_each
from ctxkit.strategies.coverage import Coverage
from ctxkit.strategies.knobs import Knob, SummaryTokens
from ctxkit.strategies.records import Record, as_lines, merge
from ctxkit.strategies.reduce import summarize_tree
from ctxkit.strategies.subscription_schema import NOTES, SCHEMA
from ctxkit.strategies.windows import windows

ChunkSize = Annotated[int, Knob("Emails in a chunk", 1, 100)]
FanIn = Annotated[int, Knob("Fan-in (lists in a call)", 2, 40)]


def map_reduce(
    emails: Sequence[Any],
    question: str,
    model: Model,
    size: ChunkSize = 10,
    schema: Schema = SCHEMA,
    notes: bool = True,
    reduce: Literal["code", "model"] = "code",
    fan_in: FanIn = 20,
    summary_tokens: SummaryTokens = 1_500,
    executor: Executor | None = None,
) -> list[Any]:
    """Extract records from each chunk, and combine those that agree in the schema's first field."""
    if reduce not in ("code", "model"):
        raise ValueError(f"reduce={reduce!r} is not allowed: use 'code' or 'model'.")
    require_whole("fan_in", fan_in, 2)
    require_whole("summary_tokens", summary_tokens, 1)
    coverage = Coverage(emails)
    lists = map_records(windows(emails, size), with_notes(schema, notes), model, coverage, executor)
    coverage.require_a_verdict()

    if reduce == "model":
        texts = ["\n".join(as_lines(records)) for records in lists]
        report = [summarize_tree(texts, summary_tokens, model, fan_in, executor)]
    else:
        records = [record for records in lists for record in records]
        report = as_lines(merge(records))
        model.record("merge", as_lines(records), report)
    return [coverage, *report]


def map_records(
    chunks: Sequence[Sequence[Any]],
    schema: Schema,
    model: Model,
    coverage: Coverage,
    executor: Executor | None = None,
    step: str = "map",
) -> list[list[Record]]:
    """The map step: a list of records for each chunk. A task that fails leaves a gap in `coverage`."""
    try:
        results = try_each(partial(_examine, schema, step), chunks, model, executor, step)
    except FatalModelError:
        raise
    except ModelError as error:  # all of them failed, but these may be only a part of the job
        results = [Failure(error)] * len(chunks)
    for chunk, result in zip(chunks, results, strict=True):
        coverage.add(chunk, result)
    return [result.records if isinstance(result, Findings) else [] for result in results]


def with_notes(schema: Schema, notes: bool) -> Schema:
    """The schema and a notes field, unless it has its own. The model rejects what is not a schema."""
    return schema | NOTES | schema if notes and isinstance(schema, dict) and schema else schema


def _examine(schema: Schema, step: str, chunk: Sequence[Any], model: Model) -> Findings:
    return model.examine(chunk, schema, step=step)
