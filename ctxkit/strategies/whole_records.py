"""Extracting records that are of use only when whole, with four defences against boundary bugs."""

from collections.abc import Callable, Sequence
from typing import Annotated

import ctxkit as ck
from ctxkit.calls import Fate, Schema
from ctxkit.knobs import Knob, checked
from ctxkit.model import Model
from ctxkit.scenarios import Email
from ctxkit.strategies.coverage import GAPS, Coverage
from ctxkit.strategies.records import Record, as_lines
from ctxkit.strategies.windows import Overlap
from ctxkit.structured import Outcome

RETRIES = 2  # one to read what was missed, and one to read together what that turned up


@checked
def whole_records(
    emails: Sequence[Email],
    question: str,
    model: Model,
    schema: Schema = ck.TRIP,
    size: Annotated[int, Knob("Emails in a chunk", 1, 20)] = 12,
    overlap: Overlap = 0,
    keep_what_fits: bool = True,
    by_meaning: bool = True,
    follow_references: bool = True,
    track_coverage: bool = True,
    escalate: Callable[[str], object] | None = None,
) -> list[str]:
    """Each thread's whole records, with a switch for each defence against boundary bugs.

    schema: each field of a record, with its description
    size, overlap: emails in a chunk, and shared with the one before
    keep_what_fits: leave a thread whole if it fits
    by_meaning: put the emails that match the fields in one chunk
    follow_references: add the emails that a chunk quotes or points to
    track_coverage: read again what gave only fragments
    escalate: a function that hands a person what is still incomplete
    """
    report = []
    for thread in ck.by_thread(emails):
        chunks = ck.split_by_count(thread, size, overlap)
        if keep_what_fits and len(ck.split_to_fit(thread, schema, model)) == 1:
            chunks = [thread]
        elif by_meaning:
            chunks = ck.split_by_meaning(thread, schema, size, overlap)
        if follow_references:
            chunks = ck.with_cited(chunks, thread)

        coverage = ck.Coverage(thread)
        records = [each for found in ck.map_records(chunks, schema, model, coverage) for each in found]
        if track_coverage:
            records = ck.retry_fragments(records, coverage, schema, model)
        report += ck.only_whole(records, thread[0].subject, model) + coverage.warning

        if track_coverage and (ck.fragments(records) or coverage.gaps):
            report.append(ck.note_for_a_person(records, coverage))
            if escalate:
                escalate(report[-1])
        elif ck.fragments(records):
            report.append(f"I could not find the full details of “{thread[0].subject}”.")
    return report or ["No message states any of the details."]


def only_whole(records: Sequence[Record], subject: str, model: Model) -> list[str]:
    """Pass on the whole records. A fragment does not say which other fragments it belongs with."""
    lines = as_lines([{"": subject} | record for record in records])
    whole = [line for line, record in zip(lines, records, strict=True) if not missing(record)]
    model.record("reduce", lines, whole, loss=Fate.SPLIT)
    return list(dict.fromkeys(whole))


def missing(record: Record) -> list[str]:
    return [field for field, value in record.items() if value is None]


def fragments(records: Sequence[Record]) -> list[Record]:
    """The records with a field missing, but for those that only repeat part of a whole one."""
    whole = [record for record in records if not missing(record)]
    return [
        record
        for record in records
        if not any(all(record[field] in (None, other[field]) for field in record) for other in whole)
    ]


def retry_fragments(records: list[Record], coverage: Coverage, schema: Schema, model: Model) -> list[Record]:
    """Chunk again, with only the messages that gave a record or got no verdict."""
    tried = None
    for _ in range(RETRIES):
        chunks = ck.split_to_fit(coverage.having(Outcome.RECORD, *GAPS), schema, model)
        if not (fragments(records) or coverage.gaps) or chunks == tried:
            break
        tried, errors = chunks, len(coverage.errors)
        again = [each for found in ck.map_records(chunks, schema, model, coverage, "retry") for each in found]
        if again and len(coverage.errors) == errors:  # the second reading replaces the first one's fragments
            records = [record for record in records if not missing(record)]
        records = records + again
    return records


def note_for_a_person(records: Sequence[Record], coverage: Coverage) -> str:
    """What is missing, and which of the thread's messages to open."""
    partial = fragments(records)
    never = [field for field in records[0] if all(r[field] is None for r in partial)] if partial else []
    problem = f"Not found: {', '.join(never)}." if never else "No one call found all the fields."
    sentences = [f"For a person to check: “{coverage.messages[0].subject}”.", problem if partial else ""]
    for words, outcomes in ("Parts are in messages", [Outcome.RECORD]), ("No verdict on messages", GAPS):
        ids = {email.id for email in coverage.having(*outcomes)}
        numbers = ", ".join(str(n) for n, email in enumerate(coverage.messages, 1) if email.id in ids)
        sentences.append(f"{words} {numbers}." if numbers else "")
    return " ".join(filter(None, sentences + coverage.errors[-1:]))
