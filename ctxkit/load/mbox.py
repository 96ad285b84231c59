"""Finding the messages in a file: an mbox is cut into them a block at a time."""

import codecs
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import PurePath
from typing import Any, NamedTuple

LARGEST_MESSAGE = 100 * 2**20  # bytes
BLOCK = 2**20
LOOKAHEAD = 1_000  # bytes that settle whether a "From " line starts a message

_HEADERS = re.compile(rb"(?im)^(?:from|date|subject|received|return-path|delivered-to|message-id)[ \t]*:")
_DATED = re.compile(
    rb"From .{0,300}? [A-Z][a-z]{2},? +(?:[A-Z][a-z]{2} +\d\d?|\d\d? [A-Z][a-z]{2} \d{4}) +\d\d?:\d\d"
    rb"(?::\d\d)?(?: +(?:[A-Z]{1,5}|[+-]?\d{4})){0,3}\s*"
)
_BARE = re.compile(rb"From (?:-?\s*|(?:- |\S*@|MAILER-DAEMON).*|\S+\s*)")
_FIELD = re.compile(rb"[!-9;-~]+:")
_MAIL_FIELD = re.compile(
    rb"(?i)(?:from|to|date|subject|received|return-path|delivered-to|message-id|mime-version|(?:x|content)-[\w-]+):"
)
_PATCH = b"Mon Sep 17 00:00:00 2001"  # git starts each patch with a From line of this date
_ESCAPED = re.compile(rb"\n>(>*From )")


class Raw(NamedTuple):
    place: str
    content: bytes  # cut off just past LARGEST_MESSAGE
    envelope: str = ""  # the mbox's "From " line, which has the date of delivery
    deleted: bool = False
    draft: bool = False


def raw_messages(name: str, stream: Any) -> Iterator[Raw] | None:
    """The messages in a file, or None if it is not mail. Its name is only a hint."""
    path = PurePath(name)
    suffix, (head, blocks) = path.suffix.lower(), _start(stream)
    if suffix in (".pst", ".ost", ".olm", ".msg") and not _HEADERS.search(head[:200]):
        raise ValueError(f"Outlook's {suffix} format cannot be read. Export the mail as .eml or mbox.")
    if suffix == ".emlx" and (length := re.match(rb"(\d{1,10}) *\n", head)):
        return iter([Raw(name, _joined(blocks)[length.end() :][: int(length[1])])])
    if head.startswith(b"From ") and suffix != ".eml" and (suffix == ".mbox" or _HEADERS.search(head)):
        return split_mbox(blocks, name)
    if suffix in (".mbox", ".mbx") and head:  # whatever stands before the first message counts as one
        return split_mbox(chain([b"From \n"], blocks), name)
    in_maildir = path.parent.name in ("cur", "new", "") and re.match(r"\d+\.\w+\.", path.name)
    if suffix == ".eml" or in_maildir or (_FIELD.match(head) and len(_HEADERS.findall(head)) > 1):
        flags = "".join(re.findall("[:;!]2,([A-Z]*)", name))  # a Maildir's: T is trashed, and D a draft
        return iter([Raw(name, _joined(blocks), deleted="T" in flags, draft="D" in flags)])
    return None


def _start(stream: Any) -> tuple[bytes, Iterator[bytes]]:
    """A file's opening and its blocks, undoing an editor's byte-order mark, UTF-16 or CR line ends."""
    blocks: Iterator[bytes] = iter(partial(stream.read1, BLOCK), b"")
    if (head := next(blocks, b"")).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        blocks = codecs.iterencode(codecs.iterdecode(chain([head], blocks), "utf-16", "replace"), "utf-8")
        head = next(blocks, b"")
    if b"\n" not in head and b"\r" in head:
        head, blocks = head.replace(b"\r", b"\n"), (block.replace(b"\r", b"\n") for block in blocks)
    head = head.removeprefix(codecs.BOM_UTF8)
    return head.lstrip()[:16_000], chain([head], blocks)


def _joined(blocks: Iterable[bytes]) -> bytes:
    content = bytearray()
    for block in blocks:
        content += block
        if len(content) > LARGEST_MESSAGE:
            break
    return bytes(content)


def split_mbox(blocks: Iterable[bytes], name: str) -> Iterator[Raw]:
    """The messages of an mbox whose first line is a "From " line. One message is in memory at a time."""
    held, seen = bytearray(), 0  # the message so far and what follows it, and how much has been searched
    number, line, dropped_lines = 1, 1, 0

    def message(stop: int) -> Raw:
        envelope, _, content = bytes(memoryview(held)[:stop]).partition(b"\n")
        if len(content) <= LARGEST_MESSAGE and b">From " in content:
            content = _ESCAPED.sub(rb"\n\1", content)
        return Raw(f"{name}, message {number} (line {line})", content, envelope[:LOOKAHEAD].decode("latin-1"))

    for block in chain(blocks, [None]):
        held += block or b""
        if number == 1 and not seen:
            line += held.count(b"\n", 0, blank := len(held) - len(held.lstrip()))
            del held[:blank]
        margin = 0 if block is None else LOOKAHEAD
        while 0 <= (found := held.find(b"\nFrom ", seen)) < len(held) - margin:
            seen = found + 1
            if _starts_message(held, seen):
                yield message(seen)
                number, line = number + 1, line + dropped_lines + held.count(b"\n", 0, seen)
                del held[:seen]
                seen = dropped_lines = 0
        seen = max(seen, len(held) - LOOKAHEAD)
        if seen > (keep := LARGEST_MESSAGE + 2 * LOOKAHEAD) + LOOKAHEAD:
            dropped_lines += held.count(b"\n", keep, seen - LOOKAHEAD)
            del held[keep : seen - LOOKAHEAD]
            seen = keep + LOOKAHEAD
    yield message(len(held))


def _starts_message(held: bytearray, start: int) -> bool:
    """Many programs leave "From " unescaped in a body, so the line must look like an envelope too."""
    line, _, rest = held[start : start + LOOKAHEAD - 1].partition(b"\n")
    if _PATCH in line and _PATCH not in held[:100]:
        return False
    if _DATED.fullmatch(line):
        return bool(_FIELD.match(rest)) or held.endswith((b"\n\n", b"\n\r\n"), 0, start)
    return bool(_BARE.fullmatch(line) and _MAIL_FIELD.match(rest))
