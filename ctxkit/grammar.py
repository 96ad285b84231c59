"""The things and the orders in an English sentence, found by their parts of speech."""

import re
import threading
from collections.abc import Iterator
from typing import NamedTuple

from ctxkit.text import GRAMMAR

_WORD = re.compile(r"[+-][01]s?\b|\w(?:[\w'’./-]*\w)?|\S")
# Each word becomes a letter, so that a regex can find a phrase. N is a noun, V a bare verb, v another verb,
# a an adjective, d a determiner, p a pronoun, i a preposition, 9 a number, n a hollow noun, and j a joint.
_LETTERS = {"NN": "N", "VB": "V", "VBP": "V", "JJ": "a", "DT": "d", "PRP$": "d", "PRP": "p", "CD": "9"}
_LETTERS |= {"IN": "i", "TO": "i", ",": ","}
_FIXED = re.compile(  # words whose letter is not the tagger's to give
    r"""(?ix) (?P<j> and|then|just|also|now|so|and/or|[+-][01]s? )
    | (?P<d> few|same|own|little|many|much|several|whole|entire|usual|upcoming|current )
    | (?P<p> \w+'(t|m|re|ve|ll|d)|(it|that|there|here|what|let)'s|im
        |whats|(ca|do|wo|is|are|did|does)nt )
    | (?P<a> \w+'s )
    | (?P<n> ((any|every|some|no)(body|one|thing)|asap|bit|btw|case|chance|example|fact|folk|guy|idea|imo
        |issue|kind|level|lot|mine|notion|ok|one|other|people|pls|point|problem|question|reason|right|sense
        |sorry|sort|stuff|thank|thing|time|today|way|detail|option)s? )"""
)
_PATH_OR_SYMBOL = re.compile(r"\w[./]\w\w|[a-z][A-Z]")
_BEFORE_VERB = re.compile(r"(?i)i|we|you|they|please|let'?s|will|\w+ould|can|must|never|dont|\w+'(t|ll|d)")
_tagging = threading.Lock()  # the tagger fills its lexicon at the first use, and would tag from half of it


class Span(NamedTuple):
    text: str
    start: int
    end: int
    preposition: str  # the one that governs it, if one does
    is_counted: bool  # it starts with a number

    @property
    def words(self) -> list[str]:
        return self.text.lower().split()

    @property
    def is_name(self) -> bool:
        """A capital says so, unless it only opens the sentence."""
        return any(map(str.isupper, self.text[self.start == 0 :]))


class Parsed(NamedTuple):
    things: list[Span]  # noun phrases
    orders: list[Span]  # as "create" in "ok, create a branch"
    content: list[str]  # nouns, verbs and adjectives, in lower case
    has_verb: bool  # a title or a signature has none


def parse(sentence: str) -> Parsed:
    words = list(_WORD.finditer(sentence))
    letters = _letters([word[0].replace("’", "'") for word in words])

    def spans(pattern: str) -> Iterator[Span]:
        for found in re.finditer(pattern, letters):
            start, end = words[found.start()].start(), words[found.end() - 1].end()
            before = letters[: found.start()].rstrip("d")
            preposition = words[len(before) - 1][0].lower() if before.endswith("i") else ""
            yield Span(sentence[start:end], start, end, preposition, found[0][0] == "9")

    things, orders = spans("9?(a{0,2}|n)N{1,4}(9(?![aNn]))?"), spans("(^(.{1,3},)?j?|,j)V(?=[dpaN])")
    content = [word for each in spans("[NVva]") if (word := each.text.lower()) not in GRAMMAR]
    return Parsed(list(things), list(orders), content, any(spans("[Vvp]")))


def _letters(words: list[str]) -> str:
    """The tagger knows each word's usual part. Its neighbours tell "we plan" from "the plan"."""
    from textblob.taggers import PatternTagger  # slow to import, and few lessons need it

    calm = " ".join(word.lower() if word.isupper() and len(word) > 4 else word for word in words)
    with _tagging:
        tags, letters = [tag for _, tag in PatternTagger().tag(calm, tokenize=False)], ""
    for before, word, tag, after in zip(["", *words], words, tags, [*tags[1:], "."], strict=False):
        letter = _LETTERS.get(tag) or _LETTERS.get(tag[:2], "-").replace("V", "v")
        has_object = after in ("DT", "PRP$") or (before == "to" and after == "NNP")
        opens = has_object and letters[-1:] in "-j,i" and not word.endswith("ing")
        ends_compound = letters.endswith("N") and before[-1] != "s" and after in (",", ".", "RB")
        if fixed := _FIXED.fullmatch(word):
            letter = str(fixed.lastgroup)
        elif letter in "Na" and (word.lower() in GRAMMAR or len(word) < 2):
            letter = "-"
        elif letter == "N" and (opens or _BEFORE_VERB.fullmatch(before)) and word[not before :].islower():
            letter = "V"
        elif letter in "Vva" and ((before.isalpha() and word.istitle()) or _PATH_OR_SYMBOL.search(word)):
            letter = "N"
        elif letter in "Vv" and before.lower() in ("the", "a", "an", "my", "our", "your", "their"):
            letter = "a" if after.startswith("NN") else "N"
        elif tag in ("VB", "VBG") and ends_compound:  # as in "group commit"
            letter = "N"
        letters += letter
    return letters
