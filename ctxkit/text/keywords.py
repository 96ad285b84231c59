"""Keyword scores: BM25, from the bm25s library, on word stems."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # Japanese and Chinese, where each character counts as a word
_WORD = rf"[{_UNSPACED}]|[^\W{_UNSPACED}]+"


def keywords(texts: Sequence[str]) -> list[list[str]]:
    """Each text's word stems, so that "renews" matches "renewal", without words such as "the" and "what"."""
    import bm25s
    import Stemmer

    found: list[list[str]] = bm25s.tokenize(
        list(texts),
        token_pattern=_WORD,
        stopwords="en_plus",
        stemmer=Stemmer.Stemmer("english"),
        return_ids=False,
        show_progress=False,
    )
    return found


class Keywords:
    def __init__(self, texts: Sequence[str]) -> None:
        import bm25s

        self.size, self.bm25 = len(texts), bm25s.BM25()
        if texts:  # bm25s needs a word in the collection, so a text without any gets a blank one
            self.bm25.index([words or [" "] for words in keywords(texts)], show_progress=False)

    def scores(self, question: str) -> NDArray[np.float32]:
        """A row for each keyword of the question, with what that word earns each text."""
        rows = [self.bm25.get_scores([word]) for word in _asked(question)]
        return np.array(rows, np.float32).reshape(len(rows), self.size)


@lru_cache(maxsize=2_048)
def _asked(question: str) -> list[str]:
    return keywords([question])[0]
