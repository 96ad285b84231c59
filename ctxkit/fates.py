"""Tracing each fact through the recorded calls, to its fate and the call that lost it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from ctxkit.calls import Block, Call, Fate
from ctxkit.judge import finder, holds, sentences_with_value
from ctxkit.scenarios import Fact, Scenario
from ctxkit.values import kind, terms

BIG = 2_000  # with more items than this, a lost fact is traced from its own sources only
_FIGURE = re.compile(r"(?:\b[A-Z][a-z]+ |[$€£])?\d+(?:[.,:]\d+)*(?: ?[ap]m)?")


@dataclass(frozen=True)
class Verdict:
    fact: Fact
    fate: Fate
    call: int | None  # where in `run.calls` it was lost
    final: int  # where the answering call is
    turn: int | None = None  # in a chat, the turn at which it was looked for
    together: bool | None = None  # of a link: did any one call read all its parts?
    part: Fact | None = None  # the part of a link that was lost, or else the fact itself
    cause: Fate | None = None  # for a stale fact, what happened to the newer value
    changed_to: str | None = None  # for a distorted fact, the value that a model wrote in its place


class Tracer:
    """Knows which facts each call read, left unread and wrote."""

    def __init__(self, scenario: Scenario, calls: Sequence[Call]) -> None:
        self.scenario, self.calls = scenario, calls
        self.numbers = _numbered(tuple(scenario.facts))
        self.find = finder(tuple(self.numbers))
        self.sources = {source for fact in scenario.facts for source in fact.sources}
        self.is_big = len(scenario.positions) > BIG
        self.read = cache(lambda n: self._in_blocks(calls[n].read, every=calls[n].task == "answer"))
        self.unread = cache(lambda n: self._in_blocks(calls[n].unread))
        self.wrote = cache(lambda n: self._in_texts(calls[n].wrote if self._matters(calls[n]) else ()))
        self.made_up = cache(lambda n: made_up_values(calls[n]))

    def judge(self, fact: Fact, span: range) -> Verdict:
        """The fact's fate in the last call of `span`, the one that answers."""
        verdicts = [self._judge_part(part, span) for part in fact.parts or (fact,)]
        lost = [verdict for verdict in verdicts if verdict.fate != Fate.KEPT]
        first = min(lost, key=lambda verdict: verdict.call or 0, default=verdicts[0])
        if not fact.parts:
            return first
        return replace(first, fact=fact, together=self._read_together(fact, span))

    def _judge_part(self, fact: Fact, span: range) -> Verdict:
        final = span[-1]
        turn, shown = self.calls[final].turn, self.read(final)
        if self.numbers[fact] in shown:
            return Verdict(fact, Fate.KEPT, None, final, turn, part=fact)
        fate, call = self._last_seen(fact, span)
        if fact.qualifiers and self.numbers[_unqualified(fact)] in shown:
            return Verdict(fact, Fate.DISTORTED, call, final, turn, part=fact)
        if fact.old and self.numbers[_outdated(fact)] in shown:
            return Verdict(fact, Fate.STALE, call, final, turn, part=fact, cause=fate)
        if fate == Fate.SUMMARIZED and call is not None and (other := self._changed_to(fact, call, final)):
            return Verdict(fact, Fate.DISTORTED, call, final, turn, part=fact, changed_to=other)
        return Verdict(fact, fate, call, final, turn, part=fact)

    def _changed_to(self, fact: Fact, call: int, final: int) -> str | None:
        """A value of the fact's kind that the call made up for its subject, and the answering call read."""
        for term in self.made_up(call) if fact.about else ():
            if kind(term) in map(kind, terms(fact.answer)):
                changed = Fact("", (term.replace("-", " ").title(),), fact.about)
                if holds(self.calls[call].reply, changed) and holds(self.calls[final].prompt, changed):
                    return changed.answer
        return None

    def _last_seen(self, fact: Fact, span: range) -> tuple[Fate, int | None]:
        number, dropped_by = self.numbers[fact], None
        for n in reversed(span):
            call = self.calls[n]
            if call.inferred:  # blamed only if no recorded step accounts for the loss
                if dropped_by is None and number in self.read(n):
                    dropped_by = n
            elif number in self.read(n) or (n != span[-1] and number in self.wrote(n)):
                passed_on = call.task == "reply" or number in self.wrote(n)
                blamed = dropped_by if passed_on and dropped_by is not None else n
                return self.calls[blamed].loss, blamed
            elif number in self.unread(n):
                return Fate.TRUNCATED, n
        if (cut := self._cut_from_its_subject(fact, span)) is not None:
            return Fate.SPLIT, cut
        return (Fate.FILTERED, None) if dropped_by is None else (self.calls[dropped_by].loss, dropped_by)

    def _cut_from_its_subject(self, fact: Fact, span: range) -> int | None:
        """The last call that read the value in a fragment of its source, when no call read the fact whole."""
        sources = [self.scenario.source_text(s) for s in fact.sources if s in self.scenario.positions]
        stated = [sentence for source in sources for sentence in sentences_with_value(source, fact)]
        find = finder(tuple(Fact("", form.value) for form in self.numbers))  # each value alone
        for n in (n for n in reversed(span) if not self.calls[n].inferred):
            pieces = [block.text for block in self.calls[n].read if block.source is None]
            texts = [text for text in pieces if self.numbers[fact] in find(text)]
            fragments = [sentence for text in texts for sentence in sentences_with_value(text, fact)]
            if any(fragment in sentence for fragment in fragments for sentence in stated):
                return n
        return None

    def _read_together(self, link: Fact, span: range) -> bool:
        """Did a model read the originals of all the parts side by side? Merged notes do not count."""
        wanted = {self.numbers[part] for part in link.parts}
        return any(
            wanted <= self._in_blocks([block for block in self.calls[n].read if block.part != "memory"])
            for n in span
            if self.calls[n].task != "code" and wanted <= self.read(n)
        )

    def _matters(self, call: Call) -> bool:
        """In a big run, not if it read emails and no fact's source is among them."""
        sources = {block.source for block in call.read} - {None}
        return not (self.is_big and sources) or not self.sources.isdisjoint(sources)

    def _in_blocks(self, blocks: Sequence[Block], every: bool = False) -> frozenset[int]:
        if not every and self.is_big:
            blocks = [block for block in blocks if block.source is None or block.source in self.sources]
        return self._in_texts([block.text for block in blocks])

    def _in_texts(self, texts: Iterable[str]) -> frozenset[int]:
        return frozenset().union(*map(self.find, texts))


