"""Facts for data that has no labels: the points that people make, and what tool calls use."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from heapq import nlargest
from html import unescape
from math import inf
from typing import Any

from ctxkit.experiments.points import Point, figures_of, point_of
from ctxkit.experiments.tool_facts import used_by_tools
from ctxkit.judge import holds
from ctxkit.messages import content_text, is_chat
from ctxkit.model import Model
from ctxkit.quotes import own_words, strip_quotes
from ctxkit.scenarios import Fact, ids_of
from ctxkit.text import sender_of, sentences, stems

MOST = 150  # more would crowd the fact map and tell no more
IN_A_MESSAGE = 8
SURE, WEAK = 6.0, 4.0  # the score of a fact in any data, and the most for one that is not firm
ENOUGH = 30  # where fewer are sure, lower scores will do
AUTOMATED_SHARE = 0.2  # of the facts, the most that may come from machines' mail while people's has enough

_SIGN_OFF = re.compile(
    r"(?im)^(?:-- ?|_{5,}|(?:\w+ )?(?:regards|wishes|best|thanks|cheers|sincerely)[,.!]?)$"
)
_NO_FACTS = re.compile(
    r"(?s:```.*?```)|(?:https?://|www\.)\S+|(?<!\S)[^\s@]++@\S+"
    r"|(?m:^(?:(?:From|To|Cc|Date|Sent|Subject|[A-Z]\w*(?:-[A-Z]\w*)+):"
    r"|Sent (?:from|with|via|using) |\[ \]|.{0,200} wrote:$).*)"
)
_WRAP = re.compile(r"\n(?<=[^\n]{55}[a-z,]\n)(?=\(|[A-Z][^\n:]*\n|[A-Z][^\n:]*$)")  # in mid-sentence
_MACHINE = re.compile(
    r"(?i)no-?reply|notif|mailer|daemon|\bbot\b|\[bot\]|jira|jenkins|github|gitlab|(builds?|commits?|git|svn)@"
)
SCHEMA = {
    "question": "A question on a decision, request, constraint, commitment or figure that will matter later.",
    "value": "Its answer, in at most four words that are copied from the text.",
    "about": "One word from the same sentence that says what the answer belongs to.",
}


def propose_facts(items: Sequence[Any], model: Model | None = None) -> list[Fact]:
    """Facts spread evenly over the items. A `model` that is given proposes them in place of the rules."""
    sources = dict(zip(ids_of(items), items, strict=True))
    used = _spread(list(used_by_tools(sources)), MOST * 2 // 3) if is_chat(items) else []
    is_agent = is_chat(items) and any(item["role"] == "tool" for item in items)
    said = _said(sources, {"user"} if used else {"user", "tool" if is_agent else "assistant"})
    automated = _automated(sources, said)
    repeats = Counter(sentence for some in said.values() for sentence in set(some))  # footers and the like

    said = {source: [each for each in some if repeats[each] < 3] for source, some in said.items()}
    topics = _topics(sources, said)

    def facts_of(some: list[str], least: float, idle: str | None) -> list[Fact]:
        if model:
            return list(_by_model({source: said[source] for source in _spread(some, MOST)}, model))
        found = [point for s in _spread(some, MOST * 5) for point in _by_rules(s, said[s], topics[s])]
        found = [point for point in found if point.is_firm or not is_chat(items)]  # most of a chat is talk
        found = [point for point in found if point.act != idle]
        best = nlargest(ENOUGH, (point.score for point in found))
        least = max(least, min(3, len(found) / 20), min([SURE, *best]))  # more choice raises the bar
        return list({(f.value, f.about): f for score, f, *_ in found if score >= least}.values())

    # What a user tells an agent that they will do is no instruction, and a machine's requests are adverts.
    people = facts_of([s for s in said if s not in automated], 1.3, idle="Commitment" if is_agent else None)
    machines = facts_of([s for s in said if s in automated], SURE - 1, idle="Request")
    people = [fact for fact in people if all(fact.value != each.value for each in used)]
    people = _spread(people, MOST - len(used) - min(len(machines), int(MOST * AUTOMATED_SHARE)))
    room = max(20 - len(people), int(len(people) * AUTOMATED_SHARE / (1 - AUTOMATED_SHARE)))
    return used + people + _spread([_of_firm(fact, sources) for fact in machines], room)


def _of_firm(fact: Fact, sources: dict[str, Any]) -> Fact:
    """A receipt's "Total: $9" means something only beside its sender."""
    firm, is_firm = sender_of(sources[fact.sources[0]].sender)
    return replace(fact, question=f"{firm}. {fact.question}", about=(firm,)) if is_firm else fact


