"""Write the mail that is not about subscriptions, and label one-off facts in it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from itertools import count
from random import Random

from ctxkit.samples.generator.drafts import TODAY, Draft, domain, some_minute
from ctxkit.samples.generator.values import spell_date, spell_plainly
from ctxkit.samples.generator.wording import Recipe, Slots, compile_recipe, compile_recipes, load
from ctxkit.scenarios import Fact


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
            value=(spell_plainly(slots.raw.get("answer", slots["answer"])),),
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
        slots["domain"] = domain(sender)
        sender = f"{sender} <{slots['mailbox']}@{slots['domain']}>"
    slots["core"] = str(core(slots))
    minute = some_minute(rng, slots.day, (8, 17) if topic.at_work else (6, 21))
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
            recipes=compile_recipes(common["slots"], common["voices"][entry["voice"]], entry["slots"]),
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
