"""Chunks drawn on the text itself, with what they cut and what they add."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from html import escape
from itertools import pairwise
from typing import NamedTuple

from ctxkit.display.markup import LONGEST, Html
from ctxkit.display.style import BLUE, GREEN, RED
from ctxkit.judge import finder, holds
from ctxkit.scenarios import Fact
from ctxkit.strategies.chunking import Chunk, ruler_for
from ctxkit.text import sentence_starts
from ctxkit.tokens import count_text

SHADES = ("background:rgba(86,180,233,.22)", "background:rgba(230,159,0,.14)")
SHARED = "background:rgba(160,108,213,.35)"
WHOLE = f"font-weight:bold;text-decoration:underline 2px {GREEN}"
CUT = f"font-weight:bold;text-decoration:underline wavy {RED}"
BADGE = f"background:{BLUE};color:white;border-radius:3px;padding:0 4px;user-select:none"
PAGE = "max-height:760px;overflow:auto;white-space:pre-wrap;word-break:normal"
LOOK_BACK = 30  # sentences between a value and the heading that says what it belongs to


class Place(NamedTuple):
    """Where a text states a fact."""

    fact: Fact
    start: int  # of the earliest sentence or heading that it needs
    sentence: int  # the start of the sentence with its value
    end: int


def draw_chunks(text: str, chunks: Sequence[Chunk], facts: Sequence[Fact] = ()) -> Html:
    """The text with each chunk shaded, the overlaps in purple, and the facts underlined."""
    found, cut = places(text, tuple(facts)), cut_facts(text, chunks, facts)
    finding = (
        f"Chunks: <b>{len(chunks):,}</b>. Extra tokens: <b>{round(100 * extra_tokens(text, chunks))}%</b>. "
        f"Sentences cut: <b>{cut_sentences(text, chunks):,}</b>"
    )
    if found:
        finding += f". Facts cut: <b>{len(cut)} of {len({place.fact for place in found})}</b>"
    if cut:
        finding += f" ({escape('; '.join(fact.answer for fact in cut))})"
    key = [_span("1", BADGE) + " a chunk starts", _span("read more than once", SHARED)]
    key += [_span("whole fact", WHOLE), _span("cut fact", CUT)] if found else []
    more = f"\n[and {len(text) - LONGEST:,} more characters]" if len(text) > LONGEST else ""
    body = "".join(_stretches(text[:LONGEST], chunks, found, cut))
    return Html(
        f"<p role='status'>{finding}.</p><p>{' &emsp; '.join(key)}</p>"
        f"<pre tabindex='0' style='{PAGE}'>{body}{more}</pre>"
    )


def _stretches(text: str, chunks: Sequence[Chunk], found: Sequence[Place], cut: list[Fact]) -> Iterator[str]:
    """A span for each stretch between two edges of a chunk or a fact."""
    numbers = {piece.start: n for n, piece in enumerate(chunks, 1)}
    edges = {0, len(text), *numbers, *(piece.end for piece in chunks)}
    edges |= {edge for place in found for edge in (place.sentence, place.end)}
    inside: list[int] = []
    for start, end in pairwise(sorted(edge for edge in edges if edge <= len(text))):
        inside = [n for n in inside if chunks[n - 1].end > start]
        if start in numbers:
            inside.append(numbers[start])
            yield _span(str(numbers[start]), BADGE)
            yield _span(getattr(chunks[inside[-1] - 1], "lead", ""), f"{SHARED};font-style:italic")
        styles = [SHARED if len(inside) > 1 else SHADES[inside[0] % 2]] if inside else []
        if here := [place.fact for place in found if place.sentence <= start < place.end]:
            styles.append(CUT if any(fact in cut for fact in here) else WHOLE)
        yield _span(text[start:end], ";".join(styles))


def _span(text: str, style: str) -> str:
    return f"<span style='{style}'>{escape(text)}</span>"


def cut_facts(text: str, chunks: Sequence[Chunk], facts: Sequence[Fact]) -> list[Fact]:
    """The facts that the text states and no single chunk does. Links are left out."""
    found = places(text, tuple(facts))
    whole = {
        place.fact
        for place in found
        for piece in chunks
        if piece.start < place.end and place.sentence < piece.end and _is_whole(place, piece, text)
    }
    return list(dict.fromkeys(place.fact for place in found if place.fact not in whole))


def cut_sentences(text: str, chunks: Sequence[Chunk]) -> int:
    """How many sentences no chunk holds whole."""
    ends = ruler_for(text).sentences
    cut = set()
    for left, right in pairwise(chunks):
        start, end = max(0, ends.rfind(1, 0, left.end + 1)), ends.find(1, left.end)
        if text[left.end : end].strip() and text[start : right.start].strip():
            cut.add(start)
    return len(cut)


def extra_tokens(text: str, chunks: Sequence[Chunk]) -> float:
    """What the chunks add to the tokens of the whole, as a share of those."""
    ruler = ruler_for(text)
    tokens = sum(count_text(str(c)) if _lead(c) else ruler.count(c.start, c.end) for c in chunks)
    return tokens / ruler.count(0, len(text)) - 1 if text else 0.0


@lru_cache(maxsize=4)
def places(text: str, facts: tuple[Fact, ...]) -> tuple[Place, ...]:
    """Each shortest run of sentences that states one of the facts."""
    return tuple(_places(text, [fact for fact in facts if not fact.parts]))


def _places(text: str, facts: list[Fact]) -> Iterator[Place]:
    values_in = finder(tuple(Fact("", fact.value) for fact in facts))
    starts = sentence_starts(text)
    for n, (sentence, end) in enumerate(pairwise(starts)):
        earlier = starts[max(0, n - LOOK_BACK) : n + 1][::-1]
        for fact in (facts[position] for position in sorted(values_in(text[sentence:end]))):
            start = next((start for start in earlier if holds(text[start:end], fact)), None)
            if start is not None and not holds(text[start:sentence], fact):
                yield Place(fact, start, sentence, end)


def _is_whole(place: Place, piece: Chunk, text: str) -> bool:
    if piece.start <= place.start and place.end <= piece.end:
        return True
    return holds(_lead(piece) + text[max(place.start, piece.start) : min(place.end, piece.end)], place.fact)


def _lead(piece: Chunk) -> str:
    return getattr(piece, "lead", "")
