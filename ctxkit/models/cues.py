"""Cues: the words of a description, by which the offline model knows a text that fits it."""

import math
import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ctxkit.text import stem

TYPICAL = 80  # features in an email of ordinary length

_WORD = re.compile(r"[^\W\d_]+")
_ONLY_LETTERS = bytes(n if chr(n).isalpha() else ord(" ") for n in range(256))
_PHRASE_END = re.compile(r"[,;:.()\n]|\b(?:or|and)\b")
_EXCLUSION = re.compile(r"(?:^|(?<=[.;] ))(?:not|never|ignore)\b[^.]*|\bbut not\b[^.]*", re.IGNORECASE)

Cue = str | tuple[str, str]  # a stem, or two neighbouring ones


class Cues(NamedTuple):
    wanted: frozenset[Cue]
    unwanted: frozenset[Cue]  # after "but not", or in a sentence that starts with "Not", "Never" or "Ignore"


def words(text: str) -> list[str]:
    text = text.lower().replace("’", "'").replace("won't", "will not").replace("n't", " not")
    if text.isascii():  # the same words, several times as fast
        return text.encode().translate(_ONLY_LETTERS).decode().split()
    return _WORD.findall(text)


def stems(text: str) -> list[str]:
    return [*filter(None, map(stem, words(text)))]


def features(text: str) -> set[Cue]:
    """A text's stems, alone and in neighbouring pairs."""
    found = stems(text)
    return {*found, *pairwise(found)}


@lru_cache(maxsize=256)
def cues(description: str) -> Cues:
    """Each wanted word counts, and each pair once more. An unwanted phrase counts only by its pairs."""
    wanted = {
        cue for phrase in _PHRASE_END.split(_EXCLUSION.sub("", description)) for cue in features(phrase)
    }
    excluded = ",".join(re.sub(r"^(but )?\w+", "", clause) for clause in _EXCLUSION.findall(description))
    return Cues(frozenset(wanted - {"not", "no"}), _phrases(excluded) - wanted)


def _phrases(listing: str) -> frozenset[Cue]:
    """The features of a list such as "refund, gift card", where "gift" alone is not "gift card"."""
    listed = [stems(phrase) for phrase in _PHRASE_END.split(listing)]
    return frozenset(cue for own in listed for cue in [*pairwise(own)] or own)


@lru_cache(maxsize=4_096)
def likeness(text: str, category: str) -> float:
    """From 0 to 1: how many of the category's cues the text has. A longer text or category asks for more."""
    wanted, unwanted = cues(category)
    found = features(text)
    evidence = max(0, len(wanted & found) - len(unwanted & found))
    for_a_half = max(0.5, math.sqrt(len(wanted)) / 2) * (max(20, len(found)) / TYPICAL) ** 0.5
    return round(1 - math.exp2(-evidence / for_a_half), 2)
