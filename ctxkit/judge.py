"""Is a fact in a text? Only where its value is stated of its subject, and is neither denied nor replaced."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import takewhile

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

# These patterns read a sentence's roots. The value is "@", any other of its kind "#" and a date "%".
# A "|" stands for a colon, and a "~" ends a verb in the past tense.
_NOT = r"(?:not|never|nobodi|cannot|no longer|(?:has|have|had|is|was) no|decid against|rule out)"
_LIMIT = r"(?! (?:onli|befor|after|until|later|more|exceed|forget|miss))"  # "not before 9" denies nothing
_NEAR = r"(?: (?!(?:[,;#|]|and|but|if|unless|becaus|sinc|so|when|until) )\S+)"
_VOID = r"(?:wrong|incorrect|fals|mistak|misprint|typo|error|invalid|reject|scrap|withdrawn|retract)"
_VERB = r"(?<! [,;|])(?<! if)(?<! and)(?<! but) (?:is|are|was|will|won|can|does|isn|wasn|doesn|has)"
_WORD = r"(?: [^#\s]+)"
_MOVED = r"(?:chang|move|rose|rais|went|increas|drop|cut|revis|updat|switch|reschedul|push|shorten|extend)~"
DENIALS = [
    rf"(?<!if )(?<!unless )(?<!could )\b{_NOT}{_LIMIT}{_NEAR}{{0,9}} @",
    r"\b(?:instead of|rather than)(?: \S+)? @|@ no longer",
    rf"@(?: \|)?(?: \S+){{0,2}}{_VERB} (?:not|no|never)\b(?! go)",
    rf"@{_NEAR}{{0,5}}(?: (?:[|,;]|but|and|which|that|it|this))*(?: \S+)?(?: (?:is|was|an?|in|by))* {_VOID}",
    rf"@{_NEAR}{{0,5}}(?: [|,;])* (?:but|which)(?: that| it)? (?:is|was)n? not (?:the|a|right|correct|true) ",
]
REPLACEMENTS = [
    rf"\b(?:{_MOVED}|now|is|was){_WORD}{{0,8}} from(?: \S+)? @{_WORD}{{0,3}} to(?: \S+){{0,2}} #",
    rf"#{_WORD}{{0,6}} (?:(?:up|down|{_MOVED}) from|was|previous|former|origin|replac~?|not)(?: the| on)? @",
    rf"\b(?:was|were|had|origin|previous|old){_WORD}{{0,5}} @{_WORD}{{0,10}} (?:now|new)(?: \S+){{0,5}} #",
    rf"@{_WORD}{{0,8}} (?:becam|replac~ (?:by|with)|{_MOVED}(?: it)? to|now)(?: \S+){{0,2}} #",
    rf"@{_WORD}{{0,5}} becom #(?!(?: \|)? (?:from|on|start|after|effect|in|%))",  # unless that is yet to come
    r"\b(?:old|previous|former|earlier)(?: [^#\s,;|]+){0,3}(?: \|)? @|(?:replac|supersed)~?(?: the)? @",
]
DENIED, REPLACED = re.compile("|".join(DENIALS)), re.compile("|".join(REPLACEMENTS))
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

    @lru_cache(maxsize=32_768)  # one summary shares most of its sentences with the last
    def candidates(sentence: str) -> set[int]:
        roots = by_first_root.keys() & map(root, terms(sentence.replace("_", " ")) + terms(sentence))
        return {n for first in roots for n in by_first_root[first]}

    @lru_cache(maxsize=16_384)
    def in_passage(passage: Passage) -> frozenset[int]:
        if not any(map(candidates, [passage.heading, *sentences(passage.body)])):
            return frozenset()
        return frozenset(
            n for each in readings(passage) for n in candidates(each.sentence) if _states(facts[n], each)
        )

    @lru_cache(maxsize=4_096)
    def in_text(text: str) -> frozenset[int]:
        return frozenset().union(*map(in_passage, passages(text)))

    return in_text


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
        _is_asserted(fact, words, at) and all(_belongs(fact, subject, reading, at) for subject in fact.about)
        for at in places
    )


def _is_asserted(fact: Fact, words: Words, value: range) -> bool:
    """Not if it is denied, or given as an old value, or is one of a row of bare figures."""
    rivals = _rivals(fact, words, _kind(words, value))
    before = takewhile(lambda n: _is_bare(words[n]), range(value.start - 1, -1, -1))
    row = [*before, *takewhile(lambda n: _is_bare(words[n]), range(value.stop, len(words)))]
    row = [n for n in row if words[n].kind and all(map(_is_bare, words[n + 1 : n + 2]))]  # not "12 people"
    if _is_bare(words[value[-1]]) and (rivals.intersection(row) or len(row) > 3):
        return False
    shape = []
    for n in range(max(0, value.start - 20), min(len(words), value.stop + 20)):
        word = words[n]
        shape += ["|"] * (
            n > 0 and word.clause != words[n - 1].clause and word.root not in (",", ";", "and", "but")
        )
        mark = "@" if n in value else "#" if n in rivals else "%" if word.kind == "date" else word.root
        shape += [mark + "~" * word.is_past] * (mark not in "@#" or shape[-1:] != [mark])
    read = " ".join(shape) + " "
    is_negative = re.search(
        r"\b(?:no|not|never|without)\b", " ".join(fact.value + fact.qualifiers + fact.about)
    )
    if not is_negative and DENIED.search(read.replace("~", "")):
        return False
    return bool(_OF_THE_PAST.search(fact.question)) or not REPLACED.search(re.sub(r"(?<!\w)~", "", read))


def _belongs(fact: Fact, subject: str, reading: Reading, value: range) -> bool:
    """Is the value said of this subject? Two of the question's own words will do in place of a common one."""
    words, wanted, asked = words_of(reading.sentence), _choices(subject), _asked(fact)
    sort, here = _kind(words, value), words[value.start].clause
    known = ASIDES | asked | {words[n].root for n in value}
    strangers = {w.clause for w in words if w.kind in (None, "name") and w.root not in known}  # other owners
    rivals, found = _rivals(fact, words, sort), _find(wanted, words)

    clues = asked - ASIDES - {each for spelling in wanted for each in spelling}
    told = {word.clause for word in words if word.root in clues}
    has_subject = any(words[at.start].clause == here for at in found)
    likelier = [n for n in rivals if words[n].clause in told and (n > value.start or not has_subject)]
    if likelier and sort != "name" and here in strangers - told:
        return False  # the question is about another figure
    if _find(wanted, words_of(reading.heading)):
        return True
    for at in (at for at in found if abs(at.start - value.start) <= REACH):
        there = words[at.start].clause
        if there == here:
            own = [n for n in rivals if words[n].clause == here and sort != "name"]
            belongs = _is_nearest(words, at, value, own, asked)
        elif there > here:
            belongs = not any(words[n].clause == there or n - at.stop in (0, 1) for n in rivals)
        else:  # it carries on until it has had a value of its own, and something else is named
            since = [words[n].clause for n in rivals if n > at.start or sort != "name"]
            taken = min((clause for clause in since if there <= clause < here), default=here)
            labels = {word.clause for word in words[: value.start] if word.is_label and word.clause > taken}
            belongs = taken == here or not strangers & (
                labels | (set() if words[at.start].is_label else {here})
            )
        if belongs:
            return True
    if found:
        return False

    is_name = subject[:1].isupper()
    new_names = [w for w in words[: value.start] if w.kind == "name" and w.root not in known]
    looks_ahead = not is_name and (here not in strangers or points_back(reading.after))
    for beside in map(words_of, [reading.before, reading.after * looks_ahead]):
        for at in _find(wanted, beside):
            taken = any(
                beside[n].clause == beside[at.start].clause and n > at.start
                for n in _rivals(fact, beside, sort)
            )
            if points_back(reading.sentence) or not (
                (taken and here in strangers) or (is_name and new_names)
            ):
                return True
    near = [*words_of(reading.heading), *words[: value.start][-12:]]
    near += [word for word in words if word.clause == here or word.is_label]
    clues = asked - ASIDES - {words[n].root for n in value}
    return not is_name and len({word.root for word in near} & clues) >= 2


def _is_nearest(words: Words, subject: range, value: range, rivals: list[int], asked: frozenset[str]) -> bool:
    """In "A $1 B $2", A is not $2. In "A goes from $1 to $2", it is both."""
    figure = min(
        [value.start, *rivals], key=lambda n: (min(abs(n - subject.start), abs(n - subject[-1])), -n)
    )
    between = words[min(figure, value.start) : max(figure, value.start)]
    chained = subject.start < figure < value.start and all(
        w.root in ASIDES | asked or w.kind not in (None, "name") for w in between
    )
    return figure == value.start or chained


def _kind(words: Words, value: range) -> str | None:
    return next(
        (words[n].kind for n in value if words[n].kind not in (None, "name")), words[value.start].kind
    )


def _rivals(fact: Fact, words: Words, sort: str | None) -> set[int]:
    """Where other values of the same kind stand."""
    own = {each for spelling in _spellings(fact.value) for each in spelling} | _asked(fact)
    alike = {n for n, word in enumerate(words) if sort and word.kind == sort}
    known = {n for n in alike if words[n].root in own | ASIDES}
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
