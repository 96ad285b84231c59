"""The built-in scenarios, by name."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

from ctxkit.knobs import require_whole
from ctxkit.load.documents import load_document
from ctxkit.load.facts import load_facts
from ctxkit.load.inboxes import load_inbox
from ctxkit.paths import DATA
from ctxkit.samples.lives import Subscription
from ctxkit.samples.mailbag import Mailbag, generate_mail
from ctxkit.samples.trip import trip
from ctxkit.scenarios import Email, Fact, Scenario


def scenario(name: str) -> Scenario:
    """A built-in task. Its facts are read afresh, so an edit to their file shows at once."""
    names = ", ".join(SCENARIOS)
    if not isinstance(name, str):
        raise TypeError(f"scenario takes one of {names}. For your own data, use scenario_from.")
    if name not in SCENARIOS:
        raise ValueError(f"There is no scenario {name!r}. Choose from: {names}.")
    return SCENARIOS[name]().made_by(f"scenario({name!r})")


_read_once = cache(load_document)
CATCH_UP = "Catch me up: what do I pay for, what is booked, and what was decided?"

THREADS = {  # name: the question, the window
    "booking": ("What are my flight and hotel for Denver, and what does a change cost?", 4_000),
    "fare": ("What does it cost to change my Boston flight?", 4_000),
    "meeting": ("What was proposed for the roadmap review, who objected, and what was agreed?", 5_000),
    "project": ("What was decided, what was the objection, and how was it resolved?", 3_000),
}


@cache
def read_sample(name: str) -> tuple[Email, ...]:
    """The emails of a sample mbox, with short ids: `booking-3` for `booking-3@mail.example`."""
    emails = load_inbox(DATA / f"{name}.mbox")
    return tuple(replace(e, id=e.id.partition("@")[0], thread=e.thread.partition("@")[0]) for e in emails)


def inbox() -> Scenario:
    facts = [fact for part in (*THREADS, "bulk") for fact in _facts(part)]
    return Scenario("inbox", read_sample("inbox"), CATCH_UP, facts, limit=8_000)


def april() -> Scenario:
    """The stretch of the inbox around the meeting thread: small enough to record at many settings."""
    whole = inbox()
    emails = whole.data[240:304]
    ids = {email.id for email in emails}
    return Scenario("april", emails, CATCH_UP, [f for f in whole.facts if ids.issuperset(f.sources)], 3_000)


def thread(name: str) -> Scenario:
    question, limit = THREADS[name]
    emails = [email for email in read_sample("inbox") if email.thread == f"{name}-1"]
    return Scenario(name, emails, question, _facts(name), limit)


def budget() -> Scenario:
    question = "What was decided about the Q3 budget?"
    return Scenario("budget", read_sample("budget"), question, _facts("budget"), limit=4_000)


def chat() -> Scenario:
    messages = json.loads((DATA / "chat.json").read_bytes())
    return Scenario("chat", messages, "What has Noor told Mailmind so far?", _facts("chat"), limit=2_000)


def _facts(name: str) -> list[Fact]:
    return load_facts(DATA / "facts" / f"{name}.yaml")


def document() -> Scenario:
    """Its data is one text, several windows long."""
    question = "Which amounts, dates and names in this document do I need to know?"
    return Scenario("document", [_read_once(DATA / "document.pdf")], question, _facts("document"), 8_000)


@cache
def truth() -> Mailbag:
    """What the generator knows of the sample inbox's bulk mail: which emails, and which services."""
    return generate_mail(376, 7, subscription_emails=200)


def subscriptions(whole_inbox: bool = False) -> Scenario:
    """With `whole_inbox`, the same question and facts, but the emails are still among all 500."""
    inbox, ids = scenario("inbox"), truth().subscription_ids
    emails = [email for email in inbox.data if whole_inbox or email.id in ids]
    facts = [fact for fact in inbox.facts if ids.issuperset(fact.sources)]
    name = "mixed" if whole_inbox else "subscriptions"
    return Scenario(name, emails, "Summarize all my subscriptions this year.", facts, inbox.limit)


def generate_inbox(size: int = 500, seed: int = 0) -> Scenario:
    """A new Mailmind inbox: its emails are in `.data`, and its model-labelled facts in `.facts`."""
    require_whole("size", size, 1)
    mail = generate_mail(size, seed)
    inbox = Scenario(f"inbox {seed}", mail.emails, CATCH_UP, mail.facts)
    return inbox.made_by(f"generate_inbox({size}, seed={seed!r})")


QUESTION = "Which subscriptions have I paid for in the last six years, and which am I still paying for?"
SIX_YEARS = 2_191  # days
SEED = 11

_CLAIM = re.compile(r"(?m)^\[([^\]\n]+)\] (?:status: )?(still paying|stopped)")


def archive_mail(size: int = 8_000, seed: int = SEED) -> Mailbag:
    """The archive's emails, with the truth about them."""
    return generate_mail(size, seed, days=SIX_YEARS)


def archive(size: int = 8_000, seed: int = SEED) -> Scenario:
    """Its facts are the services' prices. `Run.score` marks the list itself."""
    mail = archive_mail(size, seed)
    ids = mail.subscription_ids
    prices = [f for f in mail.facts if ids.issuperset(f.sources) and re.search("pay|last rate", f.question)]
    score = partial(marks, mail.subscriptions)
    return Scenario("archive", mail.emails, QUESTION, prices or mail.facts, score=score)


def marks(truth: Sequence[Subscription], context: Sequence[Any]) -> dict[str, int]:
    """A service is found if the context names it at all. A status counts as in `[Name] stopped`."""
    text = "\n".join(map(str, context)).casefold()
    claims = {name: status == "still paying" for name, status in _CLAIM.findall(text)}
    active = {service.name.casefold(): service.active for service in truth}
    return {
        "services": len(active),
        "found": sum(bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text)) for name in active),
        "status right": sum(claims.get(name) == paying for name, paying in active.items()),
        "listed wrongly": len(claims.keys() - active.keys()),
    }


SCENARIOS: dict[str, Callable[[], Scenario]] = {
    "inbox": inbox,
    "april": april,
    **{name: partial(thread, name) for name in THREADS},
    "chat": chat,
    "budget": budget,
    "document": document,
    "subscriptions": subscriptions,
    "mixed": partial(subscriptions, whole_inbox=True),
    "archive": archive,
    "trip": trip,
}
