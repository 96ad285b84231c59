"""The offline model's way to turn a conversation into keys and values.

A key is a topic and the sort of value that it has, as in `hotel budget amount: $240 a night`.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from ctxkit.grammar import Span, parse
from ctxkit.identifiers import identifiers
from ctxkit.text import WISH, sentences, stems
from ctxkit.values import figures, kind, terms

KEY_WORDS = 3
RIVALS = 300  # so many of the newest keys are compared with a new one
LONGEST = 1_000  # characters; of a longer clause, which is pasted data and not speech, only the start is read
PREFERENCE = "preference"
MACHINES = ("assistant", "tool")

Found = tuple[str, str, str] | None  # a topic, a sort and a value

_UNIT = re.compile(r"(?i)(?P<rate> ?%| percent)|(?P<length>[ -](?:min|hour|day|night|week|month|year)\w*)")
_SLIGHT = re.compile(r".{1,3}|(19|20)\d\d|\d+(st|nd|rd|th|s)")
_NAME = re.compile(r"\b(?:is|are|was|called|named|to|for|at|in|with|from) \"?(?P<name>[A-Z][a-z]+)")
_CHANGE = re.compile(
    r"(?i)\b(now|new|instead|actually|after all|(mov|chang|updat|revis|rais|lower|switch)\w+)\b"
)
_LIMITS = r"(?:no|not|never|only|if|unless|until|except|excluding|without|but|\w+n['’]t)\b"
_CLAUSE_END = re.compile(r"; | [—–-] |, (?:and|so|because|since) | (?:because|so (?=I|we|the)\b)")
_SUBJECT = re.compile(r"(?i).*(?=\b(?:I|we|he|she|they)\b)")
_CALL = re.compile(r"(?m)^\w+\(\{.*")
_ASIDE = re.compile(rf"(?i), (?!\d|.{{0,200}}\b{_LIMITS})")
_OPENING = re.compile(
    r"(?i)^\W*?(?:(?:and|but|so|oh|ok|also|well|yes|which|is|are|it|it['’]s|they|an?|the)\b[ ,]+|[:,-] )+"
)


class Entry(NamedTuple):
    topic: str
    sort: str  # amount, date, preference and so on
    value: str
    changes: bool  # is it worded as a change, as in "now $240"?


def key_values(texts: Iterable[str], known: Iterable[str] = ()) -> dict[str, str]:
    """The figures, names and preferences in the texts. An update gets the known key that it replaces."""
    keys = dict.fromkeys(filter(None, known))  # oldest first
    found: dict[str, str] = {}
    for text in texts:
        here: dict[str, list[str]] = {}
        for entry in _entries(text):
            named = entry.sort in ("name", *entry.topic.split())
            own = entry.topic if named else f"{entry.topic} {entry.sort}"
            key = next((old for old in list(keys)[: -RIVALS - 1 : -1] if _updates(entry, own, old)), own)
            # In one message, two values with one key are a list and not a correction.
            here[key] = [entry.value] if entry.changes else [*here.get(key, ()), entry.value]
        keys |= dict.fromkeys(here)
        found |= {key: "; ".join(dict.fromkeys(values)) for key, values in here.items()}
    return found


def _updates(entry: Entry, key: str, old_key: str) -> bool:
    """Is it the same key, or a shorter or longer name for it that ends alike or comes with a change?"""
    new, old = _stems(key), _stems(old_key)
    if not entry.changes or min(len(new), len(old)) < 2:
        return new == old
    return new[-1] == old[-1] and (set(new) <= set(old) or set(old) <= set(new))


@lru_cache(maxsize=4_096)
def _stems(key: str) -> tuple[str, ...]:
    return tuple(stems(key)) or (key,)


@lru_cache(maxsize=4_096)
def _entries(text: str) -> tuple[Entry, ...]:
    if text.startswith("tool: ") and text[6:7] in "{[":
        return tuple(Entry(k, "name", v, False) for k, v in dict.fromkeys(identifiers(text[6:])) if k)
    speaker, _, said = text.partition(": ") if re.match(r"\w+: ", text) else ("user", "", text)
    owner = "" if speaker in ("user", *MACHINES) else f"{speaker}'s "
    entries, last_topic = [], ""
    for sentence in sentences(_CALL.sub("", said).replace("**", "")):
        for clause in () if sentence.endswith("?") else _CLAUSE_END.split(sentence.rstrip(".!:")):
            clause = clause[:LONGEST]
            masked = clause
            for _, start, end in _figures(clause):
                masked = masked[:start] + "#" * (end - start) + masked[end:]
            phrases = parse(masked).things
            found = _preference(clause, phrases, speaker) or _fact(clause, phrases, speaker, last_topic)
            if found and found[2]:
                entries.append(Entry(owner + found[0], *found[1:], bool(_CHANGE.search(sentence))))
            last_topic = _name(phrases[-1]) if phrases else last_topic  # what an "it" would mean
    return tuple(entries)


def _figures(clause: str) -> list[tuple[str, int, int]]:
    """The sort, start and end of each value that is worth a key. A small bare number is not."""
    found = [("code", *address.span()) for address in re.finditer(r"\b[\w.+-]{1,64}@\w[\w.-]*\w", clause)]
    for figure in figures(clause):
        sort, unit = str(kind(terms(figure[0])[0])), _UNIT.match(clause, figure.end())
        if unit and sort == "number":
            found.append((str(unit.lastgroup), figure.start(), unit.end()))
        elif sort not in ("number", "code") or not _SLIGHT.fullmatch(figure[0]):
            found.append((sort.replace("number", "code"), *figure.span()))
    return sorted(found, key=lambda each: each[1])


def _preference(clause: str, phrases: list[Span], speaker: str) -> Found:
    """A person's taste or rule. It stays whole, since any word may reverse it."""
    if speaker in MACHINES or not phrases or not (cue := WISH.search(clause)):
        return None
    start = cue.start() if cue[0].startswith(("I ", "I'", "i ", ",")) else 0
    topic = next((phrase for phrase in phrases if phrase.start >= start), None)
    start = start if topic and not re.search(_LIMITS, clause[:start]) else 0
    topic = topic or phrases[-1]
    sort, _, end = next(iter(_figures(clause)), ("", 0, 0))  # a rule on times does not replace one on fares
    return f"{_name(topic)} {sort}".strip(), PREFERENCE, _trim(clause, start, max(cue.end(), topic.end, end))


