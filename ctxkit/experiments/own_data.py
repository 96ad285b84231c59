"""A scenario from your own mail, chat or document."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ctxkit.experiments.proposals import propose_facts
from ctxkit.judge import finder, holds
from ctxkit.load.chats import Chat, load_chats
from ctxkit.load.facts import as_fact, load_facts
from ctxkit.messages import is_chat
from ctxkit.model import Model
from ctxkit.models.offline import OfflineModel
from ctxkit.scenarios import Fact, Scenario, texts_by_id
from ctxkit.strategies.chunking import chunk

QUESTION = "What are the amounts, dates, codes and decisions?"
GIVE_FACTS = "Give some, as in scenario_from(data, facts=[{'value': '$900', 'about': 'rent'}])."
LONGEST_PARAGRAPH = 500  # tokens
_FILE_NAME = re.compile(r"(?i).{1,300}\.(mbox|eml|csv|jsonl?|zip|gz|pdf|txt|md)")


class NoFactsError(ValueError):
    """There is nothing to judge a strategy by."""


def scenario_from(
    data: Any,
    facts: Iterable[Fact | dict[str, Any] | str] | str | Path | None = None,
    *,
    question: str = QUESTION,
    limit: int = 8_000,
    name: str = "",
    model: Model | None = None,
) -> Scenario:
    """A scenario from emails, a chat, a list of messages or texts, or one document's text.

    `facts` is a list, or the path of a YAML, JSON or CSV file. With none, facts are proposed: by rules, or
    by the live `model` if you give one.
    """
    if isinstance(data, list | tuple) and len(data) == 1 and isinstance(data[0], Chat):
        data = data[0]
    name = name or ("" if isinstance(data, str) else getattr(data, "title", ""))
    name, items = name or "your data", _items(data)
    if not items:
        raise NoFactsError(f"The data of {name!r} is empty: give at least one email, text or message.")
    texts = texts_by_id(items)
    if len(texts) < len(items):
        raise ValueError(f"Some emails of {name!r} share an id. Give each its own, as load_inbox does.")
    if is_chat(items) and items[-1]["role"] == "assistant":
        texts.popitem()  # no call reads the last reply

    if facts is None:
        proposed = propose_facts(items[: len(texts)], None if isinstance(model, OfflineModel) else model)
        if not (found := [fact for fact in proposed if holds(texts[fact.sources[0]], fact)]):
            raise NoFactsError(f"{name!r} has no decisions, requests or figures to judge. {GIVE_FACTS}")
        return Scenario(name, items, question, found, limit)

    given = load_facts(facts) if isinstance(facts, str | Path) else [as_fact(fact) for fact in facts]
    found, missing = _locate(list(dict.fromkeys(given)), texts)
    listed = "".join(f"\n  {fact.question} ({fact.answer})" for fact in missing[:20])
    report = f"{len(missing)} of {len(given)} facts are not in {name!r} beside their `about` words:{listed}"
    if not found:
        raise NoFactsError(report if given else "facts=[] lists none. Leave it out to have facts proposed.")
    if missing:
        warnings.warn(f"{report}\nThey are left out of the scores, and listed in .missing.", stacklevel=2)
    return Scenario(name, items, question, found, limit, missing=missing)


def scenarios_from(chats: Any, *, limit: int = 8_000) -> list[Scenario]:
    """A scenario for each chat, with automatic facts. Chats that have none are left out, with a warning."""
    scenarios, empty = [], []
    for n, chat in enumerate([chats] if isinstance(chats, Chat) or is_chat(chats) else chats):
        name = f"{n}: {chat.title}" if isinstance(chat, Chat) else str(n)
        try:
            scenarios.append(scenario_from(chat, limit=limit, name=name))
        except NoFactsError:
            empty.append(name)
    if not scenarios:
        raise NoFactsError(f"No chat has decisions, requests or figures to use as facts. {GIVE_FACTS}")
    if empty:
        warnings.warn(f"{len(empty)} chats have no facts and are left out: {empty!r:.300}", stacklevel=2)
    return scenarios


def _items(data: Any) -> Sequence[Any]:
    if isinstance(data, Path) or (isinstance(data, str) and _FILE_NAME.fullmatch(data)):
        raise TypeError(f"Load {data} first, with load_inbox, load_chats or load_document.")
    if isinstance(data, str):  # paragraphs are to a document what emails are to an inbox
        paragraphs = re.split(r"\n\s*\n", data)
        return [piece.text for paragraph in paragraphs for piece in chunk(paragraph, LONGEST_PARAGRAPH)]
    if isinstance(data, Chat):
        return data.messages
    if not isinstance(data, Iterable) or isinstance(data, bytes | dict):
        raise TypeError(f"Expected emails, a chat, a list of messages or a text, but got {data!r:.60}.")
    if are_chats(items := list(data)):
        raise ValueError(f"These are {len(items)} chats. Pick one, or use scenarios_from for all of them.")
    return load_chats(items)[0].messages if is_chat(items) else items  # they may be in Anthropic's form


def are_chats(items: Sequence[Any]) -> bool:
    return bool(items) and (isinstance(items[0], Chat) or is_chat(items[0]))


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
    lost = set(missing)
    return [sourced(fact) for fact in facts if fact not in lost], missing
