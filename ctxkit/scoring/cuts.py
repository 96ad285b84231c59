"""What a chunking costs before any model is called: the facts that it cuts, and the tokens that it adds."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ctxkit.scoring.judge import finder, holds
from ctxkit.sources.facts import Fact
from ctxkit.strategies.chunking import Chunk
from ctxkit.text.ruler import ruler_for
from ctxkit.text.sentences import sentence_starts
from ctxkit.tokens import count_text

LOOK_BACK = 30  # sentences between a value and the heading that says what it belongs to


class Place(NamedTuple):
    """Where a text states a fact."""

    fact: Fact
    start: int  # of the earliest sentence or heading that it needs
    sentence: int  # the start of the sentence with its value
    end: int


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
