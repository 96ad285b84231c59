"""Facts for data that has no labels: what people decide, ask, rule out and promise, and what tool calls use.

These rules are their own. If they shared the summarizer's, its summaries would score well by design.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from textwrap import shorten
from typing import Any

from ctxkit.identifiers import arguments_of, has_shape
from ctxkit.judge import holds
from ctxkit.messages import Message, content_text, is_chat, is_system, tool_calls
from ctxkit.model import Model
from ctxkit.quotes import own_words, strip_quotes
from ctxkit.scenarios import Fact, ids_of
from ctxkit.text import GRAMMAR, names, sentences
from ctxkit.tokens import encode
from ctxkit.values import figures, kind, terms

MOST = 150  # more would crowd the fact map and tell no more
IN_A_MESSAGE = 5
ENOUGH = 40  # with so many better facts, a sentence that only makes a point is none
AUTOMATED_SHARE = 0.2  # of the facts, the most that may come from machines' mail while people's has enough

ACTS = {  # what a sentence does, and the words that show it
    "Decision": r"decided?|agreed?|chose|settled|approved?|vote[ds]?|resolved|let'?s|going with|[+-]1",
    "Proposal": r"(propos|suggest|recommend)\w*|(how|what) about|we (could|need)|I (think|prefer|would)|I'd",
    "Rule": r"must|never|always|only|do not|don't|cannot|can't|won't|at (most|least)|deadline|should|need to",
    "Request": r"please|(can|could|would|will) (you|we|anyone|someone)|I want|I need|make sure",
    "Commitment": r"(I|we)('ll| will| can| am| are| plan| have)|I'm",
}
_ACTS = {name: re.compile(rf"(?i)(?<!\w)(?:{cue})\b") for name, cue in ACTS.items()}
_SIGN_OFF = re.compile(
    r"(?im)^(?:-- ?|_{5,}|(?:\w+ )?(?:regards|wishes|best|thanks|cheers|sincerely)[,.!]?)$"
)
_NO_FACTS = re.compile(
    r"(?s:```.*?```)|(?m:^(?:From|To|Cc|Date|Sent|Subject):.*)|(?:https?://|www\.)\S+|\S+@\S+"
)
_MACHINE = re.compile(
    r"(?i)no-?reply|notif|mailer|daemon|\bbot\b|\[bot\]|jira|jenkins|github|gitlab|builds?@|commits?@"
)
_FILE = re.compile(r"(?<![\w-])(?:[\w.-]{1,80}/){0,2}[\w-]{2,80}(?:\.[\w-]{1,80}){0,8}\.[a-z]{1,4}(?![\w(/])")
SCHEMA = {
    "question": "A question on a decision, request, constraint, commitment or figure that will matter later.",
    "value": "Its answer, in at most four words that are copied from the text.",
    "about": "One word from the same sentence that says what the answer belongs to.",
}


def propose_facts(items: Sequence[Any], model: Model | None = None) -> list[Fact]:
    """Facts spread evenly over the items. A `model` that is given proposes them in place of the rules."""
    sources = dict(zip(ids_of(items), items, strict=True))
    used = _spread(list(_used_by_tools(sources)), MOST * 2 // 3) if is_chat(items) else []
    is_agent = is_chat(items) and any(item["role"] == "tool" for item in items)
    said = _said(sources, {"user"} if used else {"user", "tool" if is_agent else "assistant"})
    automated = _automated(sources, said)
    repeats = Counter(sentence for some in said.values() for sentence in set(some))  # footers and the like

    groups: list[list[Fact]] = [[], []]
    for machines in False, True:
        some = _spread(
            [source for source in said if (source in automated) == machines], MOST * (1 if model else 5)
        )
        texts = {source: [each for each in said[source] if repeats[each] < 3] for source in some}
        found = _by_model(texts, model) if model else (f for s in some for f in _by_rules(s, texts[s]))
        every = list({(fact.value, fact.about): fact for fact in found}.values())
        acts = [fact for fact in every if not fact.question.startswith("Point")]
        groups[machines] = acts if len(acts) >= ENOUGH else every
    people = _spread(groups[0], MOST - len(used) - min(len(groups[1]), int(MOST * AUTOMATED_SHARE)))
    room = max(20 - len(people), int(len(people) * AUTOMATED_SHARE / (1 - AUTOMATED_SHARE)))
    return used + people + _spread(groups[1], room)


def _said(sources: dict[str, Any], speakers: set[str]) -> dict[str, list[str]]:
    """Each writer's own sentences: no header, quotation, signature or code."""
    said = {}
    for source, item in sources.items():
        if isinstance(item, dict):
            text = content_text(item) if item["role"] in speakers else ""
        else:
            text = own_words(strip_quotes(getattr(item, "body", str(item))[:20_000], set(), True, True))
            text = text[: next((end.start() for end in _SIGN_OFF.finditer(text) if end.start() > 20), None)]
        said[source] = [
            each for each in sentences(_NO_FACTS.sub("", text[:20_000])) if 2 < each.count(" ") < 80
        ]
    return said


