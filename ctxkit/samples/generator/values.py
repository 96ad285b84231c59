"""Draw amounts, dates, times and codes, and spell them in the ways that mail does."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import cache
from random import Random

Value = str | int | date  # an int is an amount in cents

# Not strftime, whose names follow the machine's locale.
MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"


@cache
def spell_date(day: date, style: str = "{mon} {day}") -> str:
    month = MONTHS[day.month - 1]
    suffix = "th" if 10 < day.day < 14 else {1: "st", 2: "nd", 3: "rd"}.get(day.day % 10, "th")
    return style.format(
        day=day.day,
        nth=f"{day.day}{suffix}",
        weekday=WEEKDAYS[day.weekday()],
        month=month,
        mon=month[:3],
        year=day.year,
        iso=day.isoformat(),
    )


def spell_amount(cents: int, style: str = "${short}") -> str:
    full = f"{cents / 100:,.2f}"
    return style.format(full=full, short=full.removesuffix(".00"))


def spell_plainly(value: Value) -> str:
    """The spelling that a fact records. A date has no year, since mail often leaves it out."""
    if isinstance(value, date):
        return spell_date(value)
    return value if isinstance(value, str) else spell_amount(value)


def _between(rng: Random, low: int, high: int) -> int:
    return low + int(rng.random() * (high - low + 1))  # as randint, in a third of the time


def _weekday(rng: Random, today: date, low: int, high: int) -> date:
    day = today + timedelta(_between(rng, low, high))
    return day if day.weekday() < 5 else day + timedelta(2)


def _weekend(rng: Random, today: date, low: int, high: int) -> date:
    day = today + timedelta(_between(rng, low, high))
    return day + timedelta(max(0, 5 - day.weekday()))


def _time(rng: Random, today: date, low: int, high: int) -> str:
    hour, minute = _between(rng, low, high), (0, 0, 15, 30, 30, 45)[_between(rng, 0, 5)]
    clock, half = hour % 12 or 12, "am" if hour < 12 else "pm"
    if rng.random() < 0.3:
        return f"{clock}:{minute:02} {half.upper()}"
    return f"{clock}:{minute:02} {half}" if minute else f"{clock} {half}"


def _code(rng: Random, today: date, low: int, high: int) -> str:
    return LETTERS[_between(rng, 0, 23)] + LETTERS[_between(rng, 0, 23)] + str(_between(rng, low, high))


# What "=money 20 90" and the like mean in the wording files. Dates are so many days from the email's.
DRAWS: dict[str, Callable[[Random, date, int, int], Value]] = {
    "number": lambda rng, today, low, high: str(_between(rng, low, high)),
    "money": lambda rng, today, low, high: _between(rng, 100 * low, 100 * high),
    "dollars": lambda rng, today, low, high: 100 * _between(rng, low, high),
    "weekday": _weekday,
    "weekend": _weekend,
    "time": _time,
    "code": _code,
}
