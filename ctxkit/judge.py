"""Is a fact in a text? Only where its value is stated of its subject, and is neither denied nor replaced."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import takewhile

from ctxkit.denials import is_denied, is_replaced, shape
from ctxkit.layout import Reading, Word, readings, root, words_of
from ctxkit.scenarios import Fact
from ctxkit.text import GRAMMAR, Passage, passages, points_back, sentences
from ctxkit.values import terms

Roots = tuple[str, ...]
Words = Sequence[Word]

REACH = 40  # the most words between a value and its subject
# These say something about a value, and never name a new thing that it belongs to.
_ASIDES = """, ; s now new old next per month monthly year yearly annual week day night until till since
starting effective after then afterwards thereafter later before regular standard full usual normal current
price rate cost fee amount total bill charge pay paid due date renew renewal end expire rise rising go
goes going went become became revert change move just about around"""
ASIDES = GRAMMAR.union(map(root, terms(_ASIDES)))

_NEGATIVE = re.compile(r"\b(?:no|not|never|without)\b")  # such a fact is itself a denial
_OF_THE_PAST = re.compile(r"(?i)\b(?:did|was|were|would)\b")  # such a question asks for a replaced value


def holds(text: str, fact: Fact) -> bool:
    """Does the text state the fact? A link needs all its parts."""
    return all(any(_stating(text, part)) for part in fact.parts or (fact,))


def sentences_that_state(text: str, fact: Fact) -> list[str]:
    return [sentence for part in fact.parts or (fact,) for sentence in _stating(text, part)]


def sentences_with_value(text: str, fact: Fact) -> list[str]:
    """The sentences in which the value stands, whatever it belongs to there."""
    return [sentence for sentence in sentences(text) if _find(_spellings(fact.value), words_of(sentence))]


def missing(prompt: str, instructions: Iterable[Fact]) -> list[str]:
    """The instructions that a prompt no longer states. This checks words, not what a model then does."""
    return [instruction.question for instruction in instructions if not holds(prompt, instruction)]


@lru_cache(maxsize=8)
def finder(facts: tuple[Fact, ...]) -> Callable[[str], frozenset[int]]:
    """A fast `holds` for many plain facts: it gives the positions of those that a text states."""
    by_first_root = defaultdict(set)
    for position, fact in enumerate(facts):
        for spelling in _spellings(fact.value):
            by_first_root[spelling[0]].add(position)

    # A subject that is a name has no stand-in, so a passage without it need not be read.
    named = [
        [{choice[0] for choice in _choices(subject)} for subject in fact.about if subject[:1].isupper()]
        for fact in facts
    ]

    @lru_cache(maxsize=16_384)
    def in_passage(passage: Passage) -> frozenset[int]:
        roots = _roots(passage.heading).union(*map(_roots, sentences(passage.body)))
        likely = {n for first in by_first_root.keys() & roots for n in by_first_root[first]}
        if not (likely := {n for n in likely if all(choices & roots for choices in named[n])}):
            return frozenset()
        return frozenset(
            n
            for reading in readings(passage)
            for first in by_first_root.keys() & _roots(reading.sentence)
            for n in by_first_root[first] & likely
            if _states(facts[n], reading)
        )

    @lru_cache(maxsize=4_096)
    def in_text(text: str) -> frozenset[int]:
        return frozenset().union(*map(in_passage, passages(text)))

    return in_text


@lru_cache(maxsize=32_768)  # one summary shares most of its sentences with the last
def _roots(sentence: str) -> frozenset[str]:
    return frozenset(map(root, terms(sentence) + terms(sentence.replace("_", " "))))


def _stating(text: str, fact: Fact) -> Iterator[str]:
    every = (reading for passage in passages(text) for reading in readings(passage))
    return (reading.sentence for reading in every if _states(fact, reading))


def _states(fact: Fact, reading: Reading) -> bool:
    words = words_of(reading.sentence)
    places = _find(_spellings(fact.value), words)
    if not places or not (fact.question or fact.about):  # only the bare value is looked for
        return bool(places)
    near = words_of(reading.before) + words if points_back(reading.sentence) else words
    return all(_find(_choices(needed), near) for needed in fact.qualifiers) and any(
        all(_belongs(fact, subject, reading, at) for subject in fact.about) and _is_asserted(fact, words, at)
        for at in places
    )


def _is_asserted(fact: Fact, words: Words, value: range) -> bool:
    """Not if it is denied, or given as an old value, or is one of a row of bare figures."""
    sort, rivals = _kind(own := words[value.start : value.stop]), _rivals(fact, words, own)
    before = takewhile(lambda n: _is_bare(words[n]), range(value.start - 1, -1, -1))
    row = [*before, *takewhile(lambda n: _is_bare(words[n]), range(value[-1], len(words)))]
    row = [n for n in row if words[n].kind and all(map(_is_bare, words[n + 1 : n + 2]))]  # not "12 people"
    if value[-1] in row and (rivals.intersection(row) or (len(row) > 4 and sort != "code")):
        return False
    read = shape(words, value, rivals, _asked(fact) | ASIDES)
    if not _NEGATIVE.search(" ".join(fact.value + fact.qualifiers + fact.about)) and is_denied(read):
        return False
    return bool(_OF_THE_PAST.search(fact.question)) or not is_replaced(read)


def _belongs(fact: Fact, subject: str, reading: Reading, value: range) -> bool:
    """Is the value said of this subject? If that is a common word, the question's own words can stand in."""
    words, wanted = words_of(reading.sentence), _choices(subject)
    own = words[value.start : value.stop]
    sort, here, is_name = _kind(own), own[0].clause, subject[:1].isupper()
    known = ASIDES | _asked(fact) | {word.root for word in own}
    clues = _asked(fact) - ASIDES - {word.root for word in own}
    strangers = {w.clause for w in words if w.kind in (None, "name") and w.root not in known}  # other owners
    rivals, found = _rivals(fact, words, own), _find(wanted, words)

    other_names = [n for n, word in enumerate(words) if word.kind == "name" and word.root not in known]
    names_another = any(words[n].clause == here for n in other_names)
    if here in strangers and sort != "name" and _fits_another(fact, reading, value, clues, names_another):
        return False
    if _find(wanted, words_of(reading.heading)):
        return True
    if any(_reaches(words, at, value, rivals, strangers, known) for at in found):
        return True
    if found:  # it has another value too, and only the question's other words can tell the two apart
        told = [n for n, w in enumerate(words) if w.clause == here and w.root in clues.difference(*wanted)]
        nearest = [n for n in told if _nearest(range(n, n + 1), value, rivals) in value]
        return len(nearest) > 1 and not (is_name and names_another)

    new_names = any(n < value.start for n in other_names)
    looks_ahead = not is_name and (here not in strangers or points_back(reading.after))
    for beside in map(words_of, [reading.before, reading.after * looks_ahead]):
        for at in _find(wanted, beside):
            found.append(at)
            others = (n for n in _rivals(fact, beside, own) if n > at.start)
            taken = here in strangers and any(beside[n].clause == beside[at.start].clause for n in others)
            if points_back(reading.sentence) or not (taken or (is_name and new_names)):
                return True

    close = {word.root for word in words if word.clause == here or word.is_label} & clues
    near = {word.root for word in (*words_of(reading.heading), *words[: value.start][-12:])} & clues
    is_telling = sort in ("name", "code") and not found  # such a value is seldom there by chance
    return not is_name and (len(close | near) > 1 or bool(close and is_telling))


