"""Clauses: the pieces that a summary is made of, each with how likely its wording makes it to matter."""

import math
import re
from functools import lru_cache
from typing import NamedTuple

from ctxkit.text import points_back, rarity, statements
from ctxkit.tokens import count_text
from ctxkit.values import kind, terms

GAP = "… "  # before an "It" or "That" whose sentence before was left out

# A cue multiplies a clause's appeal. The factors are rounded from a regression on the tuning part of
# benchmarks/compress.py: which sentences people cited, or asked about later.
SPOKEN_CUES = {
    r"\b(i|we|my|our)\b": 1.6,  # people report on themselves
    r"\b(you|your)\b": 0.5,  # and react to each other
    r"\b(\w+day|tomorrow|ago|last|next|recently|lately|just|since|week(end)?|month|year)s?\b": 2.5,  # when
    r"\b(?-i:[a-z]+ \"?[A-Z]\w)": 1.8,  # a name
    r"\ban?\b": 1.3,  # brings in something new
    r"\b(it|that|this)\b": 0.7,  # comments on something old
    r"\b(is|are|it['’]s|that['’]s)\b": 0.7,
    r"\b(will|would|should|could|can)\b|['’]ll\b": 0.6,
    r"\b(so|such|really|very|always|thanks?|wow|hey|hi)\b": 0.7,  # gushing and greeting
    r"\?": 0.6,
}
WRITTEN_CUES = {
    r"[^.!?\"'”’)。！？]$": 0.6,  # not a finished sentence
    r"://|\w@\w|www\.": 0.4,  # an address
}
ANSWER = 1.7  # just after another speaker's question
RUN_ON = 1.5  # the later part of a sentence, where a speaker comes to the point
FIGURE = 5.0  # an amount, date or time
LONGEST = 10_000  # characters; a longer "sentence" is pasted data, and cutting it would take too long
FRAGMENT = 0.25  # a greeting or signature

_SPOKEN_CUES = [(re.compile(cue, re.IGNORECASE), factor) for cue, factor in SPOKEN_CUES.items()]
_WRITTEN_CUES = [(re.compile(cue, re.IGNORECASE), factor) for cue, factor in WRITTEN_CUES.items()]
_PERSON = re.compile(r"(?i)\W*(he|his|she|her)\b")
_ENDING = re.compile(r"(?<=[a-z]{3})(ing|ed|es|s|e)$")
_GRAMMAR = re.compile(
    r"(?i)\b(the|an?|is|are|was|be|to|of|in|i|we|you|it|that|this|have|will|for|with|my|and)\b"
)
_SUBJECT = r"(?i:i|we|it|they|he|she|you|that['’]s|there['’]s)\b"
_JOINT = re.compile(rf"((?:; | ?(?:[—–]|--?) |[—–]|,? (?:and|so) |, )(?={_SUBJECT}))")
_GOVERNS = re.compile(
    r"(?i)\b(no|not|cannot|never|nor|neither|nobody|none|nothing|without|if|unless|until|provided|providing"
    r"|assuming|suppose|as long as|in case|otherwise|except|only|when|whenever|once|whether|but|(al)?though"
    r"|either|or|maybe|says?|said)\b|n['’]t\b|[?\"“(]"
)
_LEADS_IN = re.compile(
    r"(?i)(since|after|before|as|while|because|besides|for|in|on|at|with|to|from|\w+ing)\b"
)


class Clause(NamedTuple):
    label: str
    text: str
    joint: str  # what ties it to the clause before, such as ", and "; empty at the start of a sentence
    tokens: int
    label_tokens: int
    weights: dict[str, float]  # by stem
    appeal: float
    points_back: bool
    has_number: bool


@lru_cache(maxsize=4_096)
def clauses(text: str) -> tuple[Clause, ...]:
    found: list[Clause] = []
    for statement in statements(text):
        for clause in _of_sentence(statement.label, statement.text):
            if is_spoken(clause.label) and any(
                c.text[-1] == "?" and c.label != clause.label for c in found[-2:]
            ):
                clause = clause._replace(appeal=clause.appeal * ANSWER)
            found.append(clause)
    return tuple(found)


@lru_cache(maxsize=32_768)
def _of_sentence(label: str, sentence: str) -> list[Clause]:
    pieces = _split(sentence) if is_spoken(label) else [("", sentence)]  # speech runs on; writing stays whole
    return [_clause(label, text, joint) for joint, text in pieces]


def _split(sentence: str) -> list[tuple[str, str]]:
    """Cut where a new subject starts, but never from a negation or condition, nor a figure from its topic."""
    first, *rest = _JOINT.split(sentence)
    if len(sentence) > LONGEST or _GOVERNS.search(sentence):
        return [("", sentence)]
    pieces = [("", first)]
    for joint, text in zip(rest[::2], rest[1::2], strict=True):
        before = pieces[-1][1]
        whole = before.count(" ") >= 2 and (
            joint != ", " or (before.count(" ") > 3 and not _LEADS_IN.match(before))
        )
        if whole and " " in text and not any(map(kind, terms(text))):
            pieces.append((joint, text))
        else:
            pieces[-1] = (pieces[-1][0], before + joint + text)
    return pieces


def _clause(label: str, text: str, joint: str) -> Clause:
    kinds = {kind(term) for term in terms(text)} - {None}
    cues = _SPOKEN_CUES if is_spoken(label) else _WRITTEN_CUES
    appeal = math.prod(factor for cue, factor in cues if cue.search(text)) * (RUN_ON if joint else 1.0)
    if kinds & {"amount", "date", "time"}:
        appeal *= FIGURE
    elif text.count(" ") < 2 or not (is_spoken(label) or _GRAMMAR.search(text)):
        appeal *= FRAGMENT
    tokens, label_tokens = count_text(" " + text), count_text(label.rstrip())
    leans = (points_back(text) or bool(_PERSON.match(text))) and not text.startswith(GAP)
    return Clause(label, text, joint, tokens, label_tokens, stems(text), appeal, leans, bool(kinds))


@lru_cache(maxsize=4_096)
def stems(text: str) -> dict[str, float]:
    """The weight of each telling term, with "hike", "hikes" and "hiking" as one."""
    return {_ENDING.sub("", term): weight for term in terms(text) if (weight := rarity(term))}


def is_spoken(label: str) -> bool:
    return label.endswith(": ")
