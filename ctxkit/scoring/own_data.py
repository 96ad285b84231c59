"""A scenario from your own mail, chat or document."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ctxkit.scoring.judge import finder
from ctxkit.scoring.proposals import propose_facts
from ctxkit.sources.chats import is_chat, is_system
from ctxkit.sources.facts import Fact, as_fact, load_facts
from ctxkit.sources.scenarios import Scenario, texts_by_id
from ctxkit.strategies.chunking import chunk

QUESTION = "What are the amounts, dates, codes and decisions?"
LONGEST_PARAGRAPH = 500  # tokens


class NoFactsError(ValueError):
    """There is nothing to judge a strategy by."""


def scenario_from(
    data: Any,
    facts: Iterable[Fact | dict[str, Any] | str] | str | Path | None = None,
    *,
    question: str = QUESTION,
    limit: int = 8_000,
    name: str = "",
) -> Scenario:
    """A scenario from emails, a chat, a list of messages or texts, or one document's text.

    `facts` is a list, or the path of a YAML, JSON or CSV file. With none, facts are proposed automatically.
    """
    name = name or getattr(data, "title", "") if not isinstance(data, str) else name
    name, items = name or "your data", _items(data)
    if not items:
        raise NoFactsError(f"The data of {name!r} is empty: give at least one email, text or message.")
    texts = texts_by_id(items)
    messages = dict(zip(texts, items, strict=True)) if is_chat(items) else {}
    if messages and items[-1]["role"] == "assistant":
        texts.popitem()  # no call reads the last reply

    if facts is None:
        spoken = {source: m for source, m in messages.items() if source in texts and not is_system(m)}
        found = propose_facts({source: texts[source] for source in spoken or texts}, spoken)
        if not found:
            raise NoFactsError(f"{name!r} has no amounts, dates or codes to use as facts: pass facts=[...].")
        return Scenario(name, items, question, found, limit)

    given = load_facts(facts) if isinstance(facts, str | Path) else [as_fact(fact) for fact in facts]
    found, missing = _locate(list(dict.fromkeys(given)), texts)
    listed = "".join(f"\n  {fact.question} ({fact.answer})" for fact in missing)
    report = f"{len(missing)} of {len(given)} facts are not in {name!r} beside their `about` words:{listed}"
    if not found:
        raise NoFactsError(report)
    if missing:
        warnings.warn(f"{report}\nThey are left out of the scores, and listed in .missing.", stacklevel=2)
    return Scenario(name, items, question, found, limit, missing=missing)


def scenarios_from(chats: Iterable[Any], *, limit: int = 8_000) -> list[Scenario]:
    """A scenario for each chat, with automatic facts. Chats that have none are left out, with a warning."""
    scenarios, empty = [], []
    for n, chat in enumerate(chats):
        name = f"{n}: {getattr(chat, 'title', '')}".removesuffix(": ")
        try:
            scenarios.append(scenario_from(chat, limit=limit, name=name))
        except NoFactsError:
            empty.append(name)
    if not scenarios:
        raise NoFactsError("No chat has amounts, dates or codes to use as facts: see scenario_from(facts=).")
    if empty:
        warnings.warn(f"{len(empty)} chats have no facts and are left out: {empty!r:.300}", stacklevel=2)
    return scenarios


def _items(data: Any) -> Sequence[Any]:
    if isinstance(data, Path):
        raise TypeError(f"Load {data} first, with load_inbox, load_chats or load_document.")
    if isinstance(data, str):  # paragraphs are to a document what emails are to an inbox
        paragraphs = re.split(r"\n\s*\n", data)
        return [piece.text for paragraph in paragraphs for piece in chunk(paragraph, LONGEST_PARAGRAPH)]
    items = list(getattr(data, "messages", data))
    if len(items) == 1 and hasattr(items[0], "messages"):
        return _items(items[0])
    if items and (hasattr(items[0], "messages") or is_chat(items[0])):
        raise ValueError(f"These are {len(items)} chats. Pick one, or use scenarios_from for all of them.")
    return items


def _locate(facts: list[Fact], texts: dict[str, str]) -> tuple[list[Fact], list[Fact]]:
    """The facts that the data states, each with its sources, and those that it does not."""
    parts = tuple(dict.fromkeys(part for fact in facts for part in fact.parts or (fact,)))
    find, stated_in = finder(parts), defaultdict(list)
    for source, text in texts.items():
        for n in find(text):
            stated_in[parts[n]].append(source)

    def sourced(fact: Fact) -> Fact:
        if fact.parts:
            return replace(fact, parts=tuple(map(sourced, fact.parts)), sources=())
        known = tuple(source for source in fact.sources if source in texts)
        return replace(fact, sources=known or tuple(stated_in[fact][:1]))

    missing = [fact for fact in facts if not all(stated_in[part] for part in fact.parts or (fact,))]
    return [sourced(fact) for fact in facts if fact not in missing], missing
