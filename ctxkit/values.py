"""The one grammar of values: amounts, dates, times, numbers, codes and identifiers."""

import json
import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from typing import Any

import regex

from ctxkit.tokens import count_text

# Where Unicode lets a line break between any two letters, as in Chinese or Thai, each letter is a word.
_UNSPACED = r"\p{lb=ID}\p{lb=CJ}\p{lb=SA}\p{lb=H2}\p{lb=H3}"
_LETTER = rf"[^\W{_UNSPACED}]"
WORD = rf"{_LETTER}+|\w\p{{M}}*"

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_CURRENCIES = {"$": "usd dollar buck", "€": "eur euro", "£": "gbp pound", "¥": "jpy yen", "₹": "inr rupee"}
_SIGNS = {name: sign for sign, names in _CURRENCIES.items() for name in names.split()}
_SCALES = {"k": 3, "thousand": 3, "m": 6, "mn": 6, "million": 6, "b": 9, "bn": 9, "billion": 9}

_END = rf"(?!{_LETTER})"
_MONTH = (
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    rf"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?){_END}"
)
_DAY = r"(?P<day>3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>20\d\d)(?!\d)"
_TO = r"(?:[-–—]|_(?:–|to|through)_)"
_HOUR = r"(?P<time>(?:1[0-2]|0?[1-9])(?:[:.][0-5]\d)?)"
_MONEY = (
    r"(?P<amount>\d{1,20}(?:[.,'’\xa0\u202f]\d\d\d(?!\d)|,\d\d(?=,\d\d)){0,6}(?:\.\d{1,20}|,\d\d?(?!\d))?)"
)
_SCALE = rf"(?:(?P<scale>k|mn?|bn?|_(?:thousand|million|billion|bn)){_END})?"

# "_" stands for any one space. A group that is named twice holds the two ends of a range.
_FIGURE = rf"""
    (?:us(?=\$))?(?P<sign>\p{{Sc}}|usd|eur|gbp|jpy|inr)_?{_MONEY}(?:–{_MONEY})?{_SCALE}(?!\d)
  | {_MONTH}\.?_(?:the_)?{_DAY}(?:{_TO}{_DAY}(?!_?[ap]\.?m\b|_{_MONTH}))?{_END}(?![:.]\d)(?:,?_{_YEAR})?
  | (?=\d)(?:
        (?:(?P<amount>\d{{1,3}}(?:_\d\d\d){{1,6}}(?:,\d\d)?)|{_MONEY}){_SCALE}_?
        (?:(?P<sign>\p{{Sc}})(?!_?\d[\d.,]*+(?!_?\p{{Sc}}))|(?P<sign>{"|".join(_SIGNS)})s?(?!_\d)){_END}
      | (?P<year>\d{{4}})-(?P<month>0[1-9]|1[0-2])-(?P<day>\d\d)(?!\d)
      | {_DAY}(?:{_TO}{_DAY})?(?:_|-)(?:of_)?{_MONTH}(?!\.?_{_DAY}\b(?![:.]\d|_[ap]m))(?:,?(?:_|-){_YEAR})?
      | (?P<month>1[0-2]|0?[1-9])/{_DAY}{_END}(?:/{_YEAR})?
      | {_DAY}[./](?P<month>1[0-2]|0?[1-9])[./]{_YEAR}
      | (?:{_HOUR}(?:[-–]|_–_))?{_HOUR}_?(?P<half>[ap])\.?m{_END}
      | (?P<time>(?:2[0-3]|[01]?\d):[0-5]\d){_END}
      | (?P<number>(?:\d{{1,3}}(?:,\d\d\d){{1,6}}(?!\d)|\d{{1,20}})(?:\.\d{{1,20}})?)
        (?P<scale>_million|_billion)?{_END}
    )""".replace("_", r"\p{Zs}")
_CLOCK = re.compile(r"(\d+)\D?(\d*)")
_PARTS = regex.compile(_FIGURE, regex.VERBOSE | regex.IGNORECASE)
# The first choice only saves time: a word that no number follows is no figure.
_TERM = regex.compile(
    rf"[a-zA-Z]++(?=[ ,.][a-su-zA-SU-Z])|(?ix:{re.sub(r'[?]P<[a-z]+>', '?:', _FIGURE)})|{WORD}|[,;]"
)


@lru_cache(maxsize=32_768)
def terms(text: str) -> tuple[str, ...]:
    """Lower-case words, commas and semicolons; "August 3rd" becomes "aug-3" and "9 am" becomes "09:00"."""
    return tuple([term for written in _TERM.findall(text) for term in _standard(written)])


def located_terms(text: str) -> list[tuple[str, int, int]]:
    """Each term with its start and end in the text."""
    return [(term, *match.span()) for match in _TERM.finditer(text) for term in _standard(match[0])]


def figures(text: str) -> list[regex.Match[str]]:
    """Each amount, date, time, number and code, as and where it is written. A range is one figure."""
    return [match for match in _TERM.finditer(text) if kind(_standard(match[0])[0])]


@lru_cache(maxsize=65_536)
def _standard(written: str) -> tuple[str, ...]:
    """The terms of one word or figure. A range gives its ends with "to" between, and a year stands apart."""
    if written.isalpha() or not (match := _PARTS.fullmatch(written)):
        return (unicodedata.normalize("NFKC", written).casefold(),)
    part = {name: value.strip().lower() for name, value in match.groupdict("").items()}
    if part["day"]:
        month = MONTHS[int(part["month"]) - 1] if part["month"].isdigit() else part["month"].casefold()[:3]
        ends = [f"{month}-{int(day)}" for day in match.captures("day")]
    elif part["time"]:
        ends = _times(match.captures("time"), part["half"])
    else:
        sign = _SIGNS.get(part["sign"]) or part["sign"].replace("￥", "¥").replace("＄", "$")
        numbers = [_amount(each, sign) for each in match.captures("amount")] or [
            part["number"].replace(",", "")
        ]
        if sign or part["scale"]:
            numbers = [f"{Decimal(n).scaleb(_SCALES.get(part['scale'], 0)).normalize():f}" for n in numbers]
        ends = [sign + number for number in numbers]
    return (*" to ".join(ends).split(), *match.captures("year"))


def _amount(written: str, sign: str) -> str:
    """The last mark is a decimal point unless three digits follow it. "$3.499" has one, and "€1.200" none."""
    *groups, last = re.split(r"\D", written)
    point = len(groups) == 1 and "." in written and (sign != "€" or int(groups[0]) == 0)
    return f"{''.join(groups)}.{last}" if groups and (len(last) != 3 or point) else "".join([*groups, last])


def _times(written: list[str], half: str) -> list[str]:
    """On the 24-hour clock. In "11-1 pm", only the end is in the afternoon."""
    minutes = [int(hour) * 60 + int(minute or 0) for hour, minute in (_CLOCK.findall(t)[0] for t in written)]
    if half:
        minutes = [each % 720 + (720 if half == "p" else 0) for each in minutes]
        minutes[0] = (minutes[0] - 720 * (minutes[0] > minutes[-1])) % 1_440
    return [f"{each // 60:02}:{each % 60:02}" for each in minutes]


@lru_cache(maxsize=32_768)
def kind(term: str) -> str | None:
    """What sort of value a term is: amount, date, time, number or code. None for a word."""
    if not any(character.isdigit() for character in term):
        return None
    if unicodedata.category(term[0]) == "Sc":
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
