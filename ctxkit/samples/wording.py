"""Load the wording files and fill in their templates.

A file maps slot names to recipes. A recipe is a template, a list of templates to pick from, or a draw
such as "=money 20 90". In a template `<this|that>` is a choice, `{name}` is another slot, and `{Name}` is
that slot with a capital. A slot is filled once per email, so subject and body agree.
"""

import re
from calendar import Day, Month
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta, timezone
from functools import cache
from itertools import product
from random import Random
from typing import Any

import yaml

from ctxkit.paths import DATA
from ctxkit.scenarios import Email

Value = str | int | date  # an int is an amount in cents

LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"


@cache
def spell_date(day: date, style: str = "{mon} {day}") -> str:
    month = Month(day.month).name.title()  # not strftime, whose names follow the machine's locale
    suffix = "th" if 10 < day.day < 14 else {1: "st", 2: "nd", 3: "rd"}.get(day.day % 10, "th")
    return style.format(
        day=day.day,
        nth=f"{day.day}{suffix}",
        weekday=Day(day.weekday()).name.title(),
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


Recipe = Callable[["Slots"], Value]

_CHOICE = re.compile(r"<([^<>|]*\|[^<>]*)>")


class Slots(dict[str, str]):
    """The slots of one email. Each is filled on first use, so `name in slots` means "was stated"."""

    __slots__ = ("amount_style", "date_style", "day", "raw", "recipes", "rng")

    def __init__(
        self, rng: Random, day: date, recipes: Mapping[str, Recipe], date_style: str, amount_style: str
    ) -> None:
        self.rng, self.day, self.recipes = rng, day, recipes
        self.date_style, self.amount_style = date_style, amount_style
        self.raw: dict[str, Value] = {}  # amounts and dates before they are spelled

    def __missing__(self, name: str) -> str:
        if name in self.raw:
            value = self.raw[name]
        elif name[0].isupper():
            text = self[name.lower()]
            return text[:1].upper() + text[1:]
        else:
            value = self.recipes[name](self)
        if not isinstance(value, str):
            self.raw[name] = value
            if isinstance(value, date):
                value = spell_date(value, self.date_style)
            else:
                value = spell_amount(value, self.amount_style)
        self[name] = value
        return value


@cache
def load(name: str) -> Any:
    text = (DATA / "wording" / f"{name}.yaml").read_text(encoding="utf-8")
    return yaml.load(text, Loader=getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def compile_recipes(*tables: Mapping[str, str | list[str]]) -> dict[str, Recipe]:
    """Compile tables of recipes into one. Later tables win."""
    return {name: compile_recipe(source) for table in tables for name, source in table.items()}


def compile_recipe(source: str | list[str]) -> Recipe:
    if isinstance(source, str) and source.startswith("="):
        kind, *bounds = source[1:].split()
        draw, (low, high) = DRAWS[kind], map(int, bounds)
        return lambda slots: draw(slots.rng, slots.day, low, high)
    templates = [_variants(template) for template in ([source] if isinstance(source, str) else source)]
    count = len(templates)

    def fill(slots: Slots) -> str:
        roll = slots.rng.random() * count  # the whole part picks a template, the fraction a variant
        variants = templates[int(roll)]
        return variants[int(roll % 1 * len(variants))].format_map(slots)

    return fill


@cache
def _variants(template: str) -> tuple[str, ...]:
    """Every way to make the template's choices, so that filling it is a single format call."""
    pieces = _CHOICE.split(template)
    options = [piece.split("|") if index % 2 else [piece] for index, piece in enumerate(pieces)]
    return tuple(map("".join, product(*options)))


TODAY = date(2026, 7, 24)  # all mail is sent before this day's morning
MINUTES_A_DAY = 24 * 60


@dataclass(slots=True)
class Draft:
    minute: int  # on Portland's clock, counted from the calendar's first day
    sender: str
    subject: str
    body: str
    opener: Draft | None = None  # the first message of the thread, if this is a reply
    id: str = ""  # given once all drafts are in order

    def email(self) -> Email:
        day, minute = divmod(self.minute, MINUTES_A_DAY)
        sent = _midnight(day) + timedelta(minutes=minute)
        return Email(self.id, (self.opener or self).id, self.sender, self.subject, sent, self.body)


def some_minute(rng: Random, day: date, hours: tuple[int, int] = (6, 21)) -> int:
    start, end = hours
    return day.toordinal() * MINUTES_A_DAY + 60 * start + int(rng.random() * 60 * (end - start))


@cache
def domain(name: str) -> str:
    return re.sub(r"[^a-z0-9]", "", name.lower()) + ".example"


@cache
def _midnight(ordinal: int) -> datetime:
    """Pacific time, worked out here because not every machine has a time zone database."""
    day = datetime.fromordinal(ordinal)
    sunday = day - timedelta(day.isoweekday() % 7)
    summer = (3, 8) <= (sunday.month, sunday.day) < (11, 1)
    return day.replace(tzinfo=timezone(timedelta(hours=-7 if summer else -8)))
