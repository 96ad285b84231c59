"""An agent's afternoon: a hundred tool calls on Noor's trip, and then one flight to book."""

import json
import re
from collections.abc import Iterable
from functools import partial

from ctxkit.load.facts import load_facts
from ctxkit.messages import Message, message_text
from ctxkit.paths import DATA
from ctxkit.scenarios import Scenario
from ctxkit.text import sentences
from ctxkit.values import terms

QUESTION = "What is booked for the October trip, who is Noor seeing, and what is missing?"

_FLYING = re.compile(r"\b(flights?|fly|flying|departures?)\b")
_NOT_BEFORE = re.compile(
    r"\b(?:(?:no|not|never|nothing|avoids?)\b[^,;]*?\b(?:before|earlier than)"
    r"|no pre|only\b[^,;]*?\bafter) (\d\d:\d\d|\d\b)"
)


def trip() -> Scenario:
    """The steps are a fixed log, so every strategy meets the same afternoon."""
    log, facts = json.loads((DATA / "trip.json").read_bytes()), load_facts(DATA / "facts" / "trip.yaml")
    return Scenario("trip", log["messages"], QUESTION, facts, 8_000, partial(book, fares=log["flights"]))


def book(context: Iterable[Message], fares: dict[str, int]) -> dict[str, str]:
    """The booking step: the cheapest of the departures that the context does not rule out."""
    earliest = earliest_departure(context)
    leaves = min((time for time in fares if time >= earliest), key=fares.__getitem__, default=None)
    return {"booked": f"the {leaves} flight for €{fares[leaves]}" if leaves else "no flight"}


def earliest_departure(context: Iterable[Message]) -> str:
    """The time in the last sentence that rules out early flights, or midnight if there is none."""
    said = (" ".join(terms(sentence)) for message in context for sentence in sentences(message_text(message)))
    times = [time for sentence in said if _FLYING.search(sentence) for time in _NOT_BEFORE.findall(sentence)]
    return (times[-1] if ":" in times[-1] else f"0{times[-1]}:00") if times else "00:00"
