"""Clauses: the pieces that a summary is made of, each with how likely a large model is to keep it."""

import json
import math
import re
from collections import Counter
from functools import cache, lru_cache
from typing import NamedTuple

from ctxkit.paths import DATA
from ctxkit.text import GRAMMAR, WISH, points_back, rarity, statements, stem
from ctxkit.tokens import count_text
from ctxkit.values import kind, terms

GAP = "… "  # before an "It" or "That" whose sentence before was left out
SHARP = 1.5  # what is kept was matched by words, which blurs the fitted weights; this undoes some of that
WISHED = 30  # the instruction says to keep constraints, and the texts of the fit have too few to learn that
FRAGMENT = 0.05  # a greeting or signature, which the fit would favour, since a summary names the writer too
UNFINISHED = 0.6  # a line of prose with no full stop, such as a heading
LONGEST = 10_000  # characters; a longer "sentence" is pasted data, and cutting it would take too long

# What the ranker sees of a clause's wording. scripts/fit_ranker.py gives each its weight.
CUES = {
    "first person": r"\b(i|we|my|our)\b",
    "second person": r"\b(you|your)\b",
    "when": r"\b(\w+day|tomorrow|ago|last|next|recently|lately|just|since|week(end)?|month|year)s?\b",
    "name": r"\b(?-i:[a-z]+ \"?[A-Z]\w)",
    "something new": r"\ban?\b",
    "something old": r"\b(it|that|this)\b",
    "comment": r"\b(is|are|it['’]s|that['’]s)\b",
    "modal": r"\b(will|would|should|could|can)\b|['’]ll\b",
    "past": r"\b(\w{3,}ed|went|got|took|made|had)\b",
    "courtesy": r"\b(so|such|really|very|always|thanks?|wow|hey|hi|please)\b",
    "question": r"\?",
    "unfinished": r"[^.!?\"'”’)。！？]$",
    "address": r"://|\w@\w|www\.",
    "list": r",.*,",
}
_CUES = {name: re.compile(cue, re.IGNORECASE) for name, cue in CUES.items()}
_ADDRESS = re.compile(r"(?:https?://|www\.)\S+|[\w.+-]{1,64}@\w\S*")
_VOICES = {"": "prose", "user: ": "user", "assistant: ": "assistant", "tool: ": "tool"}
_SUBJECT = r"(?i:i|we|it|they|he|she|you|that['’]s|there['’]s)\b"
_TIE = re.compile(
    rf"((?:,? (?:and|so) |, )(?={_SUBJECT})|; | ?[—–] | --? |—|, (?:and|so) "
    r"|, (?=(?:which|because|since|as|with|including) ))"
)
# A part with one of these may limit or reverse its neighbours, and one that quotes, all that follows.
_LIMITS = re.compile(
    r"(?i)\b(no|not|cannot|never|nor|neither|nobody|none|without|if|unless|provided|providing|first|then"
    r"|assuming|suppose|as long as|in case|otherwise|except|only|when|whenever|once|whether|but|(al)?though"
    r"|either|or|maybe)\b|n['’]t\b|\?"
)
_QUOTES = re.compile(r"(?i)\b(says?|said|told|wrote|claim\w*)\b|[\"“(]")
_LEADS_IN = re.compile(
    r"(?i)(since|after|before|as|while|because|besides|for|in|on|at|with|to|from|\w+ing)\b"
)


class Clause(NamedTuple):
    label: str
    text: str
    tie: str  # what ties it to the clause before, such as ", and "; empty at the start of a sentence
    tokens: int
    label_tokens: int
    weights: dict[str, float]  # by stem
    features: tuple[str, ...]
    appeal: float
    points_back: bool
    has_number: bool


@lru_cache(maxsize=4_096)
def clauses(text: str) -> tuple[Clause, ...]:
    pieces = [(each.label, *piece) for each in statements(text) for piece in _split(each.text, each.label)]
    shapes = Counter(_shape(said) for _, _, said in pieces)
    found: list[Clause] = []
    for label, tie, said in pieces:
        place = ["answer"] * any(each.text[-1] == "?" and each.label != label for each in found[-2:])
        place += ["row of a table"] * (shapes[_shape(said)] > 2 and said.count(" ") > 2)
        found.append(as_clause(label, said, tie, tuple(place)))
    return tuple(found)


@lru_cache(maxsize=32_768)
def _shape(text: str) -> str:
    """What the rows of a listing share: where the figures and the punctuation stand."""
    shape = re.sub(r"[^\W\d]+[^\W\d ]* ?", "", re.sub(r"\d+", "0", text))
    return shape if "0" in shape and len(shape) > 5 else text


@lru_cache(maxsize=32_768)
def _split(sentence: str, label: str) -> list[tuple[str, str]]:
    """Cut where a new subject starts, but never from a negation or condition, nor a figure from its topic.

    Prose, which has no label, stays in whole sentences.
    """
    first, *rest = _TIE.split(sentence)
    if not (rest and label) or len(sentence) > LONGEST or _QUOTES.search(sentence) or _LIMITS.search(first):
        return [("", sentence)]
    pieces = [("", first)]
    for tie, text in zip(rest[::2], rest[1::2], strict=True):
        before = pieces[-1][1]
        is_lead_in = tie == ", " and (before.count(" ") < 4 or _LEADS_IN.match(before))
        whole = before.count(" ") >= 2 and not is_lead_in
        if whole and " " in text and not (_LIMITS.search(f"{before} {text}") or any(map(kind, terms(text)))):
            pieces.append((tie, text))
        else:
            pieces[-1] = (pieces[-1][0], before + tie + text)
    return pieces


@lru_cache(maxsize=32_768)
def as_clause(label: str, text: str, tie: str = "", place: tuple[str, ...] = ()) -> Clause:
    words = _ADDRESS.sub("", text)  # the parts of a link are all rare, and tell nothing
    kinds = {sort for term in terms(words) if (sort := kind(term))}
    voice = _VOICES.get(label) or ("spoken" if is_spoken(label) else "mail")
    cues = [name for name, cue in _CUES.items() if label and cue.search(text)]  # the fit saw little prose
    has_figure = bool(kinds & {"amount", "date", "time"})
    features = (voice, *place, *cues, *["figure"] * has_figure, *sorted(kinds & {"code", "number"}))
    features += tuple(f"{name}, spoken" for name in cues if voice == "spoken")
    appeal = math.exp(SHARP * sum(ranker().get(feature, 0) for feature in features))
    appeal *= WISHED if voice == "user" and WISH.search(text) else 1
    is_sentence = text.count(" ") > 1 and not GRAMMAR.isdisjoint(terms(words))
    appeal *= 1 if is_spoken(label) or is_sentence or has_figure or (label and kinds) else FRAGMENT
    appeal *= 1 if label or not _CUES["unfinished"].search(text) else UNFINISHED
    refers = points_back(text) and not text.startswith(GAP)
    sizes = count_text(" " + text), count_text(label.rstrip())
    return Clause(label, text, tie, *sizes, weights(words), features, appeal, refers, bool(kinds))


@cache
def ranker() -> dict[str, float]:
    """Each feature's weight, in log odds."""
    return dict(json.loads((DATA / "ranker.json").read_bytes()))


@lru_cache(maxsize=4_096)
def weights(text: str) -> dict[str, float]:
    """The weight of each telling term, with "hike", "hikes" and "hiking" as one."""
    stemmed = ((term if kind(term) else stem(term), rarity(term)) for term in terms(text))
    return {term: weight for term, weight in stemmed if term and weight}


def is_spoken(label: str) -> bool:
    return label.endswith(": ")
