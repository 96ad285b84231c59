"""The standard library's slower parser, for the flawed messages of which fast-mail-parser would lose text."""

import email
from types import SimpleNamespace
from typing import Any

from fast_mail_parser import parse_email_tree, walk


def would_lose_text(root: Any, content: bytes) -> bool:
    """It drops a multipart body that lacks its boundary, and raw accents in quoted-printable."""
    for part in walk(root):
        if part.content_type.startswith("multipart/") and not part.children:
            return True
        encodings = (values[0] for name, values in part.headers.items() if name.lower().endswith("-encoding"))
        if "quoted-printable" in "".join(encodings).lower() and not content.isascii():
            return True
    return False


def lenient_tree(content: bytes) -> Any:
    """A tree with the same fields as fast-mail-parser's."""
    return _part(email.message_from_bytes(content))


def _part(message: Any) -> Any:
    lines = "".join(f"{name}: {value}\n" for name, value in message.raw_items())
    bare = parse_email_tree(lines.encode("ascii", "surrogateescape") + b"\n", mode="metadata")
    kind, nested = message.get_content_type(), message.is_multipart()
    parts = message.get_payload() if nested else []
    report = b"".join(map(bytes, parts)) if kind == "message/delivery-status" else b""
    return SimpleNamespace(
        content_type="text/plain" if kind.startswith("multipart/") and not nested else kind,
        headers=bare.headers,
        filename=bare.filename,
        disposition=bare.disposition,
        is_message=kind == "message/rfc822",
        children=[_part(child) for child in parts],
        content=report if nested else message.get_payload(decode=True),
    )
