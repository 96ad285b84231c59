"""The one way to split a text into passages, sentences, words and stems."""

import math
import re
import unicodedata
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import regex
from snowballstemmer.english_stemmer import EnglishStemmer

from ctxkit.tokens import count_text, encoding
from ctxkit.values import MONTHS, WORD, kind, terms

_ABBREVIATIONS = "Mr|Mrs|Ms|Dr|Prof|St|Mt|vs|e.g|i.e|approx|incl|ext|Sept|" + "|".join(MONTHS).title()
_NOT_ABBREVIATED = "".join(rf"(?<!\b{re.escape(word)}\.)" for word in _ABBREVIATIONS.split("|"))
# Unicode's full stops, listed once for `re`, which searches several times as fast as `regex`.
_STOPS = "".join(regex.findall(r"\p{Sentence_Terminal}", "".join(map(chr, range(0x80, 0x10000)))))

_END = re.compile(
    rf"""[.!?{_STOPS}\n}}]                      # every end has one of these, which keeps the search fast
    (?: (?<=[.!?]) (?=["'”’»)\]]*\s) {_NOT_ABBREVIATED}
        (?<!\b[A-Z]\.) (?!(?<=[ap]\.m\.)\ +[a-z(])   # not an initial, nor "9 a.m. on Friday"
        (?!(?<=\b[Nn]o\.)\ \d)                       # nor "order no. 12"
        (?<!\ \?\?) (?!(?<=\ \?)\ [^\n]{{1,80}}\ :\ )  # nor code's "a ?? b" and "a ? b : c"
        ["'”’»)\]]*
      | (?<=[{_STOPS}]) (?!(?<=\d．)\d) [{_STOPS}」』”）]*
      | (?<=\n) (?!(?<=[^\n]{{55}}[\w,]\n)[a-z$\d]+[^\n.):])  # not a long line wrapped in mid-sentence
      | (?<=}}) ,? (?=\s*\{{\s*")                    # between two JSON records
    ) \s*""",
    re.VERBOSE,
)


def sentence_starts(text: str) -> list[int]:
    """The offset of each sentence, then the length of the text."""
    starts = [0, *(end.end() for end in _END.finditer(text))]
    return starts if starts[-1] == len(text) else [*starts, len(text)]


def sentences(text: str) -> list[str]:
    """The sentences of a text, each on one line."""
    found = (" ".join(text[start:end].split()) for start, end in pairwise(sentence_starts(text)))
    return [sentence for sentence in found if sentence]


def points_back(sentence: str) -> bool:
    """Does the sentence lean on the one before, as "It costs $9" does?"""
    return bool(re.match(r"\W*(it|its|that|this|they|their|those|these)\b", sentence, re.IGNORECASE))


_EMAIL_HEADER = re.compile(r"^((?:From|Subject): .*(?:\n(?:From|To|Cc|Date|Subject):.*)*)$", re.MULTILINE)
_NOTE = re.compile(r"^\[([^\]\n]+)\] (.*)$", re.MULTILINE)


class Passage(NamedTuple):
    heading: str  # "sender: subject" for an email; empty if there is none
    body: str


def passages(text: str) -> list[Passage]:
    """Split a text into its emails, its `[heading] note` lines, and whatever stands between them."""
    found = []
    sections = ["", *_EMAIL_HEADER.split(text)]
    for header, section in zip(sections[::2], sections[1::2], strict=True):
        heading = _heading(header)
        pieces = _NOTE.split(section)  # text, then a note's heading and body, then text again, ...
        found += [Passage(heading, pieces[0])] if heading or pieces[0].strip() else []
        for note_heading, note, rest in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
            found.append(Passage(note_heading, note))
            if rest.strip():
                found.append(Passage(heading, rest))
    return found


def _heading(header: str) -> str:
    fields = {name: value for name, _, value in (line.partition(": ") for line in header.split("\n"))}
    sender = fields.get("From", "").split(" <")[0].strip('"')
    subject = re.sub(r"(?i)^((re|fwd?):\s*)+", "", fields.get("Subject", ""))
    heading = subject if sender in subject else f"{sender}: {subject}"
    return heading.strip(": ").replace("[", "(").replace("]", ")")


