"""The sample mailboxes, each read once."""

from dataclasses import replace
from functools import cache

from ctxkit.load.inboxes import load_inbox
from ctxkit.paths import DATA
from ctxkit.scenarios import Email


@cache
def read_sample(name: str) -> tuple[Email, ...]:
    """The emails of a sample mbox, with short ids: `booking-3` for `booking-3@mail.example`."""
    return tuple(
        replace(email, id=email.id.partition("@")[0], thread=email.thread.partition("@")[0])
        for email in load_inbox(DATA / f"{name}.mbox")
    )