def made_up_values(call: Call) -> list[str]:
    """The amounts, dates, times, numbers and codes in a reply that are nowhere in its prompt."""
    prompt, reply = call.prompt, call.reply
    if all(figure in prompt for figure in set(_FIGURE.findall(reply))):  # a quick way out: all were copied
        return []
    read = set(terms.__wrapped__(prompt))
    return [term for term in dict.fromkeys(terms.__wrapped__(reply)) if kind(term) and term not in read]


@lru_cache(maxsize=8)
def _numbered(facts: tuple[Fact, ...]) -> dict[Fact, int]:
    """Every form in which the facts are looked for."""
    parts = [part for fact in facts for part in fact.parts or (fact,)]
    forms = [*parts, *map(_unqualified, parts), *(_outdated(p) for p in parts if p.old)]
    return {form: number for number, form in enumerate(dict.fromkeys(forms))}


def _unqualified(fact: Fact) -> Fact:
    return replace(fact, qualifiers=())


def _outdated(fact: Fact) -> Fact:
    return replace(fact, value=fact.old, old=(), qualifiers=())


def why(verdict: Verdict, calls: Sequence[Call], limit: int) -> str:
    fact = verdict.part or verdict.fact
    value = f"“{fact.answer}”"
    if verdict.fate == Fate.KEPT:
        if verdict.together is None:
            return f"The answering call read {value} beside what it belongs to."
        sides = "and one call read them" if verdict.together else "though no call read the originals"
        return f"The answering call read all the parts, {sides} side by side."
    if verdict.call is None:
        return f"No call read {value} beside what it belongs to: check that the data states this fact."

    call = calls[verdict.call]
    where = call_name(calls, verdict.call)
    if verdict.changed_to:
        return f"In {where}, the model read {value} and wrote “{verdict.changed_to}” in its place."
    if verdict.fate == Fate.DISTORTED:
        needed = " and ".join(f"“{words.split('|')[0]}”" for words in fact.qualifiers)
        return f"After {where}, {value} stands without {needed}, which changes its meaning."
    loss = _loss(verdict.cause or verdict.fate, value, where, call, limit)
    if verdict.fate == Fate.STALE:
        return f"Only an older value is left, because {loss}."
    return f"{loss[0].upper()}{loss[1:]}."


def call_name(calls: Sequence[Call], position: int) -> str:
    """A call goes by its position in `run.calls` everywhere: in words, in tables and in plots."""
    call = calls[position]
    return f"call {position} ({call.step}{f', at turn {call.turn}' if call.turn else ''})"


def _loss(fate: Fate, value: str, where: str, call: Call, limit: int) -> str:
    if fate == Fate.SPLIT:
        return f"{value} was parted from what it belongs to at {where}"
    if call.task == "code":
        return f"{where} was plain code that dropped the text with {value}"
    if fate == Fate.TRUNCATED and call.unread:
        offered = call.tokens_in + call.tokens_unread
        return f"{where} was given {offered:,} tokens for a window of {limit:,}, and {value} lay past the end"
    if call.task == "reply":
        return f"{where} was the last to read {value} before the strategy changed that message"
    return f"{where} read {call.tokens_in:,} tokens, wrote {call.tokens_out:,}, and did not pass on {value}"
