"""The offline summarizer: keep the sentences that say the most that is new, per token."""

import heapq
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from ctxkit.errors import require_whole
from ctxkit.models.statements import Statement, rarity, statements
from ctxkit.text.terms import terms
from ctxkit.tokens import clip, count_text

REPEATED = 0.3  # what a term is still worth once the summary has it
ASKED = 2.0  # the extra weight of a term that is in the question


def compress(text: str, budget: int, question: str = "") -> str:
    """The text's most informative sentences, in their order, in at most `budget` tokens."""
    require_whole("budget", budget, 0)
    return text if count_text(text) <= budget else summarize((text,), budget, question)


@lru_cache(maxsize=2_048)
def summarize(texts: tuple[str, ...], budget: int, question: str = "") -> str:
    candidates = [statement for text in texts for statement in statements(text)]
    chosen = _choose(candidates, budget, question)
    while count_text(summary := _write([candidates[n] for n in sorted(chosen)])) > budget:
        chosen.pop()
    if candidates and not summary:  # not one sentence fits
        return clip(max(candidates, key=lambda statement: sum(statement.weights.values())).text, budget)
    return summary


def _choose(candidates: Sequence[Statement], budget: int, question: str) -> list[int]:
    """Greedy choice, best first. Scores only fall, so only the top of the heap is ever scored again."""
    worth = defaultdict(lambda: 1.0, {term: 1 + ASKED * rarity(term) for term in terms(question)})

    def score(n: int) -> float:
        label, _, tokens, weights = candidates[n]
        return sum([weight * worth[term] for term, weight in weights.items()]) / (
            tokens + count_text(label) + 4
        )

    heap = [(-score(n), n) for n in range(len(candidates))]
    heapq.heapify(heap)
    chosen: list[int] = []
    said = set()
    while heap and budget > 3:
        _, n = heapq.heappop(heap)
        label, text, tokens, weights = candidates[n]
        cost = tokens + count_text(label)
        if cost > budget or (label, text) in said:
            continue
        if heap and (now := -score(n)) > heap[0][0]:
            heapq.heappush(heap, (now, n))
            continue
        chosen.append(n)
        said.add((label, text))
        budget -= cost
        for term in weights:
            worth[term] *= REPEATED
    return chosen


def _write(chosen: Sequence[Statement]) -> str:
    """A line for each run of sentences with one label, so that none loses what it is about."""
    lines: list[str] = []
    label, closed = None, False
    for statement in chosen:
        if statement.label == label and closed:
            lines[-1] += " " + statement.text
        else:
            lines.append(statement.label + statement.text)
        label, closed = statement.label, statement.text.endswith((".", "!", "?"))
    return "\n".join(lines)
