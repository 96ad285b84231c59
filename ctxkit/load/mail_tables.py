"""Mail exported as CSV, JSON or JSON Lines: a row or a record for each message."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, TextIO

from ctxkit.load.documents import html_text
from ctxkit.load.files import Problem
from ctxkit.load.mail_dates import in_order, parse_date
from ctxkit.load.mbox import Raw
from ctxkit.load.mime import DRAFT, message_ids, tidy
from ctxkit.load.records import json_records, match_names, table_rows
from ctxkit.load.threads import Entry
from ctxkit.scenarios import Attachment

_HTML_NAMES = "body html, html body, text html, text as html, html content, html"
_NAMES = {  # each field, and what else an export may call it
    "body": "body text, text body, plain body, body plain, text plain, plain text, plain, text content, "
    f"email body, message body, text, content, message, raw, {_HTML_NAMES}",
    "html": _HTML_NAMES,
    "from": "sender, from address, from email, sender email, sender address, author",
    "from name": "sender name",
    "subject": "email subject, subject line, title",
    "date": "sent, date sent, sent date, sent at, sent on, sent date time, date time, timestamp, received, "
    "date received, received date, received at, received date time, time",
    "time": "time sent, sent time",
    "message id": "internet message id, id, email id",
    "in reply to": "parent id",
    "references": "reference ids",
    "thread": "thread id, conversation id, x gm thrid",
    "attachments": "attachment names",
    "draft": "is draft",
}
COLUMNS = {column: names.split(", ") for column, names in _NAMES.items()}

_HTML = re.compile(r"(?i)\s*<(?:!doctype|html|head|meta|body|div|p|table|span|style|h1)[\s>]")
_WHOLE_MESSAGE = re.compile(r"(?:[\w-]+:.*\n(?:[ \t].*\n)*){2}")

Cells = dict[str, str]


def read_export(name: str, text: TextIO, day_first: bool | None) -> Iterator[Entry | Raw | Problem]:
    rows = _records(name, text) if name.lower().endswith(("json", "jsonl")) else _rows(name, text)
    dated = ((place, "" if isinstance(c, str) else c.get("date", ""), (place, c)) for place, c in rows)
    place = ""
    for (place, cells), order in in_order(dated, day_first):
        if isinstance(cells, str):
            yield Problem(place, cells)
        elif not cells.keys() & {"from", "subject"} and _WHOLE_MESSAGE.match(cells["body"]):
            yield Raw(place, cells["body"].encode(errors="replace"))
        elif not cells.keys() & {"from", "from name", "subject", "date", "message id"}:
            yield Problem(place, "it has no sender, subject or date. If it is a chat, use load_chats.")
        else:
            yield _entry(place, cells, order)
    if not place:
        raise ValueError("it has no rows of mail.")


def _rows(name: str, text: TextIO) -> Iterator[tuple[str, Cells | str]]:
    """The place of each row, and its cells or what is wrong with it."""
    for row in table_rows(text, name, COLUMNS, ["body"]):
        filled = {cell for cell in row.cells.values() if cell}
        stray = len(row.cells) > 2 and len(filled) < 2  # such as a total or a note below the table
        fault = row.fault or (stray and f"it has only {''.join(filled)!r:.40}, so it is no email.")
        yield f"{name}, line {row.line}", fault or row.cells


def _records(name: str, text: TextIO) -> Iterator[tuple[str, Cells | str]]:
    has_bodies = False  # an export may leave out a body that is empty, but not every body
    for place, record in (each for top in json_records(text, name) for each in _unwrapped(*top)):
        if not isinstance(record, dict):
            wrong = f"expected an object with the fields of an email, but found {record!r:.40}."
            yield place, str(record) if isinstance(record, ValueError) else wrong
        elif "body" in (fields := _fields(tuple(record))) or (has_bodies and "from" in fields):
            has_bodies = True
            yield place, {"body": ""} | {column: _text(record[key]) for column, key in fields.items()}
        else:
            yield place, f"it has no field named body, text or html. Its fields are {list(record)!r:.120}."


def _unwrapped(place: str, value: Any) -> list[tuple[str, Any]]:
    """The records in every list of a wrapper such as {"inbox": [...], "sent": [...]}, or else the value."""
    if isinstance(value, list):
        return [each for n, item in enumerate(value, 1) for each in _unwrapped(f"{place}, item {n}", item)]
    if not isinstance(value, dict) or _is_mail(value):
        return [(place, value)]
    inner = (_unwrapped(f"{place}, {key}", item) for key, item in value.items())
    return [each for some in inner if any(_is_mail(r) for _, r in some) for each in some] or [(place, value)]


def _is_mail(record: Any) -> bool:
    return isinstance(record, dict) and bool(_fields(tuple(record)).keys() & {"body", "from"})


@lru_cache(256)
def _fields(keys: tuple[str, ...]) -> dict[str, str]:
    return {column: keys[n] for column, n in match_names(keys, COLUMNS).items()}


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
    return "" if value is None or value is False else str(value).strip()


def _sender(name: str, address: str) -> str:
    if name and address.startswith("/"):  # Exchange's directory path tells a reader nothing
        return name
    are_apart = name and address and name != address and "<" not in address
    return f"{name} <{address}>" if are_apart else address or name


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
        parents=(*message_ids(get("references", "").replace(";", " ")), *message_ids(get("in reply to", ""))),
        conversation=get("thread", ""),
        body=tidy(html_text(body) if body == get("html") or _HTML.match(body) else body),
        attachments=tuple(Attachment(name, "") for name in names if "." in name),
    )
    if get("draft", "").lower() in ("true", "yes", "1"):
        entry.body = f"{DRAFT}\n{entry.body}"
    if "date" in cells and not entry.date:
        entry.flaws.append(f"its date {written!r:.60} cannot be read." if written else "it has no date.")
    return entry
