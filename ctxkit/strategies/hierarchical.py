"""Hierarchical processing: a cheap look at everything, then a close look at what seems to matter."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import Annotated, Any

import ctxkit as ck
from ctxkit.calls import Schema
from ctxkit.knobs import Knob, checked
from ctxkit.model import require_model
from ctxkit.strategies.records import Record


@checked
def hierarchical(
    emails: Sequence[Any],
    question: str,
    model: ck.Model,
    threshold: Annotated[float, Knob("Threshold (coarse score)", 0.0, 0.9, 0.05, most=1)] = 0.25,
    size: Annotated[int, Knob("Emails in a coarse call", 1, 40)] = 10,
    category: str = ck.CATEGORY,
    schema: Schema = ck.BILLING,
    report: Callable[[list[Record]], list[str]] | None = None,
    coarse_model: ck.Model | None = None,
) -> list[Any]:
    """Score the emails in batches, read those that reach the threshold one by one, and report.

    threshold: the least score that passes, 0 to 1
    size: emails in a coarse call
    category: what the coarse pass looks for
    schema: each field of a record, with its description
    report: a function from records to lines, in place of the triage
    coarse_model: a cheaper model for the coarse pass
    """
    coverage = ck.Coverage(emails)
    flagged = ck.coarse_pass(emails, category, threshold, size, model, coverage, coarse_model)
    lists = ck.map_records(ck.windows(flagged, 1), schema, model, coverage, step="deep dive")
    coverage.require_a_verdict()

    records = [ck.dated(each, email) for email, found in zip(flagged, lists, strict=True) for each in found]
    lines = report(records) if report else ck.triage(records, today=ck.last_day(emails))
    model.record("report", ck.as_lines(records), lines, ck.Fate.SUMMARIZED)
    return [coverage, *lines]


def coarse_pass(
    emails: Sequence[Any],
    category: str,
    threshold: float,
    size: int,
    model: ck.Model,
    coverage: ck.Coverage,
    coarse_model: ck.Model | None = None,
) -> list[Any]:
    """The emails that reach the threshold. Any that got no score pass too, so that none is lost unread."""
    scorer = model if coarse_model is None else coarse_model
    require_model("coarse_model", scorer)
    batches, flagged = ck.windows(emails, size), []
    results: list[Any] = model.each(
        scorer.classify, batches, category, step="coarse pass", unread=1, keep_going=True
    )
    for batch, scores in zip(batches, results, strict=True):
        for n, email in enumerate(batch):
            # Rounded, since a slider's 0.3 is 0.30000000000000004.
            if isinstance(scores, Exception) or scores[n] >= round(threshold, 9):
                flagged.append(email)
            else:
                coverage.mark(email, ck.Outcome.FILTERED)
    return flagged


def dated(record: Record, email: Any) -> Record:
    """Code knows when an email was sent, so no model is asked."""
    return record | {"sent": email.date and email.date.date()} if hasattr(email, "date") else record


def last_day(emails: Sequence[Any]) -> date:
    """The day of the newest email stands for today: of any later charge, the mail can say nothing."""
    return max((email.date.date() for email in emails if getattr(email, "date", None)), default=date.min)
