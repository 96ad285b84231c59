"""Reading the sample mbox files."""

import re
from email.utils import parsedate_to_datetime
from pathlib import Path

from fast_mail_parser import parse_email

from ctxkit.sources.mail import Attachment, Email


def read_mbox(path: Path) -> list[Email]:
    """The emails of a sample file. The id of `<booking-3@mail.example>` is `booking-3`."""
    return [_email(raw) for raw in re.split(rb"(?m)^From .*\n", path.read_bytes())[1:]]


def _email(raw: bytes) -> Email:
    mail = parse_email(raw)
    headers = {name.lower(): values[0] for name, values in mail.headers.items()}
    chain = re.findall(r"<([^@>]+)", headers.get("references", "") + headers["message-id"])
    return Email(
        id=chain[-1],
        thread=chain[0],
        sender=headers["from"],
        subject=mail.subject,
        date=parsedate_to_datetime(mail.date),
        body=mail.text_plain[0].replace("\r\n", "\n").strip(),
        attachments=tuple(Attachment(a.filename, a.mimetype, a.content) for a in mail.attachments),
    )
