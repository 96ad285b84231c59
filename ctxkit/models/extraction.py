"""Offline extraction: for each field, the value that stands nearest to the words of its description."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

from ctxkit.calls import Schema
from ctxkit.models.cues import Cue, Field, features, field
from ctxkit.quotes import own_words
from ctxkit.structured import CITES
from ctxkit.text import names, points_back, rarity, sender_of, sentences, topic_of
from ctxkit.values import CODE, figures, kind, terms

NEAR = 45  # characters before a value in which a cue counts twice; half as many after it
LONGEST = 600  # characters of a sentence that are looked at
SENTENCES = 3  # the most that a field of free text takes

_HEADER = re.compile(r"\A(?:(?:From|To|Cc|Date|Subject): ?.*(?:\n|\Z))+")
_NOT_DONE = re.compile(r"(?i)\b(if|unless|any ?time|can|cancel|will not|won.t)\b|\?")


class Guess(NamedTuple):
    score: float  # 0 for what every email has, such as a sender, which alone does not make a record
    value: str


SCORE = attrgetter("score")


class Letter(NamedTuple):
    headers: dict[str, str]
    lines: list[tuple[str, set[Cue]]]  # each sentence with its features, and those of one it points back to
    said: set[Cue]  # the features of all of it


def extract(texts: Sequence[str], schema: Schema) -> dict[str, Any]:
    """A record for each text or thread that states any field. In a thread, a field takes its best guess."""
    threads: list[list[int]] = []
    by_topic: dict[str, list[int]] = {}
    for n, text in enumerate(texts, 1):
        topic = topic_of(subject := _letter(text).headers.get("Subject", ""))
        if topic == subject or topic not in by_topic:
            threads.append([])
            by_topic[topic] = threads[-1]
        by_topic[topic].append(n)

    records, cited = [], set()
    for thread in threads:
        guesses = {n: _guesses(texts[n - 1], tuple(schema.items())) for n in thread}
        if telling := [n for n in thread if any(guess.score for guess in guesses[n].values())]:
            best: dict[str, Guess] = {}
            for name, guess in (pair for n in telling for pair in guesses[n].items()):
                best[name] = max(guess, best.get(name, guess), key=SCORE)
            records.append(
                dict.fromkeys(schema) | {name: best[name].value for name in best} | {CITES: telling}
            )
            cited.update(telling)
    return {"records": records, "none": [n for n in range(1, len(texts) + 1) if n not in cited]}


@lru_cache(maxsize=1_024)
def _letter(text: str) -> Letter:
    header = found[0] if (found := _HEADER.match(text)) else ""
    headers = dict(re.findall(r"(?m)^(\w+): *(.*?)\s*$", header))
    lines = [(line[:LONGEST], features(line[:LONGEST])) for line in sentences(own_words(text[len(header) :]))]
    joined = [
        (line, own | lines[n - 1][1] if n and points_back(line) else own)
        for n, (line, own) in enumerate(lines)
    ]
    return Letter(headers, joined, features(headers.get("Subject", "")).union(*(own for _, own in lines)))


@lru_cache(maxsize=4_096)
def _guesses(text: str, schema: tuple[tuple[str, str], ...]) -> dict[str, Guess]:
    fields = {name: field(name, description) for name, description in schema}
    best = {name: max(_candidates(_letter(text), fields[name]), key=SCORE, default=None) for name in fields}
    found = {name: guess for name, guess in best.items() if guess and guess.value}
    if all(wanted.kind in ("sent", "party") for wanted in fields.values()):
        return {name: guess._replace(score=1) for name, guess in found.items()}
    return found


def _candidates(letter: Letter, wanted: Field) -> Iterator[Guess]:
    if wanted.kind == "sent":
        yield Guess(0, letter.headers.get("Date", ""))
    elif wanted.kind == "party":
        yield Guess(0, _party(letter))
    elif wanted.kind == "choice":
        yield from _choices(letter, wanted)
    elif wanted.kind == "text":
        yield from _passage(letter, wanted)
    else:
        yield from (guess for guess in _values(letter, wanted) if guess.score > 0)


def _values(letter: Letter, wanted: Field) -> Iterator[Guess]:
    for line, own in letter.lines:
        if own.isdisjoint(wanted.weights) or not (places := _places(line, wanted.kind)):
            continue
        for n, (start, end) in enumerate(places):
            after_last = places[n - 1][1] if n else 0
            next_start = places[n + 1][0] if places[n + 1 :] else len(line)
            before = features(line[max(after_last, start - NEAR) : start])
            near = before | features(re.split("[,;.]", line[end : min(next_start, end + NEAR // 2)])[0])
            if not wanted.needs or not wanted.needs.isdisjoint(near):
                yield Guess(_score(own, wanted, least=0) + 2 * _score(near, wanted), line[start:end])


def _places(line: str, wanted: str) -> list[tuple[int, int]]:
    """Where the values of a kind stand."""
    if wanted == "name":
        return [(start := line.find(name), start + len(name)) for name in names(line)]
    if wanted == "code":
        return [found.span() for found in CODE.finditer(line)]
    return [span for sort, span in _figures(line) if sort == wanted]


@lru_cache(maxsize=16_384)
def _figures(line: str) -> list[tuple[str | None, tuple[int, int]]]:
    found = ((terms(each[0])[0], each.span()) for each in (figures(line) if re.search(r"\d", line) else ()))
    return [(kind(term), span) for term, span in found if term[1:] != "0"]


def _passage(letter: Letter, wanted: Field) -> Iterator[Guess]:
    """The sentences with the most cues, in their order. Unless it has a figure, one cue is too few."""
    fitting = [
        Guess(score, line)
        for line, own in letter.lines
        if (score := _score(own, wanted)) > (0 if _places(line, "amount") or _places(line, "date") else 1)
    ]
    best = sorted(fitting, key=lambda guess: -guess.score)[:SENTENCES]
    if best:
        yield Guess(best[0].score, "; ".join(guess.value.rstrip(".") for guess in fitting if guess in best))


def _party(letter: Letter) -> str:
    """The name that the mail keeps coming back to: its sender's, or that of whom it is sent for."""
    sender, is_firm = sender_of(letter.headers.get("From", ""))
    if sender and not is_firm:
        return sender
    subject = letter.headers.get("Subject", "")[:LONGEST]
    lines = [subject, *(line for line, _ in letter.lines[:40])]
    found = [name for line in lines for name in names(line)]
    found += [name.partition(" ")[2] for name in found[:1] if subject.startswith(name)]  # less its first word
    found += [word for word in re.findall(r"^[A-Z]\w+", subject) if rarity(word.lower()) == 1]
    others = [name for name in found if name not in sender and not (sender and sender in name)]
    text = "\n".join([subject, *lines])  # the subject counts twice
    mentions = {name: text.count(name) + 1.5 * (name == sender) for name in [sender, *others] if name}
    return max(mentions, key=mentions.__getitem__, default="")


def _choices(letter: Letter, wanted: Field) -> Iterator[Guess]:
    """An option counts in each sentence with one of its cues, and twice in the subject. A rarer one wins."""
    subject = letter.headers.get("Subject", "")
    for option, cues in wanted.choices:
        if not cues.isdisjoint(letter.said):
            lines = [(subject, features(subject))] * 2 + letter.lines
            if score := sum(not cues.isdisjoint(own) and not _NOT_DONE.search(line) for line, own in lines):
                yield Guess(score / len(cues), option)


def _score(found: set[Cue], wanted: Field, least: float = -9) -> float:
    return sum(max(least, wanted.weights[cue]) for cue in found & wanted.weights.keys())
