"""Simulate what happens to each subscription, before a word of its mail is written."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from random import Random
from typing import Literal

from ctxkit.samples.wording import TODAY, load


@dataclass(frozen=True)
class Event:
    """Something that a service writes about. `kind` names its templates in subscriptions.yaml."""

    day: date
    kind: str
    price: int  # cents a period, as things stand that day
    due: date  # the next charge; after a cancellation, the day that access stops
    later: int | None = None  # the price after a promotion or a rise
    promo_end: date | None = None


def add_months(day: date, months: int) -> date:
    year, month = divmod(12 * day.year + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, 28))


def simulate_spell(rng: Random, day: date, price: int, months: int) -> tuple[list[Event], bool]:
    """The events of a spell that is charged every `months`, and whether it is still running today."""
    events = []
    kind, promo_end, offer = "welcome", None, price
    if months == 1 and rng.random() < 0.25 and day + timedelta(14) < TODAY:
        events.append(Event(day, "trial", price, day + timedelta(14)))
        kind, day = "receipt", day + timedelta(14)
    elif rng.random() < 0.45:
        promo_end = add_months(day, 12 if months == 12 else rng.choice((3, 6, 6, 12)))
        offer = max(99, int(price * rng.uniform(0.4, 0.7)) // 100 * 100 - 1)
    reminds = months == 12 or rng.random() < 0.15

    while day < TODAY:
        due = add_months(day, months)
        if promo_end and day < promo_end:
            kind = "promo_welcome" if kind == "welcome" else "promo_receipt"
            paid = Event(day, kind, offer, due, price, promo_end)
        else:
            paid = Event(day, kind, price, due)
        if kind == "receipt" and rng.random() < 0.04 and day + timedelta(2) < TODAY:
            events.append(replace(paid, kind="failed"))
            paid = replace(paid, day=day + timedelta(2))  # the second try goes through
        events.append(paid)

        notice = replace(paid, day=due - timedelta(rng.randint(4, 22)))
        fate = rng.random() / (4 if months == 12 else 1)  # more can happen in a year
        if fate < 0.055 and notice.day < TODAY:
            return [*events, replace(notice, kind="cancel")], False
        if due == promo_end:
            events.append(replace(notice, kind="promo_ending"))
        elif paid.promo_end:
            pass  # the offer holds, so there is nothing to announce
        elif 0.055 <= fate < 0.07 and due + timedelta(25) < TODAY:  # lapses without a cancellation
            if months == 12 or rng.random() < 0.5:
                events.append(replace(paid, day=due, kind="failed"))
            return events, False
        elif 0.07 <= fate < 0.115:
            price += 100 * max(1, round(price * rng.uniform(0.06, 0.16) / 100))
            events.append(replace(notice, kind="rise", later=price))
        elif 0.115 <= fate < 0.125 and months == 1:
            due = add_months(due, 1)
            events.append(replace(notice, kind="credit", due=due))
        elif reminds:
            events.append(replace(notice, kind="reminder"))
        elif rng.random() < 0.1:
            events.append(replace(notice, kind="news"))
        kind, day = "receipt", due
    return events, True


@dataclass(frozen=True)
class Subscription:
    """The truth about one service on the inbox's last day."""

    name: str
    price: float  # dollars a period: what Noor pays now, or paid last
    period: Literal["month", "year"]
    active: bool  # false after a cancellation, or when the payments just stopped
    promo_ends: date | None  # set while she is paying a promotional rate


@dataclass
class Life:
    name: str
    category: str
    period: Literal["month", "year"]
    events: list[Event]  # one email each, oldest first
    active: bool = True
    fixed: bool = False  # the same in every inbox, because the lessons name it

    @property
    def latest(self) -> Event:
        return next(event for event in reversed(self.events) if event.kind != "news")

    def truth(self) -> Subscription:
        promo_ends = self.latest.promo_end if self.active else None
        return Subscription(self.name, self.latest.price / 100, self.period, self.active, promo_ends)


def simulate_lives(rng: Random, first_day: date, emails: int, *, pad: bool) -> list[Life]:
    """Add services until they send `emails` emails. If they run out, `pad` fills up with product news."""
    catalogue = load("services")
    services = catalogue["fixed"] + rng.sample(catalogue["others"], len(catalogue["others"]))
    lives, left = [], emails
    for service in services:
        if left == 0:
            break
        if "renews" in service:
            life = _fixed_life(first_day, **service)
        else:
            life = _random_life(rng, first_day, **service)
        life.events = sorted((e for e in life.events if first_day <= e.day < TODAY), key=lambda e: e.day)
        if any(event.kind != "news" for event in life.events):
            _thin(rng, life, min(left, max(1, emails // 5)))  # even a small inbox has several services
            lives.append(life)
            left -= len(life.events)
    if pad and left:
        _pad(rng, lives, left)
    return lives


def _fixed_life(first_day: date, name: str, category: str, price: int, renews: date, notice: date) -> Life:
    """Steady payments, then a notice of the next one. If that is over a month off, a free month is why."""
    months = (TODAY - first_day).days // 28 + 3
    dues = [add_months(renews, -back) for back in range(months, 0, -1)]
    events = [Event(day, "receipt", price, add_months(day, 1)) for day in dues]
    kind = "credit" if dues[-1] >= TODAY else "reminder"
    events.append(Event(max(first_day, notice), kind, price, renews))
    return Life(name, category, "month", events, fixed=True)


def _random_life(rng: Random, first_day: date, name: str, category: str, price: int) -> Life:
    days = (TODAY - first_day).days
    life = Life(name, category, "year" if rng.random() < 0.17 else "month", [])
    price = max(199, price + 100 * rng.randint(-2, 2))
    if life.period == "year":
        price = round(price, -2) * 10 - rng.choice((0, 1, 100))
    if rng.random() < (0.6 if days < 400 else 0.3):  # began before the inbox did
        start = first_day - timedelta(rng.randint(1, 330))
    else:
        start = first_day + timedelta(rng.randrange(days))
    while start < TODAY:
        events, life.active = simulate_spell(rng, start, price, 12 if life.period == "year" else 1)
        if life.events and events[0].kind == "welcome":
            events[0] = replace(events[0], kind="rejoin")
        life.events += events
        if life.active or rng.random() < 0.45:
            break
        price = max(price, *(event.price for event in events))
        start = max(event.due for event in events) + timedelta(rng.randint(20, max(60, days // 4)))
    return life


def _thin(rng: Random, life: Life, count: int) -> None:
    """Keep at most `count` events, among them the one that tells how things stand."""
    if len(life.events) > count:
        latest = life.latest
        kept = {latest, *rng.sample([event for event in life.events if event is not latest], count - 1)}
        life.events = [event for event in life.events if event in kept]


def _pad(rng: Random, lives: list[Life], count: int) -> None:
    paid = [(life, e) for life in lives for e in life.events if e.kind not in ("cancel", "failed")]
    for life, event in rng.choices(paid, k=count):
        day = min(event.day + timedelta(rng.randint(0, 2)), TODAY - timedelta(1))
        life.events.append(replace(event, day=day, kind="news"))
    for life in lives:
        life.events.sort(key=lambda event: event.day)
