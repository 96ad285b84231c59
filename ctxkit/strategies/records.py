"""Records in plain code: merging them, and writing them out."""

from collections.abc import Iterable, Sequence
from typing import Any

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
