"""Seeded bulk mail for Noor's inbox, with the truth about it. The wording is in `data/wording/`."""

from ctxkit.sources.generator.lives import Subscription
from ctxkit.sources.generator.mailbag import Mailbag, generate_mail

__all__ = ["Mailbag", "Subscription", "generate_mail"]