def _fits_another(fact: Fact, reading: Reading, value: range, clues: frozenset[str], named: bool) -> bool:
    """Has a rival more of the question's words in its clause?

    One in the next or last sentence needs two more, unless the value stands by some other name.
    """
    words = words_of(reading.sentence)

    def told(some: Words, at: int) -> int:
        return len(clues & {word.root for word in some if word.clause == some[at].clause})

    def best(some: Words) -> int:
        return max((told(some, n) for n in _rivals(fact, some, words[value.start : value.stop])), default=0)

    beside = max(best(words_of(reading.before)), best(words_of(reading.after)))
    in_sentence = len(clues & {word.root for word in words})
    return best(words) > told(words, value.start) or beside > in_sentence + (not named)


def _reaches(
    words: Words, subject: range, value: range, rivals: set[int], strangers: set[int], known: frozenset[str]
) -> bool:
    """Does a subject in the value's own sentence own that value, and not one of its rivals?"""
    here, there = words[value.start].clause, words[subject.start].clause
    is_name = _kind(words[value.start : value.stop]) == "name"
    if abs(subject.start - value.start) > REACH:
        return False
    if there == here:  # in "A $1 B $2", A is not $2; in "A goes from $1 to $2" and "$1 or $2 for A" it is
        owned = _nearest(subject, value, {n for n in rivals if words[n].clause == here and not is_name})
        between = words[min(owned, value.start) : max(owned, value.start)]
        chained = subject.start < owned < value.start or any(word.root == "or" for word in between)
        return owned in value or (chained and all(w.root in known or _is_bare(w) for w in between))
    if there > here:
        follows = {subject.stop + n for n in (0, 1) if words[min(subject.stop, len(words) - 1)].root != ";"}
        if here in strangers and any(w.root == ";" for w in words[value.stop : subject.start]):
            return False
        is_far = there - here > 3 and not is_name
        return not (is_far or any(words[n].clause == there or n in follows for n in rivals))
    # It carries on until it has had a value of its own, and something else is named.
    since = [words[n].clause for n in rivals if n > subject.start or not is_name]
    taken = min((clause for clause in since if there <= clause < here), default=here)
    named = {word.clause for word in words[: value.start] if word.is_label and word.clause > taken}
    return taken == here or not strangers & (named if words[subject.start].is_label else named | {here})


