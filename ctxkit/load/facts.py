"""Facts files. Every value stays text, and what YAML would quietly lose is an error."""

import io
import re
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import Any

import yaml

from ctxkit.load.files import decode, require_size
from ctxkit.load.records import Columns, json_records, match_names, table_rows
from ctxkit.scenarios import Fact

LARGEST = 5_000_000  # bytes
FIELDS: Columns = {  # each field of a Fact, and what else a file may call it
    "question": ("questions",),
    "value": ("values", "answer", "answers"),
    "about": (),
    "sources": ("source",),
    "qualifiers": ("qualifier",),
    "old": ("old value",),
    "parts": (),
    "automatic": (),
}
NOTHING: Any = (None, "", "null", "~", [])  # how a field is left empty


def load_facts(path: str | Path) -> list[Fact]:
    """The facts of a YAML, JSON or CSV file. A value keeps its spelling: `no`, `09:40`, `15.90`, `007`."""
    path = Path(path).expanduser()
    if not path.is_file():
        raise FileNotFoundError(f"There is no file at {path}: give a YAML, JSON or CSV file, or a list.")
    require_size(path.stat().st_size, path, LARGEST)
    facts = []
    for place, entry in _entries(path):
        try:
            facts.append(as_fact(entry))
        except ValueError as error:
            raise ValueError(f"{path}, {place}: {error}") from None
    if not facts:
        raise ValueError(f"{path} lists no facts.")
    return facts


def save_facts(facts: Iterable[Fact], path: str | Path) -> Path:
    """Write a YAML file that `load_facts` reads. A file that is there already is never replaced."""

    def entry(fact: Fact) -> dict[str, Any]:
        fields = vars(fact) | {"parts": list(map(entry, fact.parts))}
        return {name: list(v) if isinstance(v, tuple) else v for name, v in fields.items() if v}

    text = yaml.safe_dump(list(map(entry, facts)), allow_unicode=True, sort_keys=False)
    path = first = Path(path).expanduser().with_suffix(".yaml")
    for n in count(2):
        if not path.exists() or path.read_bytes() == text.encode():
            break
        path = first.with_stem(f"{first.stem}-{n}")
    path.write_bytes(text.encode())
    return path


def as_fact(entry: Any, question: str = "") -> Fact:
    """A Fact, a dict of its fields, or just a value. `question` is that of the link it is a part of."""
    if isinstance(entry, Fact):
        return entry
    entry = entry if isinstance(entry, dict) else {"value": entry}
    keys = [str(key) for key in entry]
    places = match_names(keys, FIELDS)
    if unknown := [key for n, key in enumerate(keys) if n not in places.values()]:
        raise ValueError(f"the key {unknown[0]!r:.60} is unknown or repeated; use {', '.join(FIELDS)}")
    values = list(entry.values())
    given = {name: values[n] for name, n in places.items() if name == "value" or values[n] not in NOTHING}
    parts = given.pop("parts", ())
    if parts and (question or not isinstance(parts, list | tuple)):
        raise ValueError("parts must be a list of facts that have no parts themselves")
    texts = {name: _texts(name, value) for name, value in given.items()}
    automatic = texts.pop("automatic", ()) in (("true",), ("True",), ("TRUE",), ("yes",))
    question = " ".join(texts.pop("question", ())) or question or "".join(texts.get("value", ())[:1])
    if not question:
        raise ValueError("a fact needs a value or, for a link, a question and parts")
    return Fact(question, **texts, parts=tuple(as_fact(p, question) for p in parts), automatic=automatic)


def _texts(name: str, given: Any) -> tuple[str, ...]:
    items = given if isinstance(given, list | tuple) else [given]
    if any(isinstance(item, dict | list | tuple) for item in items):
        raise ValueError(f"{name} is {given!r:.60}: use a text or a list of texts, and quote any with ': '")
    texts = (str(item).replace("\xa0", " ").strip() for item in items if item is not None)
    return tuple(filter(None, texts))


