"""Cues: the words of a description, by which the offline model knows a text that fits it."""

import math
import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ctxkit.text import stems

TYPICAL = 80  # features in an email of ordinary length

_PHRASE_END = re.compile(r"[,;:.()\n]|\b(?:or|and)\b")
_EXCLUSION = re.compile(r"(?:^|(?<=[.;] ))(?:not|never|ignore)\b[^.]*|\bbut not\b[^.]*", re.IGNORECASE)

Cue = str | tuple[str, str]  # a stem, or two neighbouring ones


class Cues(NamedTuple):
    wanted: frozenset[Cue]
    unwanted: frozenset[Cue]  # after "but not", or in a sentence that starts with "Not", "Never" or "Ignore"


@lru_cache(maxsize=16_384)  # footers and the like come again and again
def features(text: str) -> set[Cue]:
    """A text's stems, alone and in neighbouring pairs."""
    found = [each for each in stems(text) if not each[0].isdigit()]
    return {*found, *pairwise(found)}


@lru_cache(maxsize=256)
def cues(description: str) -> Cues:
    """Each wanted word counts, and each pair once more. An unwanted phrase counts only by its pairs."""
    wanted = {
        cue for phrase in _PHRASE_END.split(_EXCLUSION.sub("", description)) for cue in features(phrase)
    }
    excluded = ",".join(re.sub(r"^(but )?\w+", "", clause) for clause in _EXCLUSION.findall(description))
    return Cues(frozenset(wanted - {"not", "no"}), phrases(excluded) - wanted)


def phrases(listing: str) -> frozenset[Cue]:
    """The features of a list such as "refund, gift card", where "gift" alone is not "gift card"."""
    listed = [stems(phrase) for phrase in _PHRASE_END.split(listing)]
    return frozenset(cue for own in listed for cue in [*pairwise(own)] or own)


@lru_cache(maxsize=4_096)
def likeness(text: str, category: str) -> float:
    """From 0 to 1: how many of the category's cues the text has. A longer text or category asks for more."""
    wanted, unwanted = cues(category)
    found = features.__wrapped__(text)
    evidence = max(0, len(wanted & found) - len(unwanted & found))
    for_a_half = max(0.5, math.sqrt(len(wanted)) / 2) * (max(20, len(found)) / TYPICAL) ** 0.5
    return round(1 - math.exp2(-evidence / for_a_half), 2)
