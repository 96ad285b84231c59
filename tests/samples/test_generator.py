"""The seeded mail generator: its counts, its truth, and that its facts are in the text."""

import os
import re
import subprocess
import sys
from datetime import date

import pytest

from ctxkit.judge import holds
from ctxkit.samples.mailbag import Mailbag, Subscription, generate_mail
from ctxkit.scenarios import Fact

USUAL_WORDS = re.compile(r"subscri|renew|\bplans?\b|monthly|membership|billing", re.IGNORECASE)


@pytest.fixture(scope="module")
def sample() -> Mailbag:
    return generate_mail(376, seed=7, subscription_emails=200)


@pytest.mark.parametrize("days", [1, 30, 200, 2191])
@pytest.mark.parametrize("size", [1, 2, 3, 10, 151])
def test_size_order_and_ids(size: int, days: int) -> None:
    emails = generate_mail(size, seed=size, days=days).emails
    assert [email.id for email in emails] == [f"mail-{n}" for n in range(1, size + 1)]
    dates = [email.date for email in emails]
    assert dates == sorted(dates)
    assert all(0 <= (date(2026, 7, 24) - day.date()).days <= days and day.tzinfo for day in dates)


@pytest.mark.parametrize("count", [0, 1, 2, 77, 900])
def test_subscription_count_is_exact(count: int) -> None:
    bag = generate_mail(900, seed=1, subscription_emails=count)
    assert (len(bag.emails), len(bag.subscription_ids)) == (900, count)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"size": 0}, "size=0"),
        ({"size": 2.5}, "size=2.5"),
        ({"size": 5, "days": -1}, "days=-1"),
        ({"size": 5, "subscription_emails": 6}, "subscription_emails=6"),
    ],
)
def test_bad_arguments_are_named(arguments: dict[str, int], message: str) -> None:
    with pytest.raises(ValueError, match=message):
        generate_mail(seed=1, **arguments)


def test_same_seed_same_mail_in_any_process() -> None:
    code = (
        "from ctxkit.samples.mailbag import generate_mail\n"
        "bag = generate_mail(120, 3)\n"
        "print(ascii(([str(email) for email in bag.emails], bag.facts, bag.subscriptions)))"
    )
    first, second = (
        subprocess.check_output([sys.executable, "-c", code], env={**os.environ, "PYTHONHASHSEED": salt})
        for salt in "12"
    )
    assert first == second
    assert generate_mail(20, 3).emails != generate_mail(20, 4).emails


@pytest.mark.parametrize(("size", "days"), [(376, 200), (40, 10), (1600, 2191)])
@pytest.mark.parametrize("seed", range(4))
def test_facts_hold_in_their_sources(seed: int, size: int, days: int) -> None:
    bag = generate_mail(size, seed, days=days)
    texts = {email.id: str(email) for email in bag.emails}
    assert len({fact.question for fact in bag.facts}) == len(bag.facts) == min(300, round(size / 5))
    for fact in bag.facts:
        assert any(holds(texts[source], fact) for source in fact.sources), fact
        if fact.old:
            older = Fact(fact.question, value=fact.old, about=fact.about)
            assert any(holds(texts[source], older) for source in fact.sources), fact


@pytest.mark.parametrize("size", [2, 30, 376])
def test_the_lessons_services_are_always_there(size: int) -> None:
    bag = generate_mail(size, seed=size)
    for name, price, renewal in [("FlixNest", 15.99, "Aug 3"), ("SongCrate", 11.99, "Sep 1")]:
        assert Subscription(name, price, "month", active=True, promo_ends=None) in bag.subscriptions
        for value in (f"${price}", renewal):
            assert any(holds(str(email), Fact("?", value=(value,), about=(name,))) for email in bag.emails)


def test_the_truth_can_be_read_from_the_mail(sample: Mailbag) -> None:
    texts = [str(email) for email in sample.emails if email.id in sample.subscription_ids]
    assert {service.active for service in sample.subscriptions} == {True, False}
    for service in sample.subscriptions:
        if service.active:
            price = Fact("?", value=(f"${service.price:.2f}",), about=(service.name,))
            assert any(holds(text, price) for text in texts), service
        if service.promo_ends:
            assert service.promo_ends >= date(2026, 7, 24)


def test_keywords_miss_some_subscriptions_and_catch_lookalikes(sample: Mailbag) -> None:
    caught = {email.id for email in sample.emails if USUAL_WORDS.search(str(email))}
    assert 15 <= len(sample.subscription_ids - caught) <= 40
    assert len(caught - sample.subscription_ids) >= 10


def test_mail_is_well_formed() -> None:
    emails = generate_mail(4000, seed=2, days=2191).emails
    by_id = {email.id: email for email in emails}
    for email in emails:
        assert re.fullmatch(r"[^<>]+ <[\w.-]+@\w+\.example>", email.sender)
        assert not re.search(r"[{}]|<[^>]*\||^From ", f"Subject: {email.subject}\n{email.body}", re.MULTILINE)
        if email.thread != email.id:
            assert email.subject == f"Re: {by_id[email.thread].subject}"
            assert email.date > by_id[email.thread].date