def _topics(sources: dict[str, Any], said: dict[str, list[str]]) -> dict[str, set[str]]:
    """For each message, the stems that its subject has, or that other messages of its thread come back to."""
    threads = {source: getattr(item, "thread", "") for source, item in sources.items()}
    own = {source: set(stems(" ".join(some))) for source, some in said.items()}
    counts = Counter((threads[source], each) for source in said for each in own[source])
    shared = {source: {s for s in own[source] if counts[threads[source], s] > 1} for source in said}
    return {source: shared[source] | {*stems(getattr(sources[source], "subject", ""))} for source in said}


def _said(sources: dict[str, Any], speakers: set[str]) -> dict[str, list[str]]:
    """Each writer's own sentences: no header, quotation, signature or code."""
    said = {}
    for source, item in sources.items():
        if isinstance(item, dict):
            text = content_text(item) if item["role"] in speakers else ""
        else:
            body = getattr(item, "body", str(item))[:20_000]
            body = unescape(unescape(body))  # list archives quote with "&gt;", and even "&amp;gt;"
            text = own_words(strip_quotes(body, set(), True, True))
            text = text[: next((end.start() for end in _SIGN_OFF.finditer(text) if end.start() > 20), None)]
        text = _WRAP.sub(" ", _NO_FACTS.sub("", text[:20_000]))
        some = [each for each in sentences(text) if 1 < each.count(" ") < 80 and len(each) < 1_000]
        is_machine = isinstance(item, dict) and item["role"] != "user"  # its offers of help are no facts
        said[source] = [each for each in some if not is_machine or figures_of(each)]
    return said


def _automated(sources: dict[str, Any], said: dict[str, list[str]]) -> set[str]:
    """Mail from a machine or a firm, or from a sender who keeps writing the same words around new figures."""
    by_sender = defaultdict(list)
    for source, item in sources.items():
        by_sender[getattr(item, "sender", "")].append(source)
    found: set[str] = set()
    for sender, some in by_sender.items():
        forms = Counter(form for one in some for form in {re.sub(r"\S*\d\S*", "", s)[:30] for s in said[one]})
        repetitive = len(some) > 2 and sum(n for n in forms.values() if n > 1) > forms.total() / 3
        if sender and (repetitive or _MACHINE.search(sender) or sender_of(sender)[1]):
            found.update(some)
    return found


def _by_rules(source: str, said: list[str], topic: set[str]) -> list[Point]:
    """The sentences that do the most. A message tends to come to its point early."""
    points = enumerate((point_of(sentence, source, topic) for sentence in said), 1)
    scored = [p._replace(score=min(p.score + 1 / n, inf if p.is_firm else WEAK)) for n, p in points if p]
    return sorted(nlargest(IN_A_MESSAGE, scored, key=lambda point: point.score), key=scored.index)


def _by_model(texts: dict[str, list[str]], model: Model) -> Iterator[Fact]:
    """Only what its source does state is kept."""
    written = {source: " ".join(said) for source, said in texts.items() if said}
    results: list[Any] = model.each(model.extract, written.values(), SCHEMA, step="propose", keep_going=True)
    for (source, text), records in zip(written.items(), results, strict=True):
        for record in [] if isinstance(records, Exception) else records[:IN_A_MESSAGE]:
            if record["question"] and record["value"]:
                fact = Fact(str(record["question"]), record["value"], record["about"], (source,))
                yield from [replace(fact, automatic=True)] * holds(text, fact)


def _spread[T](items: list[T], most: int) -> list[T]:
    return items if len(items) <= most else [items[n * len(items) // most] for n in range(most)]
