"""One message: its headers at once, its body and attachments only when it is wanted."""

import re
from collections.abc import Callable
from contextlib import suppress
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.parser import BytesParser

from ctxkit.load.documents import html_text, pdf_text
from ctxkit.load.files import decode
from ctxkit.load.mail_dates import parse_date
from ctxkit.load.mbox import LARGEST_MESSAGE, Raw
from ctxkit.load.threads import Entry
from ctxkit.scenarios import Attachment

DEEPEST = 256  # levels of MIME
FORWARDED = "---------- Forwarded message ----------"
DRAFT = "[Unsent draft]"

_KNOWN = {"from", "to", "date", "subject", "message-id", "received", "content-type"}
_LIST_SENDER = re.compile(r"([^\s@]+) at ([\w.-]+)(?: \((.*)\))?")
_DRAFTS = re.compile(
    r"(?i)(?:^|[,/.])(?:drafts?|entwürfe|brouillons?|borradores|bozze|rascunhos|concepten)\b"
)
_ENCODED_WORD = re.compile(r"=\?([\w-]+)\?[qQ]\?[^?]*\?=")
_READABLE = ("text/plain", "text/html")
_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
# Senders name one character set and use a wider one.
_WIDER = {"iso-8859-1": "cp1252", "gb2312": "gb18030", "shift_jis": "cp932", "ks_c_5601-1987": "cp949"}


def read_message(raw: Raw, wanted: Callable[[Entry], bool], attachments: bool) -> Entry | None:
    """The entry, unless its headers show that it is not wanted. What is no email is a ValueError."""
    if len(raw.content) > LARGEST_MESSAGE:
        raise ValueError(f"it is larger than the limit of {LARGEST_MESSAGE // 2**20} MiB.")
    content = raw.content.lstrip()
    end = blank.end() if (blank := re.search(rb"\n\r?\n", content)) else len(content)
    message = BytesParser().parsebytes(content[:end], headersonly=True)
    if not wanted(entry := _entry(raw, headers := _headers(message))):
        return None
    try:
        if message.get_content_maintype() in ("multipart", "message") or message.get_payload():
            message = BytesParser().parsebytes(content)
        else:  # the parser would go through it line by line, to no purpose
            message.set_payload(content[end:].decode("ascii", "surrogateescape"))
        entry.body = _text(message, entry, attachments)
    except RecursionError:
        raise ValueError(f"its MIME structure is nested deeper than {DEEPEST} levels.") from None
    labelled = _DRAFTS.search(headers.get("x-gmail-labels", "")) or _DRAFTS.search(raw.place)
    if raw.draft or labelled or headers.get("x-unsent") == "1":
        entry.body = f"{DRAFT}\n{entry.body}"
    return entry


def message_ids(text: str) -> list[str]:
    ids = re.findall(r"<([^<>]+)>", text) or (text.split() if "@" in text or " " not in text else [])
    return ["".join(found.split()) for found in ids]


def tidy(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "").strip("\ufeff").strip()


def _headers(message: Message) -> dict[str, str]:
    return {name.lower(): value for name, value in reversed(list(message.raw_items()))}


def _decoded(content: bytes, charset: str | None) -> str:
    if charset and "ascii" not in charset:
        with suppress(LookupError, ValueError):
            return content.decode(_WIDER.get(charset, charset), "replace")
    return content.decode() if content.isascii() and b"\x1b" not in content else decode(content)


def _readable(header: str) -> str:
    """A header on one line, with its encoded words and its raw bytes as text."""
    header = re.sub(r"\r?\n[ \t]*", " ", header).strip()
    if header.isascii() and "=?" not in header:
        return header
    text = _decoded(header.encode("utf-8", "surrogateescape"), None)
    # A raw letter inside an encoded word is not allowed, and common: encode it as the word says.
    text = _ENCODED_WORD.sub(lambda word: re.sub(r"[^\0-~]", lambda c: _quoted(c[0], word[1]), word[0]), text)
    try:
        pieces = decode_header(text)
    except HeaderParseError:
        return text
    return "".join(
        piece if isinstance(piece, str) else _decoded(piece, charset or "raw-unicode-escape")
        for piece, charset in pieces
    )


def _quoted(letter: str, charset: str) -> str:
    with suppress(LookupError):
        return "".join(f"={byte:02X}" for byte in letter.encode(charset, "replace"))
    return letter


