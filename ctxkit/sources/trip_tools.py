"""The travel agent's tools. Each takes plain arguments and returns text, as a model's tools do."""

from datetime import date, timedelta
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple

import yaml

from ctxkit.paths import DATA
from ctxkit.sources.mail import Email
from ctxkit.sources.samples import read_sample
from ctxkit.text.terms import terms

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
