"""The one way to split a text into passages, sentences, words and stems."""

import math
import re
import unicodedata
from email.utils import parseaddr
from functools import lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

import regex
from snowballstemmer.english_stemmer import EnglishStemmer

from ctxkit.quotes import own_words
from ctxkit.tokens import encoding
from ctxkit.values import MONTHS, WORD, kind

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
    return bool(re.match(r"\W*(it|its|that|this|they|their|those|these|s?he|his|her)\b", sentence, re.I))


_QUOTES = re.compile(
    r"(?i):$|\b(?:said|says|wrote|writes|reads|quote[sd]?|past(?:ed|ing)|forward(?:ed|ing))\b"
)
_DEPENDS = re.compile(
    r"(?i)\W*(?:but|only|unless|except|otherwise|then|if so|if not|just kidding|actually)\b"
)


def thoughts(text: str) -> list[str]:
    """Sentences that keep their meaning alone. A condition or quotation stays with what it limits."""
    found: list[str] = []
    quoting = False
    for sentence in sentences(text):
        is_open = found and (found[-1].count('"') % 2 or found[-1].count("“") > found[-1].count("”"))
        if found and (quoting or is_open or points_back(sentence) or _DEPENDS.match(sentence)):
            found[-1] += f" {sentence}"
        else:
            found.append(sentence)
        quoting = quoting or bool(_QUOTES.search(sentence))
    return found


WISH = re.compile(  # a taste or a standing rule, such as "Never book before 9"
    r"""(?ix) \b(?:I|we)(?:['’]d|\ would|\ really|\ do|\ also)?
        \ (?:prefer|like(?!\ to)|hate|dislike|rather|always|never|usually|avoid
            |(?:do\ not|don['’]t|can['’]t)\ (?:want|like|eat|drink|stand))\b
    | \b(?:allergic|favou?rite|veg(?:an|etarian)|from\ now\ on|in\ future|going\ forward|make\ sure|ask\ me)\b
    | (?:^|[,:;.]\ )(?:(?:and|but|oh|also|please)\ )*
        (?:never|always|avoid|only|no\ (?!thanks|worries)\w+s
            |(?:do\ not|don['’]t)(?!\ worry)|(?:call|put|seat|keep)\ me)\b"""
)


_EMAIL_HEADER = re.compile(r"^((?:From|Subject): .*(?:\n(?:From|To|Cc|Date|Subject):.*)*)$", re.MULTILINE)
_NOTE = re.compile(r"^\[([^\]\n]+)\] (.*)$", re.MULTILINE)


class Passage(NamedTuple):
    heading: str  # "sender: subject" for an email; empty if there is none
    body: str
    label: str = ""  # the least that tells whose it is, since a summary pays for that at every line


def passages(text: str) -> list[Passage]:
    """Split a text into its emails, its `[heading] note` lines, and whatever stands between them."""
    found = []
    sections = ["", *_EMAIL_HEADER.split(text)]
    for header, section in zip(sections[::2], sections[1::2], strict=True):
        heading, label = _heading(header)
        pieces = _NOTE.split(section)  # text, then a note's heading and body, then text again, ...
        found += [Passage(heading, pieces[0], label)] if heading or pieces[0].strip() else []
        for note_heading, note, rest in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
            found.append(Passage(note_heading, note, note_heading))
            if rest.strip():
                found.append(Passage(heading, rest, label))
    return found


def _heading(header: str) -> tuple[str, str]:
    """In full, and as a label: a firm and any other name in its subject, or a first name and a topic."""
    lines = (line.partition(": ") for line in header.replace("[", "(").replace("]", ")").split("\n"))
    fields = {name: value for name, _, value in lines}
    sender, is_firm = sender_of(fields.get("From", ""))
    subject = topic_of(fields.get("Subject", ""))
    heading = f"{fields.get('From', '').split(' <')[0].strip('"')}: {subject}".strip(": ")
    if is_firm:
        others = [name for name in names(subject) if name not in sender and sender not in name]
        return heading, ", ".join([sender, *others[:1]])
    topic = re.split(r"[:,(]| - ", subject)[0].split()[:4]
    return heading, f"{sender.partition(' ')[0]}: {' '.join(topic)}".strip(": ")


def topic_of(subject: str) -> str:
    return re.sub(r"(?i)^((re|fwd?|automatic reply):\s*)+", "", subject)


@lru_cache(maxsize=4_096)
def sender_of(header: str) -> tuple[str, bool]:
    """A name, and whether it is a firm's: one that its domain has too. "Acme Billing" is just "Acme"."""
    shown, address = parseaddr(header)
    parts, domain = shown.split(), address.partition("@")[2].lower().replace("-", "")
    starts = (" ".join(parts[:n]) for n in range(len(parts), 0, -1))
    firm = next((each for each in starts if "".join(re.findall(r"\w", each.lower())) in domain), "")
    return firm or shown or address or header, bool(firm)


