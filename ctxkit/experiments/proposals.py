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
from ctxkit.models.phrases import Phrase, noun_phrases
from ctxkit.quotes import own_words, strip_quotes
from ctxkit.scenarios import Fact, ids_of
from ctxkit.text import GRAMMAR, sender_of, sentences, stem, stems
from ctxkit.tokens import encode
from ctxkit.values import CODE, figures, kind, terms

MOST = 150  # more would crowd the fact map and tell no more
IN_A_MESSAGE = 8
SURE = 6.0  # the score of a sentence that is a fact in any data
PASSABLE, IN_TALK = 1.5, 3.5  # the least, in mail and in a chat, where too few are sure
ENOUGH = 40
AUTOMATED_SHARE = 0.2  # of the facts, the most that may come from machines' mail while people's has enough

ACTS = {  # what a sentence does, and the words that show it
    "Decision": r"decided?|agreed?|chose|settled|approved?|vote[ds]?|resolved|let'?s|going with|[+-]1"
    r"|booked|reserved|confirmed|cancell?ed|moved|is now",
    "Proposal": r"(propos|suggest|recommend)\w*|(how|what) about|we (could(?! not)|need|should)"
    r"|I('d| would)? prefer|(I|we)('d| would) (like|rather)",
    "Rule": r"must|(^|please )(never|always|only|do not|don't)|deadline"
    r"|at (most|least) \d+|no (later|more) than",
    "Request": r"please|(can|could|would|will) (you|we|anyone|someone|people)|I want|I need|make sure",
    "Commitment": r"(I|we)('ll| will| plan)",
}
_ACTS = {name: re.compile(rf"(?i)(?<!\w)(?:{cue})\b") for name, cue in ACTS.items()}
_DEAL = re.compile(  # what a figure is, where it binds someone
    r"(?i)\b(pa(y|id)|charged|bill|total|due|renew|refund|quote|costs?|fee|comes to|code|reference"
    r"|confirmation|booking|appointment|arriv|deliver|expire|ends|leav|depart|budget|deposit|price|owe)"
)
_PHONE = re.compile(r"\(?\d{3}\)?[ -]\d{3}-\d{4}")
_NEGATION = "not|no|never|without"
_SIGN_OFF = re.compile(
    r"(?im)^(?:-- ?|_{5,}|(?:\w+ )?(?:regards|wishes|best|thanks|cheers|sincerely)[,.!]?)$"
)
_NO_FACTS = re.compile(
    r"(?s:```.*?```)|(?:https?://|www\.)\S+|\S+@\S+"
    r"|(?m:^(?:(?:From|To|Cc|Date|Sent|Subject|[A-Z]\w*(?:-[A-Z]\w*)+):|Sent (?:from|with|via|using) ).*)"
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

    said = {source: [each for each in some if repeats[each] < 3] for source, some in said.items()}
    topics = _topics(sources, said)

    def facts_of(some: list[str], least: float) -> list[Fact]:
        if model:
            return list(_by_model({source: said[source] for source in _spread(some, MOST)}, model))
        found = [pair for s in _spread(some, MOST * 5) for pair in _by_rules(s, said[s], topics[s])]
        scores = sorted((score for score, _ in found), reverse=True)
        least = max(least, min([SURE, *scores[:ENOUGH]]))
        return list({(fact.value, fact.about): fact for score, fact in found if score >= least}.values())

    by_people = [source for source in said if source not in automated]
    people = facts_of(by_people, IN_TALK if is_chat(items) else PASSABLE)
    machines = facts_of([source for source in said if source in automated], SURE - 1)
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
            text = own_words(strip_quotes(getattr(item, "body", str(item))[:20_000], set(), True, True))
            text = text[: next((end.start() for end in _SIGN_OFF.finditer(text) if end.start() > 20), None)]
        some = [each for each in sentences(_NO_FACTS.sub("", text[:20_000])) if 2 < each.count(" ") < 80]
        is_machine = isinstance(item, dict) and item["role"] != "user"  # its offers of help are no facts
        said[source] = [each for each in some if not is_machine or _figures(each)]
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


def _by_rules(source: str, said: list[str], topic: set[str]) -> list[tuple[float, Fact]]:
    """The sentences that do the most, with their scores. A message tends to come to its point early."""
    scored = []
    for n, sentence in enumerate(said):
        cues = ((name, cue.search(sentence.replace("’", "'"))) for name, cue in _ACTS.items())
        act, after = next(((name, found.end()) for name, found in cues if found), ("", 0))
        is_deal, values = bool(_DEAL.search(sentence)), _figures(sentence)
        values = [value for value in values if is_deal or not value.isdigit()]
        on_topic = sum(stem(word) in topic for word in _keywords(sentence))
        score = 2 * bool(act) + (act == "Decision") + bool(values) * (2 + 3 * is_deal) + min(2.5, on_topic)
        score += 1 / (n + 1) + sentence.endswith("?") / 2 + min(1, sentence.count(" ") / 15)
        if score < PASSABLE:
            continue
        label, asked = act or ("Figure" if values else "Point"), values + _things(sentence, after, topic)
        facts = (_as_fact(sentence, label, value, source) for value in asked)
        if fact := next((each for each in facts if each.about and holds(sentence, each)), None):
            is_vague = fact.answer.isalpha() and fact.answer.islower()  # one common noun
            scored.append((min(score, IN_TALK - 0.1) if is_vague else score, fact))
    best = sorted(scored, key=lambda pair: -pair[0])[:IN_A_MESSAGE]
    return [pair for pair in scored if pair in best]


def _figures(sentence: str) -> list[str]:
    """Amounts first, then codes, dates and times. Not a small number, nor part of a phone number."""
    codes = [code for code in CODE.findall(sentence) if re.search("[ -]", code)]
    rest = [found[0] for found in figures(_PHONE.sub("", sentence)) if not any(found[0] in c for c in codes)]
    found = [each for each in codes + rest if not re.fullmatch(r"\d\d?(st|nd|rd|th)?|[a-z]\w\w?", each)]
    return sorted(found, key=lambda each: (kind(terms(each)[0]) != "amount", each.isdigit()))


def _things(sentence: str, after: int, topic: set[str]) -> list[str]:
    """What a sentence acts on: a name or a long phrase first, and best one of its thread's topics."""

    def worth(phrase: Phrase) -> float:
        keywords = _keywords(phrase.text)
        is_name = phrase.start and not phrase.text.islower()
        on_topic = any(stem(word) in topic for word in keywords)
        return len(keywords) + 1.5 * bool(is_name) + on_topic + (phrase.start > after) / 2

    phrases = [each for each in noun_phrases(sentence) if each.start != after + 1 and worth(each) >= 1]
    return [phrase.text for phrase in sorted(phrases, key=worth, reverse=True)]


def _as_fact(sentence: str, label: str, value: str, source: str) -> Fact:
    """A phrase may be shortened to its last word, and a "not" before it has to stay."""
    spellings = (value, *re.findall(r"^\D+ (\D+)$", value))
    before = terms(sentence[: sentence.find(value)])[-9:]
    negation = (_NEGATION,) * any(term in ("not", "no", "never", "t") for term in before)
    about = "|".join([word for word in _keywords(sentence) if word not in value.lower()][:4])
    question = f"{label}: “{shorten(sentence.replace(value, '___'), 200)}”"
    return Fact(question, spellings, (about,), (source,), negation, automatic=True)


def _keywords(sentence: str) -> list[str]:
    """Its uncommon words, the rarest first. A tokenizer numbers its tokens from common to rare."""
    words = re.findall(r"(?<![\w'’])[^\W\d_]{3,}(?![\w'’])", sentence.lower())
    ranks = {word: sum(encode(f" {word}")) for word in words}
    return sorted((w for w in ranks if ranks[w] > 2_500 and w not in GRAMMAR), key=lambda w: -ranks[w])


def _by_model(texts: dict[str, list[str]], model: Model) -> Iterator[Fact]:
    """Only what its source does state is kept."""
    written = {source: " ".join(said) for source, said in texts.items() if said}
    results: list[Any] = model.each(model.extract, written.values(), SCHEMA, step="propose", keep_going=True)
    for (source, text), records in zip(written.items(), results, strict=True):
        for record in [] if isinstance(records, Exception) else records[:IN_A_MESSAGE]:
            if record["question"] and record["value"]:
                fact = Fact(str(record["question"]), record["value"], record["about"], (source,))
                yield from [replace(fact, automatic=True)] * holds(text, fact)


def _used_by_tools(sources: dict[str, Message]) -> Iterator[Fact]:
    """Each file or identifier in a call's short arguments that the log had given before."""
    first_said: dict[str, str] = {}
    seen: set[str] = set()
    for source, message in sources.items():
        calls = tool_calls(message)
        given = [(tool, *pair) for tool, arguments in calls for pair in arguments_of(arguments)]
        for tool, key, text in (each for each in given if len(each[2]) < 300 and "\n" not in each[2]):
            is_id = has_shape(text) and not re.search(r"[/#]|^\d{4}-", text)
            for value in sorted({*_FILE.findall(text), *[text] * is_id} & first_said.keys()):
                if (name := value.rpartition("/")[2]) in seen:
                    continue
                seen.add(name)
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
