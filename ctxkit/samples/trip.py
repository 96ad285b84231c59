"""An agent's afternoon: a hundred tool calls on Noor's trip, and then one flight to book."""

import json
import re
from collections.abc import Iterable
from datetime import date, timedelta
from functools import cache, partial
from operator import attrgetter
from typing import Any, NamedTuple

import yaml

from ctxkit.load.facts import load_facts
from ctxkit.messages import Message, message_text
from ctxkit.paths import DATA
from ctxkit.samples.mailboxes import read_sample
from ctxkit.scenarios import Email, Scenario
from ctxkit.text import sentences
from ctxkit.values import terms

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


HITS = 6
PREVIEW_WORDS = 12


class Flight(NamedTuple):
    name: str
    leaves: str  # such as "09:40", so that times sort as text
    lands: str
    stops: str
    euros: int


def search_mail(query: str) -> str:
    """The newest emails that have every word of the query, each with its opening words."""
    wanted = set(terms(query))
    found = [email for email in mailbox().values() if wanted <= set(terms(email.text))]
    lines = [
        f"- {email.id} from {email.sender.split(' <')[0]}, {email.subject}: {_preview(email)}"
        for email in sorted(found, key=attrgetter("date"), reverse=True)[:HITS]
    ]
    return "\n".join([f"Emails matching {query}: {len(found)}", *lines])


def read_email(id: str) -> str:
    email = _look_up(mailbox(), id, "email")
    return f"Email {id}, {email.subject}\n{email}"


def calendar(start: str, days: int = 1) -> str:
    dates = [date.fromisoformat(start) + timedelta(days=n) for n in range(days)]
    lines = [
        f"- {day:%a %b} {day.day}: {'; '.join(_listings()['calendar'].get(day, ['free']))}" for day in dates
    ]
    return "\n".join([f"Calendar from {start}", *lines])


def flights(route: str, day: str) -> str:
    lines = [
        f"- {f.name} leaves {f.leaves}, lands {f.lands}, {f.stops}, €{f.euros}" for f in timetable(route)
    ]
    return "\n".join([f"Flights from {route} on {day}", *lines])


def hotels(city: str, max_euros: int = 1_000) -> str:
    lines = [
        f"- {name}, a hotel in {city} ({district}), €{euros} a night, {review}"
        for name, district, euros, review in _look_up(_listings()["hotels"], city, "city")
        if euros <= max_euros
    ]
    return "\n".join([f"Hotels in {city}: {len(lines)}", *lines])


def start_task(goal: str) -> str:
    """With `finish_task`, the agent's to-do list: it marks a chore that stands on its own."""
    return goal


def finish_task() -> str:
    return "Done."


TOOLS: dict[str, Any] = {
    tool.__name__: tool
    for tool in (search_mail, read_email, calendar, flights, hotels, start_task, finish_task)
}


def timetable(route: str) -> list[Flight]:
    return [Flight(*row) for row in _look_up(_listings()["flights"], route, "route")]


@cache
def mailbox() -> dict[str, Email]:
    return {email.id: email for name in ("trip", "inbox") for email in read_sample(name)}


@cache
def _listings() -> Any:
    return yaml.safe_load((DATA / "trip" / "listings.yaml").read_bytes())


def _preview(email: Email) -> str:
    return " ".join(email.body.split()[:PREVIEW_WORDS]) + "…"


def _look_up(table: dict[str, Any], key: str, what: str) -> Any:
    if key not in table:
        raise ValueError(f"There is no {what} {key!r}. Try one such as: {', '.join(list(table)[:4])}.")
    return table[key]
