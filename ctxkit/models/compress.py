"""The offline summarizer: keep the clauses that say the most that is new, per token."""

from bisect import bisect
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from ctxkit.knobs import require_whole
from ctxkit.models.clauses import GAP, Clause, as_clause, clauses, is_spoken, weights
from ctxkit.tokens import clip, count_text

PLAIN = 1.0  # the worth of a written sentence with no telling term; a spoken one is mere chatter
FURTHER = 0.6  # the worth of a passage's second clause, against its best
OVERHEAD = 2  # tokens added to each clause's cost, so that scraps do not win on brevity alone
SCRAP = 6  # a clause of fewer tokens, such as a sign-off, is not used to fill the last of the room
ASKED = 20.0  # the weight of a term that is in the question
START = -1  # what stands before a summary's first clause


def compress(text: str, budget: int, question: str = "") -> str:
    """The text's most informative sentences and clauses, in their order, in at most `budget` tokens."""
    require_whole("budget", budget, 0)
    return text if count_text(text) <= budget else summarize((text,), budget, question)


@lru_cache(maxsize=2_048)
def summarize(texts: tuple[str, ...], budget: int, question: str = "") -> str:
    found = [clause for text in texts for clause in clauses(text)]
    scores = _scores(found)
    if question:
        scores = [score * boost**2 for score, boost in zip(scores, _relevance(found, question), strict=True)]
    scores = _spread(found, scores)
    order = sorted(range(len(found)), key=scores.__getitem__, reverse=True)
    chosen = _choose(found, order, budget)
    while (excess := count_text(summary := _write(found, sorted(chosen))) - budget) > 0:
        while excess > 0 and chosen:  # joined, the clauses can count for a little more than apart
            excess -= found[chosen.pop()].tokens
    return clip(found[order[0]].text, budget) if found and not summary else summary


def ranked(lines: Sequence[str]) -> list[str]:
    """Lines of "speaker: words", the most telling first."""
    said = (line.partition(": ") for line in lines)
    scores = _scores([as_clause(f"{who}: ", words) for who, _, words in said])
    return [lines[n] for n in sorted(range(len(lines)), key=scores.__getitem__, reverse=True)]


def _scores(found: Sequence[Clause]) -> list[float]:
    """News per token. A term is worth most once, and less at each echo.

    In talk, that once is where it is first said. In mail it is the last, since new mail outdates old.
    """
    said: dict[str, int] = {}
    direction = -1 if found and found[-1].label.startswith("[") else 1
    scores = []
    for clause in found[::direction]:
        news = 0.1 if is_spoken(clause.label) else PLAIN
        for term, weight in clause.weights.items():
            said[term] = times = said.get(term, 0) + 1
            news += weight / times
        scores.append(clause.appeal * news / (clause.tokens + clause.label_tokens / 2 + OVERHEAD))
    return scores[::direction]


def _spread(found: Sequence[Clause], scores: list[float]) -> list[float]:
    """Each further clause of one email or turn counts for less, so that a summary covers many."""
    spread: list[float] = []
    for label, run in groupby(range(len(found)), lambda n: found[n].label):
        own = [scores[n] for n in run]
        places = {n: place for place, n in enumerate(sorted(range(len(own)), key=lambda n: -own[n]))}
        spread += [score * FURTHER ** min(places[n], 4) for n, score in enumerate(own)] if label else own
    return spread


def _relevance(found: Sequence[Clause], question: str) -> list[float]:
    """How much the question favours each clause. A term that few clauses have counts most."""
    labels = {clause.label for clause in found}
    boosts = [1.0] * len(found)
    for term, weight in weights(question).items():
        named = {label for label in labels if term in weights(label)}
        having = [n for n, clause in enumerate(found) if term in clause.weights or clause.label in named]
        for n in having:
            boosts[n] += ASKED * weight / len(having) ** 0.5
    return boosts


def _choose(found: Sequence[Clause], order: Sequence[int], budget: int) -> list[int]:
    """The best clauses that fit, best first, each charged for the label that it needs where it lands."""
    chosen: list[int] = []
    in_order = [START, len(found)]
    said: set[tuple[str, str]] = set()
    full = False
    for n in order:
        clause = found[n]
        full = full or clause.tokens > budget
        if clause.tokens > budget or (clause.label, clause.text.removeprefix(GAP)) in said:
            continue
        if full and clause.tokens < SCRAP and not clause.has_number:
            continue
        at = bisect(in_order, n)
        before, after = in_order[at - 1], in_order[at]
        # "It costs $9" is no use without the sentence that says what does.
        needs_subject = clause.points_back and clause.has_number and before != n - 1
        same_voice = is_spoken(clause.label) or found[n - 1].label == clause.label
        new = [n - 1, n] if needs_subject and same_voice else [n]
        cost = _lead(found, n, after)[1] - _lead(found, before, after)[1]
        for m in new:
            cost += _lead(found, before, m)[1] + found[m].tokens
            before = m
        if cost <= budget:
            budget -= cost
            in_order[at:at] = new
            chosen += new
            said.update((found[m].label, found[m].text.removeprefix(GAP)) for m in new)
    return chosen


def _lead(found: Sequence[Clause], before: int, n: int) -> tuple[str, int]:
    """What is written between two chosen clauses, and about how many tokens that takes."""
    stop = "." if before + 1 < len(found) and found[before + 1].tie else ""  # ends a sentence cut short
    if n == len(found):
        return stop, len(stop)
    clause = found[n]
    if before == n - 1 and clause.tie:
        return clause.tie, count_text(clause.tie.rstrip())
    gap = GAP if clause.points_back and (before != n - 1 or before == START) else ""
    if before == START:
        return clause.label + gap, clause.label_tokens + bool(gap)
    closed = stop or found[before].text[-1] in ".!?"
    if closed and found[before].label == clause.label:
        return f"{stop} {gap}", len(stop) + bool(gap)
    return f"{stop}\n{clause.label}{gap}", bool(stop or not closed) + clause.label_tokens + bool(gap)


def _write(found: Sequence[Clause], chosen: Sequence[int]) -> str:
    """A line for each run of clauses with one label, so that none loses what it is about."""
    parts, before = [], START
    for n in chosen:
        text, opens_sentence = found[n].text, found[n].tie and before != n - 1
        parts += [_lead(found, before, n)[0], text[0].upper() + text[1:] if opens_sentence else text]
        before = n
    return "".join(parts) + _lead(found, before, len(found))[0]
