"""Where sentences end."""

import re
from itertools import pairwise

_ABBREVIATIONS = "Mr Mrs Ms Dr Prof St Mt vs e.g i.e approx incl ext"
_MONTHS = "Jan Feb Mar Apr Jun Jul Aug Sep Sept Oct Nov Dec"
_NOT_ABBREVIATED = "".join(rf"(?<!\b{re.escape(word)}\.)" for word in f"{_ABBREVIATIONS} {_MONTHS}".split())

_END = re.compile(
    rf"""[.!?。！？\n}}]                          # every end has one of these, which keeps the search fast
    (?: (?<=[.!?]) (?=["'”’)\]]*\s) {_NOT_ABBREVIATED}
        (?<!\b[A-Z]\.) (?!(?<=[ap]\.m\.)\ +[a-z(])   # not an initial, nor "9 a.m. on Friday"
        (?!(?<=\b[Nn]o\.)\ \d)                       # nor "order no. 12"
        ["'”’)\]]*
      | (?<=[。！？]) [」』”]*
      | (?<=\n) (?!(?<=[^\n]{{55}}[\w,]\n)[a-z$\d]+[^\n.):])  # not a long line wrapped in mid-sentence
      | (?<=}}) ,?                                   # the end of a JSON record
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
