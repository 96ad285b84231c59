"""Statements: the sentences of a text, each with whom it is from and how much its words tell."""

import math
import re
from functools import lru_cache
from typing import NamedTuple

from ctxkit.text.passages import Passage, passages
from ctxkit.text.sentences import sentences
from ctxkit.text.terms import kind, terms
from ctxkit.tokens import count_text, encoding

_SPEAKER = re.compile(r"^(\w[\w.'-]{0,20}(?: \w[\w.'-]{0,20})?): ", re.MULTILINE)
_QUOTED = re.compile(r"^(?:>.*|On .{5,200} wrote:)$", re.MULTILINE)


class Statement(NamedTuple):
    label: str  # "[heading] " or "speaker: ", which opens its line in a summary
    text: str
    tokens: int
    weights: dict[str, float]  # by term


@lru_cache(maxsize=4_096)
def statements(text: str) -> tuple[Statement, ...]:
    return tuple(statement for passage in passages(text) for statement in _of_passage(passage))


@lru_cache(maxsize=16_384)
def _of_passage(passage: Passage) -> list[Statement]:
    body = _QUOTED.sub("", passage.body)  # a quoted reply repeats an earlier email
    labelled = [(f"[{passage.heading}] ", body)] if passage.heading else _turns(body)
    return [_statement(label, sentence) for label, said in labelled for sentence in sentences(said)]


def _turns(body: str) -> list[tuple[str, str]]:
    """Each speaker's label with their words. A stray "Phone: ..." does not make prose a conversation."""
    opening, *rest = _SPEAKER.split(body)
    if len(rest) // 2 < body.strip().count("\n") / 5:
        return [("", body)]
    return [("", opening), *((f"{who}: ", said) for who, said in zip(rest[::2], rest[1::2], strict=True))]


def _statement(label: str, sentence: str) -> Statement:
    weights = {term: weight for term in terms(sentence) if (weight := rarity(term))}
    return Statement(label, sentence, count_text(" " + sentence), weights)


@lru_cache(maxsize=65_536)
def rarity(term: str) -> float:
    """How much a term tells, from 0 for "the" to 1 for a rare word, and more for an amount, date or time.

    A tokenizer numbers its tokens from common to rare, so it doubles as a frequency list of the language.
    """
    if value_kind := kind(term):
        return 3.0 if value_kind in ("amount", "date", "time") else 1.5
    if len(term) < 3 and term.isascii():
        return 0.0
    tokens = encoding().encode_ordinary(" " + term)
    return 1.0 if len(tokens) > 1 else min(1.0, max(0.0, math.log(tokens[0] / 1_500 + 1e-9) / math.log(40)))