_SPEAKER = re.compile(r"^(\w[\w.'-]{0,20}(?: \w[\w.'-]{0,20})?): ", re.MULTILINE)
_QUOTED = re.compile(r"^(?:>.*|On .{5,200} wrote:)$", re.MULTILINE)


class Statement(NamedTuple):
    label: str  # "[heading] " or "speaker: ", which opens its line in a summary
    text: str
    tokens: int
    weights: dict[str, float]  # by term


@lru_cache(maxsize=4_096)
def statements(text: str) -> tuple[Statement, ...]:
    return tuple(statement for passage in passages(text) for statement in _of_passage(passage))


@lru_cache(maxsize=16_384)
def _of_passage(passage: Passage) -> list[Statement]:
    body = _QUOTED.sub("", passage.body)  # a quoted reply repeats an earlier email
    labelled = [(f"[{passage.heading}] ", body)] if passage.heading else _turns(body)
    return [_statement(label, sentence) for label, said in labelled for sentence in sentences(said)]


def _turns(body: str) -> list[tuple[str, str]]:
    """Each speaker's label with their words. A stray "Phone: ..." does not make prose a conversation."""
    opening, *rest = _SPEAKER.split(body)
    if len(rest) // 2 < body.strip().count("\n") / 5:
        return [("", body)]
    return [("", opening), *((f"{who}: ", said) for who, said in zip(rest[::2], rest[1::2], strict=True))]


def _statement(label: str, sentence: str) -> Statement:
    weights = {term: weight for term in terms(sentence) if (weight := rarity(term))}
    return Statement(label, sentence, count_text(" " + sentence), weights)


@lru_cache(maxsize=65_536)
def rarity(term: str) -> float:
    """How much a term tells, from 0 for "the" to 1 for a rare word, and more for an amount, date or time.

    A tokenizer numbers its tokens from common to rare, so it doubles as a frequency list of the language.
    """
    if value_kind := kind(term):
        return 3.0 if value_kind in ("amount", "date", "time") else 1.5
    if len(term) < 3 and term.isascii():
        return 0.0
    tokens = encoding().encode_ordinary(" " + term)
    return 1.0 if len(tokens) > 1 else min(1.0, max(0.0, math.log(tokens[0] / 1_500 + 1e-9) / math.log(40)))


_GRAMMAR = """a about after also an and any anything are as at be been but by can do does each else for from
had has have here how i if in into is it its may me more my of on one only or other our out so some such than
that the their them then there these they this to too up us was we were what when where whether which who will
with would you your"""

GRAMMAR = frozenset(_GRAMMAR.split())


_WORD = regex.compile(WORD)
_JOINT = regex.compile(r"_+|(?<=\p{Ll})(?=\p{Lu})|(?<=[\p{Lu}\d])(?=\p{Lu}\p{Ll}{2})")
_CONTRACTION = re.compile(r"(?i)(?<=\w)['’](?:s|d|m|re|ve|ll)\b")
_NEGATIVE = re.compile(r"(?i)\b(?:(?:wo|ca|sha)|(\w+))n['’]t\b")


def words(text: str) -> list[str]:
    """Lower-case words and numbers, in any script. "payLate" and "pay_late" are followed by their parts."""
    if "'" in text or "’" in text:
        text = _CONTRACTION.sub("", _NEGATIVE.sub(r"\1 not", text))
    return [word for written in _WORD.findall(text) for word in _with_parts(written)]


@lru_cache(maxsize=65_536)
def _with_parts(written: str) -> tuple[str, ...]:
    parts = [written, *filter(None, _JOINT.split(written))]
    return tuple(dict.fromkeys(unicodedata.normalize("NFKC", part).casefold() for part in parts))


@lru_cache(maxsize=65_536)
def stem(word: str) -> str:
    """The stem that "renews" and "renewal" share, or nothing for a word of mere grammar."""
    return "" if word in GRAMMAR else str(EnglishStemmer().stemWord(word))  # one is not thread-safe


def stems(text: str) -> list[str]:
    """The stems of a text's words, without those of mere grammar."""
    return [*filter(None, map(stem, words(text)))]
