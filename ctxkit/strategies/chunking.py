"""Cutting a text into chunks of at most so many tokens."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ctxkit.errors import require_whole
from ctxkit.text.ruler import Ruler, ruler_for
from ctxkit.tokens import count_text

CutBy = Literal["sentence", "token"]


@dataclass(slots=True, unsafe_hash=True)
class Chunk:
    text: str  # always source[start:end]
    start: int
    end: int

    def __str__(self) -> str:
        return self.text


def chunk(text: str, size: int = 1_000, overlap: int = 0, by: CutBy = "sentence") -> list[Chunk]:
    """Chunks of at most `size` tokens, each starting with up to `overlap` tokens of the one before.

    They end with a sentence wherever they can. With `by="token"` they are filled to the brim.
    """
    _check(text, size, overlap, by)
    if len(text) < 4_000 and count_text(text) <= size:
        return [Chunk(text, 0, len(text))] if text else []

    ruler = ruler_for(text)
    cuts = [ruler.sentences, ruler.words] if by == "sentence" else []
    cuts += [ruler.symbols, ruler.anywhere]  # the best kind of cut first
    chunks, start, end = [], 0, 0
    while end < len(text):
        if further := _furthest_end(ruler, cuts, start, end, size, overlap):
            end = further
            chunks.append(Chunk(text[start:end], start, end))
            start = _overlap_start(ruler, cuts, start, end, overlap) if overlap else end
        elif start < end:  # a tiny size: the overlap leaves no room for one more character
            start = max(start + 1, end - 1)
        else:
            require_whole("size", size, count_text(text[end]), why=f", since {text[end]!r} takes that many")
    return chunks


def _furthest_end(ruler: Ruler, cuts: Sequence[bytes], start: int, done: int, size: int, overlap: int) -> int:
    """The last cut after `done` that keeps the chunk within its size, or 0 if there is none."""
    starts, first = ruler.starts, ruler.before[start]
    reach = starts[first + size] if first + size < len(starts) else starts[-1]
    least = done
    if overlap and reach < starts[-1]:  # a chunk must be longer than what the next one takes from it
        least = max(done, start + 1, starts[first + overlap])
    for allowed in cuts:
        if allowed is ruler.anywhere:  # the last resort: any progress will do
            least, reach = done, max(reach, done + 2)
        end = reach + 1
        while (end := allowed.rfind(1, least + 1, end)) > 0:
            if ruler.count(start, end) <= size:
                return end
    return 0


def _overlap_start(ruler: Ruler, cuts: Sequence[bytes], start: int, end: int, overlap: int) -> int:
    """The first cut within `overlap` tokens of the chunk's end. At the least, one character is shared."""
    first = ruler.before[end] - overlap
    reach = ruler.starts[first] if first > 0 else 0
    for allowed in cuts:
        at = reach - 1 if reach > start else start
        while (at := allowed.find(1, at + 1, end)) > 0:
            if ruler.count(at, end) <= overlap:
                return at
    return max(start + 1, end - 1)


def _check(text: str, size: int, overlap: int, by: str) -> None:
    if not isinstance(text, str):
        raise TypeError(f"Expected a text to chunk, but got {text!r:.60}. For an email, pass str(email).")
    require_whole("size", size, 1)
    require_whole("overlap", overlap, 0, size - 1, why=f", since it must be less than size={size}")
    if by not in ("sentence", "token"):
        raise ValueError(f"by={by!r} is not allowed: use 'sentence' or 'token'.")
