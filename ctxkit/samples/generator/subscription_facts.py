"""Label what the subscription mail says. A figure is a fact only if some letter stated it."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from random import Random

from ctxkit.samples.generator.lives import Life
from ctxkit.samples.generator.subscription_mail import Letter
from ctxkit.samples.generator.values import Value, spell_date, spell_plainly
from ctxkit.samples.generator.wording import load
from ctxkit.scenarios import Fact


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


def _fact(kind: str, life: Life, value: Value, letters: list[Letter], day: date | None = None) -> Fact:
    sources = tuple(letter.draft.id for letter in letters if value in letter.stated.values())
    question = _question(kind, life, day)
    return Fact(question, value=(spell_plainly(value),), about=(life.name,), sources=sources)


def _question(kind: str, life: Life, day: date | None = None) -> str:
    template: str = load("subscriptions")["questions"][kind]
    when = spell_date(day, "{month} {year}") if day else ""
    return template.format(service=life.name, period=life.period, when=when)
