"""Records in plain code: merging them, writing them out, and checking a summary against them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from ctxkit.text import sentences
from ctxkit.values import figures, kind, terms

Record = dict[str, Any]  # its first field says what it is about


def name_of(record: Record) -> str:
    """What a record is about, in one spelling whatever its case and spacing."""
    return " ".join(str(next(iter(record.values()), "") or "").casefold().split())


def merge(records: Iterable[Record]) -> list[Record]:
    """One record for each name. Given oldest first, each field ends with the newest value stated."""
    merged: dict[str | int, Record] = {}
    for n, record in enumerate(records):
        known = merged.setdefault(name_of(record) or n, {})  # the nameless stay apart
        known.update({key: value for key, value in record.items() if value is not None or key not in known})
    return list(merged.values())


def as_lines(records: Sequence[Record]) -> list[str]:
    """A line for each record, as in `[FlixNest] price: $15.99; renews: Aug 3`."""
    lines = []
    for record in records:
        (_, name), *rest = record.items()
        stated = "; ".join(f"{field}: {value}" for field, value in rest if value is not None)
        heading = str(name or "unnamed").replace("[", "(").replace("]", ")")
        lines.append(" ".join(f"[{heading}] {stated}".split()))
    return lines


class Claim(NamedTuple):
    about: str  # empty if it names nothing that a record is about
    value: str
    sentence: str


def unsupported(summary: str, records: Sequence[Record]) -> list[Claim]:
    """The summary's figures, and one-word values such as "cancelled", that no record gives for that name."""
    known: dict[str, set[str]] = defaultdict(set)
    labels = set()
    for record in records:
        values = [str(value) for value in list(record.values())[1:] if value is not None]
        labels |= {value.lower() for value in values if value.isalpha()}
        known[name_of(record)] |= {_plain(term) for value in values for term in terms(value)}
    names = _any_of(sorted(filter(None, known), key=len, reverse=True))
    return [
        claim
        for line in summary.splitlines()
        for claim in _claims(line, names, _any_of(sorted(labels)))
        if _plain(terms(claim.value)[0]) not in known.get(claim.about.casefold(), ())
    ]


def _claims(line: str, names: re.Pattern[str], labels: re.Pattern[str]) -> Iterator[Claim]:
    """A value belongs to the last name before it in its line, or else to the next one in its sentence."""
    about = ""
    for sentence in sentences(re.sub(r"^\s*\d+[.)] ", "", line)):
        named = list(names.finditer(sentence))
        about = named[0][0] if named else about
        rest = names.sub(lambda name: " " * len(name[0]), sentence)
        values: list[Any] = [*figures(rest), *labels.finditer(rest)]
        for value in values:
            before = [name[0] for name in named if name.start() < value.start()]
            yield Claim(before[-1] if before else about, value[0], sentence)
        about = named[-1][0] if named else about


def _any_of(words: Sequence[str]) -> re.Pattern[str]:
    return re.compile(rf"(?i)(?<!\w)(?:{'|'.join(map(re.escape, words)) or '(?!)'})(?!\w)")


def _plain(term: str) -> str:
    """A number with no trailing zeros or sign, since a record may hold 15.90 for "$15.90"."""
    if kind(term) not in ("amount", "number"):
        return term
    return term.lstrip("$€£").rstrip("0").rstrip(".") if "." in term else term.lstrip("$€£")
