"""Extracting records that are of use only when whole, with four defences against boundary bugs."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import Annotated

from ctxkit.calls import Fate, Schema
from ctxkit.knobs import Knob
from ctxkit.model import Model
from ctxkit.scenarios import Email
from ctxkit.strategies.boundaries import split_by_count, split_by_meaning, split_to_fit, with_references
from ctxkit.strategies.coverage import GAPS, Coverage
from ctxkit.strategies.mail_chunks import by_thread
from ctxkit.strategies.map_reduce import map_records
from ctxkit.strategies.records import Record, as_lines
from ctxkit.strategies.windows import Overlap
from ctxkit.structured import Outcome, extraction

RETRIES = 2  # one to read what was missed, and one to read together what that turned up
TRIP = {
    "flight": "The number of the flight",
    "hotel": "The name of the hotel that is booked",
    "change fee": "The change fee, paid to change the ticket",
}


def whole_records(
    emails: Sequence[Email],
    question: str,
    model: Model,
    schema: Schema = TRIP,
    size: Annotated[int, Knob("Emails in a chunk", 1, 20)] = 12,
    overlap: Overlap = 0,
    keep_what_fits: bool = True,
    by_meaning: bool = True,
    follow_references: bool = True,
    track_coverage: bool = True,
    escalate: Callable[[str], object] | None = None,
) -> list[str]:
    """Each thread's whole records. `escalate(note)` hands a person what retries could not complete."""
    extraction(schema)  # raises if it is not a schema
    report = []
    for thread in by_thread(emails):
        chunks = split_by_count(thread, size, overlap)
        if keep_what_fits and len(split_to_fit(thread, schema, model)) == 1:
            chunks = [thread]
        elif by_meaning:
            chunks = split_by_meaning(thread, schema, size, overlap)
        if follow_references:
            chunks = with_references(chunks, thread)

        coverage = Coverage(thread)
        records = list(chain(*map_records(chunks, schema, model, coverage)))
        if track_coverage:
            records = retry(records, coverage, schema, model)
        report += reduce(records, thread[0].subject, model) + coverage.warning

        if track_coverage and (incomplete(records) or coverage.gaps):
            report.append(note_for_a_person(records, coverage))
            if escalate:
                escalate(report[-1])
        elif incomplete(records):
            report.append(f"I could not find the full details of “{thread[0].subject}”.")
    return report or ["No message states any of the details."]


def reduce(records: Sequence[Record], subject: str, model: Model) -> list[str]:
    """Pass on the whole records. A fragment does not say which other fragments it belongs with."""
    lines = as_lines([{"": subject} | record for record in records])
    whole = [line for line, record in zip(lines, records, strict=True) if not missing(record)]
    model.record("reduce", lines, whole, loss=Fate.SPLIT)
    return list(dict.fromkeys(whole))


def missing(record: Record) -> list[str]:
    return [field for field, value in record.items() if value is None]


def incomplete(records: Sequence[Record]) -> list[Record]:
    """The records with a field missing, but for those that only repeat part of a whole one."""
    whole = [record for record in records if not missing(record)]
    return [
        record
        for record in records
        if not any(all(record[field] in (None, other[field]) for field in record) for other in whole)
    ]


def retry(records: list[Record], coverage: Coverage, schema: Schema, model: Model) -> list[Record]:
    """Chunk again, with only the messages that gave a record or got no verdict."""
    tried = None
    for _ in range(RETRIES):
        chunks = split_to_fit(coverage.having(Outcome.RECORD, *GAPS), schema, model)
        if not (incomplete(records) or coverage.gaps) or chunks == tried:
            break
        tried, errors = chunks, len(coverage.errors)
        again = list(chain(*map_records(chunks, schema, model, coverage, step="retry")))
        if again and len(coverage.errors) == errors:  # the second reading replaces the first one's fragments
            records = [record for record in records if not missing(record)]
        records = records + again
    return records


def note_for_a_person(records: Sequence[Record], coverage: Coverage) -> str:
    """What is missing, and which of the thread's messages to open."""
    fragments = incomplete(records)
    never = [field for field in records[0] if all(r[field] is None for r in fragments)] if fragments else []
    problem = f"Not found: {', '.join(never)}." if never else "No one call found all the fields."
    sentences = [f"For a person to check: “{coverage.messages[0].subject}”.", problem if fragments else ""]
    for words, outcomes in ("Parts are in messages", [Outcome.RECORD]), ("No verdict on messages", GAPS):
        ids = {email.id for email in coverage.having(*outcomes)}
        numbers = ", ".join(str(n) for n, email in enumerate(coverage.messages, 1) if email.id in ids)
        sentences.append(f"{words} {numbers}." if numbers else "")
    return " ".join(filter(None, sentences + coverage.errors[-1:]))
