"""Seeded bulk mail for Noor's inbox, with the truth about it. The wording is in `data/wording/`."""

from ctxkit.samples.generator.lives import Subscription
from ctxkit.samples.generator.mailbag import Mailbag, generate_mail

__all__ = ["Mailbag", "Subscription", "generate_mail"]
