"""Offline extraction: for each field, the value that stands nearest to the words of its description."""

import re
from collections.abc import Iterator, Sequence
from email.utils import parseaddr
from functools import lru_cache
from typing import Any, NamedTuple

from ctxkit.calls import Schema
from ctxkit.models.cues import Cue, features, stems, words
from ctxkit.models.fields import Field, field
from ctxkit.models.spans import spans
from ctxkit.structured import CITES
from ctxkit.text import points_back, sentences, stem

NEAR = 40  # characters before a value in which a cue counts twice; half as many after it
LONGEST = 600  # characters of a sentence that are looked at
SENTENCES = 3  # the most that a field of free text takes

_HEADER = re.compile(r"\A(?:(?:From|To|Cc|Date|Subject): ?.*(?:\n|\Z))+")
_REPLY = re.compile(r"(?i)^(?:(?:re|fwd?|automatic reply):\s*)+")


class Guess(NamedTuple):
    score: float
    value: str


class Letter(NamedTuple):
    headers: dict[str, str]
    lines: list[tuple[str, set[Cue]]]  # each sentence with its features, and those of one it points back to
    wording: tuple[str, str]  # the bare words of the subject and of the body, with a space around each
    vocabulary: set[str]


def extract(texts: Sequence[str], schema: Schema) -> dict[str, Any]:
    """A record for each text or thread that states any field. In a thread, a field takes its best guess."""
    threads: list[list[int]] = []
    by_subject: dict[str, list[int]] = {}
    for n, text in enumerate(texts, 1):
        subject = _letter(text).headers.get("Subject", "")
        topic = _REPLY.sub("", subject)
        if topic == subject or topic not in by_subject:
            threads.append([])
            by_subject[topic] = threads[-1]
        by_subject[topic].append(n)

    records, cited = [], set()
    for thread in threads:
        guesses = {n: _guesses(texts[n - 1], tuple(schema.items())) for n in thread}
        if telling := [n for n in thread if any(guess.score for guess in guesses[n].values())]:
            record: dict[str, Any] = {}
            for name in schema:
                options = [guesses[n][name] for n in reversed(telling) if name in guesses[n]]
                record[name] = max(options, key=lambda guess: guess.score).value if options else None
            records.append(record | {CITES: telling})
            cited.update(telling)
    return {"records": records, "none": [n for n in range(1, len(texts) + 1) if n not in cited]}


@lru_cache(maxsize=1_024)
def _letter(text: str) -> Letter:
    header = found[0] if (found := _HEADER.match(text)) else ""
    headers = {
        name: value.strip() for name, _, value in (line.partition(":") for line in header.splitlines())
    }
    body = re.sub(r"(?m)^>.*", "", text[len(header) :])
    subject, said = words(headers.get("Subject", "")), words(body)
    lines = [_line(line[:LONGEST]) for line in sentences(body)]
    leaning = [
        (line, own | lines[n - 1][1] if n and points_back(line) else own)
        for n, (line, own) in enumerate(lines)
    ]
    return Letter(headers, leaning, (f" {' '.join(subject)} ", f" {' '.join(said)} "), {*subject, *said})


@lru_cache(maxsize=4_096)  # footers and the like come again and again
def _line(sentence: str) -> tuple[str, set[Cue]]:
    return sentence, features(sentence)


@lru_cache(maxsize=4_096)
def _guesses(text: str, schema: tuple[tuple[str, str], ...]) -> dict[str, Guess]:
    """A guess from the headers scores 0: every email has those, so they alone do not make a record."""
    letter = _letter(text)
    fields = {name: field(name, description) for name, description in schema}
    guesses = {name: _guess(letter, wanted) for name, wanted in fields.items()}
    found = {name: guess for name, guess in guesses.items() if guess and guess.value}
    if all(wanted.kind in ("sent", "party") for wanted in fields.values()):
        return {name: guess._replace(score=1) for name, guess in found.items()}
    return found


