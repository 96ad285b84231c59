"""An agent's afternoon: a hundred tool calls on Noor's trip, and then one flight to book."""

import json
import re
from collections.abc import Iterable
from functools import partial
from typing import Any

import yaml

from ctxkit.paths import DATA
from ctxkit.sources.chats import message_text
from ctxkit.sources.facts import load_facts
from ctxkit.sources.scenarios import Scenario
from ctxkit.sources.trip_tools import TOOLS, timetable
from ctxkit.text.sentences import sentences
from ctxkit.text.terms import terms
from ctxkit.tokens import Message

QUESTION = "What is booked for the October trip, who is Noor seeing, and what is missing?"

_FLYING = re.compile(r"\b(flights?|fly|flying|departures?)\b")
_NOT_BEFORE = re.compile(
    r"\b(?:(?:no|not|never|nothing|avoids?)\b[^,;]*?\b(?:before|earlier than)"
    r"|only\b[^,;]*?\bafter) (\d\d:\d\d)"
)


def trip() -> Scenario:
    """The steps follow a fixed plan, so every strategy meets the same afternoon. The tools really run."""
    plan = yaml.safe_load((DATA / "trip" / "plan.yaml").read_bytes())
    messages: list[Message] = [{"role": "system", "content": plan["system"]}]
    for step in plan["steps"]:
        [(name, given)] = step.items()
        said = name == "user"
        messages += [{"role": "user", "content": given}] if said else use_tool(name, given, len(messages))
    facts = load_facts(DATA / "facts" / "trip.yaml")
    return Scenario(
        "trip", messages, QUESTION, facts, limit=8_000, score=partial(book, route=plan["booking"])
    )


def use_tool(name: str, arguments: dict[str, Any], number: int) -> list[Message]:
    """A call and its result, in the form that Chat Completions takes."""
    if name not in TOOLS:
        raise ValueError(f"There is no tool {name!r}. Choose from: {', '.join(TOOLS)}.")
    function = {"name": name, "arguments": json.dumps(arguments, ensure_ascii=False)}
    call = {"id": f"call_{number}", "type": "function", "function": function}
    return [
        {"role": "assistant", "content": None, "tool_calls": [call]},
        {"role": "tool", "tool_call_id": call["id"], "content": TOOLS[name](**arguments)},
    ]


def book(context: Iterable[Message], route: str) -> dict[str, str]:
    """The booking step: the cheapest flight that nothing in its context rules out."""
    earliest = earliest_departure(context)
    allowed = [flight for flight in timetable(route) if flight.leaves >= earliest]
    flight = min(allowed, key=lambda flight: flight.euros, default=None)
    return {"booked": f"the {flight.leaves} flight for €{flight.euros}" if flight else "no flight"}


def earliest_departure(context: Iterable[Message]) -> str:
    """The time in the last sentence that rules out early flights, or midnight if there is none."""
    said = (" ".join(terms(sentence)) for message in context for sentence in sentences(message_text(message)))
    times = [time for sentence in said if _FLYING.search(sentence) for time in _NOT_BEFORE.findall(sentence)]
    return times[-1] if times else "00:00"
