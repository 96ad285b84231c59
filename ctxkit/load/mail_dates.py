"""The dates of mail, in headers and in exports. A date with no time zone is taken as UTC."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime

YEARS = {*range(1902, 2200)} - {1970}  # in the others, a clock was not set

_STANDARD = re.compile(r"(?i)(?:\w{3}, *)?\d\d? \w{3} \d{2,4} +\d\d?:\d\d(?::\d\d)? +[+-]\d{4}.*")
_NUMERIC = re.compile(r"(?<![\d:./-])(\d\d?) ?([./-]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)(?![\d:])")
_ZONES = """UT+0 WET+0 WEST+1 BST+1 CET+1 MET+1 MEZ+1 CEST+2 MESZ+2 EET+2 SAST+2 EEST+3 MSK+3 IST+5.5 SGT+8
HKT+8 JST+9 KST+9 AEST+10 AEDT+11 NZST+12 NZDT+13 BRT-3 EST-5 EDT-4 CST-6 CDT-5 MST-7 MDT-6 PST-8 PDT-7 AKST-9
HST-10"""
_HOURS_FROM_UTC = {name: float(hours) for name, hours in re.findall(r"([A-Z]+)(\S+)", _ZONES)}


class AmbiguousDate(Exception):
    """No row of the export may load, since any of them could be misdated."""


def parse_date(text: str, day_first: bool | None = None) -> datetime | None:
    """None unless the text gives a year, a month and a day, and leaves no doubt which is which."""
    with suppress(ValueError, OverflowError, OSError):
        if (date := _parse(" ".join(text[:200].split()), day_first)) and date.year in YEARS:
            return date if date.utcoffset() is not None else date.replace(tzinfo=UTC)
    return None


def _parse(text: str, day_first: bool | None) -> datetime | None:
    if _STANDARD.fullmatch(text):
        return parsedate_to_datetime(text)
    if re.fullmatch(r"\d{9,13}(\.\d+)?", text):  # seconds or milliseconds since 1970
        return datetime.fromtimestamp(float(text) / (1_000 if float(text) > 1e11 else 1), UTC)
    if re.fullmatch(r"\d{5}([.,]\d+)?", text):  # a spreadsheet's count of days
        return datetime(1899, 12, 30) + timedelta(seconds=round(float(text.replace(",", ".")) * 86_400))
    if numeric := _NUMERIC.search(text):
        first, second, year = int(numeric[1]), int(numeric[3]), int(numeric[4])
        if day_first is None and _in_doubt(numeric):
            return None
        day, month = (first, second) if day_first or (day_first is None and first > 12) else (second, first)
        year += 0 if year > 99 else 2000 if year < 70 else 1900
        text = text.replace(numeric[0], datetime(year, month, day).date().isoformat())
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    return _parse_words(text) if text else None


def _parse_words(text: str) -> datetime | None:
    from dateutil.parser import parse

    def zone(name: str | None, offset: int | None) -> int:
        if offset is None and name and name not in _HOURS_FROM_UTC:
            raise ValueError(f"The time zone {name} is not known.")
        return offset if offset is not None else int(3_600 * _HOURS_FROM_UTC.get(name or "", 0))

    text = re.sub(r"(?:GMT|UTC)(?=[+-])|\(.*\)", "", text)  # dateutil reads GMT+1 as an hour behind
    one, other = (parse(text, default=datetime(n, n, n), tzinfos=zone) for n in (1, 3))
    return one if one == other else None  # what the text leaves out comes from the default


def _in_doubt(date: re.Match[str]) -> bool:
    first, second = int(date[1]), int(date[3])
    year_may_lead = date[2] == "-" and len(date[4]) == 2
    return year_may_lead or (first != second and max(first, second) <= 12)


def in_order[T](
    rows: Iterable[tuple[str, str, T]], day_first: bool | None
) -> Iterator[tuple[T, bool | None]]:
    """For each (place, date, row), the row and whether its day comes first. Later dates may settle that."""
    orders: set[bool] = set() if day_first is None else {day_first}
    waiting: list[T] = []
    doubt = ""
    for place, text, row in rows:
        if day_first is None and (found := _NUMERIC.search(text[:200])):
            orders |= {int(found[1]) > 12} if _shows_order(found) else set()
            doubt = doubt or f"{place}: the date {found[0]}" * _in_doubt(found)
        waiting.append(row)
        if not doubt or len(orders) == 1:
            yield from ((each, min(orders) if len(orders) == 1 else None) for each in waiting)
            waiting = []
    if doubt and len(orders) != 1:
        raise AmbiguousDate(
            f"{doubt} can be read in two ways, and no other date settles it. "
            "Pass day_first=True for day/month/year, or day_first=False for month/day/year."
        )


def _shows_order(date: re.Match[str]) -> bool:
    low, high = sorted([int(date[1]), int(date[3])])
    return not _in_doubt(date) and low <= 12 < high <= 31