def _guess(letter: Letter, wanted: Field) -> Guess | None:
    if wanted.kind == "sent":
        return Guess(0, letter.headers.get("Date", ""))
    if wanted.kind == "party":
        return Guess(0, _party(letter))
    if wanted.kind == "choice":
        guesses = list(_choices(letter, wanted))
    elif wanted.kind == "text":
        guesses = _passage(letter, wanted)
    else:
        guesses = list(_values(letter, wanted))
    return max((guess for guess in guesses if guess.score > 0), key=lambda guess: guess.score, default=None)


def _values(letter: Letter, wanted: Field) -> Iterator[Guess]:
    for line, own in letter.lines:
        if not own.isdisjoint(wanted.weights):
            places = spans(line, wanted.kind)
            for n, (start, end) in enumerate(places):
                after_last = places[n - 1][1] if n else 0
                near = features(line[max(after_last, start - NEAR) : end + NEAR // 2])
                yield Guess(_score(own, wanted) + _score(near, wanted), line[start:end])


def _passage(letter: Letter, wanted: Field) -> list[Guess]:
    """The sentences with the most cues, in their order. Unless it has a figure, one cue is too few."""
    fitting = [
        Guess(score + 0.5 * bool(spans(line, "amount") or spans(line, "date")), line)
        for line, own in letter.lines
        if (score := _score(own, wanted)) > (0 if re.search(r"\d", line) else 1)
        and (not wanted.needs or any(spans(line, kind) for kind in wanted.needs))
    ]
    best = sorted(fitting, key=lambda guess: -guess.score)[:SENTENCES]
    chosen = [guess.value for guess in fitting if guess in best and guess.score > best[0].score / 4]
    return [Guess(best[0].score, "; ".join(line.rstrip(".") for line in chosen))] if chosen else []


def _party(letter: Letter) -> str:
    """The name that the mail keeps coming back to: its sender's, or that of whom it is sent for."""
    sender, is_person = _sender(letter.headers.get("From", ""))
    if is_person:
        return sender
    subject = letter.headers.get("Subject", "")[:LONGEST]
    lines = [subject, *(line for line, _ in letter.lines[:40])]
    names = [line[start:end] for line in lines for start, end in spans(line, "name")]
    names += [name.partition(" ")[2] for name in names[:1] if subject.startswith(name)]  # less its first word
    others = [name for name in names if name not in sender and not (sender and sender in name)]
    text = "\n".join([subject, *lines])  # the subject counts twice
    mentions = {name: text.count(name) + 1.5 * (name == sender) for name in [sender, *others] if name}
    return max(mentions, key=mentions.__getitem__, default="")


@lru_cache(maxsize=4_096)
def _sender(header: str) -> tuple[str, bool]:
    """A name, and whether it is a person's: one that is not the domain's."""
    shown, address = parseaddr(header)
    parts, domain = shown.split(), address.partition("@")[2].lower().replace("-", "")
    starts = [" ".join(parts[:n]) for n in range(len(parts), 0, -1)]  # "Acme Billing", then "Acme"
    firm = next((start for start in starts if re.sub(r"\W", "", start).lower() in domain), "")
    return (shown or address, True) if address and not firm else (firm, False)


def _choices(letter: Letter, wanted: Field) -> Iterator[Guess]:
    """A phrase counts by its length, and again in the subject. A bare option matches in any form."""
    for option, phrases in wanted.choices:
        likely = [phrase for phrase, word in phrases.items() if word in letter.vocabulary]
        score = sum(p.count(" ") - 1 for p in likely for text in letter.wording if p in text) if likely else 0
        if len(phrases) == 1 and not score:
            score = stem(option.lower()) in stems(" ".join(letter.wording))
        yield Guess(score, option)


def _score(found: set[Cue], wanted: Field) -> float:
    return sum(wanted.weights[cue] for cue in found & wanted.weights.keys())
