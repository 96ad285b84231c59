"""Mix subscription mail with everyday mail, number it, and choose the facts."""

from dataclasses import dataclass
from datetime import timedelta
from operator import attrgetter
from random import Random

from ctxkit.jobs import seldom_collected
from ctxkit.knobs import require_whole
from ctxkit.samples.generator.drafts import TODAY
from ctxkit.samples.generator.everyday import everyday_facts, write_everyday_mail
from ctxkit.samples.generator.lives import Subscription, simulate_lives
from ctxkit.samples.generator.subscription_facts import subscription_facts
from ctxkit.samples.generator.subscription_mail import write_letters
from ctxkit.scenarios import Email, Fact

MAX_FACTS = 300
MAX_DAYS = 36_500


@dataclass(frozen=True, repr=False)
class Mailbag:
    """Generated emails, oldest first, and what is true of them."""

    emails: tuple[Email, ...]
    facts: tuple[Fact, ...]
    subscriptions: tuple[Subscription, ...]
    subscription_ids: frozenset[str]

    def __repr__(self) -> str:
        return f"<Mailbag: {len(self.emails)} emails, {len(self.facts)} facts>"


@seldom_collected()
def generate_mail(
    size: int, seed: int, *, days: int = 200, subscription_emails: int | None = None
) -> Mailbag:
    """Write `size` emails over the `days` before 2026-07-24. The same seed gives the same mail.

    Exactly `subscription_emails` of them concern subscriptions. The default is 40%, or as many as
    the services send in that time if that is fewer.
    """
    require_whole("size", size, 1)
    require_whole("days", days, 1, MAX_DAYS)
    if subscription_emails is None:
        wanted = max(round(0.4 * size), min(size, 2))
    else:
        require_whole("subscription_emails", subscription_emails, 0, size)
        wanted = subscription_emails

    rng = Random(seed)
    first_day = TODAY - timedelta(days)
    lives = simulate_lives(rng, first_day, wanted, pad=subscription_emails is not None)
    histories = [(life, write_letters(rng, life, position)) for position, life in enumerate(lives)]
    letters = [letter.draft for _, history in histories for letter in history]
    others, answers = write_everyday_mail(rng, first_day, size - len(letters))

    drafts = sorted(letters + others, key=attrgetter("minute"))
    for number, draft in enumerate(drafts, start=1):
        draft.id = f"mail-{number}"

    quota = min(MAX_FACTS, max(1, round(size / 5)))
    facts = subscription_facts(rng, histories)[: round(0.6 * quota)]
    facts += everyday_facts(rng, answers, quota - len(facts))
    return Mailbag(
        emails=tuple(draft.email() for draft in drafts),
        facts=tuple(facts),
        subscriptions=tuple(life.truth() for life in lives),
        subscription_ids=frozenset(draft.id for draft in letters),
    )
