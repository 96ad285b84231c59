"""One spell of paying for a service, from sign-up until it ends or reaches today."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from random import Random

from ctxkit.samples.generator.drafts import TODAY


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
