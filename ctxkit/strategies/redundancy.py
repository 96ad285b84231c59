"""Dropping the sentences that say nothing new."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from ctxkit.calls import item_text
from ctxkit.messages import is_chat, is_plain, join_turns
from ctxkit.model import Model
from ctxkit.repair import split_history
from ctxkit.strategies.value import uniqueness
from ctxkit.text import sentences, statements
from ctxkit.values import terms

NEGATIONS = {"no", "not", "never", "t"}  # "t" is the end of "don't"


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
