"""Tables and JSON, as people and their programs save them, read a record at a time."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, islice, pairwise
from typing import Any, NamedTuple, TextIO

from ctxkit.forms import plain

LARGEST = 300_000_000  # characters of one JSON document, which is read whole; JSON Lines and tables stream
DEEPEST = 200  # levels of JSON
TITLE_ROWS = 20  # rows that may stand above a table's header

Columns = Mapping[str, Sequence[str]]  # each wanted column, and its other names, the best first

# Outlook translates its header, but keeps the order of the columns and the form "From: (Name)".
_OUTLOOK = re.compile(r"[^,]+,[^,]+(?:,[^,:]+: ?\([^,]+\)){3}")
_BLANKS = re.compile(r"\s*")


class Row(NamedTuple):
    line: int  # where it starts in the file
    cells: dict[str, str]  # by wanted column, for those that the header has
    fault: str = ""  # why it cannot be read; it then has no cells


def table_rows(text: TextIO, name: str, columns: Columns, required: Sequence[str]) -> Iterator[Row]:
    """The rows below the header, with those that cannot be read and without the blank ones."""
    csv.field_size_limit(max(csv.field_size_limit(), LARGEST))  # the default is less than a long email
    start = text.read(100_000) + text.readline()
    headers = [
        (delimiter, line, cells, places)
        for delimiter in ",;\t|"
        for line, cells, _ in islice(_rows(io.StringIO(start), delimiter), TITLE_ROWS + 1)
        if (places := match_names(cells, columns)).keys() >= set(required)
    ]
    if not headers:
        wanted = ", and ".join(" or ".join(map(repr, [column, *columns[column][:5]])) for column in required)
        first = start.lstrip()[:100].partition("\n")[0].strip()
        raise ValueError(f"{name} needs a header row with the columns {wanted}. It starts with {first!r}.")
    delimiter, top, header, places = max(headers, key=lambda found: len(found[3]))
    for line, cells, fault in _rows(chain(io.StringIO(start), text), delimiter):
        if line <= top or cells == header:
            continue
        if any(cell.strip() for cell in cells[len(header) :]) or _is_split_amount(cells, delimiter):
            fault = f"{len(cells)} cells under {len(header)} columns. Quote each cell that has {delimiter!r}."
        cells += [""] * (len(header) - len(cells))
        yield Row(line, {} if fault else {column: cells[n].strip() for column, n in places.items()}, fault)


def _is_split_amount(cells: list[str], delimiter: str) -> bool:
    """An unquoted $1,200 makes two cells, which can pass for a full row."""
    pairs = pairwise(cells) if delimiter == "," else ()
    return any(
        re.fullmatch(r"\d{3}(\.\d\d)?", b) and re.search(r"[$€£¥₹] ?\d{1,3}$", a[-9:]) for a, b in pairs
    )


def match_names(names: Sequence[str], columns: Columns) -> dict[str, int]:
    """Where each wanted column stands among the names. Letter case, spaces and punctuation do not count."""
    if _OUTLOOK.fullmatch(",".join(names[:5])[:300]):
        names = ["subject", "body", "from name", "from address", *names[4:]]
    places = {plain(name[:100]): n for n, name in reversed(list(enumerate(names)))}
    found = {
        column: [places[name] for name in map(plain, [column, *others]) if name in places]
        for column, others in columns.items()
    }
    return {column: where[0] for column, where in found.items() if where}


def _rows(lines: Iterable[str], delimiter: str) -> Iterator[tuple[int, list[str], str]]:
    """The first line, cells and fault of each row that is not blank."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        line = reader.line_num + 1
        try:
            if any(map(str.strip, cells := next(reader))):
                yield line, cells, ""
        except StopIteration:
            return
        except csv.Error as error:
            yield line, [], f"the quotes up to line {reader.line_num} do not pair up ({error})."


def json_records(text: TextIO, name: str, number: type | None = None) -> Iterator[tuple[str, Any]]:
    """The place and value of each item of a JSON list, of each line of JSON Lines, or of a lone value.

    A ValueError stands for a broken line. With `number=str`, 15.90 stays "15.90".
    """
    decoder = json.JSONDecoder(strict=False, parse_float=number, parse_int=number)
    start = text.read(100_000)
    start += text.readline(LARGEST) if "\n" in start.strip() else _rest(text)
    if not start.strip():
        raise ValueError(f"{name} is empty.")
    # In JSON Lines, records start and end on one line, at the margin. In one document they do not.
    lines = re.findall(r"(?m)^\S.*", start)[:10] if "\n" in start.strip() else []
    whole_line = any(re.match(r"[\[{].*[\]}]\s*$", line) for line in lines[1:])
    if whole_line and lines[0].strip() not in "[{":
        for n, line in enumerate(chain(io.StringIO(start), text), 1):
            if line.strip():
                try:
                    value, end = _value(decoder, line, 0)
                    _require_end(line, end)
                except ValueError as error:
                    value = ValueError(_explain(error))
                yield f"{name}, line {n}", value
        return
    del lines
    if len(start := start + _rest(text)) > LARGEST:
        raise ValueError(f"{name} is past the limit of {LARGEST:,} characters. Split it, or use JSON Lines.")
    try:
        yield from _document(decoder, start, name)
    except ValueError as error:
        where = f", line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise ValueError(f"{name}{where}: {_explain(error)}") from None


def _rest(text: TextIO) -> str:
    """To the end, or just past the limit. In pieces, since one read would reserve all that it asks for."""
    return "".join(islice(iter(lambda: text.read(100_000), ""), LARGEST // 100_000 + 1))


def _document(decoder: json.JSONDecoder, text: str, name: str) -> Iterator[tuple[str, Any]]:
    """A list is decoded an item at a time, since the whole of it as objects takes many times its size."""
    if not (opening := re.match(r"\s*\[(?!\s*\])", text)):
        value, at = _value(decoder, text, 0)
        yield name, value
        return _require_end(text, at)
    at, n = opening.end(), 0
    while text[at - 1 : at] in ("[", ","):
        (value, at), n = _value(decoder, text, at), n + 1
        yield f"{name}, item {n}", value
        at += 1
    if text[at - 1 : at] != "]":
        raise json.JSONDecodeError("Expecting ',' or ']'", text, at - 1)
    _require_end(text, at)


def _value(decoder: json.JSONDecoder, text: str, at: int) -> tuple[Any, int]:
    """The value that starts here, and where whatever follows it starts."""
    with suppress(RecursionError):
        value, at = decoder.raw_decode(text, _BLANKS.match(text, at).end())  # type: ignore[union-attr]
        level = [value]
        for _ in range(DEEPEST):
            nests = [item for item in level if isinstance(item, (dict, list))]
            level = [each for nest in nests for each in (nest.values() if isinstance(nest, dict) else nest)]
            if not level:
                return value, _BLANKS.match(text, at).end()  # type: ignore[union-attr]
    raise ValueError(f"the JSON is nested deeper than the limit of {DEEPEST} levels.")


def _require_end(text: str, at: int) -> None:
    if text[at:].strip():
        raise json.JSONDecodeError("Extra data", text, at)


def _explain(error: ValueError) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"not valid JSON at column {error.colno} ({error.msg})."
    return str(error)
