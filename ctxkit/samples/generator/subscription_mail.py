"""Write a subscription's events as emails, in that service's house style."""

from dataclasses import dataclass
from functools import cache
from random import Random

from ctxkit.samples.generator.drafts import Draft, domain, some_minute
from ctxkit.samples.generator.events import Event
from ctxkit.samples.generator.lives import Life
from ctxkit.samples.generator.values import Value
from ctxkit.samples.generator.wording import Recipe, Slots, compile_recipes, load

HOUSE_SLOTS = ("sender", "greeting", "signature", "footer", "tier", "card")  # the same in all its mail


@dataclass(frozen=True)
class Letter:
    event: Event
    draft: Draft
    stated: dict[str, Value]  # the event's figures that made it into the text, by slot
    odd: bool


def write_letters(rng: Random, life: Life, position: int) -> list[Letter]:
    """One letter for each event. `position` spreads the odd writers and the resellers among services."""
    usual = "odd" if position % 10 == 4 else "reseller" if position % 6 == 3 else "plain"
    styles = load("common")["styles"]
    date_style = rng.choice(styles["dated" if life.period == "year" else "formal"])
    amount_style = rng.choice(styles["amount"])
    names = {"service": life.name, "domain": domain(life.name), **load("subscriptions")[life.period]}
    houses: dict[str, dict[str, str]] = {}

    letters = []
    for event in life.events:
        voice = "odd" if usual == "plain" and not life.fixed and rng.random() < 0.045 else usual
        slots = Slots(rng, event.day, _recipes(voice, event.kind, life.category), date_style, amount_style)
        slots.update(names)
        if voice not in houses:
            houses[voice] = {name: slots[name] for name in HOUSE_SLOTS}
        slots.update(houses[voice])
        figures = _figures(event)
        slots.raw.update(figures, today=event.day, **_near_misses(event))
        draft = Draft(some_minute(rng, event.day), slots["sender"], slots["subject"], slots["body"].strip())
        stated = {name: value for name, value in figures.items() if name in slots}
        letters.append(Letter(event, draft, stated, odd=voice == "odd"))
    return letters


def _figures(event: Event) -> dict[str, Value]:
    names = ("price", "due", "later", "promo_end")
    return {name: value for name in names if (value := getattr(event, name)) is not None}


def _near_misses(event: Event) -> dict[str, Value]:
    tax = round(event.price * 0.062)
    return {"tax": tax, "net": event.price - tax, "top_price": (event.later or event.price) // 100 * 200 + 99}


@cache
def _recipes(voice: str, kind: str, category: str) -> dict[str, Recipe]:
    wording = load("subscriptions")
    tables = [load("common")["slots"], load("services")["categories"][category], wording["voices"]["plain"]]
    kinds = load("odd_subscriptions") if voice == "odd" else wording["kinds"]
    return compile_recipes(*tables, wording["voices"][voice], kinds[kind])
