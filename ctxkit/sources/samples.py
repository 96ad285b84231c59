"""The sample mailboxes and chat, as scenarios."""

import json
from dataclasses import replace
from functools import cache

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


def inbox() -> Scenario:
    facts = [fact for part in (*THREADS, "bulk") for fact in _facts(part)]
    return Scenario("inbox", read_sample("inbox"), CATCH_UP, facts, limit=8_000)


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


@cache
def read_sample(name: str) -> tuple[Email, ...]:
    """The emails of a sample mbox, with short ids: `booking-3` for `booking-3@mail.example`."""
    return tuple(
        replace(email, id=email.id.partition("@")[0], thread=email.thread.partition("@")[0])
        for email in load_inbox(DATA / f"{name}.mbox")
    )
