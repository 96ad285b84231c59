"""The offline model's way to turn a conversation into keys and values."""

from collections.abc import Iterable
from functools import lru_cache

from ctxkit.models.statements import Statement, statements
from ctxkit.text.terms import kind, terms

KEY_WORDS = 2


def key_values(texts: Iterable[str], known: Iterable[str] = ()) -> dict[str, str]:
    """Each sentence that states a figure, under a key made of the words beside it and the figure's kind.

    A sentence with the words and the kind of a known key is taken to update it.
    """
    keys = [key for key in known if key]
    found = {}
    for text in texts:
        for statement in statements(text):
            if key := _key(statement):
                words = {*statement.weights, *map(kind, statement.weights)}
                found[next((old for old in keys if _words(old) <= words), key)] = statement.text
    return found


def _key(statement: Statement) -> str | None:
    said = terms(statement.text)
    figures = [n for n, term in enumerate(said) if kind(term)]
    words = [n for n, term in enumerate(said) if not kind(term) and term in statement.weights]
    if not figures or not words or statement.text.endswith("?"):
        return None
    figure = max(figures, key=lambda n: statement.weights[said[n]])
    # A subject mostly comes before its figure, so words after it count as further away.
    nearest = sorted(words, key=lambda n: figure - n if n < figure else 3 * (n - figure))[:KEY_WORDS]
    return " ".join([*(said[n] for n in sorted(nearest)), str(kind(said[figure]))])


@lru_cache(maxsize=4_096)
def _words(key: str) -> frozenset[str]:
    return frozenset(key.split())
