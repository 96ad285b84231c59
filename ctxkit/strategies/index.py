"""A search index: keywords and meaning, with each text helped by its neighbours."""

import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Any, Literal, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from ctxkit.calls import Embedder, item_text
from ctxkit.knobs import require_many, require_whole
from ctxkit.models.embeddings import DownloadError, Vectors, minilm, stored_vectors
from ctxkit.text import stems
from ctxkit.tokens import count_text, fill

Method = Literal["keywords", "embeddings", "both"]
Scores = NDArray[np.floating[Any]]  # one for each text

FADE, REACH = 0.6, 4  # the share of a keyword's score that reaches the next text, and how many it reaches
TOPIC, TOPIC_REACH = 0.5, 8  # the weight of the mean score around a text, and how many texts on each side


class Keywords:
    """BM25: a word earns a text more if it is rare elsewhere, if it is repeated, and if the text is short."""

    def __init__(self, texts: Sequence[str]) -> None:
        counts = [Counter(stems(text)) for text in texts]
        self.found: dict[str, dict[int, int]] = defaultdict(dict)  # word -> position -> mentions
        for position, own in enumerate(counts):
            for word, mentions in own.items():
                self.found[word][position] = mentions
        lengths = np.array([own.total() for own in counts])
        self.damping = 1.5 * (0.25 + 0.75 * lengths * len(texts) / max(1, int(lengths.sum())))

    def scores(self, question: str) -> Scores:
        """A row for each keyword of the question, with what that word earns each text."""
        asked = [self.found[word] for word in stems(question) if word in self.found]
        rows = np.zeros((len(asked), len(self.damping)))
        for row, found in zip(rows, asked, strict=True):
            row[list(found)] = list(found.values())
            row *= np.log(1 + (len(row) - len(found) + 0.5) / (len(found) + 0.5)) / (row + self.damping)
        return rows


class Hit(NamedTuple):
    position: int  # in the index's texts
    score: float
    text: str


class Index:
    """Texts to search. Give them in reading order, or else pass `neighbours=False`.

    If the embedding model cannot be fetched, "embeddings" raises an error. "both" warns and goes on with
    keywords: `method` then says so, and `note` says why.
    """

    def __init__(
        self,
        texts: Iterable[Any],
        method: Method = "both",
        neighbours: bool = True,
        embedder: Embedder | None = None,
    ) -> None:
        require_many(texts)
        if method not in get_args(Method):
            raise ValueError(f"method={method!r} is not allowed: use 'keywords', 'embeddings' or 'both'.")
        self.texts = [item_text(text) for text in texts]
        self.method, self.neighbours, self.note = method, neighbours, ""
        if method != "keywords" and self.texts:
            try:
                self.embedder = embedder or minilm()
                self.vectors = stored_vectors(self.texts, self.embedder)
            except DownloadError as error:
                if method == "embeddings":
                    raise
                self.method, self.note = "keywords", f"Searching by keywords alone. {error}"
                warnings.warn(self.note, stacklevel=2)

    def scores(self, question: str) -> Scores:
        """How well each text matches the question."""
        total: Scores = np.zeros(len(self.texts))
        if self.method != "embeddings":
            by_word = self.keywords.scores(question)
            total += standardize((spread(by_word) if self.neighbours else by_word).sum(axis=0))
        if self.method != "keywords":
            total += standardize(self.vectors @ question_vector(question, self.embedder))
        return total + TOPIC * mean_around(total) if self.neighbours else total

    def search(self, question: str, budget: int | None = None, k: int | None = None) -> list[Hit]:
        """The best texts first: at most `k`, and at most `budget` tokens of them. With neither, five."""
        if not isinstance(question, str):
            raise TypeError(f"question={question!r:.60} is not allowed: use a string.")
        if k is not None:
            require_whole("k", k, 1)
        if budget is not None:
            require_whole("budget", budget, min(self.sizes, default=1), why=", so that one text fits")
        if not self.texts or not question.strip():
            return []
        scores = self.scores(question)
        ranked = np.argsort(-scores, kind="stable").tolist()
        chosen = ranked[: k or 5] if budget is None else fill(ranked, self.sizes.__getitem__, budget)[:k]
        return [Hit(n, float(scores[n]), self.texts[n]) for n in chosen]

    @cached_property
    def keywords(self) -> Keywords:
        return Keywords(self.texts)

    @cached_property
    def sizes(self) -> list[int]:
        return [max(1, count_text(text)) for text in self.texts]

    def __repr__(self) -> str:
        return f"<Index of {len(self.texts):,} texts, method={self.method!r}, neighbours={self.neighbours}>"


def standardize(scores: Scores) -> Scores:
    """Standard deviations above the mean: one scale, on which keyword scores and cosines can be added."""
    return (scores - float(scores.mean())) / max(float(scores.std()), 1e-6)


def spread(by_word: Scores) -> Scores:
    """A word counts in full where it stands, and less at each step away: a reply seldom repeats it."""
    reached = by_word.copy()
    for step in range(1, REACH + 1):
        faded = FADE**step * by_word
        reached[:, step:] = np.maximum(reached[:, step:], faded[:, :-step])
        reached[:, :-step] = np.maximum(reached[:, :-step], faded[:, step:])
    return reached


def mean_around(scores: Scores) -> Scores:
    """High where a whole stretch of texts is on the topic."""
    width = 2 * TOPIC_REACH + 1
    return np.convolve(scores, np.ones(width) / width)[TOPIC_REACH:-TOPIC_REACH]


@lru_cache(maxsize=2_048)
def question_vector(question: str, embedder: Embedder) -> Vectors:
    return np.asarray(embedder.embed([question])[0], np.float32)


def index_of(
    items: Iterable[Any], method: Method = "both", neighbours: bool = True, embedder: Embedder | None = None
) -> Index:
    """An `Index` that is built once for the same texts, and can then be asked many questions."""
    require_many(items)
    return _remembered(tuple(map(item_text, items)), method, neighbours, embedder)


_remembered = lru_cache(maxsize=6)(Index)
