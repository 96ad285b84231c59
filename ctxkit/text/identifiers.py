"""Identifiers: strings that must be repeated exactly, such as codes and addresses, with what each names."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from ctxkit.tokens import count_text

LABEL_WORDS = 3  # of the words before an identifier in prose

_RUN = re.compile(r"[/#]?\w(?:[\w@./:+#%=?&~-]*\w)?")
_SHAPE = re.compile(
    r"""(?=.{4,120}$)
    (?! \d{1,4}(?:[.:+]\d+)*-?[A-Za-z]{0,2}$ | \d{1,3}-[a-z-]+$ | \d+\.\d+$  # not "9:30am", "3-day", "15.99"
      | \d{4}-\d\d-\d\dT | [a-z]+\d$ )                                      # nor a timestamp, nor "line2"
    (?: .*\d | .+@.+\. | .*/.+[/.]\w | [A-Z]{5,12}$ )""",
    re.VERBOSE,
)
_WORD = re.compile(r"[^\W\d][\w'’]*")
_SAYS_ID = re.compile(
    r"(?:(?i:(?:\b|_)(?:id|code|number|pin))|[a-z]Id)s?(?: is)?[\"*:= ]*$"
)  # as in "code 42"
_FILLER = re.compile(r"(?i)(the|an?|is|are|was|be|my|your|and|or|it|it['’]s|that|this|i|you|of)$")


def _has_shape(text: str) -> bool:
    """Letters with digits, a long number, an address, a path or a run of capitals."""
    if not (_SHAPE.match(text) and _RUN.fullmatch(text)):
        return False
    return not text.isalpha() or count_text(" " + text.lower()) > 1  # "URGENT" is only a word, shouted


def identifiers(text: str) -> tuple[tuple[str, str], ...]:
    """Each mention as (label, identifier). The label is its key in JSON, or the words before it in prose."""
    return (_identifiers if len(text) < 20_000 else _identifiers.__wrapped__)(text)


@lru_cache(maxsize=4_096)
def _identifiers(text: str) -> tuple[tuple[str, str], ...]:
    try:
        return tuple(_in_json(json.loads(text, parse_int=str), ""))
    except (ValueError, RecursionError):
        return tuple(_in_prose(text, ""))


def _in_json(value: Any, label: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        yield from _in_prose(value, label)
    elif isinstance(value, list):
        for item in value:
            yield from _in_json(item, label)
    elif isinstance(value, dict):
        for key, item in value.items():
            if _has_shape(key):  # a table of records by their ids
                yield label, key
                yield from _in_json(item, label)
            else:  # a key as short as "id" says little without its parent
                name = " ".join(_WORD.findall(key)[-LABEL_WORDS:])
                yield from _in_json(item, f"{label} {name}".strip()[-40:] if len(name) < 3 else name[-40:])


def _in_prose(text: str, label: str) -> Iterator[tuple[str, str]]:
    start = 0
    for run in _RUN.finditer(text):
        if (shaped := _has_shape(run[0])) or run[0].removeprefix("#").isdigit():
            before = text[max(start, run.start() - 80) : run.start()]
            if shaped or _SAYS_ID.search(before if before.strip(" ,") else label):
                label = _last_words(before) or label  # the items of a list share one label
                yield label, run[0]
                start = run.end()


def _last_words(text: str) -> str:
    lines = (
        [word for word in _WORD.findall(line) if not _FILLER.match(word)] for line in text.split("\n")[::-1]
    )
    return " ".join(next(filter(None, lines), [])[-LABEL_WORDS:])
