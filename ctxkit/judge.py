"""Is a fact in a text? Only where its value stands near the words that say what it belongs to."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import accumulate

from ctxkit.scenarios import Fact
from ctxkit.text import Passage, passages, points_back, sentences
from ctxkit.values import kind, terms

Terms = tuple[str, ...]

REACH = 40  # the most terms between a value and its subject
PAUSES = {",": 10, "and": 10, "but": 10, "while": 10, "whereas": 10, ";": 100}  # each as far as so many words

_BULLET = re.compile(r"[-*•] ")
_JSON_RECORD = re.compile(r"\{[^{}]*\}")


def holds(text: str, fact: Fact) -> bool:
    """Does the text state the fact? A link needs all its parts."""
    parts = fact.parts or (fact,)
    readings = [reading for passage in passages(text) for reading in _readings(passage)]
    return all(any(_states(part, *reading) for reading in readings) for part in parts)


@lru_cache(maxsize=8)
def finder(facts: tuple[Fact, ...]) -> Callable[[str], frozenset[int]]:
    """A fast `holds` for many plain facts: it gives the positions of those that a text states."""
    by_first_term = defaultdict(set)
    for position, fact in enumerate(facts):
        for spelling in _spellings(fact.value):
            by_first_term[spelling[0]].add(position)

    @lru_cache(maxsize=16_384)  # one summary shares most of its sentences with the last
    def in_sentence(sentence: Terms, heading: Terms) -> frozenset[int]:
        return frozenset(
            position
            for term in by_first_term.keys() & sentence
            for position in by_first_term[term]
            if _states(facts[position], sentence, heading)
        )

    @lru_cache(maxsize=16_384)
    def in_passage(passage: Passage) -> frozenset[int]:
        return frozenset().union(*(in_sentence(*reading) for reading in _readings(passage)))

    @lru_cache(maxsize=4_096)
    def in_text(text: str) -> frozenset[int]:
        return frozenset().union(*map(in_passage, passages(text)))

    return in_text


def sentences_with_value(text: str, fact: Fact) -> list[str]:
    """The sentences in which the value stands, whatever it belongs to there."""
    return [s for s in sentences(text) if any(_find(value, terms(s)) for value in _spellings(fact.value))]


def _readings(passage: Passage) -> Iterator[tuple[Terms, Terms]]:
    """Each sentence as it is read: joined to the one it points back to, with the headings above it."""
    heading = terms(passage.heading)
    yield heading, ()
    body = _JSON_RECORD.sub(lambda record: " ".join(record[0].split()), passage.body)
    before: Terms = ()
    title: Terms = ()
    for line in re.split(r"\n(?=\s*[-*•] )|\n\s*\n", body):
        in_list = _BULLET.match(line.lstrip())
        if not in_list:
            title = ()
        for sentence in sentences(line):
            own = terms(sentence)
            yield ((*before, ";", *own) if points_back(sentence) else own), heading + title
            before = own
        if line.strip() and not in_list and not line.rstrip().endswith((".", "!", "?")):
            title = before  # "Hotels:" above a list


def _states(fact: Fact, sentence: Terms, heading: Terms) -> bool:
    if not all(_find_any(words, sentence) for words in fact.qualifiers):
        return False
    subjects = [words for words in fact.about if not _find_any(words, heading)]
    return any(
        all(
            any(_belongs(fact, sentence, at, word) for word in _find_any(words, sentence))
            for words in subjects
        )
        for spelling in _spellings(fact.value)
        for start in _find(spelling, sentence)
        for at in [range(start, start + len(spelling))]
    )


def _belongs(fact: Fact, sentence: Terms, value: range, subject: int) -> bool:
    """A subject belongs to the nearest value of a kind: in "A costs $1, B costs $2", A is not $2."""
    figure = next((i for i in value if kind(sentence[i])), value[0])
    if abs(figure - subject) > REACH:
        return False
    if not (value_kind := kind(sentence[figure])):
        return True
    own = {term for spelling in _spellings(fact.value + fact.old + fact.about) for term in spelling}
    start = max(0, subject - REACH)
    near = sentence[start : subject + REACH + 1]
    place = dict(enumerate(accumulate(PAUSES.get(term, 1) for term in near), start))
    rivals = [
        i
        for i in place
        if kind(sentence[i]) == value_kind and sentence[i] not in own and sentence[i + 1 : figure] != ("to",)
    ]
    return min([figure, *rivals], key=lambda i: (abs(place[i] - place[subject]), -i)) == figure


@lru_cache(maxsize=8_192)
def _spellings(texts: tuple[str, ...]) -> tuple[Terms, ...]:
    spellings = [spelling for text in texts if (spelling := terms(text))]
    # With its cents, an amount is itself even without the sign, as in {"price": 15.99}.
    bare = [
        (f"{float(s[0][1:]):.2f}",)
        for s in spellings
        if len(s) == 1 and re.fullmatch(r"[$€£]\d+\.\d\d?", s[0])
    ]
    return (*spellings, *bare)


def _find_any(alternatives: str, sentence: Terms) -> list[int]:
    return [at for phrase in _spellings(tuple(alternatives.split("|"))) for at in _find(phrase, sentence)]


def _find(phrase: Terms, sentence: Terms) -> list[int]:
    if phrase[0] not in sentence:
        return []
    return [at for at in range(len(sentence)) if sentence[at : at + len(phrase)] == phrase]


def missing(prompt: str, instructions: Iterable[Fact]) -> list[str]:
    """The instructions that a prompt no longer states. This checks words, not what a model then does."""
    return [instruction.question for instruction in instructions if not holds(prompt, instruction)]