def _nearest(subject: range, value: range, rivals: set[int]) -> int:
    return min([value.start, *rivals], key=lambda n: (min(abs(n - subject.start), abs(n - subject[-1])), -n))


def _kind(value: Words) -> str | None:
    return next((word.kind for word in value if word.kind not in (None, "name")), value[0].kind)


def _rivals(fact: Fact, words: Words, value: Words) -> set[int]:
    """Where other values of the same kind stand. "3 hours" is no rival of "9 units", nor "4" of "70231"."""
    sort = _kind(value)
    alike = {n for n, word in enumerate(words) if sort and word.kind == sort}
    if sort == "number" and not value[-1].kind:
        units = ASIDES | {value[-1].root}
        alike = {n for n in alike if all(word.root in units for word in words[n + 1 : n + 2])}
    elif sort == "code" or (sort == "number" and len(value[0].root) > 3):
        alike = {n for n in alike if len(words[n].root) > len(value[0].root) / 2}
    own = {each for spelling in _spellings(fact.value) for each in spelling} | _asked(fact)
    known = {n for n in alike if words[n].root in own or words[n].root in ASIDES}
    return alike - known - {n + 1 for n in known if sort == "name"}  # a surname is no rival


def _is_bare(word: Word) -> bool:
    return word.kind not in (None, "name") or word.root in (",", ";", "and")


@lru_cache(maxsize=4_096)
def _asked(fact: Fact) -> frozenset[str]:
    roots = frozenset(word.root for text in (fact.question, *fact.about) for word in words_of(text))
    return roots - GRAMMAR - {",", "s"}


@lru_cache(maxsize=8_192)
def _choices(alternatives: str) -> tuple[Roots, ...]:
    return _spellings(tuple(alternatives.split("|")))


@lru_cache(maxsize=8_192)
def _spellings(texts: tuple[str, ...]) -> tuple[Roots, ...]:
    spellings = [spelling for text in texts if (spelling := tuple(word.root for word in words_of(text)))]
    # With its cents, an amount is itself even without the sign, as in {"price": 15.99}.
    amounts = [each[0][1:] for each in spellings if len(each) == 1 and re.fullmatch(r"\W\d+\.\d\d?", each[0])]
    return (*spellings, *((f"{float(amount):.2f}",) for amount in amounts))


def _find(phrases: tuple[Roots, ...], words: Words) -> list[range]:
    roots = tuple([word.root for word in words])
    starts = ((phrase, n) for phrase in phrases if phrase[0] in roots for n in range(len(roots)))
    return [range(n, n + len(phrase)) for phrase, n in starts if roots[n : n + len(phrase)] == phrase]
