"""What the offline model makes of a schema's field: the kind of value that it takes, and its cues."""

import re
from functools import lru_cache
from typing import NamedTuple

from ctxkit.models.cues import Cue, cues, stems, words

KINDS = {  # each kind of value, and the words that ask for it
    "amount": "amount price cost fee total charge rate balance",
    "date": "date deadline",
    "time": "time",
    "code": "code number reference id",
    "name": "name",
}
_QUESTIONS = {"when": "date", "who": "name", "where": "name", "how much": "amount"}
_PROSE = re.compile(r"\b(notes?|comments?|remarks?|summary|details?|description)\b")


class Field(NamedTuple):
    kind: str  # one of KINDS, "choice", "text", "sent" (the Date header) or "party" (whom the mail is from)
    weights: dict[Cue, float]
    needs: tuple[str, ...] = ()  # for text: a sentence must hold a value of one of these kinds
    choices: tuple[tuple[str, dict[str, str]], ...] = ()  # each option, with the phrases that point to it


@lru_cache(maxsize=256)
def field(name: str, description: str) -> Field:
    """The start of the description settles the kind of value, or failing that the name does."""
    name = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name).lower()
    if listed := re.search(r"(?is)\bone of(?::| (?!the\b))(.*)", description):
        options = re.findall(r"(?:\bor )?(\w[\w -]*?) *(?:\(([^)]*)\) *)?(?:[,;.]|\bor\b|$)", listed[1])
        return Field("choice", {}, (), tuple((o, _phrases(f"{o},{signs}")) for o, signs in options))

    wanted, unwanted = cues(description)
    weights = dict.fromkeys(wanted, 1.0) | dict.fromkeys(unwanted, -2.0)
    if _PROSE.search(name):
        return Field("text", weights)
    weights |= dict.fromkeys(stems(name), 1.5)
    opening = description.partition(". ")[0].lower()
    kinds = _kinds(re.split(r" (?:of|for|to|on|at) ", opening)[0]) or _kinds(name) or _kinds(opening)
    if "sender" in stems(f"{name} {opening}") and kinds in ([], ["name"]):
        return Field("party", {})
    if kinds == ["date"] and re.search(r"\b(e?mail|message)\b.*\b(sent|written|received)\b", opening):
        return Field("sent", {})
    return Field(kinds[0], weights) if len(kinds) == 1 else Field("text", weights, tuple(kinds))


def _phrases(listing: str) -> dict[str, str]:
    """Each with a space at both ends, so that it matches whole words only, and with its last word."""
    return {f" {' '.join(own)} ": own[-1] for own in map(words, listing.split(",")) if own}


def _kinds(text: str) -> list[str]:
    found = set(stems(text))
    asked = [kind for word, kind in _QUESTIONS.items() if re.match(rf"{word}\b", text)]
    return asked or [kind for kind, asking in KINDS.items() if found & set(stems(asking))]
