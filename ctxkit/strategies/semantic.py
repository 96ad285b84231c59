"""Semantic compression: the same content in a cheaper form. Tables, references and progressive loading."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any

import ctxkit as ck
from ctxkit.calls import as_items, item_text
from ctxkit.knobs import Knob, checked
from ctxkit.text import topic_of
from ctxkit.tokens import clip, count_text

_PARAGRAPH_BREAK = re.compile(r"(\n{2,})")
_REFERENCE = re.compile(r"\[ref \d+\]")


def as_table(records: Iterable[Mapping[str, Any]]) -> str:
    """Records as CSV, which names each field once and not in every record."""
    records = list(records)
    for record in records:
        if not isinstance(record, Mapping):
            raise TypeError(f"Expected records such as {{'price': 9.99}}, but got {record!r:.60}.")
    table = io.StringIO()
    writer = csv.DictWriter(
        table, {field: None for record in records for field in record}, lineterminator="\n"
    )
    writer.writeheader()
    writer.writerows(records)
    return table.getvalue().removesuffix("\n")


def with_references(items: Any) -> tuple[list[str], dict[str, str]]:
    """The texts with each repeated paragraph replaced by a marker, and what the markers stand for."""
    texts = [item_text(item) for item in as_items(items)]
    taken = {marker for text in texts for marker in _REFERENCE.findall(text)}
    free = (marker for n in range(1, 10**9) if (marker := f"[ref {n}]") not in taken)
    pieces = [_PARAGRAPH_BREAK.split(text) for text in texts]
    markers = {}
    for paragraph, times in Counter(piece for text in pieces for piece in text[::2]).items():
        if (times - 1) * count_text(paragraph) > (times + 1) * count_text("[ref 100]\n"):  # markers cost too
            markers[paragraph] = next(free)
    shorter = ["".join(markers.get(piece, piece) for piece in text) for text in pieces]
    return shorter, {marker: paragraph for paragraph, marker in markers.items()}


def expand(text: str, references: Mapping[str, str]) -> str:
    """Undo `with_references`, to the letter."""
    return _REFERENCE.sub(lambda marker: references.get(marker[0], marker[0]), text)


def catalogue(items: Sequence[Any]) -> dict[str, list[Any]]:
    """The items under their titles: an email's subject, or the opening words of anything else."""
    shelves: dict[str, list[Any]] = {}
    for item in items:
        title = topic_of(getattr(item, "subject", "")) or " ".join(clip(item_text(item), 16).split())
        shelves.setdefault(title, []).append(item)
    return shelves


@checked
def load_progressively(
    data: Sequence[Any],
    question: str,
    model: ck.Model,
    opened: Annotated[int, Knob("Titles opened", 0, 20)] = 3,
) -> list[Any]:
    """Show every title, and load in full only what is under the titles closest to the question.

    opened: how many titles are loaded
    """
    shelves = ck.catalogue(data)
    scores = dict(zip(shelves, ck.relevance(list(shelves), question), strict=True))
    titles = sorted(shelves, key=lambda title: -scores[title])
    context = [item for title in titles[:opened] for item in shelves[title]]
    if closed := titles[opened:]:
        context.append("Not loaded:\n" + "\n".join(closed))
    model.record("load", data, context, loss=ck.Fate.NOT_RETRIEVED)
    return context
