"""Identifiers, such as codes, paths and addresses, each with a label that says what it is."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from ctxkit.tokens import count_text

_RUN = re.compile(r"[/#]?\w(?:[\w@./:+#%=?&~-]*\w)?")
_SHAPE = re.compile(
    r"""(?=.{4,120}$)
    (?! \d{1,4}(?:[.:+]\d+)*-?[A-Za-z]{0,2}$ | \d{1,3}-[a-z-]+$ | \d+\.\d+$  # not "9:30am", "3-day", "15.99"
      | \d{4}-\d\d-\d\dT | [a-z]+\d$ )                                      # nor a timestamp, nor "line2"
    (?: .*\d | .+@.+\. | .*/.+[/.]\w | [A-Z]{5,12}$ )""",
    re.VERBOSE,
)
_ID = r"(?:id|code|number|pin|reference|account)s?"
_SAYS_ID = re.compile(rf"(?:(?i:(?:\b|_){_ID})|[a-z]Ids?)(?: is)?[\"*:= ]*$")  # as in "code 42"
# A label must be a noun, or "delete prod_7" would leave an order. Only these places make sure of one.
_NOUN = re.compile(
    rf"""(?ix) (?: \b(?:the|my|your|our|their|these|those|an?)\ ((?:\w+\ (?={_ID}\b))?\w+)
      | (?:^|[\n*"])\W*([a-z]\w*[ _]{_ID}) | \b(\w*{_ID}) | \b(\w+)(?=\ (?:is|are|was)\b) | "(\w+)(?=":) )
    (?:\ (?:is|are|was))? [\s"'*:=\#(\[]* $"""
)


def identifiers(text: str) -> tuple[tuple[str, str], ...]:
    """Each mention as (label, identifier). The label is its key in JSON, or the noun before it in prose."""
    return (_identifiers if len(text) < 20_000 else _identifiers.__wrapped__)(text)


def arguments_of(arguments: str) -> list[tuple[str, str]]:
    """Every string in a call's arguments, however deep, with the key that it stands under."""
    try:
        return list(_strings(json.loads(arguments), ""))
    except ValueError, RecursionError:  # models do write broken JSON, and logs keep it
        return []


@lru_cache(maxsize=4_096)
def _identifiers(text: str) -> tuple[tuple[str, str], ...]:
    try:
        strings = list(_strings(json.loads(text, parse_int=str), ""))
    except ValueError, RecursionError:
        strings = [("", text)]
    return tuple(mention for label, string in strings for mention in _in_prose(string, label))


def _strings(value: Any, label: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        yield label, value
    elif isinstance(value, list):
        for item in value:
            yield from _strings(item, label)
    elif isinstance(value, dict):
        for key, item in value.items():
            if has_shape(key):  # a table of records by their ids
                yield from _strings([key, item], label)
            else:  # a key as short as "id" says little without its parent
                name = " ".join(re.findall(r"[^\W\d]\w*", key)[-3:])
                yield from _strings(item, f"{label} {name}".strip()[-40:] if len(name) < 3 else name[-40:])


def has_shape(text: str) -> bool:
    """Letters with digits, a long number, an address, a path or a run of capitals."""
    if not (_SHAPE.match(text) and _RUN.fullmatch(text)):
        return False
    return not text.isalpha() or count_text(" " + text.lower()) > 1  # "URGENT" is only a word, shouted


def _in_prose(text: str, key: str) -> Iterator[tuple[str, str]]:
    start, label = 0, key
    for run in _RUN.finditer(text):
        if (shaped := has_shape(run[0])) or run[0].removeprefix("#").isdigit():
            before = text[max(start, run.start() - 60) : run.start()]
            in_list = not before.strip(" ,\"'").removeprefix("and")  # the items of a list share one label
            if shaped or _SAYS_ID.search(label if in_list else before):
                if not in_list:
                    label = "".join(noun.groups("")) if (noun := _NOUN.search(before)) else key
                yield label, run[0]
                start = run.end()
