"""One message: its headers at once, its body and attachments only when it is wanted."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from fast_mail_parser import DecodeError, ParseError, parse_email_tree

from ctxkit.load.mail_dates import parse_date
from ctxkit.load.mbox import LARGEST_MESSAGE, Raw
from ctxkit.load.mime_body import BodyReader, headers_of
from ctxkit.load.mime_repair import lenient_tree, would_lose_text
from ctxkit.scenarios import Entry

_KNOWN = {"from", "to", "date", "subject", "message-id", "received", "content-type"}
_LIST_SENDER = re.compile(r"([^\s@]+) at ([\w.-]+)(?: \((.*)\))?")


def read_message(raw: Raw, wanted: Callable[[Entry], bool], attachments: bool) -> Entry | None:
    """The entry, unless its headers show that it is not wanted. What is no email is a ValueError."""
    if len(raw.content) > LARGEST_MESSAGE:
        raise ValueError(f"it is larger than the limit of {LARGEST_MESSAGE // 2**20} MiB.")
    content = raw.content.lstrip()
    try:
        try:
            root: Any = parse_email_tree(content, mode="lazy")
        except DecodeError:  # of an attached message
            root = lenient_tree(content)
        if not wanted(entry := _entry(raw, headers_of(root))):
            return None
        with suppress(DecodeError):
            if not would_lose_text(root, content):
                return BodyReader(attachments).fill(entry, root)
        return BodyReader(attachments).fill(entry, lenient_tree(content))
    except (ParseError, RecursionError) as error:
        raise ValueError(f"its MIME structure cannot be read ({error}).") from None


def message_ids(text: str) -> list[str]:
    ids = re.findall(r"<([^<>]+)>", text) or (text.split() if "@" in text or " " not in text else [])
    return ["".join(found.split()) for found in ids]


def _entry(raw: Raw, headers: dict[str, str]) -> Entry:
    if not headers.keys() & _KNOWN:
        raise ValueError(f"it has no mail headers. It starts with {raw.content[:40]!r}.")
    get = headers.get
    sender = " ".join(get("from", get("sender", "")).split())
    if disguised := _LIST_SENDER.fullmatch(sender):
        user, host, name = disguised.groups()
        sender = f"{name} <{user}@{host}>" if name else f"{user}@{host}"
    entry = Entry(
        raw.place,
        sender,
        " ".join(get("subject", "").splitlines()).strip(),
        parse_date(get("date", "")),
        message_id="".join(message_ids(get("message-id", ""))[:1]),
        parents=(*message_ids(get("references", "")), *message_ids(get("in-reply-to", ""))[:1]),
        conversation=get("x-gm-thrid", ""),
        deleted=raw.deleted or _is_deleted(headers),
    )
    if not entry.date:
        delivered = re.search(r"\w{3} \w{3} +\d.*", raw.envelope)
        entry.date = parse_date(get("received", "").rpartition(";")[2]) or (
            delivered and parse_date(delivered[0])
        )
        if get("date") or not entry.date:
            fault = f"its date {headers['date']!r:.60} cannot be read" if get("date") else "it has no date"
            entry.flaws.append(fault + (", so the date of delivery is used." if entry.date else "."))
    return entry


def _is_deleted(headers: dict[str, str]) -> bool:
    """Thunderbird and mutt flag a deleted message, and leave it in the file until the folder is compacted."""
    for name, flag in ("x-mozilla-status", 0x8), ("x-mozilla-status2", 0x200000):
        if (
            name in headers
            and re.fullmatch(r"[\da-fA-F]+", bits := headers[name].strip())
            and int(bits, 16) & flag
        ):
            return True
    return bool(re.fullmatch("[AFT]*D[AFT]*", headers.get("x-status", "")))