def _entry(raw: Raw, headers: dict[str, str]) -> Entry:
    if not headers.keys() & _KNOWN:
        raise ValueError(f"it has no mail headers. It starts with {raw.content[:40]!r}.")
    for name in headers.keys() & {*_KNOWN, "sender", "references", "in-reply-to", "x-gmail-labels"}:
        headers[name] = _readable(headers[name])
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
        delivered = "".join(re.findall(r"\w{3} \w{3} +\d.*", raw.envelope))
        entry.date = parse_date(get("received", "").rpartition(";")[2]) or parse_date(delivered)
        if get("date") or not entry.date:
            fault = f"its date {headers['date']!r:.60} cannot be read" if get("date") else "it has no date"
            entry.flaws.append(fault + (", so the date of delivery is used." if entry.date else "."))
    return entry


def _is_deleted(headers: dict[str, str]) -> bool:
    """Thunderbird and mutt flag a deleted message, and leave it in the file until the folder is compacted."""
    for name, flag in ("x-mozilla-status", 0x8), ("x-mozilla-status2", 0x200000):
        bits = headers.get(name, "").strip()
        if re.fullmatch(r"[\da-fA-F]+", bits) and int(bits, 16) & flag:
            return True
    return bool(re.fullmatch("[AFT]*D[AFT]*", headers.get("x-status", "")))


def _text(part: Message, entry: Entry, read_files: bool, has_body: bool = False, depth: int = 0) -> str:
    """What a part adds to the body. Its attachments and flaws are noted in the entry on the way."""
    if depth > DEEPEST:
        raise RecursionError
    kind = part.get_content_type()
    children: list[Message] = part.get_payload() if part.is_multipart() else []  # type: ignore[assignment]
    name = " ".join(_readable(part.get_filename("")).split())
    if kind in _ENCRYPTED:
        entry.flaws.append("its text is encrypted or sealed with S/MIME, and cannot be read.")
    if kind == "message/delivery-status":
        fields = (field for child in children for field in child.raw_items())
        return tidy("\n".join(f"{key}: {_readable(text)}" for key, text in fields))
    if kind.startswith("message/") and children:
        entry.attachments += (Attachment(name, kind),) * bool(name)
        given = _headers(children[0])
        lines = [f"{k.title()}: {_readable(given[k])}" for k in ("from", "date", "subject") if k in given]
        body = _text(children[0], entry, read_files, False, depth + 1)
        return "\n".join([FORWARDED, *lines, "", body]).rstrip()
    if children:
        texts: list[str] = []
        for child in _versions(children) if kind == "multipart/alternative" else children:
            is_spare = texts and kind == "multipart/alternative"  # but it may hold attachments
            if not is_spare or child.get_content_maintype() != "text" or child.get_filename():
                text = _text(child, entry, read_files, bool(texts), depth + 1)
                texts += [text] * bool(text and not is_spare)
        return "\n\n".join(texts)
    is_text = kind in _READABLE or kind.startswith("multipart/")  # one whose boundary is missing
    if is_text and part.get_content_disposition() != "attachment" and not (name and has_body):
        return _leaf_text(part, entry)
    text = _file_text(part, name, entry) if read_files else ""
    entry.attachments += (Attachment(name or f"unnamed {kind}", kind, text),)
    return ""


def _versions(children: list[Message]) -> list[Message]:
    """Plain text first, unless it is only a stand-in, such as "Your program cannot show HTML"."""
    plain, *others = sorted(children, key=lambda child: child.get_content_type() != "text/plain")
    if others and 0 < len(_content(plain)) < 600:
        rich = b" ".join(_content(each) for each in others[-1].walk() if each.get_content_subtype() == "html")
        visible = re.sub(rb"(?is)<(style|head)\b[^<]*+(?:<(?!/\1)[^<]*+)*+|<[^<>]*>|&#?\w+;", b" ", rich)
        said = set(re.findall(rb"\w{3,}", visible))
        if len(said & set(re.findall(rb"\w{3,}", _content(plain)))) < len(said) / 3:
            return [*others, plain]
    return [plain, *others]


def _content(part: Message) -> bytes:
    content = part.get_payload(decode=True)
    return content if isinstance(content, bytes) else b""


def _leaf_text(part: Message, entry: Entry) -> str:
    content, charset = _content(part), part.get_content_charset()
    text = _decoded(content, charset)
    if "\ufffd" in text and "\ufffd".encode() not in content:
        entry.flaws.append(f"some of its bytes are not {charset or 'text'}, and show as \ufffd.")
    return tidy(html_text(text) if part.get_content_subtype() == "html" else text)


def _file_text(part: Message, name: str, entry: Entry) -> str:
    if part.get_content_type() == "application/pdf" or name.lower().endswith(".pdf"):
        try:
            return pdf_text(_content(part), name)
        except ValueError as error:
            entry.flaws.append(f"its attachment {error}")
    elif part.get_content_maintype() == "text" or name.lower().endswith((".txt", ".md", ".csv", ".tsv")):
        return _leaf_text(part, entry)
    return ""
