"""Cutting a text into chunks of at most so many tokens."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

import numpy as np
import regex

import ctxkit as ck
from ctxkit.knobs import require_whole
from ctxkit.text import sentence_starts
from ctxkit.tokens import count_text, encoding

LONGEST_CACHED = 5_000_000  # characters; a ruler takes about ten bytes for each


# What is drawn as one with the character before: an accent, a skin tone, a joined emoji, half a flag.
_JOINED = regex.compile(r"[\p{M}\p{Emoji_Modifier}\U000e0020-\U000e007f]|\u200d.?|\p{RI}\K\p{RI}")
_BLOCK = regex.compile(r"(?m)^ *(```|~~~)[^\n]*(?:\n(?! *\1)[^\n]*)*+\n *\1|^\|.*(?:\n\|.*)+")


class Ruler:
    """A text's tokens, counted once. Each kind of cut has a byte for each offset: 1 where it may fall."""

    def __init__(self, text: str) -> None:
        self.text = text
        valid = text.encode(errors="replace").decode()  # a lone surrogate has no bytes to tokenize
        characters = np.frombuffer(valid.encode("utf-32-le"), "<U1")
        starts = _token_starts(valid)
        self.starts = starts.data  # token number -> offset
        runs = np.diff(starts, prepend=-1)
        self.before = np.arange(len(starts), dtype=np.int32).repeat(runs).data  # offset -> tokens before it
        self.sentences = _sentence_cuts(text, characters)
        self.outside_blocks = _outside_blocks(text, self.sentences)
        self.words = _word_cuts(characters)
        self.symbols = _symbol_cuts(characters)
        self.anywhere = b"\1" * (len(text) + 1)
        self._seams = self.words if valid == text else bytes(len(text) + 1)

    def count(self, start: int, end: int) -> int:
        """Exactly `count_text(text[start:end])`.

        No token spans the start of a word, so between two of those the answer is a subtraction.
        Only a ragged edge has to be tokenized again.
        """
        seams = self._seams
        if seams[start] and seams[end]:
            return self.before[end] - self.before[start]
        last = end if seams[end] else seams.rfind(1, start, max(start, end - 1))
        if last < 0:
            return count_text(self.text[start:end])
        first = seams.find(1, start)
        edges = count_text(self.text[start:first]) + count_text(self.text[last:end])
        return edges + self.before[last] - self.before[first]


CutBy = Literal["sentence", "token"]


@dataclass(slots=True, unsafe_hash=True)
class Chunk:
    text: str  # always source[start:end]
    start: int
    end: int

    def __str__(self) -> str:
        return self.text


def chunk(text: str, size: int = 1_000, overlap: int = 0, by: CutBy = "sentence") -> list[Chunk]:
    """Cut a text into chunks, each with its place in the text.

    size: the most tokens in a chunk
    overlap: the most tokens that it repeats of the one before
    by: "sentence" ends a chunk with one wherever it can, and "token" fills it to the brim
    """
    cutter, chunks, start, end = ck.Cutter(text, size, overlap, by), [], 0, 0
    while end < len(text):
        start, end = cutter.fill(start, end)  # as far as the last good cut that fits
        chunks.append(ck.Chunk(text[start:end], start, end))
        start = cutter.step_back(start, end) if overlap and end < len(text) else end
    return chunks


