"""Proposing facts for data that has no labels: its amounts, dates and codes, and what its tool calls use."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from ctxkit.judge import holds, sentences_with_value
from ctxkit.messages import ROLES, Message, tool_calls
from ctxkit.scenarios import Fact
from ctxkit.text import Statement, rarity, statements
from ctxkit.values import figures, kind, terms

MOST = 150  # more would crowd the fact map and tell no more
MOST_IN_A_SENTENCE = 10
FEW = 3  # with fewer facts than this, names and plain numbers are proposed too
_NAME = re.compile(r"(?P<inside>(?<=[a-z,] ))?\b[A-Z]\w+(?: [A-Z]\w+)*|(?P<code>(?<=`)[a-z]\w{3,40}(?=`))")
_ADDRESS = re.compile(r"(?:https?://|www\.)\S+|(?<!\S)\S+@\S+")  # their digits are nobody's facts


def propose_facts(texts: dict[str, str], messages: dict[str, Message]) -> list[Fact]:
    """Facts spread evenly over `texts`, which are by source id. In a chat, `messages` has the same ids."""
    facts = _propose(texts, messages, widely=False)
    facts = facts if len(facts) >= FEW else _propose(texts, messages, widely=True)
    return facts or _propose(texts, messages, widely=False, from_tools=True)


def _propose(
    texts: dict[str, str], messages: dict[str, Message], widely: bool, from_tools: bool = False
) -> list[Fact]:
    used = {fact.value: fact for fact in _used_by_tools(texts, messages)}
    # Most of a tool result is never needed, so only what a later call used counts from there,
    # unless the rest of the log has nothing to offer.
    said = [source for source in texts if source not in messages or _is_speech(messages[source])]
    said += [source for source, message in messages.items() if from_tools and message["role"] == "tool"]
    stated: dict[object, Fact] = {}
    for source in _spread(said, 20 * MOST):
        for statement in statements(texts[source]):
            for fact in _stated(statement, source, widely):
                if fact.value not in used:
                    stated.setdefault((terms(fact.answer), fact.about), fact)
    kept = _spread(list(used.values()), MOST)
    candidates = _spread(list(stated.values()), MOST - len(kept))
    return kept + [fact for fact in candidates if holds(texts[fact.sources[0]], fact)]


def _stated(statement: Statement, source: str, widely: bool) -> Iterator[Fact]:
    """Each value in a sentence, with the nearest telling word as its subject."""
    sentence = _ADDRESS.sub(" ", statement.text[:1_000])
    heading = _telling(statement.label)[:1] if statement.label.startswith("[") else []
    for sort, value in islice(_values(sentence, widely), MOST_IN_A_SENTENCE):
        before, after = _telling(sentence[: value.start()]), _telling(sentence[value.end() :])
        if about := list(dict.fromkeys(heading + (before[-1:] or after[:1]))):
            question = f"Which {sort} goes with “{' '.join(about)}” in {source}?"
            yield Fact(question, (value[0],), tuple(about), (source,), automatic=True)


def _values(sentence: str, widely: bool) -> Iterator[tuple[str, re.Match[str]]]:
    """Amounts, dates, times and codes; or, widely, names and numbers other than a list's own as well."""
    for figure in figures(sentence):
        sort = str(kind(term := terms(figure[0])[0]))
        if sort == "number" and not (widely and figure.start()):
            continue
        if sort != "code" or 5 <= len(term) <= 24:
            yield sort, figure
    if widely:
        # A capital tells of a name only inside a sentence.
        yield from (
            ("name", name) for name in _NAME.finditer(sentence) if name.lastgroup and _telling(name[0])
        )


def _used_by_tools(texts: dict[str, str], messages: dict[str, Message]) -> Iterator[Fact]:
    """Each identifier in a tool call's arguments that the user or a tool had given before."""
    first_said: dict[str, str] = {}
    for source, message in messages.items():
        for tool, arguments in tool_calls(message):
            for key, value in _arguments(arguments):
                marks = [term for term in terms(value) if kind(term) or "_" in term]
                if len(value) in range(4, 60) and marks and (origin := first_said.get(marks[0])):
                    question = f"Which {key} does {tool} use in {source}?"
                    fact = Fact(question, (value,), (), (origin,), automatic=True)
                    yield from _labelled(fact, key, texts[origin])
        if message["role"] in ("user", "tool"):
            for term in terms(texts[source]):
                first_said.setdefault(term, source)


def _labelled(fact: Fact, key: str, text: str) -> list[Fact]:
    """The fact with its argument's name, or the word before it in its source, as its subject."""
    sentence = next(iter(sentences_with_value(text, fact)), "")
    before = _telling(sentence.partition(fact.answer)[0])[-1:]
    names = "|".join(dict.fromkeys([key, *key.split("_"), *before]))
    return [form for form in (replace(fact, about=(names,)), fact) if holds(text, form)][:1]


def _arguments(arguments: str) -> Iterator[tuple[str, str]]:
    """Every string in the arguments, however deep, with the key that it stands under."""
    try:
        todo: list[tuple[str, Any]] = [("value", json.loads(arguments))]
    except (ValueError, RecursionError):  # models do write broken JSON, and logs keep it
        return
    while todo:
        key, value = todo.pop()
        if isinstance(value, str):
            yield key, value
        elif isinstance(value, dict | list):
            todo += value.items() if isinstance(value, dict) else [(key, item) for item in value]


def _is_speech(message: Message) -> bool:
    return message["role"] in ("user", "assistant") and not message.get("tool_calls")


def _telling(text: str) -> list[str]:
    return [term for term in terms(text) if not kind(term) and term not in ROLES and rarity(term) > 0.1]


def _spread(items: list[Any], most: int) -> list[Any]:
    return items if len(items) <= most else [items[n * len(items) // most] for n in range(most)]
