"""The built-in Mailmind scenarios."""

import json
from dataclasses import replace
from functools import cache
from importlib import import_module

from ctxkit.paths import DATA
from ctxkit.sources.facts import Fact, load_facts
from ctxkit.sources.inboxes import load_inbox
from ctxkit.sources.mail import Email
from ctxkit.sources.scenarios import Scenario

CATCH_UP = "Catch me up: what do I pay for, what is booked, and what was decided?"

THREADS = {  # name: the question, the window
    "booking": ("What are my flight and hotel for Denver, and what does a change cost?", 4_000),
    "fare": ("What does it cost to change my Boston flight?", 4_000),
    "meeting": ("What was proposed for the roadmap review, who objected, and what was agreed?", 5_000),
    "project": ("What was decided, what was the objection, and how was it resolved?", 3_000),
}
NAMES = ("inbox", *THREADS, "chat", "budget", "document", "subscriptions", "archive", "trip")


def scenario(name: str) -> Scenario:
    """A built-in task. Its facts are read afresh, so an edit to their file shows at once."""
    if not isinstance(name, str):
        raise TypeError(f"scenario takes one of {', '.join(NAMES)}. For your own data, use scenario_from.")
    return _build(name).made_by(f"scenario({name!r})")


def _build(name: str) -> Scenario:
    if name == "inbox":
        facts = [fact for part in (*THREADS, "bulk") for fact in _facts(part)]
        return Scenario(name, read_sample(name), CATCH_UP, facts, limit=8_000)
    if name == "chat":
        messages = json.loads((DATA / "chat.json").read_bytes())
        return Scenario(name, messages, "What has Noor told Mailmind so far?", _facts(name), limit=2_000)
    if name == "budget":
        return Scenario(name, read_sample(name), "What was decided about the Q3 budget?", _facts(name), 4_000)
    if name in ("document", "subscriptions", "archive", "trip"):
        built: Scenario = getattr(import_module(f"ctxkit.sources.{name}"), name)()
        return built
    if name in NAMES:
        question, limit = THREADS[name]
        thread = [email for email in read_sample("inbox") if email.thread == f"{name}-1"]
        return Scenario(name, thread, question, _facts(name), limit)
    raise ValueError(f"There is no scenario {name!r}. Choose from: {', '.join(NAMES)}.")


def _facts(name: str) -> list[Fact]:
    return load_facts(DATA / "facts" / f"{name}.yaml")


@cache
def read_sample(name: str) -> tuple[Email, ...]:
    """The emails of a sample mbox, with short ids: `booking-3` for `booking-3@mail.example`."""
    return tuple(
        replace(email, id=email.id.partition("@")[0], thread=email.thread.partition("@")[0])
        for email in load_inbox(DATA / f"{name}.mbox")
    )