def _automated(sources: dict[str, Any], said: dict[str, list[str]]) -> set[str]:
    """Mail from a machine's address, or from a sender who keeps writing the same words around new figures."""
    by_sender = defaultdict(list)
    for source, item in sources.items():
        by_sender[getattr(item, "sender", "")].append(source)
    found: set[str] = set()
    for sender, some in by_sender.items():
        forms = Counter(
            form for source in some for form in {re.sub(r"\S*\d\S*", "", s)[:30] for s in said[source]}
        )
        repetitive = len(some) > 2 and sum(n for n in forms.values() if n > 1) > forms.total() / 3
        found.update(some if sender and (repetitive or _MACHINE.search(sender)) else ())
    return found


def _by_rules(source: str, said: list[str]) -> Iterator[Fact]:
    """The sentences that do the most. A message tends to come to its point early."""
    scored = []
    for n, sentence in enumerate(said):
        act = next((name for name, cue in _ACTS.items() if cue.search(sentence.replace("’", "'"))), "")
        values = [f[0] for f in figures(sentence) if kind(terms(f[0])[0]) != "number" or len(f[0]) > 2]
        substance = 3 * bool(values) + min(2, len(_keywords(sentence)) / 3)
        least = 4 if source.startswith("chat-") else 2.5  # talk has far more filler than mail
        if (score := 2 * bool(act) + (act == "Decision") + substance + 2 / (n + 1)) >= least:
            scored.append((score, act or ("Figure" if values else "Point"), sentence, values))
    for _, act, sentence, values in sorted(scored, reverse=True)[:IN_A_MESSAGE]:
        keywords = _keywords(sentence)
        value = next(iter(values or names(sentence) or keywords), "?")
        about = "|".join([word for word in keywords if word not in value.lower()][:3])
        blank = shorten(re.sub(rf"(?i)(?<!\w){re.escape(value)}(?!\w)", "___", sentence), 200)
        fact = Fact(f"{act}: “{blank}”", (value,), (about,), (source,), automatic=True)
        yield from [fact] * bool(about and holds(sentence, fact))


def _keywords(sentence: str) -> list[str]:
    """Its uncommon words, the rarest first. A tokenizer numbers its tokens from common to rare."""
    words = re.findall(r"(?<![\w'’])[^\W\d_]{3,}(?![\w'’])", sentence.lower())
    ranks = {w: sum(encode(f" {w}")) for w in words if not any(cue.search(w) for cue in _ACTS.values())}
    return sorted((w for w in ranks if ranks[w] > 2_500 and w not in GRAMMAR), key=lambda w: -ranks[w])


def _by_model(texts: dict[str, list[str]], model: Model) -> Iterator[Fact]:
    """Only what its source does state is kept."""
    written = {source: " ".join(said) for source, said in texts.items() if said}
    results: list[Any] = model.each(model.extract, written.values(), SCHEMA, step="propose", keep_going=True)
    for (source, text), records in zip(written.items(), results, strict=True):
        for record in [] if isinstance(records, Exception) else records[:IN_A_MESSAGE]:
            if record["question"] and record["value"]:
                fact = Fact(
                    str(record["question"]), record["value"], record["about"], (source,), automatic=True
                )
                yield from [fact] * holds(text, fact)


def _used_by_tools(sources: dict[str, Message]) -> Iterator[Fact]:
    """Each file or identifier in a call's short arguments that the log had given before."""
    first_said: dict[str, str] = {}
    seen: set[str] = set()
    for source, message in sources.items():
        calls = tool_calls(message)
        given = [(tool, *pair) for tool, arguments in calls for pair in arguments_of(arguments)]
        for tool, key, text in (each for each in given if len(each[2]) < 300 and "\n" not in each[2]):
            is_id = has_shape(text) and not re.search(r"[/#]|^\d{4}-", text)
            for value in sorted({*_FILE.findall(text), *[text] * is_id} & first_said.keys() - seen):
                seen.add(value)
                question, origin = f"Which {key or 'value'} does {tool} use in {source}?", first_said[value]
                fact = Fact(question, (value,), (), (origin,), automatic=True)
                labelled = replace(fact, about=("|".join(re.findall(r"[^\W_]+", key)),))
                yield labelled if is_id and holds(content_text(sources[origin]), labelled) else fact
        if not is_system(message):
            text = " ".join([content_text(message)[:100_000], *(arguments[:1_000] for _, arguments in calls)])
            for value in (*_FILE.findall(text), *re.findall(r"[\w@.-]{3,}\w", text)):
                first_said.setdefault(value, source)


def _spread[T](items: list[T], most: int) -> list[T]:
    return items if len(items) <= most else [items[n * len(items) // most] for n in range(most)]
