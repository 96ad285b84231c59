"""Write a subscription's events as emails, and label them. A figure is a fact only if one states it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import cache
from random import Random

from ctxkit.samples import wording
from ctxkit.samples.lives import Event, Life
from ctxkit.samples.wording import Draft, Recipe, Slots, load, spell_date, spell_plainly
from ctxkit.scenarios import Fact

HOUSE_SLOTS = ("sender", "greeting", "signature", "footer", "tier", "card")  # the same in all its mail


@dataclass(frozen=True)
class Letter:
    event: Event
    draft: Draft
    stated: dict[str, wording.Value]  # the event's figures that made it into the text, by slot
    odd: bool


def write_letters(rng: Random, life: Life, position: int) -> list[Letter]:
    """One letter for each event. `position` spreads the odd writers and the resellers among services."""
    usual = "odd" if position % 10 == 4 else "reseller" if position % 6 == 3 else "plain"
    styles = load("common")["styles"]
    date_style = rng.choice(styles["dated" if life.period == "year" else "formal"])
    amount_style = rng.choice(styles["amount"])
    names = {"service": life.name, "domain": wording.domain(life.name), **load("subscriptions")[life.period]}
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
        minute = wording.some_minute(rng, event.day)
        draft = Draft(minute, slots["sender"], slots["subject"], slots["body"].strip())
        stated = {name: value for name, value in figures.items() if name in slots}
        letters.append(Letter(event, draft, stated, odd=voice == "odd"))
    return letters


def _figures(event: Event) -> dict[str, wording.Value]:
    names = ("price", "due", "later", "promo_end")
    return {name: value for name in names if (value := getattr(event, name)) is not None}


def _near_misses(event: Event) -> dict[str, wording.Value]:
    tax = round(event.price * 0.062)
    return {"tax": tax, "net": event.price - tax, "top_price": (event.later or event.price) // 100 * 200 + 99}


@cache
def _recipes(voice: str, kind: str, category: str) -> dict[str, Recipe]:
    file = load("subscriptions")
    tables = [load("common")["slots"], load("services")["categories"][category], file["voices"]["plain"]]
    kinds = load("odd_subscriptions") if voice == "odd" else file["kinds"]
    return wording.compile_recipes(*tables, file["voices"][voice], kinds[kind])


def subscription_facts(rng: Random, histories: list[tuple[Life, list[Letter]]]) -> list[Fact]:
    """Every fact on offer, in the order to take them: the lessons' services, the present, the past."""
    fixed: list[Fact] = []
    present: list[Fact] = []
    past: list[Fact] = []
    for life, letters in histories:
        (fixed if life.fixed else present).extend(_present(life, letters))
        past.extend(_past(life, letters))
    rng.shuffle(present)
    ended = {life.name for life, _ in histories if not life.active}
    present.sort(key=lambda fact: not fact.old and fact.about[0] not in ended)  # changes are the rarer kind
    rng.shuffle(past)
    return list({fact.question: fact for fact in fixed + present + past if fact.sources}.values())


def _present(life: Life, letters: list[Letter]) -> Iterator[Fact]:
    now = life.latest
    if not life.active:
        if now.kind == "cancel":
            yield _cancellation(life, [letter for letter in letters if letter.event.kind == "cancel"])
        else:
            yield _fact("last_price", life, now.price, letters)
        return
    yield _price(life, letters)
    if now.due != now.promo_end:
        yield _fact("renewal", life, now.due, letters)
    if now.promo_end:
        yield _fact("promo_end", life, now.promo_end, letters)
    if now.later:
        yield _fact("after_promo" if now.promo_end else "after_rise", life, now.later, letters)


def _price(life: Life, letters: list[Letter]) -> Fact:
    fact = _fact("price", life, life.latest.price, letters)
    for letter in reversed(letters):
        if letter.stated.get("price", life.latest.price) != life.latest.price:
            old = _fact("price", life, letter.event.price, letters)
            return replace(fact, old=old.value, sources=tuple(dict.fromkeys(old.sources + fact.sources)))
    return fact


def _cancellation(life: Life, cancellations: list[Letter]) -> Fact:
    last = cancellations[-1]
    fact = _fact("access_ends", life, last.event.due, [last])
    if last.odd or len(cancellations) > 1:  # the bare word is missing, or would not say which time
        return fact
    value = tuple(load("subscriptions")["cancelled"])
    return Fact(_question("cancelled", life), value=value, about=fact.about, sources=(last.draft.id,))


def _past(life: Life, letters: list[Letter]) -> Iterator[Fact]:
    for letter in letters:
        event = letter.event
        if event is life.latest:
            continue
        if event.kind == "cancel":
            yield _fact("past_cancel", life, event.due, [letter], event.day)
        elif event.kind == "rise" and event.later and event.later != life.latest.price:
            yield _fact("past_rise", life, event.later, [letter], event.day)


def _fact(
    kind: str, life: Life, value: wording.Value, letters: list[Letter], day: date | None = None
) -> Fact:
    sources = tuple(letter.draft.id for letter in letters if value in letter.stated.values())
    question = _question(kind, life, day)
    return Fact(question, value=(spell_plainly(value),), about=(life.name,), sources=sources)


def _question(kind: str, life: Life, day: date | None = None) -> str:
    template: str = load("subscriptions")["questions"][kind]
    when = spell_date(day, "{month} {year}") if day else ""
    return template.format(service=life.name, period=life.period, when=when)
