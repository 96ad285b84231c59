"""Inboxes generated afresh, for results that do not hang on one sample."""

from ctxkit.errors import require_whole
from ctxkit.sources.generator import generate_mail
from ctxkit.sources.samples import CATCH_UP
from ctxkit.sources.scenarios import Scenario


def generate_inbox(size: int = 500, seed: int = 0) -> Scenario:
    """A new Mailmind inbox: its emails are in `.data`, and its model-labelled facts in `.facts`."""
    require_whole("size", size, 1)
    mail = generate_mail(size, seed)
    inbox = Scenario(f"inbox {seed}", mail.emails, CATCH_UP, mail.facts)
    return inbox.made_by(f"generate_inbox({size}, seed={seed!r})")