def _entries(path: Path) -> list[tuple[str, Any]]:
    """Each entry of a file, with its place."""
    suffix, text = path.suffix.lower(), io.StringIO(decode(path.read_bytes()), None)
    if suffix in (".csv", ".tsv"):
        rows = list(table_rows(text, str(path), FIELDS, ["value"]))
        if broken := next((row for row in rows if row.fault), None):
            raise ValueError(f"{path}, line {broken.line}: {broken.fault}")
        return [
            (f"line {row.line}", {name: _split(name, cell) for name, cell in row.cells.items()})
            for row in rows
        ]
    if suffix in (".json", ".jsonl"):
        records = dict(json_records(text, str(path), number=str))
        for place, record in records.items():
            if isinstance(record, ValueError):
                raise ValueError(f"{place}: {record}")
        documents = [records.get(str(path), list(records.values()))]
    elif suffix in (".yaml", ".yml"):
        try:
            documents = read_yaml(text.read())
        except ValueError as error:
            raise ValueError(f"{path}, {error}") from None
    else:
        raise ValueError(f"{path}: cannot read facts from this kind of file. Use .csv, .json or .yaml.")
    entries = [entry for document in documents for entry in _listed(document)]
    return [(f"fact {n}", entry) for n, entry in enumerate(entries, 1)]


def _listed(document: Any) -> list[Any]:
    """A list of facts, a list under `facts`, a single fact, or questions with their values."""
    if not isinstance(document, dict):
        return document if isinstance(document, list) else [document] * bool(document)
    if inner := match_names(list(document), {"facts": ()}):
        return _listed(list(document.values())[inner["facts"]])
    if match_names(list(document), FIELDS):
        return [document]
    return [{"question": q} | (v if isinstance(v, dict) else {"value": v}) for q, v in document.items()]


def _split(name: str, cell: str) -> list[str]:
    """In a table, "|" stands between spellings of a value, and ";" between entries that are all needed."""
    if name in ("value", "old"):
        return cell.split("|")
    is_list = cell and name in ("about", "sources", "qualifiers")
    return re.split(r"[;\n]", cell) if is_list else [cell] * bool(cell)


DEEPEST = 20  # levels
MOST = 1_000_000  # values, with each alias counted in full

_CUT_SHORT = re.compile(r" +#\S|(?<=\d),\d{3}\b")  # "Room #12" has a comment, and [$1,200] has two items


class _Loader(yaml.CBaseLoader):
    """The base loader knows no types, so `no`, `09:40`, `15.90` and `007` keep their spelling."""

    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                line = key.start_mark.line + 1
                raise ValueError(f"line {line}: {key.value!r} is given twice. Is a '- ' missing?")
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


def read_yaml(text: str) -> list[Any]:
    """Each document of the text, as lists, dicts and strings."""
    try:
        _check(text)
        return list(yaml.load_all(text, _Loader))
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        where, cause = f"line {mark.line + 1}: " if mark else "", getattr(error, "problem", error)
        raise ValueError(
            f"{where}not valid YAML ({cause}). Indent with spaces, and quote a value that has ': ' in it."
        ) from None


def _check(text: str) -> None:
    """One pass over the events, which are flat, before anything is built."""
    lines = re.split("\r\n|[\n\r\x85\u2028\u2029]", text)  # YAML's line breaks
    opened: list[tuple[str | None, int]] = []
    sizes: dict[str | None, int] = {}  # by anchor
    total = 0
    for event in yaml.parse(text, _Loader):
        total += sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, total))
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = opened.pop()
            sizes[anchor] = total - start
        elif isinstance(event, yaml.ScalarEvent) and not event.style:
            end: Any = event.end_mark
            line = lines[end.line] if end.line < len(lines) else ""
            if _CUT_SHORT.match(line, end.column) or (event.tag or "").startswith("!"):
                raise ValueError(f"line {end.line + 1}: YAML would cut {line.strip()!r:.80}. Use quotes.")
        if len(opened) > DEEPEST or total > MOST:
            raise ValueError(f"it is past the limit of {DEEPEST} levels or {MOST:,} values.")
