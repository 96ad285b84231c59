"""Chunks that follow the mail's own boundaries: one email, or one thread."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from ctxkit.calls import SEPARATOR
from ctxkit.knobs import require_whole
from ctxkit.quotes import own_words
from ctxkit.scenarios import Email
from ctxkit.strategies.chunking import Chunk, chunk
from ctxkit.text import sentences
from ctxkit.tokens import clip, count_text

LEAD_TOKENS = 40  # the most that a light overlap takes from the previous message


@dataclass(slots=True, unsafe_hash=True)
class EmailChunk(Chunk):
    lead: str = ""  # the light overlap, which a model reads before the text

    def __str__(self) -> str:
        return self.lead + self.text


def as_text(emails: Sequence[Email]) -> str:
    """The emails as one text."""
    return "".join(f"{email}{SEPARATOR}" for email in emails)


def by_thread(emails: Sequence[Email]) -> list[list[Email]]:
    """One chunk for each thread, in the order in which they began."""
    _require_emails(emails)
    threads = defaultdict(list)
    for email in emails:
        threads[email.thread].append(email)
    return list(threads.values())


def by_email(emails: Sequence[Email], size: int = 1_000, light: bool = False) -> list[EmailChunk]:
    """One chunk for each email, or several if it is over `size` tokens. Offsets are into `as_text(emails)`.

    With `light`, each starts with the subject and the first sentence of the thread's previous message.
    """
    _require_emails(emails)
    require_whole("size", size, 1)
    chunks: list[EmailChunk] = []
    latest: dict[str, Email] = {}
    offset = 0
    for email in emails:
        text = as_text([email])
        lead = light_overlap(email, latest.get(email.thread)) if light else ""
        chunks += [EmailChunk(c.text, offset + c.start, offset + c.end, lead) for c in _led(lead, text, size)]
        latest[email.thread] = email
        offset += len(text)
    return chunks


def light_overlap(email: Email, previous: Email | None) -> str:
    earlier = f"Previous message: {clip(first_sentence(previous), LEAD_TOKENS)}\n" if previous else ""
    return f"Subject: {email.subject}\n{earlier}\n"


def first_sentence(email: Email) -> str:
    """The first one that the sender wrote, after any greeting or quotation."""
    said = sentences(own_words(email.body))
    return next((sentence for sentence in said if not sentence.endswith((",", ":"))), "")


def _require_emails(emails: Sequence[object]) -> None:
    for item in emails:
        if not isinstance(item, Email):
            raise TypeError(f"Expected emails, but got {item!r:.60}. To split a text, use ck.chunk.")


def _led(lead: str, text: str, size: int) -> list[Chunk]:
    """Chunks that stay within the size with the lead in front. Tokens can merge at the join, so count."""
    for taken in count(count_text(lead)):
        require_whole("size", size, taken + 1, why=", since the light overlap comes first")
        pieces = chunk(text, size - taken)
        if all(count_text(lead + piece.text) <= size for piece in pieces):
            break
    return pieces
