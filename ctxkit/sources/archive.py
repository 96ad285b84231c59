"""Six years of mail, generated on demand, and a question that needs all of it."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any

from ctxkit.sources.generator import Mailbag, Subscription, generate_mail
from ctxkit.sources.scenarios import Scenario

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
    facts = [
        fact
        for fact in mail.facts
        if ids.issuperset(fact.sources) and re.search("pay|last rate", fact.question)
    ]
    return Scenario(
        "archive", mail.emails, QUESTION, facts or mail.facts, score=partial(marks, mail.subscriptions)
    )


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
