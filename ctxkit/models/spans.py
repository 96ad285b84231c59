"""Where the values of each kind stand in a sentence."""

import re
from functools import lru_cache

from ctxkit.text import GRAMMAR
from ctxkit.values import figures, kind, terms

Span = tuple[int, int]

MONTHS = "January February March April May June July August September October November December"

_CODE = re.compile(r"\b(?:[A-Z]{2,3}[ -]\d{2,}|(?=[A-Z]*\d)[A-Z\d]{4,})\b(?![-.:]\d)")
_NAME = re.compile(r"\b[A-ZÀ-Þ][^\W\d_]+(?: (?:& )?[A-ZÀ-Þ][^\W\d_]+)*\b")
_CALENDAR = re.compile(r"(?:(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|USD|EUR|GBP)\b")
_MONTH = re.compile("|".join(f"{month[:3]}(?:{month[3:]})?" for month in MONTHS.split()))
_OPENERS = GRAMMAR | {"dear", "hi", "hello"}


@lru_cache(maxsize=8_192)
def spans(sentence: str, wanted: str) -> list[Span]:
    if wanted == "name":
        return _names(sentence)
    if wanted == "code":
        return [found.span() for found in _CODE.finditer(sentence)]
    if not re.search(r"\d", sentence):
        return []
    return [found.span() for found in figures(sentence) if kind(terms(found[0])[0]) == wanted]


def _names(sentence: str) -> list[Span]:
    """Runs of capitalised words, but for dates and for a lone word that opens the sentence."""
    names = []
    for found in _NAME.finditer(sentence):
        (start, end), (first, _, rest) = found.span(), found[0].partition(" ")
        if _CALENDAR.match(first) or _MONTH.fullmatch(found[0]):
            continue
        if first.lower() in _OPENERS:
            names += [(end - len(rest), end)] if rest else []
        elif start or rest:
            names.append((start, end))
    return names
