"""Ways to split a thread: by count, by tokens, by meaning, and with what its messages refer to."""

import re
from collections.abc import Sequence

from ctxkit import structured
from ctxkit.calls import Schema
from ctxkit.knobs import require_whole
from ctxkit.model import Model
from ctxkit.quotes import own_words
from ctxkit.scenarios import Email
from ctxkit.strategies.index import Index
from ctxkit.strategies.reduce import pack

Chunks = list[list[Email]]

TRIP: Schema = {
    "flight": "The number of the flight",
    "hotel": "The name of the hotel that is booked",
    "change fee": "The change fee, paid to change the ticket",
}

QUOTED_WORDS = 5  # so many words in a row identify the message that a quotation is from
_ATTACHMENT = re.compile(r"\b(attached|attachments?|enclosed|enclosures?)\b", re.IGNORECASE)


def split_by_count(thread: Sequence[Email], size: int, overlap: int = 0) -> Chunks:
    """Runs of `size` messages, counted back from the newest. Each also gets the `overlap` before it."""
    require_whole("size", size, 1)
    require_whole("overlap", overlap, 0, size - 1, why=f", since it must be less than size={size}")
    ends = reversed(range(len(thread), 0, -size))
    return [list(thread[max(0, end - size - overlap) : end]) for end in ends]


def split_to_fit(thread: Sequence[Email], schema: Schema, model: Model) -> Chunks:
    """As few runs of messages as there can be, if one call is to extract from each."""
    instruction, _ = structured.extraction(schema)
    sizes = [model.size(structured.numbered([email])) for email in thread]
    return pack(zip(thread, sizes, strict=True), model.room(instruction=instruction))


def split_by_meaning(thread: Sequence[Email], schema: Schema, size: int, overlap: int = 0) -> Chunks:
    """One chunk of the messages that best match each field. The rest are split by count."""
    index = Index(thread, method="keywords")
    each = max(1, size // len(schema))
    best = {hit.position for field in schema for hit in index.search(f"{field} {schema[field]}", k=each)}
    together = [email for n, email in enumerate(thread) if n in best]
    rest = [email for n, email in enumerate(thread) if n not in best]
    return [chunk for chunk in [together, *split_by_count(rest, size, overlap)] if chunk]


def cross_references(thread: Sequence[Email]) -> list[tuple[Email, Email]]:
    """Each message that mentions an earlier attachment or quotes an earlier message, with that message."""
    found, attached = [], None
    first_said: dict[str, Email] = {}
    for email in thread:
        quoted = " ".join(re.findall(r"(?m)^>+(.*)", email.body))
        own = own_words(email.body)
        if email.attachments:
            attached = email
        elif attached and _ATTACHMENT.search(own):
            found.append((email, attached))
        if source := next((first_said[run] for run in _runs(quoted) if run in first_said), None):
            found.append((email, source))
        for run in _runs(own):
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


def _runs(text: str) -> list[str]:
    words = text.split()
    return [" ".join(words[n : n + QUOTED_WORDS]) for n in range(len(words) - QUOTED_WORDS + 1)]
