"""The one grammar of values: amounts, dates, times, numbers, codes and identifiers."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache

import regex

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
CODE = re.compile(r"\b(?:[A-Z]{2,3}[ -]\d{2,}|(?=[A-Z]*\d)[A-Z\d]{4,})\b(?![-.:]\d)")  # whole, as in "JN 482"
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
        amounts = [_amount(each, sign) for each in match.captures("amount")]
        numbers = amounts or [part["number"].replace(",", "")]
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
