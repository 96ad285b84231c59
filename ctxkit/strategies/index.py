"""A search index over texts."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import bm25s
import numpy as np
import Stemmer

from ctxkit.models.embeddings import minilm
from ctxkit.models.requests import Embedder
from ctxkit.models.vector_store import stored_vectors
from ctxkit.tokens import count_text

Method = Literal["keywords", "embeddings", "both"]


class Hit(NamedTuple):
    position: int
    score: float
    text: str


def words(texts: Sequence[str]) -> Any:
    return bm25s.tokenize(
        list(texts), stemmer=Stemmer.Stemmer("english"), return_ids=False, show_progress=False
    )


class Index:
    def __init__(
        self, texts: Sequence[Any], method: Method = "both", embedder: Embedder | None = None
    ) -> None:
        self.texts, self.method = [str(text) for text in texts], method
        self.bm25 = bm25s.BM25()
        self.bm25.index(words(self.texts), show_progress=False)
        if method != "keywords":
            self.embedder = embedder or minilm()
            self.vectors = stored_vectors(self.texts, self.embedder)

    def search(self, question: str, budget: int | None = None, k: int | None = None) -> list[Hit]:
        parts = []
        if self.method != "embeddings":
            parts.append(self.bm25.get_scores(words([question])[0] or [""]))
        if self.method != "keywords":
            parts.append(self.vectors @ stored_vectors([question], self.embedder)[0])
        scores = sum((part - part.mean()) / (part.std() or 1) for part in parts)
        hits = []
        for n in np.argsort(-scores, kind="stable")[: k or (None if budget else 5)]:
            if budget is not None and (budget := budget - count_text(self.texts[n])) < 0:
                break
            hits.append(Hit(int(n), float(scores[n]), self.texts[n]))
        return hits
