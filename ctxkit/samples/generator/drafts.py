"""An email that is written but not yet numbered, and the clock that it is sent by."""

import re
from dataclasses import dataclass
from datetime import date, datetime, timedelta, timezone
from functools import cache
from random import Random

from ctxkit.scenarios import Email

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
        return Email(
            id=self.id,
            thread=(self.opener or self).id,
            sender=self.sender,
            subject=self.subject,
            date=_midnight(day) + timedelta(0, 60 * minute),
            body=self.body,
        )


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
