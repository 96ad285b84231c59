"""Hierarchical processing: a cheap look at everything, then a close look at what seems to matter."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from datetime import date
from functools import partial
from typing import Annotated, Any

from ctxkit.models.model import Model, require_model
from ctxkit.models.requests import Schema
from ctxkit.models.structured import Outcome, items_unread
from ctxkit.models.tasks import Failure, try_each
from ctxkit.strategies.coverage import Coverage
from ctxkit.strategies.knobs import Knob
from ctxkit.strategies.ledger import triage
from ctxkit.strategies.map_reduce import map_records
from ctxkit.strategies.records import Record, as_lines
from ctxkit.strategies.subscription_schema import BILLING, CATEGORY
from ctxkit.strategies.windows import windows

Threshold = Annotated[float, Knob("Threshold (coarse score)", 0.0, 0.9, 0.05)]
BatchSize = Annotated[int, Knob("Emails in a coarse call", 1, 40)]


def hierarchical(
    emails: Sequence[Any],
    question: str,
    model: Model,
    threshold: Threshold = 0.25,
    size: BatchSize = 10,
    category: str = CATEGORY,
    schema: Schema = BILLING,
    report: Callable[[list[Record]], list[str]] | None = None,
    coarse_model: Model | None = None,
    executor: Executor | None = None,
) -> list[Any]:
    """Score the emails `size` at a time, read those that reach the threshold one by one, and report."""
    if coarse_model is not None:
        require_model("coarse_model", coarse_model)
    coverage = Coverage(emails)
    screener = (coarse_model or model).fork(model.limit)
    flagged = coarse_pass(emails, category, threshold, size, screener, coverage, executor)
    model.calls += screener.calls

    lists = map_records(windows(flagged, 1), schema, model, coverage, executor, step="deep dive")
    coverage.require_a_verdict()
    records = [dated(record, email) for email, found in zip(flagged, lists, strict=True) for record in found]
    lines = report(records) if report else triage(records, today=last_day(emails))
    model.record("report", as_lines(records), lines)
    return [coverage, *lines]


def coarse_pass(
    emails: Sequence[Any],
    category: str,
    threshold: float,
    size: int,
    model: Model,
    coverage: Coverage,
    executor: Executor | None = None,
) -> list[Any]:
    """The emails that reach the threshold. Any that got no score pass too, so that none is lost unread."""
    if isinstance(threshold, bool) or not isinstance(threshold, int | float) or not 0 <= threshold <= 1:
        raise ValueError(f"threshold={threshold!r} is out of range: use a number from 0 to 1.")
    batches, flagged = windows(emails, size), []
    results = try_each(partial(_scores, category), batches, model, executor, "coarse pass")
    for batch, result in zip(batches, results, strict=True):
        scores = [] if isinstance(result, Failure) else result
        for n, email in enumerate(batch):
            if n < len(scores) and scores[n] < round(threshold, 9):  # a slider's 0.3 is 0.30000000000000004
                coverage.mark(email, Outcome.FILTERED)
            else:
                flagged.append(email)
    return flagged


def dated(record: Record, email: Any) -> Record:
    """Code knows when an email was sent, so no model is asked."""
    return record | {"sent": email.date and email.date.date()} if hasattr(email, "date") else record


def last_day(emails: Sequence[Any]) -> date:
    """The day of the newest email stands for today: of any later charge, the mail can say nothing."""
    return max((email.date.date() for email in emails if getattr(email, "date", None)), default=date.min)


def _scores(category: str, batch: Sequence[Any], model: Model) -> list[float]:
    """The scores of those emails that fitted in the window."""
    scores = model.classify(batch, category, step="coarse pass")
    return scores[: len(batch) - items_unread(model.calls[-1])]
