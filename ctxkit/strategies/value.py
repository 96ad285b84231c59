"""Token value = relevance x specificity x uniqueness / tokens: keeping only what has it."""

import heapq
import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Annotated, Any, NamedTuple

import ctxkit as ck
from ctxkit.calls import as_items, item_text
from ctxkit.knobs import Knob, checked, require_whole
from ctxkit.messages import is_chat, is_plain, join_turns
from ctxkit.model import Model
from ctxkit.repair import split_history
from ctxkit.text import rarity, sentences, statements, stem
from ctxkit.tokens import count_text
from ctxkit.values import terms

OFF_TOPIC = 0.02  # the relevance of a text with no word of the question: at 0, nothing else would count
HALF_SPECIFIC = 10.0  # the total rarity of a text whose specificity is one half
NEGATIONS = {"no", "not", "never", "t"}  # "t" is the end of "don't"

_LIST_NUMBER = re.compile(r"\d\.")  # which looks like a sentence of its own


class Value(NamedTuple):
    """A text and its three factors, each from 0 to 1."""

    position: int
    text: str
    relevance: float  # how much of the question it mentions
    specificity: float  # how many rare words, amounts and dates it has
    uniqueness: float  # how much of that no better text has said
    tokens: int

    @property
    def value(self) -> float:
        return self.relevance * self.specificity * self.uniqueness / self.tokens


def token_values(items: Sequence[Any], question: str = "", budget: int | None = None) -> list[Value]:
    """Texts, emails or messages, best first. With a budget, only those chosen to fill it."""
    if budget is not None:
        require_whole("budget", budget, 0)
    if isinstance(items, str):
        raise TypeError(f"Expected a list of texts, such as sentences(text), but got the text {items!r:.40}.")
    texts = [item_text(item).strip() for item in items]
    queue = []
    for n, (text, share) in enumerate(zip(texts, relevance(texts, question), strict=True)):
        one = Value(n, text, share, specificity(text), 1.0, count_text(text + "\n\n"))
        queue.append((-one.value, one))
    heapq.heapify(queue)

    chosen: list[Value] = []
    said: set[str] = set()
    room = math.inf if budget is None else budget
    while queue:
        _, one = heapq.heappop(queue)
        if one.tokens > room:
            continue
        one = one._replace(uniqueness=uniqueness(one.text, said))
        if queue and one.value < -queue[0][0]:  # it repeats a chosen text, so it goes back in line
            heapq.heappush(queue, (-one.value, one))
        else:
            chosen.append(one)
            said.update(terms(one.text))
            room -= one.tokens
    return chosen


def select_by_value[T](items: Sequence[T], question: str, budget: int) -> list[T]:
    """The items of most value that fit in `budget` tokens, in their own order."""
    return [items[one.position] for one in sorted(token_values(items, question, budget))]


@checked
def by_token_value(
    data: Sequence[Any],
    question: str,
    model: ck.Model,
    budget: Annotated[int, Knob("Budget (tokens)", 50, 3_000, 50)] = 500,
) -> list[str]:
    """Keep the sentences of most value, each under its sender and subject.

    budget: the most tokens to keep
    """
    kept = ck.select_by_value(ck.labelled_sentences(data), question, budget)
    model.record("select", data, kept)
    return kept


def labelled_sentences(data: Any) -> list[str]:
    """Each sentence of the data, after its email's sender and subject or its speaker."""
    found = (one for item in as_items(data) for one in statements(item_text(item), short=False))
    return [one.label + one.text for one in found if not _LIST_NUMBER.fullmatch(one.text)]


def relevance(texts: Sequence[str], question: str) -> list[float]:
    """The share of the question's words in each text. A word that few texts have counts for more."""
    asked = _stems(question)
    matches = [asked & _stems(text) for text in texts]
    found_in = Counter(word for match in matches for word in match)
    weights = {word: math.log(1 + len(texts) / count) for word, count in found_in.items()}
    if not (total := math.fsum(weights.values())):
        return [OFF_TOPIC if asked else 1.0] * len(texts)
    return [max(OFF_TOPIC, math.fsum(weights[word] for word in match) / total) for match in matches]


def specificity(text: str) -> float:
    detail = math.fsum(map(rarity, set(terms(text))))
    return detail / (detail + HALF_SPECIFIC)


def uniqueness(text: str, said: set[str]) -> float:
    """The share of a text's detail that is not among the terms already said."""
    own = set(terms(text))
    return math.fsum(map(rarity, own - said)) / (math.fsum(map(rarity, own)) or 1)


@lru_cache(maxsize=16_384)
def _stems(text: str) -> frozenset[str]:
    return frozenset(stem(term) for term in terms(text) if rarity(term)) - {""}


def drop_redundant(data: Sequence[Any], question: str, model: Model, state: dict[str, Any]) -> list[Any]:
    """Keep a sentence if it has a negation or a telling word that is new. The newest turns stay whole."""
    if not is_chat(data):
        news = _mail_news(data)
        model.record("drop redundant", data, news)
        return news

    head, old, recent = split_history(data, 3)
    older = join_turns(old)
    checked, said = state.get("checked", []), state.get("said", set())
    if older[: len(checked)] != checked:  # something else has changed the history since
        checked, said = [], set()
    kept = older[: len(checked)]
    for message in older[len(checked) :]:
        if is_plain(message):
            whole = sentences(message["content"])
            if (news := _news(whole, said)) != whole:
                before, message = message, message | {"content": " ".join(news)}
                model.record("drop redundant", before, [message] if news else [])
            said.update(terms(message["content"]))
        if not is_plain(message) or message["content"]:
            kept.append(message)
    state |= {"checked": checked + list(map(dict, kept[len(checked) :])), "said": said}
    return head + kept + recent


def _mail_news(data: Sequence[Any]) -> list[str]:
    """A line for each email, so that its sender and subject are not repeated at every sentence."""
    said: set[str] = set()
    found = [one for item in data for one in statements(item_text(item))]
    kept = [one for one in found if _news([one.label + one.text], said)]
    by_label = groupby(kept, key=lambda one: one.label)
    return [label + " ".join(one.text for one in some) for label, some in by_label]


def _news(texts: Iterable[str], said: set[str]) -> list[str]:
    kept = []
    for text in texts:
        if uniqueness(text, said) or not NEGATIONS.isdisjoint(terms(text)):
            kept.append(text)
            said.update(terms(text))
    return kept
