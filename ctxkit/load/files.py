"""Text, tables and JSON, as people and their programs save them."""

import csv
import io
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

LARGEST = 1_000_000_000  # bytes of a table or JSON file, which is read whole
DEEPEST = 200  # levels of JSON
TITLE_ROWS = 20  # rows that may stand above a table's header

Columns = Mapping[str, Sequence[str]]  # each wanted column, and its other names, the best first


class Row(NamedTuple):
    line: int  # where it starts in the file
    cells: dict[str, str]  # by wanted column, for those that the header has
    fault: str = ""  # why it cannot be read; it then has no cells


def decode(content: bytes, declared: str = "utf-8") -> str:
    """The text of bytes: by their byte-order mark, else as declared, else as UTF-8 or Windows-1252."""
    from bs4.dammit import UnicodeDammit

    encodings = [declared, "utf-8", "windows-1252", "latin-1"]  # the last takes any byte, so none is guessed
    return (UnicodeDammit(content, user_encodings=encodings).unicode_markup or "") if content else ""


def require_size(size: int, name: object, largest: int = LARGEST) -> None:
    if size > largest:
        raise ValueError(f"{name} has {size:,} bytes, and the limit is {largest:,}. Split it into parts.")


def read_table(path: str | Path, columns: Columns, required: Sequence[str]) -> list[Row]:
    """The rows of a CSV or TSV file. A row that cannot be read is a ValueError."""
    require_size(Path(path).stat().st_size, path)
    rows = list(table_rows(Path(path).read_bytes(), str(path), columns, required))
    if broken := next((row for row in rows if row.fault), None):
        raise ValueError(f"{path}, line {broken.line}: {broken.fault}")
    return rows


def table_rows(content: bytes, name: str, columns: Columns, required: Sequence[str]) -> Iterator[Row]:
    """The rows below the header, with those that cannot be read and without the blank ones."""
    require_size(len(content), name)
    csv.field_size_limit(max(csv.field_size_limit(), LARGEST))  # the default is less than a long email
    text = decode(content)
    headers = [
        (delimiter, line, cells, places)
        for delimiter in ",;\t|"
        for line, cells, _ in islice(_records(text[:100_000], delimiter), TITLE_ROWS + 1)
        if (places := match_names(cells, columns)).keys() >= set(required)
    ]
    if not headers:
        wanted = ", and ".join(" or ".join(map(repr, [column, *columns[column]])) for column in required)
        start = text.lstrip()[:100].partition("\n")[0].strip()
        raise ValueError(f"{name} needs a header row with the columns {wanted}. It starts with {start!r}.")
    delimiter, top, header, places = max(headers, key=lambda found: len(found[3]))
    for line, cells, fault in _records(text, delimiter):
        if line <= top or cells == header:
            continue
        if any(cell.strip() for cell in cells[len(header) :]):
            fault = f"{len(cells)} cells under {len(header)} columns. Quote each cell that has {delimiter!r}."
        cells += [""] * (len(header) - len(cells))
        yield Row(line, {} if fault else {column: cells[n].strip() for column, n in places.items()}, fault)


def match_names(names: Sequence[str], columns: Columns) -> dict[str, int]:
    """Where each wanted column stands among the names. Letter case, spaces and punctuation do not count."""
    places = {_plain(name): n for n, name in reversed(list(enumerate(names)))}
    found = {
        column: [places[name] for name in map(_plain, [column, *others]) if name in places]
        for column, others in columns.items()
    }
    return {column: where[0] for column, where in found.items() if where}


def _plain(name: str) -> str:
    return re.sub(r"[\W_]+", "", name).casefold()


def _records(text: str, delimiter: str) -> Iterator[tuple[int, list[str], str]]:
    """The first line, cells and fault of each record that is not blank."""
    reader = csv.reader(io.StringIO(text, None), delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        line = reader.line_num + 1
        try:
            if any(map(str.strip, cells := next(reader))):
                yield line, cells, ""
        except StopIteration:
            return
        except csv.Error as error:
            yield line, [], f"the quotes up to line {reader.line_num} do not pair up ({error})."


def read_json(content: bytes, name: str, number: type | None = None) -> Any:
    """The value of a JSON file, or a list of those in JSON Lines. With `number=str`, 15.90 stays "15.90"."""
    values = []
    for line, value in json_values(content, name, number):
        if isinstance(value, ValueError):
            raise ValueError(f"{name}, line {line}: {value}")
        values.append(value)
    return values[0] if len(values) == 1 else values


def json_values(content: bytes, name: str, number: type | None = None) -> Iterator[tuple[int, Any]]:
    """Each top-level value with its line. In JSON Lines, a ValueError stands for a broken line."""
    require_size(len(content), name)
    if not (text := decode(content)).strip():
        raise ValueError(f"{name} is empty.")
    try:
        yield 1, _loads(text, number)
        return
    except ValueError as error:
        lines = [(n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
        # In JSON Lines, records start at the margin. In one broken document they do not, or end in commas.
        if lines[0][1].strip() in ("[", "{") or not any(_is_record(line) for _, line in lines[:10]):
            where = f", line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
            raise ValueError(f"{name}{where}: {_explain(error)}") from None
    for n, line in lines:
        try:
            yield n, _loads(line, number)
        except ValueError as error:
            yield n, ValueError(_explain(error))


def _is_record(line: str) -> bool:
    with suppress(ValueError):
        return line[0] in "[{" and _loads(line) is not None
    return False


def _explain(error: ValueError) -> str:
    syntax = isinstance(error, json.JSONDecodeError)
    return f"not valid JSON at column {error.colno} ({error.msg})." if syntax else str(error)  # type: ignore[attr-defined]


def _loads(text: str, number: type | None = None) -> Any:
    with suppress(RecursionError):
        level = [value := json.loads(text, strict=False, parse_float=number, parse_int=number)]
        for _ in range(DEEPEST + 1):
            nests = [item for item in level if isinstance(item, dict | list)]
            if not nests:
                return value
            level = [inner for nest in nests for inner in (nest.values() if isinstance(nest, dict) else nest)]
    raise ValueError(f"the JSON is nested deeper than the limit of {DEEPEST} levels.")


class Problem(NamedTuple):
    place: str
    reason: str
    loaded: bool = False  # the message is in the inbox all the same

    def __str__(self) -> str:
        return f"{self.place}: {'loaded, but' if self.loaded else 'not loaded:'} {self.reason}"
