"""How the offline model reads a description: the kind of value, and the words that point to it."""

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
    parts = _PHRASE_END.split(_EXCLUSION.sub("", description))
    wanted = {cue for phrase in parts for cue in features(phrase)}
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


KINDS = {  # each kind of value, and the words that ask for it
    "amount": "amount price cost fee total charge rate balance",
    "date": "date deadline day",
    "time": "time",
    "code": "code number reference id",
    "name": "name",
}
_QUESTIONS = {"when": "date", "who": "name", "where": "name", "how much": "amount", "what it costs": "amount"}
_PROSE = re.compile(r"\b(notes?|comments?|remarks?|summary|details?|description|anything|unusual)\b")
_PARTY = re.compile(
    r"\b(sender|service|company|business|firm|vendor|seller|merchant|provider|shop|subscription|from)\b"
)
_LATER = re.compile(r"\b(after(wards)?|once|later|new|future)\b")
_UNUSUAL = "promotion, trial, rise, failed, overdue, after"  # what "anything unusual" means, with no examples

# A description seldom has the very words of a text. These are the ordinary ones that mean the same.
ALIKE = [
    "pay, paid, payment, charge, bill, receipt, took, collect, total, cost, fee, amount, renew",
    "renew, next, due, again, upcoming",
    "cancel, canceled, cancellation, terminated",
    "promotion, promotional, offer, introductory, discount",
    "rise, increase, raise, goes up, new price",
    "after, afterwards, then, regular, standard price, revert",
    "end, expire, until",
    "monthly, month",
    "yearly, year, annual",
    "purchase, bought, shipped, delivery, refund, donation",
    "advert, new customers, sign up, join, sale",
]


class Field(NamedTuple):
    kind: str  # one of KINDS, "choice", "text", "sent" (its date), "party" (whom it is from) or "unclear"
    weights: dict[Cue, float]
    needs: frozenset[Cue] = frozenset()  # one of these must stand by the value
    choices: tuple[tuple[str, frozenset[Cue]], ...] = ()  # each option, with the cues that point to it


@lru_cache(maxsize=256)
def field(name: str, description: str) -> Field:
    """The start of the description settles the kind of value, or failing that the name does."""
    name = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name).lower()
    if options := _options(description):
        choices = tuple((option, _alike(f"{option}, {signs}")) for option, signs in options)
        return Field("choice", {}, choices=choices)
    opening = description.partition(". ")[0].lower()
    head = re.split(r" (?:of|for|to|on|at|that|after) ", opening)[0]
    kinds = _kinds(head) or _kinds(name) or _kinds(opening)
    said = f"{name} {opening}"
    if _PARTY.search(said) and kinds in ([], ["name"]) and not _PROSE.search(said):
        return Field("party", {})
    if kinds == ["date"] and re.search(r"\b(e?mail|message)\b.*\b(sent|written|received)\b", opening):
        return Field("sent", {})

    if _PROSE.search(name) or _PROSE.search(opening.partition(",")[0]):
        described = f"{description}, {_UNUSUAL}" if "unusual" in opening else description
        unwanted = cues(described).unwanted
        telling = _alike(described) - set(stems(ALIKE[0] + " price unusual"))
        return Field("text", dict.fromkeys(telling, 1.0) | dict.fromkeys(unwanted, -2.0))
    wanted, unwanted = cues(description)
    weights = dict.fromkeys(_alike(f"{name}, {opening}"), 0.7) | dict.fromkeys(wanted, 1.0)
    weights |= dict.fromkeys(stems(name), 1.5) | dict.fromkeys(unwanted, -2.0)
    if len(kinds) != 1:
        return Field("unclear", {})
    later = _alike("after, rise") if kinds == ["amount"] else frozenset()
    if _LATER.search(said):
        return Field(kinds[0], weights | dict.fromkeys(later, 2.0), later)
    if kinds == ["amount"]:  # what is paid now is not a part of it, a later price or another plan's
        others = dict.fromkeys([*later, *stems("subtotal tax credit upgrade tier")], -2.0)
        weights = others | dict.fromkeys(_alike("pay"), 0.7) | weights
        if own := [word for word in name.split()[:-1] if not _kinds(word)]:  # a change fee is no other fee
            return Field("amount", weights, _alike(", ".join(own)) - set(stems("current now latest")))
    return Field(kinds[0], weights)


def _options(description: str) -> list[tuple[str, str]]:
    """Each option of "One of: a (sign), b" or "Whether it is a, b or c", with its signs."""
    if not (listed := re.search(r"(?is)\bone of(?::| (?!the\b))(.*)", description)):
        listed = re.search(r"(?i)(?:^|\b(?:is|was|either) |: )((?:\w+, )*\w+,? or \w+)\W*$", description)
        if not listed or _PARTY.search(listed[1].lower()) or _kinds(listed[1].lower()):
            return []
    return re.findall(r"(?:\bor )?(\w[\w -]*?) *(?:\(([^)]*)\) *)?(?:[,;.]|\bor\b|$)", listed[1])


def _alike(text: str) -> frozenset[Cue]:
    """The cues of a listing, with those of every group of ALIKE whose first or second word is among them."""
    own = cues(text).wanted
    groups = [group for group in ALIKE if not own.isdisjoint(stems(" ".join(group.split(",")[:2])))]
    return own.union(*map(phrases, groups))


def _kinds(text: str) -> list[str]:
    found = set(stems(text))
    asked = [kind for word, kind in _QUESTIONS.items() if re.match(rf"{word}\b", text)]
    return asked or [kind for kind, asking in KINDS.items() if found & set(stems(asking))]
