"""The things and the orders in an English sentence, found by their parts of speech."""

import re
from typing import NamedTuple

from ctxkit.text import GRAMMAR

_WORD = re.compile(r"[+-][01]s?\b|\w(?:[\w'’./-]*\w)?|\S")
# Each word becomes a letter, so that a regex can find a phrase. N is a noun, V a bare verb, v another verb,
# a an adjective, d a determiner, p a pronoun, 9 a number, n a hollow noun, and + "and" or the like.
_LETTERS = {
    "NN": "N",
    "VB": "V",
    "VBP": "V",
    "JJ": "a",
    "DT": "d",
    "PRP$": "d",
    "PRP": "p",
    "CD": "9",
    ",": ",",
}
_FIXED = re.compile(  # words whose letter is not the tagger's to give
    r"""(?ix) (?P<joint> and|then|just|also|now|so|and/or|[+-][01]s? )
    | (?P<quantifier> few|same|own|little|many|much|several|whole|entire|usual )
    | (?P<contraction> \w+'(t|m|re|ve|ll|d)|(it|that|there|here|what|let)'s|im
        |whats|(ca|do|wo|is|are|did|does)nt )
    | (?P<owner> \w+'s )
    | (?P<hollow> ((any|every|some|no)(body|one|thing)|asap|bit|btw|case|chance|example|fact|folk|guy|idea|imo
        |issue|kind|level|lot|mine|notion|ok|one|other|people|pls|point|problem|question|reason|right|sense
        |sorry|sort|stuff|thank|thing|time|today|way)s? )"""
)
_FIXED_LETTERS = {"joint": "+", "quantifier": "d", "contraction": "p", "owner": "a", "hollow": "n"}
_PATH_OR_SYMBOL = re.compile(r"\w[./]\w\w|[a-z][A-Z]")
_BEFORE_VERB = re.compile(
    r"(?i)i|we|you|they|please|let'?s|will|[cw]ould|should|can|must|never|dont|\w+(n't|'ll|'d)"
)


class Span(NamedTuple):
    text: str
    start: int
    end: int

    @property
    def is_name(self) -> bool:
        """A capital says so, unless it only opens the sentence."""
        return any(map(str.isupper, self.text[self.start == 0 :]))


class Parsed(NamedTuple):
    things: list[Span]  # noun phrases
    quantities: list[Span]  # those that start with a number
    orders: list[Span]  # as "create" in "ok, create a branch"
    content: list[str]  # nouns, verbs and adjectives, in lower case
    has_verb: bool  # a title or a signature has none


def parse(sentence: str) -> Parsed:
    words = list(_WORD.finditer(sentence))
    letters = _letters([word[0].replace("’", "'") for word in words])

    def spans(pattern: str) -> list[Span]:
        ends = ((words[m.start()].start(), words[m.end() - 1].end()) for m in re.finditer(pattern, letters))
        return [Span(sentence[start:end], start, end) for start, end in ends]

    thing, order = "(a{0,2}|n)N{1,4}(9(?![aNn]))?", r"(^(.{1,3},)?\+?|,\+)V(?=[dpaN])"
    content = [word for span in spans("[NVva]") if (word := span.text.lower()) not in GRAMMAR]
    return Parsed(spans(f"9?{thing}"), spans(f"9{thing}"), spans(order), content, bool(spans("[Vvp]")))


def _letters(words: list[str]) -> str:
    """The tagger knows each word's usual part. Its neighbours tell "we plan" from "the plan"."""
    from textblob.taggers import PatternTagger  # slow to import, and only automatic facts need it

    calm = " ".join(word.lower() if word.isupper() and len(word) > 4 else word for word in words)
    tags, letters = [tag for _, tag in PatternTagger().tag(calm, tokenize=False)], ""
    for before, word, tag, after in zip(["", *words], words, tags, [*tags[1:], "."], strict=False):
        letter = _LETTERS.get(tag) or _LETTERS.get(tag[:2], "-").replace("V", "v")
        has_object = after in ("DT", "PRP$") or (before == "to" and after == "NNP")
        opens = has_object and letters[-1:] in "-+," and not word.endswith("ing")
        ends_compound = letters.endswith("N") and before[-1] != "s" and after in (",", ".", "RB")
        if fixed := _FIXED.fullmatch(word):
            letter = _FIXED_LETTERS[str(fixed.lastgroup)]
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
