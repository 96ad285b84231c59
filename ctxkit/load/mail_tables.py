"""Mail exported as CSV, JSON or JSON Lines: a row or a record for each message."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from ctxkit.load.files import Problem, json_values, match_names, table_rows
from ctxkit.load.html_text import html_text
from ctxkit.load.mail_dates import is_day_first, parse_date
from ctxkit.load.mbox import Raw
from ctxkit.load.mime import message_ids
from ctxkit.load.mime_body import tidy
from ctxkit.scenarios import Attachment, Entry

COLUMNS = {
    "body": ["body text", "text body", "plain body", "body plain", "email body", "message body", "text"],
    "html": ["body html", "html body"],
    "from": ["sender", "from address", "from email", "sender email", "sender address", "author"],
    "from name": ["sender name"],
    "subject": ["email subject", "subject line", "title"],
    "date": [
        "sent",
        "date sent",
        "sent date",
        "sent at",
        "sent on",
        "sent date time",
        "date time",
        "timestamp",
    ],
    "time": ["time sent", "sent time"],
    "message id": ["internet message id", "id", "email id"],
    "in reply to": ["parent id"],
    "references": [],
    "thread": ["thread id", "conversation id", "x gm thrid"],
    "attachments": ["attachment names"],
}
COLUMNS["body"] += ["content", "message", "raw", *COLUMNS["html"], "html"]
COLUMNS["date"] += ["received", "date received", "received date", "received at", "received date time", "time"]

_HTML = re.compile(r"(?i)\s*<(?:!doctype|html|head|meta|body|div|p|table|span|style|h1)[\s>]")
_WHOLE_MESSAGE = re.compile(r"(?:[\w-]+:.*\n(?:[ \t].*\n)*){2}")

Cells = dict[str, str]


def read_export(name: str, content: bytes, day_first: bool | None) -> Iterator[Entry | Raw | Problem]:
    is_json = name.lower().endswith(("json", "jsonl"))
    rows = list(_records(name, content) if is_json else _rows(name, content))
    if not rows:
        raise ValueError("it has no rows of mail.")
    if day_first is None:
        day_first = is_day_first((row[0], row[1].get("date", "")) for row in rows if isinstance(row[1], dict))
    for place, cells in rows:
        if isinstance(cells, str):
            yield Problem(place, cells)
        elif not cells.keys() & {"from", "subject"} and _WHOLE_MESSAGE.match(cells["body"]):
            yield Raw(place, cells["body"].encode(errors="replace"))
        elif not cells.keys() & {"from", "from name", "subject", "date", "message id"}:
            yield Problem(place, "it has no sender, subject or date. If it is a chat, use load_chats.")
        else:
            yield _entry(place, cells, day_first)


def _rows(name: str, content: bytes) -> Iterator[tuple[str, Cells | str]]:
    """The place of each row, and its cells or what is wrong with it."""
    for row in table_rows(content, name, COLUMNS, ["body"]):
        filled = {cell for cell in row.cells.values() if cell}
        stray = len(row.cells) > 2 and len(filled) < 2  # such as a total or a note below the table
        fault = row.fault or (stray and f"it has only {''.join(filled)!r:.40}, so it is no email.")
        yield f"{name}, line {row.line}", fault or row.cells


def _records(name: str, content: bytes) -> Iterator[tuple[str, Cells | str]]:
    for line, value in json_values(content, name):
        value = _unwrapped(value)
        if isinstance(value, list):
            where = f"{name}, " if line == 1 else f"{name}, line {line}, "
            yield from ((f"{where}record {n}", _cells(record)) for n, record in enumerate(value, 1))
        else:
            yield f"{name}, line {line}", str(value) if isinstance(value, ValueError) else _cells(value)


def _unwrapped(value: Any) -> Any:
    """The list in a wrapper such as {"emails": [...]}."""
    if not isinstance(value, dict) or _fields(tuple(value)).keys() & {"body", "from"}:
        return value
    lists = [item for item in value.values() if isinstance(item, list) and dict in map(type, item)]
    return max(lists, key=len, default=value)


@lru_cache(256)
def _fields(keys: tuple[str, ...]) -> dict[str, str]:
    return {column: keys[n] for column, n in match_names(keys, COLUMNS).items()}


def _cells(record: Any) -> Cells | str:
    if not isinstance(record, dict):
        return f"expected an object with the fields of an email, but found {record!r:.40}."
    fields = _fields(tuple(record))
    if "body" not in fields and not {"from", "subject"} <= fields.keys():
        return f"it has no field named body, text or html. Its fields are {list(record)!r:.120}."
    return {"body": ""} | {column: _text(record[key]) for column, key in fields.items()}


def _text(value: Any) -> str:
    """A field as text. Services nest an address, a body or an attachment in an object of its own."""
    if isinstance(value, list):
        return "; ".join(map(_text, value))
    if isinstance(value, dict):
        inner = {key.lower(): item for key, item in value.items() if item}
        if address := _text(inner.get("address") or inner.get("email") or inner.get("emailaddress")):
            return _sender(_text(inner.get("name")), address)
        if "html" in inner and not inner.keys() & {"text", "plain"}:
            return html_text(_text(inner["html"]))
        keys = ("filename", "name", "text", "plain", "content", "value", "$date")
        text = next((_text(inner[key]) for key in keys if key in inner), "")
        return html_text(text) if str(inner.get("contenttype")).lower() == "html" else text
    return "" if value is None or isinstance(value, bool) else str(value).strip()


def _sender(name: str, address: str) -> str:
    if name and address.startswith("/"):  # Exchange's directory path tells a reader nothing
        return name
    return (
        f"{name} <{address}>"
        if name and address and name != address and "<" not in address
        else address or name
    )


def _entry(place: str, cells: Cells, day_first: bool | None) -> Entry:
    get = cells.get
    body = cells["body"] or get("html", "")
    written = " ".join(dict.fromkeys([get("date", ""), get("time", "")])).strip()
    names = [name.strip() for name in get("attachments", "").split(";")]
    entry = Entry(
        place,
        " ".join(_sender(get("from name", ""), get("from", "")).split()),
        " ".join(tidy(get("subject", "")).splitlines()),
        parse_date(written, day_first) or parse_date(get("date", ""), day_first),
        message_id="".join(message_ids(get("message id", ""))[:1]),
        parents=tuple(
            message_ids(get("references", "").replace(";", " ")) + message_ids(get("in reply to", ""))
        ),
        conversation=get("thread", ""),
        body=tidy(html_text(body) if body == get("html") or _HTML.match(body) else body),
        attachments=tuple(Attachment(name, "") for name in names if "." in name),
    )
    if "date" in cells and not entry.date:
        entry.flaws.append(f"its date {written!r:.60} cannot be read." if written else "it has no date.")
    return entry
