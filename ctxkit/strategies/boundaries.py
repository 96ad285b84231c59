"""Boundary bugs: records that are of use only when whole, and four defences against splitting them."""

import re
from collections.abc import Callable, Sequence
from typing import Annotated

import ctxkit as ck
from ctxkit import structured
from ctxkit.calls import Fate, Schema
from ctxkit.knobs import Knob, checked, require_whole
from ctxkit.quotes import own_words, word_runs
from ctxkit.scenarios import Email
from ctxkit.strategies.coverage import GAPS
from ctxkit.strategies.map_reduce import pack
from ctxkit.strategies.records import Record, as_lines
from ctxkit.strategies.windows import Overlap

Chunks = list[list[Email]]

TRIP: Schema = {
    "flight": "The number of the flight",
    "hotel": "The name of the hotel that is booked",
    "change fee": "The change fee, paid to change the ticket",
}

QUOTED_WORDS = 5  # so many words in a row identify the message that a quotation is from
RETRIES = 2  # one to read what was missed, and one to read together what that turned up
_ATTACHMENT = re.compile(r"\b(attached|attachments?|enclosed|enclosures?)\b", re.IGNORECASE)


def split_by_count(thread: Sequence[Email], size: int, overlap: int = 0) -> Chunks:
    """Runs of `size` messages, counted back from the newest. Each also gets the `overlap` before it."""
    require_whole("size", size, 1)
    require_whole("overlap", overlap, 0, size - 1, why=f", since it must be less than size={size}")
    ends = reversed(range(len(thread), 0, -size))
    return [list(thread[max(0, end - size - overlap) : end]) for end in ends]


def split_to_fit(thread: Sequence[Email], schema: Schema, model: ck.Model) -> Chunks:
    """As few runs of messages as there can be, if one call is to extract from each."""
    instruction, _ = structured.extraction(schema)
    sizes = [model.size(structured.numbered([email])) for email in thread]
    return pack(zip(thread, sizes, strict=True), model.room(instruction=instruction))


def split_by_meaning(thread: Sequence[Email], schema: Schema, size: int, overlap: int = 0) -> Chunks:
    """One chunk of the messages that best match each field. The rest are split by count."""
    structured.require_schema(schema)
    index = ck.Index(thread, method="keywords")
    each = max(1, size // len(schema))
    best = {hit.position for field in schema for hit in index.search(f"{field} {schema[field]}", k=each)}
    together = [email for n, email in enumerate(thread) if n in best]
    rest = [email for n, email in enumerate(thread) if n not in best]
    return [chunk for chunk in [together, *split_by_count(rest, size, overlap)] if chunk]


def cross_references(thread: Sequence[Email]) -> list[tuple[Email, Email]]:
    """Each message that mentions an earlier attachment or quotes an earlier message, with that message."""
    found, attached = [], None
    first_said: dict[tuple[str, ...], Email] = {}
    for email in thread:
        quoted = " ".join(re.findall(r"(?m)^>+(.*)", email.body))
        own = own_words(email.body)
        if email.attachments:
            attached = email
        elif attached and _ATTACHMENT.search(own):
            found.append((email, attached))
        if source := next(filter(None, map(first_said.get, word_runs(quoted.split(), QUOTED_WORDS))), None):
            found.append((email, source))
        for run in word_runs(own.split(), QUOTED_WORDS):
            first_said.setdefault(run, email)
    return found


def with_cited(chunks: Chunks, thread: Sequence[Email]) -> Chunks:
    """Add to each chunk the messages that it refers to, and those that refer to it."""
    position = {email.id: n for n, email in enumerate(thread)}
    linked = {email.id: {position[email.id]} for email in thread}
    for later, earlier in cross_references(thread):
        linked[later.id].add(position[earlier.id])
        linked[earlier.id].add(position[later.id])
    return [[thread[n] for n in sorted({n for email in chunk for n in linked[email.id]})] for chunk in chunks]


@checked
def whole_records(
    emails: Sequence[Email],
    question: str,
    model: ck.Model,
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


def only_whole(records: Sequence[Record], subject: str, model: ck.Model) -> list[str]:
    """Pass on the whole records. A fragment does not say which other fragments it belongs with."""
    lines = as_lines([{"": subject} | record for record in records])
    whole = [line for line, record in zip(lines, records, strict=True) if None not in record.values()]
    model.record("reduce", lines, whole, loss=Fate.SPLIT)
    return list(dict.fromkeys(whole))


def fragments(records: Sequence[Record]) -> list[Record]:
    """The records with a field missing, but for those that only repeat part of a whole one."""
    whole = [record for record in records if None not in record.values()]
    return [
        record
        for record in records
        if not any(all(record[field] in (None, other[field]) for field in record) for other in whole)
    ]


def retry_fragments(
    records: list[Record], coverage: ck.Coverage, schema: Schema, model: ck.Model
) -> list[Record]:
    """Chunk again, with only the messages that gave a record or got no verdict."""
    tried = None
    for _ in range(RETRIES):
        chunks = ck.split_to_fit(coverage.having(ck.Outcome.RECORD, *GAPS), schema, model)
        if not (fragments(records) or coverage.gaps) or chunks == tried:
            break
        tried, errors = chunks, len(coverage.errors)
        again = [each for found in ck.map_records(chunks, schema, model, coverage, "retry") for each in found]
        if again and len(coverage.errors) == errors:  # the second reading replaces the first one's fragments
            records = [record for record in records if None not in record.values()]
        records = records + again
    return records


def note_for_a_person(records: Sequence[Record], coverage: ck.Coverage) -> str:
    """What is missing, and which of the thread's messages to open."""
    partial = fragments(records)
    never = [field for field in records[0] if all(r[field] is None for r in partial)] if partial else []
    problem = f"Not found: {', '.join(never)}." if never else "No one call found all the fields."
    sentences = [f"For a person to check: “{coverage.messages[0].subject}”.", problem if partial else ""]
    for words, outcomes in ("Parts are in messages", [ck.Outcome.RECORD]), ("No verdict on messages", GAPS):
        ids = {email.id for email in coverage.having(*outcomes)}
        numbers = ", ".join(str(n) for n, email in enumerate(coverage.messages, 1) if email.id in ids)
        sentences.append(f"{words} {numbers}." if numbers else "")
    return " ".join(filter(None, sentences + coverage.errors[-1:]))
