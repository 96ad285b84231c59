"""A text measured once: where its tokens start, and where it may be cut."""

from functools import lru_cache
from typing import Any

import numpy as np
import regex

from ctxkit.text.sentences import sentence_starts
from ctxkit.tokens import count_text, encoding

LONGEST_CACHED = 5_000_000  # characters; a ruler takes about ten bytes for each

# What is drawn as one with the character before: an accent, a skin tone, a joined emoji, half a flag.
_JOINED = regex.compile(r"[\p{M}\p{Emoji_Modifier}\U000e0020-\U000e007f]|\u200d.?|\p{RI}\K\p{RI}")


class Ruler:
    """`sentences`, `words`, `symbols` and `anywhere` have a byte for each offset: 1 where a cut may fall."""

    def __init__(self, text: str) -> None:
        self.text = text
        valid = text.encode(errors="replace").decode()  # a lone surrogate has no bytes to tokenize
        characters = np.frombuffer(valid.encode("utf-32-le"), "<U1")
        starts = _token_starts(valid)
        self.starts = starts.data  # token number -> offset
        runs = np.diff(starts, prepend=-1)
        self.before = np.arange(len(starts), dtype=np.int32).repeat(runs).data  # offset -> tokens before it
        self.sentences = _sentence_cuts(text, characters)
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