_NAME = re.compile(r"\b[A-ZÀ-Þ][^\W\d_]+(?: (?:& )?[A-ZÀ-Þ][^\W\d_]+)*\b")
_CALENDAR = re.compile(rf"(?i)(?:\w+day|usd|eur|gbp|(?:{'|'.join(MONTHS)})(?:[rusecto][a-z]{{0,5}}|il|y)?)$")


def names(sentence: str) -> list[str]:
    """Runs of capitalised words, but for dates, and for a common word that opens the sentence."""
    found = []
    for name in _NAME.finditer(sentence):
        first, _, rest = name[0].partition(" ")
        opens = first.lower() in GRAMMAR | {"dear", "hi", "hello", "then"} or not (name.start() or rest)
        found += [rest if opens else name[0]] * (not _CALENDAR.match(name[0]))
    return [*filter(None, found)]


_SPEAKER = re.compile(r"^(\w[\w.'-]{0,20}(?: \w[\w.'-]{0,20})?): ", re.MULTILINE)


class Statement(NamedTuple):
    label: str  # "[heading] " or "speaker: ", which opens its line in a summary
    text: str


def statements(text: str, short: bool = True) -> list[Statement]:
    """Each sentence under its label. A quoted reply only repeats an earlier email, so it is left out."""
    found = []
    for heading, body, label in passages(text):
        said = own_words(body)
        turns = [(f"[{label if short else heading}] ", said)] if heading else _turns(said)
        found += [Statement(who, sentence) for who, words in turns for sentence in sentences(words)]
    return found


def _turns(body: str) -> list[tuple[str, str]]:
    """Each speaker's label with their words. A stray "Phone: ..." does not make prose a conversation."""
    if role := re.match(r"(?:user|assistant|tool): (?!(?s:.*)\n(?:user|assistant|tool): )", body):
        return [(role[0], body[role.end() :])]
    opening, *rest = _SPEAKER.split(body)
    if len(rest) // 2 < body.strip().count("\n") / 5:
        return [("", body)]
    return [("", opening), *((f"{who}: ", said) for who, said in zip(rest[::2], rest[1::2], strict=True))]


@lru_cache(maxsize=65_536)
def rarity(term: str) -> float:
    """How much a term tells, from 0 for "the" to 1 for a rare word, and more for an amount, date or time.

    A tokenizer numbers its tokens from common to rare, so it doubles as a frequency list of the language.
    """
    if value_kind := kind(term):
        return 0.0 if term[1:] == "0" and value_kind == "amount" else 3.0 if value_kind != "number" else 1.5
    if len(term) < 3 and term.isascii():
        return 0.0
    tokens = encoding().encode_ordinary(" " + term)
    return 1.0 if len(tokens) > 1 else min(1.0, max(0.0, math.log(tokens[0] / 1_500 + 1e-9) / math.log(40)))


_GRAMMAR = """a about also an and any anything are as at be been but by can do does each else for from
had has have here how i if in into is it its may me more my of on one only or other our out so some such than
that the their them there these they this to too up us was we were what when where whether which who will
with would you your"""

GRAMMAR = frozenset(_GRAMMAR.split())


_WORD = regex.compile(WORD)
_BETWEEN_PARTS = regex.compile(r"_+|(?<=\p{Ll})(?=\p{Lu})|(?<=[\p{Lu}\d])(?=\p{Lu}\p{Ll}{2})")
_CONTRACTION = re.compile(r"(?i)(?<=\w)['’](?:s|d|m|re|ve|ll)\b")
_NEGATIVE = re.compile(r"(?i)\b(?:(?:wo|ca|sha)|(\w+))n['’]t\b")


def stems(text: str) -> list[str]:
    """The stems of a text's words, in any script, without those of mere grammar."""
    return list(chain.from_iterable(map(_stems_of_run, text.split())))


@lru_cache(maxsize=65_536)
def _stems_of_run(run: str) -> tuple[str, ...]:
    """Of what stands between two blanks. "payLate" and "pay_late" are followed by their parts."""
    found: list[str] = []
    for word in _WORD.findall(_CONTRACTION.sub("", _NEGATIVE.sub(r"\1 not", run))):
        parts = [word, *filter(None, _BETWEEN_PARTS.split(word))]
        found += dict.fromkeys(unicodedata.normalize("NFKC", part).casefold() for part in parts)
    return tuple(filter(None, map(stem, found)))


@lru_cache(maxsize=65_536)
def stem(word: str) -> str:
    """The stem that "renews" and "renewal" share, or nothing for a word of mere grammar."""
    if word[-1:].isdigit():
        return word
    return "" if word in GRAMMAR else str(EnglishStemmer().stemWord(word))  # one is not thread-safe