def _fact(clause: str, phrases: list[Span], speaker: str, last_topic: str) -> Found:
    """The first figure, or a name that a person gives, under the phrase that it belongs to."""
    named = [("name", *name.span("name")) for name in _NAME.finditer(clause) if speaker not in MACHINES]
    if not (values := _figures(clause) or named):
        return None
    sort, start, end = values[0]
    phrases = [phrase for phrase in phrases if phrase.text.lower() != sort]
    before = [phrase for phrase in reversed(phrases) if phrase.end <= start]
    after = [phrase for phrase in phrases if phrase.start >= end and phrase.preposition in ("", "for", "on")]
    if sort != "name" and last_topic and not before and re.match(r"(?i)it\b", clause):
        return last_topic, sort, _trim(clause, 0, end)
    # The nearest phrase before it, unless that is a mere "in Berlin" or "with Ann"; else one after it.
    topic = next(iter([phrase for phrase in before if not phrase.preposition] + before + after), None)
    if not topic or (sort == "name" and not before):
        return None
    if re.search(rf"(?i)\b{_LIMITS}", clause[: topic.end]):
        begin = 0
    elif topic.start > start or (sort == "name" and clause[: topic.start].count(" ") > 1):
        begin = subject.end() if (subject := _SUBJECT.match(clause, 0, min(start, topic.start))) else 0
    else:
        begin = topic.end
    return _name(topic), sort, _trim(clause, begin, max(end, topic.end))


def _name(topic: Span) -> str:
    return " ".join(topic.text.split()[-KEY_WORDS:])


def _trim(clause: str, start: int, needed: int) -> str:
    """The clause from `start`, without its opening words, or an aside after what is `needed`."""
    aside = _ASIDE.search(clause, max(start, needed))
    return _OPENING.sub("", clause[start : aside.start() if aside else None].strip()).strip(", ")
