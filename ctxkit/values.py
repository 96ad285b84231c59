"""Terms: a text's words, with each amount, date and time in one standard spelling."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from ctxkit.tokens import count_text

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec"
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b"
)
_DAY = r"(?:3[01]|[12]\d|0?[1-9])"
_NUMBER = r"(?:\d{1,3}(?:,\d{3}){1,6}(?!\d)|\d{1,20})(?:\.\d{1,20})?"
_CURRENCIES = {"usd": "$", "us$": "$", "dollar": "$", "buck": "$", "eur": "€", "euro": "€", "gbp": "£"}

_TERM = re.compile(
    rf"""(?P<sign>us\$|[$€£]|usd|eur|gbp)\ ?(?P<amount>{_NUMBER})(?P<thousands>k\b)?(?!\d)
    | (?P<month>{_MONTH})\.?\ (?:the\ )?(?P<day>{_DAY})(?:st|nd|rd|th)?\b(?![:.]\d)
      (?:,?\ (?P<year>20\d\d)\b)?
    | (?=\d)(?:
        (?P<amount2>{_NUMBER})(?P<thousands2>k)?\ ?
        (?P<sign2>€(?!\d)|(?:usd|eur|gbp|dollar|buck|euro)(?=s?\b))s?
      | (?P<year2>\d{{4}})-(?P<month2>\d\d)-(?P<day2>\d\d)(?!\d)
      | (?P<day3>{_DAY})(?:st|nd|rd|th)?[ -](?:of\ )?(?P<month3>{_MONTH})(?!\.?\ {_DAY}\b)
        (?:,?[ -](?P<year3>20\d\d)\b)?
      | (?P<month4>1[0-2]|0?[1-9])/(?P<day4>{_DAY})\b(?:/(?P<year4>20\d\d)\b)?
      | (?P<hour>1[0-2]|0?[1-9])(?:[:.](?P<minute>[0-5]\d))?\ ?(?P<half>[ap])\.?m\b
      | (?P<hour2>2[0-3]|[01]?\d):(?P<minute2>[0-5]\d)\b
      | (?P<number>{_NUMBER})(?!\w)
    )
    | \w+ | [,;]""",
    re.VERBOSE,
)
_ANY_CASE = re.compile(_TERM.pattern, re.VERBOSE | re.IGNORECASE)


@lru_cache(maxsize=32_768)
def terms(text: str) -> tuple[str, ...]:
    """Lower-case words, commas and semicolons; "August 3rd" becomes "aug-3" and "9 am" becomes "09:00"."""
    found: list[str] = []
    for match in _TERM.finditer(text.lower().replace("\xa0", " ").replace("\u202f", " ")):  # no-break spaces
        found += _standard(match) if match.lastgroup else [match[0]]
    return tuple(found)


def figures(text: str) -> list[re.Match[str]]:
    """Each amount, date, time, number and code, as and where it is written."""
    return [match for match in _ANY_CASE.finditer(text) if kind(terms(match[0])[0])]


def _standard(match: re.Match[str]) -> list[str]:
    part = {name.rstrip("234"): value for name, value in match.groupdict().items() if value}
    if "amount" in part:
        amount = float(part["amount"].replace(",", "")) * (1000 if "thousands" in part else 1)
        return [f"{_CURRENCIES.get(part['sign'], part['sign'])}{amount:.4f}".rstrip("0").rstrip(".")]
    if "day" in part:
        month = part["month"]
        name = _MONTHS.split()[(int(month) - 1) % 12] if month.isdigit() else month[:3]
        return [f"{name}-{int(part['day'])}", *([part["year"]] if "year" in part else [])]
    if "hour" in part:
        hour = int(part["hour"])
        if "half" in part:
            hour = hour % 12 + (12 if part["half"] == "p" else 0)
        return [f"{hour:02}:{part.get('minute', '00')}"]
    return [part["number"].replace(",", "")]


@lru_cache(maxsize=32_768)
def kind(term: str) -> str | None:
    """What sort of value a term is: amount, date, time, number or code. None for a word."""
    if not any(character.isdigit() for character in term):
        return None
    if term[0] in "$€£":
        return "amount"
    if "-" in term:
        return "date"
    if ":" in term:
        return "time"
    return "number" if term.replace(".", "").isdigit() else "code"


LABEL_WORDS = 3  # of the words before an identifier in prose

_RUN = re.compile(r"[/#]?\w(?:[\w@./:+#%=?&~-]*\w)?")
_SHAPE = re.compile(
    r"""(?=.{4,120}$)
    (?! \d{1,4}(?:[.:+]\d+)*-?[A-Za-z]{0,2}$ | \d{1,3}-[a-z-]+$ | \d+\.\d+$  # not "9:30am", "3-day", "15.99"
      | \d{4}-\d\d-\d\dT | [a-z]+\d$ )                                      # nor a timestamp, nor "line2"
    (?: .*\d | .+@.+\. | .*/.+[/.]\w | [A-Z]{5,12}$ )""",
    re.VERBOSE,
)
_WORD = re.compile(r"[^\W\d][\w'’]*")
_SAYS_ID = re.compile(
    r"(?:(?i:(?:\b|_)(?:id|code|number|pin))|[a-z]Id)s?(?: is)?[\"*:= ]*$"
)  # as in "code 42"
_FILLER = re.compile(r"(?i)(the|an?|is|are|was|be|my|your|and|or|it|it['’]s|that|this|i|you|of)$")


def _has_shape(text: str) -> bool:
    """Letters with digits, a long number, an address, a path or a run of capitals."""
    if not (_SHAPE.match(text) and _RUN.fullmatch(text)):
        return False
    return not text.isalpha() or count_text(" " + text.lower()) > 1  # "URGENT" is only a word, shouted


def identifiers(text: str) -> tuple[tuple[str, str], ...]:
    """Each mention as (label, identifier). The label is its key in JSON, or the words before it in prose."""
    return (_identifiers if len(text) < 20_000 else _identifiers.__wrapped__)(text)


@lru_cache(maxsize=4_096)
def _identifiers(text: str) -> tuple[tuple[str, str], ...]:
    try:
        return tuple(_in_json(json.loads(text, parse_int=str), ""))
    except (ValueError, RecursionError):
        return tuple(_in_prose(text, ""))


def _in_json(value: Any, label: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        yield from _in_prose(value, label)
    elif isinstance(value, list):
        for item in value:
            yield from _in_json(item, label)
    elif isinstance(value, dict):
        for key, item in value.items():
            if _has_shape(key):  # a table of records by their ids
                yield label, key
                yield from _in_json(item, label)
            else:  # a key as short as "id" says little without its parent
                name = " ".join(_WORD.findall(key)[-LABEL_WORDS:])
                yield from _in_json(item, f"{label} {name}".strip()[-40:] if len(name) < 3 else name[-40:])


def _in_prose(text: str, label: str) -> Iterator[tuple[str, str]]:
    start = 0
    for run in _RUN.finditer(text):
        if (shaped := _has_shape(run[0])) or run[0].removeprefix("#").isdigit():
            before = text[max(start, run.start() - 80) : run.start()]
            if shaped or _SAYS_ID.search(before if before.strip(" ,") else label):
                label = _last_words(before) or label  # the items of a list share one label
                yield label, run[0]
                start = run.end()


def _last_words(text: str) -> str:
    lines = (
        [word for word in _WORD.findall(line) if not _FILLER.match(word)] for line in text.split("\n")[::-1]
    )
    return " ".join(next(filter(None, lines), [])[-LABEL_WORDS:])
