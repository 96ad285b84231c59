"""The body and the attachments of a message's MIME tree."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from email.errors import HeaderParseError
from email.header import decode_header, make_header
from functools import lru_cache
from typing import Any

from ctxkit.load.documents import pdf_text
from ctxkit.load.files import decode
from ctxkit.load.html_text import html_text
from ctxkit.scenarios import Attachment, Entry

FORWARDED = "---------- Forwarded message ----------"

_CHARSET = re.compile(r"""(?i)charset\s*=\s*["']?([\w.:-]{1,40})""")
_READABLE = ("text/plain", "text/html", "text", "message/delivery-status")
_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
_TEXT_FILES = (".txt", ".md", ".csv", ".tsv")


def headers_of(part: Any) -> dict[str, str]:
    return {name.strip().lower(): values[0] for name, values in part.headers.items()}


def tidy(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "").strip()


@dataclass
class BodyReader:
    read_attachments: bool
    attachments: list[Attachment] = field(default_factory=list)
    flaws: list[str] = field(default_factory=list)

    def fill(self, entry: Entry, root: Any) -> Entry:
        entry.body, entry.attachments = self._text(root), tuple(self.attachments)
        entry.flaws += dict.fromkeys(self.flaws)
        return entry

    def _text(self, part: Any, has_body: bool = False) -> str:
        """What a part adds to the body. Its attachments are noted on the way."""
        kind = part.content_type
        if kind in _ENCRYPTED:
            self.flaws.append("its text is encrypted or sealed with S/MIME, and cannot be read.")
        if part.is_message and part.children:
            return self._forwarded(part)
        if kind == "multipart/alternative":
            best = ""
            for child in sorted(part.children, key=lambda child: child.content_type != "text/plain"):
                if not best or child.filename or not child.content_type.startswith("text/"):
                    text = self._text(child, bool(best))  # a version that is not chosen may hold attachments
                    best = best or text
            return best
        if kind.startswith("multipart/"):
            texts: list[str] = []
            for child in part.children:
                texts += filter(None, [self._text(child, bool(texts))])
            return "\n\n".join(texts)
        if kind in _READABLE and part.disposition != "attachment" and not (part.filename and has_body):
            return self._decoded(part)
        name = _file_name(part)
        text = self._attached(part, name) if self.read_attachments else ""
        self.attachments.append(Attachment(name, kind, text))
        return ""

    def _forwarded(self, part: Any) -> str:
        if part.filename:
            self.attachments.append(Attachment(_file_name(part), part.content_type))
        given = headers_of(inner := part.children[0])
        lines = [f"{name.title()}: {given[name]}" for name in ("from", "date", "subject") if name in given]
        return "\n".join([FORWARDED, *lines, "", self._text(inner)]).rstrip()

    def _attached(self, part: Any, name: str) -> str:
        if part.content_type == "application/pdf" or name.lower().endswith(".pdf"):
            try:
                return pdf_text(part.content, name)
            except ValueError as error:
                self.flaws.append(f"its attachment {error}")
        elif part.content_type.startswith("text/") or name.lower().endswith(_TEXT_FILES):
            return self._decoded(part)
        return ""

    def _decoded(self, part: Any) -> str:
        content, html = part.content, part.content_type == "text/html"
        labels = headers_of(part).get("content-type", "")
        found = _CHARSET.search(labels + (content[:2_000].decode("latin-1") if html else ""))
        charset = found[1].lower() if found else "ascii"
        codec = _codec(charset)
        text = content.decode(codec, "replace") if codec else decode(content, charset)
        if not codec and "ascii" not in charset and not content.isascii():
            self.flaws.append(f"its charset {charset!r} is not a usual one, so letters may be wrong.")
        if "\ufffd" in text and "\ufffd".encode() not in content:
            self.flaws.append(f"some of its bytes are not {charset}, and show as \ufffd.")
        return tidy(html_text(text) if html else text.removeprefix("\ufeff"))


@lru_cache(256)
def _codec(charset: str) -> str:
    """How browsers read a label: as the wider set that senders really use, such as GBK for gb2312."""
    if charset == "utf-8":
        return charset
    import turbohtml.detect  # registers the whatwg- codecs

    with suppress(LookupError):
        name = turbohtml.parse(b"", encoding=charset).encoding
        if name != "replacement" and "ascii" not in charset and charset != "utf-16":
            return f"whatwg-{name}"
    return ""


def _file_name(part: Any) -> str:
    name = part.filename
    if name.startswith("=?"):  # not allowed here, and common
        with suppress(ValueError, LookupError, HeaderParseError):
            name = str(make_header(decode_header(name)))
    return " ".join(name.split()) or f"unnamed {part.content_type}"
