"""Seeded bulk mail for Noor's inbox: everyday mail, mixed with the subscriptions', and the truth about it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from itertools import count
from operator import attrgetter
from random import Random

from ctxkit.jobs import seldom_collected
from ctxkit.knobs import require_whole
from ctxkit.samples import wording
from ctxkit.samples.lives import Subscription, simulate_lives
from ctxkit.samples.subscription_mail import subscription_facts, write_letters
from ctxkit.samples.wording import TODAY, Draft, Recipe, Slots, compile_recipe, load, spell_date
from ctxkit.scenarios import Email, Fact


@dataclass(frozen=True)
class Topic:
    """One kind of mail. everyday.yaml explains the fields."""

    recipes: dict[str, Recipe]
    cores: list[Recipe]
    replies: list[Recipe]
    date_styles: list[str]
    at_work: bool
    in_term: bool
    question: str
    about: list[str]


Answer = tuple[str, Topic, Slots, list[Draft]]  # a question, and the thread that answers it


def write_everyday_mail(rng: Random, first_day: date, size: int) -> tuple[list[Draft], list[Answer]]:
    days = [first_day + timedelta(offset) for offset in range((TODAY - first_day).days)]
    drafts: list[Draft] = []
    answers: list[Answer] = []
    deck = _deal(rng)
    while len(drafts) < size:
        topic, core = next(deck)
        day = days[int(rng.random() * len(days))]
        if (topic.at_work and day.weekday() > 4) or (topic.in_term and 6 <= day.month <= 8):
            continue
        slots = Slots(rng, day, topic.recipes, rng.choice(topic.date_styles), "${short}")
        thread = _write_thread(topic, core, slots, size - len(drafts))
        drafts += thread
        if "answer" in slots:
            answers.append((topic.question.format_map(slots), topic, slots, thread))
    return drafts, answers


def everyday_facts(rng: Random, answers: list[Answer], limit: int) -> list[Fact]:
    """Up to `limit` facts. A question that fits several threads is asked only with a date that settles it."""
    asked = Counter(question for question, *_ in answers)
    asked_that_day = Counter((question, slots.day) for question, _, slots, _ in answers)
    clear = [answer for answer in answers if asked_that_day[answer[0], answer[2].day] == 1]
    sample = rng.sample(clear, min(len(clear), 5 * limit))
    facts = []
    for question, topic, slots, thread in sorted(sample, key=lambda answer: asked[answer[0]] > 1)[:limit]:
        if asked[question] > 1:
            day = spell_date(slots.day, "{month} {day}, {year}")
            question = load("common")["dated_question"].format(question=question, day=day)
        fact = Fact(
            question,
            value=(wording.spell_plainly(slots.raw.get("answer", slots["answer"])),),
            about=tuple(words.format_map(slots) for words in topic.about),
            sources=tuple(draft.id for draft in thread if slots["answer"] in draft.body),
        )
        facts.append(fact)
    return facts


def _write_thread(topic: Topic, core: Recipe, slots: Slots, room: int) -> list[Draft]:
    rng, sender = slots.rng, slots["sender"]
    if "<" in sender:
        slots["first"] = sender.partition(" ")[0]
    else:
        slots["domain"] = wording.domain(sender)
        sender = f"{sender} <{slots['mailbox']}@{slots['domain']}>"
    slots["core"] = str(core(slots))
    minute = wording.some_minute(rng, slots.day, (8, 17) if topic.at_work else (6, 21))
    thread = [Draft(minute, sender, slots["subject"], slots["body"].strip())]
    for turn, reply in enumerate(topic.replies[: room - 1]):
        last, common = thread[-1], load("common")
        said = last.body.partition(common["quote"].partition("{")[0])[0]  # without what it quoted itself
        quote = common["quote"].format(
            day=spell_date(slots.day, "{mon} {day}, {year}"),
            sender=last.sender,
            text="\n".join(f"> {line}".rstrip() for line in said.splitlines()),
        )
        writer = sender if turn % 2 else common["owner"]
        minute += rng.randint(4, 80)
        thread.append(Draft(minute, writer, f"Re: {thread[0].subject}", f"{reply(slots)}{quote}", thread[0]))
    return thread


def _deal(rng: Random) -> Iterator[tuple[Topic, Recipe]]:
    """Deal topics like cards, each with its cores in turn, so that repeats are as rare as they can be."""
    deck = [(topic, rng.randrange(len(topic.cores))) for topic in _topics()]
    for turn in count():
        rng.shuffle(deck)
        for topic, start in deck:
            yield topic, topic.cores[(start + turn) % len(topic.cores)]


@cache
def _topics() -> list[Topic]:
    common = load("common")
    return [
        Topic(
            recipes=wording.compile_recipes(
                common["slots"], common["voices"][entry["voice"]], entry["slots"]
            ),
            cores=[compile_recipe(core) for core in entry["cores"]],
            replies=[compile_recipe(reply) for reply in entry.get("replies", [])],
            date_styles=common["styles"]["casual" if entry["voice"] in ("friend", "work") else "formal"],
            at_work=entry["voice"] in ("work", "school"),
            in_term=entry["voice"] == "school",
            question=entry.get("question", ""),
            about=entry.get("about", []),
        )
        for entry in load("everyday") + load("people") + load("lookalikes")
    ]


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