class Cutter:
    """Finds the best places to cut a text: between sentences if it can, else between words, else anywhere."""

    def __init__(self, text: str, size: int, overlap: int = 0, by: CutBy = "sentence") -> None:
        if not isinstance(text, str):
            raise TypeError(f"Expected a text to chunk, but got {text!r:.60}. For an email, pass str(email).")
        require_whole("size", size, 1)
        require_whole("overlap", overlap, 0, size - 1, why=f", since it must be less than size={size}")
        if by not in ("sentence", "token"):
            raise ValueError(f"by={by!r} is not allowed: use 'sentence' or 'token'.")
        self.text, self.size, self.overlap = text, size, overlap
        self.is_one_chunk = len(text) < 4_000 and count_text(text) <= size
        if not self.is_one_chunk:
            self.ruler = ruler = ruler_for(text)
            self.cuts = [ruler.outside_blocks, ruler.sentences, ruler.words] if by == "sentence" else []
            self.cuts += [ruler.symbols, ruler.anywhere]  # the best kind of cut first

    def fill(self, start: int, done: int) -> tuple[int, int]:
        """The longest chunk from `start` that ends after `done`."""
        if self.is_one_chunk:
            return start, len(self.text)
        while not (end := self._furthest_end(start, done)):
            if start == done:
                letter = self.text[done]
                require_whole(
                    "size", self.size, count_text(letter), why=f", since {letter!r} takes that many"
                )
            start = max(start + 1, done - 1)  # a tiny size: the overlap leaves no room for one more character
        return start, end

    def step_back(self, start: int, end: int) -> int:
        """The first cut within the overlap of a chunk's end. At the least, one character is shared."""
        ruler = self.ruler
        first = ruler.before[end] - self.overlap
        reach = ruler.starts[first] if first > 0 else 0
        for allowed in self.cuts:
            at = reach - 1 if reach > start else start
            while (at := allowed.find(1, at + 1, end)) > 0:
                if ruler.count(at, end) <= self.overlap:
                    return at
        return max(start + 1, end - 1)

    def _furthest_end(self, start: int, done: int) -> int:
        """The last cut after `done` that keeps the chunk within its size, or 0 if there is none."""
        ruler, size = self.ruler, self.size
        starts, first = ruler.starts, ruler.before[start]
        reach = starts[first + size] if first + size < len(starts) else starts[-1]
        least = done
        if self.overlap and reach < starts[-1]:  # a chunk must be longer than what the next one takes from it
            least = max(done, start + 1, starts[first + self.overlap])
        for allowed in self.cuts:
            if allowed is ruler.anywhere:  # the last resort: any progress will do
                least, reach = done, max(reach, done + 2)
            end = reach + 1
            while (end := allowed.rfind(1, least + 1, end)) > 0:
                if ruler.count(start, end) <= size:
                    return end
        return 0


def ruler_for(text: str) -> Ruler:
    """The ruler of a text. Those of the last few texts are kept."""
    return _cached(text) if len(text) <= LONGEST_CACHED else Ruler(text)


_cached = lru_cache(maxsize=4)(Ruler)


def _token_starts(text: str) -> Any:
    """The offset of the character in which each token starts, then the length of the text."""
    tokens = encoding().encode_to_numpy(text, disallowed_special=())
    used = np.flatnonzero(np.bincount(tokens))
    lengths = np.zeros(encoding().n_vocab, np.int32)
    lengths[used] = [len(piece) for piece in encoding().decode_tokens_bytes(used.tolist())]
    in_bytes = np.insert(lengths[tokens], 0, 0).cumsum()
    continuations = np.flatnonzero(np.frombuffer(text.encode(), np.uint8) >> 6 == 0b10)  # of UTF-8
    return in_bytes - continuations.searchsorted(in_bytes, "right")


def _sentence_cuts(text: str, characters: Any) -> bytes:
    starts = np.array(sentence_starts(text)[1:-1], int)
    cuts = np.zeros(len(text) + 1, bool)
    cuts[starts - (characters[starts - 1] == " ")] = True  # a space is part of the next word's token
    cuts[-1] = True
    return cuts.tobytes()


def _outside_blocks(text: str, sentences: bytes) -> bytes:
    """The sentence ends that are not inside a code fence or a table."""
    cuts = bytearray(sentences)
    for block in _BLOCK.finditer(text) if "```" in text or "~~~" in text or "|\n|" in text else ():
        cuts[block.start() + 1 : block.end()] = bytes(len(block[0]) - 1)
    return bytes(cuts)


def _word_cuts(characters: Any) -> bytes:
    """Before the space that leads a word, or at a word that starts a line."""
    codes = characters.view("<u4")
    solid, beyond_ascii = codes > ord(" "), np.flatnonzero(codes > 127)
    solid[beyond_ascii] = ~np.strings.isspace(characters[beyond_ascii])
    cuts = np.zeros(len(codes) + 1, bool)
    cuts[:-2] = (codes[:-1] == ord(" ")) & solid[1:]
    cuts[1:-1] |= (codes[:-1] == ord("\n")) & solid[1:] & (codes[1:] != ord("/"))  # ".\n/" is one token
    cuts[[0, -1]] = True
    return cuts.tobytes()


def _symbol_cuts(characters: Any) -> bytes:
    beyond_ascii = np.flatnonzero(characters.view("<u4") > 127)
    cuts = np.ones(len(characters) + 1, bool)
    for joined in _JOINED.finditer(characters[beyond_ascii].tobytes().decode("utf-32-le")):
        cuts[beyond_ascii[joined.start() : joined.end()]] = False
    return cuts.tobytes()
