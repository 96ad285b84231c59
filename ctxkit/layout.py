"""How a reader takes in a text: each sentence with its neighbours, under the headings above it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ctxkit.text import Passage, sentence_starts, stem
from ctxkit.values import kind, located_terms

_MARKER = re.compile(r"([ \t]*)(?:(#{1,6}) |([-*•+]|\d{1,2}[.)]) )?")
_LABEL = re.compile(r"(?:\*\*[^*]+\*\*|[^:.!?]{1,60}:(?=\s|\*))")
_JSON_RECORD = re.compile(r"\{[^{}]*\}")
_TABLE = re.compile(r"(?m)^(\|.+\|) *\n\|[-:| ]+\| *\n((?:\|.+\|? *\n?)+)")
_SIGNS = re.compile(r"(?P<becomes>→|[-=]>)|(?P<to>(?<=\d) ?[–-] ?(?=[$€£]))|~~[^~]*~~|(?<=[a-z])_(?=[a-z])")
_JOINS = {",", ";", "and", "but", "while", "whereas"}
_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve"
_ALIKE = {word: str(n) for n, word in enumerate(_NUMBERS.split())}
_ALIKE |= {"min": "minut", "t": "not", "none": "no"}


class Reading(NamedTuple):
    heading: str  # all that stands over it: an email's subject, titles, the items that it is nested in
    before: str  # the last two sentences of its paragraph or list item
    sentence: str
    after: str


class Word(NamedTuple):
    root: str
    kind: str | None  # of a figure, or "name"
    clause: int  # its number in the sentence
    is_label: bool  # it stands before a colon
    is_past: bool


def readings(passage: Passage) -> Iterator[Reading]:
    yield Reading("", "", passage.heading, "")
    body = _JSON_RECORD.sub(lambda record: " ".join(record[0].split()), passage.body)
    above: list[tuple[int, str]] = []  # each heading with its depth
    for depth, sentences in _blocks(_TABLE.sub(_as_list, body) if "|" in body else body):
        above = [each for each in above if each[0] < depth]
        heading = "; ".join([passage.heading, *(text for _, text in above)])
        label = found[0] if (found := _LABEL.match(sentences[0])) else ""
        title = dict.fromkeys(above[-1][1].partition("(")[0].split() if above else ())
        if 0 < len(title) < 3:  # "Cancelled" is said of each item under it
            yield Reading(heading, "", " ".join([label or sentences[0], *title]), "")
        for n, sentence in enumerate(sentences):
            label = "" if n and label[:1] != "*" and _LABEL.match(sentence) else label
            before, after = " ".join(sentences[max(0, n - 2) : n]), "".join(sentences[n + 1 : n + 2])
            yield Reading(f"{heading}; {label}" if n else heading, before, sentence, after)
        is_closed = sentences[-1].endswith((".", "!", "?"))
        above.append((depth, label if is_closed else f"{label} {sentences[-1]}"))


def _blocks(body: str) -> list[tuple[int, list[str]]]:
    """The sentences of each heading, paragraph and list item, with how deep it is nested."""
    blocks: list[tuple[int, list[str]]] = []
    for start, end in pairwise(sentence_starts(body)):
        line = body.rfind("\n", max(0, start - 40), start) + 1
        if not (sentence := " ".join(body[start:end].split())):
            continue
        if blocks and not (line and not body[line:start].strip()):
            blocks[-1][1].append(sentence)
            continue
        indent, hashes, bullet = _MARKER.match(body, line).groups()  # type: ignore[union-attr]
        ends_line = body[start:end].rstrip(" ")[-1] == "\n"
        is_title = ends_line and len(sentence) < 80 and sentence.endswith((":", "**"))
        depth = len(hashes) - 10 if hashes else 1 + len(indent) if bullet else -1 if is_title else 0
        if depth == 0 and blocks and blocks[-1][0] >= 0 and body[max(0, line - 2) : line] != "\n\n":
            blocks[-1][1].append(sentence)
        else:
            blocks.append((depth, [sentence]))
    return [
        (depth, [" ".join(some[:2]), *some[2:]] if some[0][:-1].isdigit() else some) for depth, some in blocks
    ]


def _as_list(table: re.Match[str]) -> str:
    """Each row as a list item, with every cell after the name of its column."""
    names, *rows = (line.strip("| ").split("|") for line in [table[1], *table[2].splitlines()])
    cells = ((row[0], "; ".join(map(" ".join, zip(names[1:], row[1:], strict=False)))) for row in rows)
    return "".join(f"- {names[0]} {first}: {rest}\n" for first, rest in cells)


@lru_cache(maxsize=65_536)
def root(term: str) -> str:
    """The form in which "Renews" is "renewal", and "five" is "5"."""
    plain = term if kind(term) else stem(term) or term
    return _ALIKE.get(term) or _ALIKE.get(plain, plain)


@lru_cache(maxsize=16_384)
def words_of(sentence: str) -> tuple[Word, ...]:
    text = _SIGNS.sub(lambda sign: f" {sign.lastgroup or ''} ", sentence)
    words: list[Word] = []
    clause = last = 0
    for term, start, end in located_terms(text):
        if ":" in text[last:start]:
            words = [word._replace(is_label=True) if word.clause == clause else word for word in words]
        clause += term in _JOINS or any(mark in text[last:start] for mark in ":{")
        is_name = text[start].isupper() and bool(stem(term))
        is_past = term.endswith("ed") or term in ("rose", "went", "cut", "reset")
        words.append(Word(root(term), kind(term) or ("name" if is_name else None), clause, False, is_past))
        last = end
    return tuple(words)
