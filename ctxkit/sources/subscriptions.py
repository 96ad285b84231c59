"""The sample inbox's 200 subscription emails, with the facts that they state."""

from functools import cache

from ctxkit.sources import samples
from ctxkit.sources.generator import Mailbag, generate_mail
from ctxkit.sources.scenarios import Scenario

QUESTION = "Summarize all my subscriptions this year."


@cache
def truth() -> Mailbag:
    """What the generator knows of the sample inbox's bulk mail: which emails, and which services."""
    return generate_mail(376, 7, subscription_emails=200)


def subscriptions(whole_inbox: bool = False) -> Scenario:
    """With `whole_inbox`, the same question and facts, but the emails are still among all 500."""
    inbox, ids = samples.inbox(), truth().subscription_ids
    emails = [email for email in inbox.data if whole_inbox or email.id in ids]
    facts = [fact for fact in inbox.facts if ids.issuperset(fact.sources)]
    return Scenario("subscriptions", emails, QUESTION, facts, inbox.limit)
