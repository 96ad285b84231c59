"""Loading a mailbox, beside the standard library."""

import mailbox
import random
import re
import time
import tracemalloc
from collections.abc import Callable, Iterator
from email import message_from_binary_file, policy
from email.message import EmailMessage
from functools import partial
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import ctxkit as ck

SIZES = (500, 5_000)


def write_mailbox(path: Path, size: int, attached: int = 20_000) -> None:
    """Generated mail: a third has an HTML version too, a tenth only HTML, and one in twenty an attachment."""
    box, noise = mailbox.mbox(path), random.Random(0)
    for n, email in enumerate(ck.generate_inbox(size).data):
        message = EmailMessage()
        message["From"], message["Subject"], message["Date"] = email.sender, email.subject, email.date
        message["Message-ID"] = f"<{email.id}@mail.example>"
        if email.thread != email.id:
            message["References"] = f"<{email.thread}@mail.example>"
        html = "".join(f'<p style="margin:0">{escape(line)}</p>\n' for line in email.body.splitlines())
        message.set_content(*((html, "html") if n % 10 == 1 else (email.body,)))
        if n % 3 == 0 and n % 10 != 1:
            message.add_alternative(html, "html")
        if n % 20 == 0:
            message.add_attachment(noise.randbytes(attached), "image", "jpeg", filename="photo.jpg")
        box.add(message)
    box.close()


def with_ctxkit(path: Path) -> dict[str, str]:
    return {email.id: email.thread for email in ck.load_inbox(path)}


def with_standard_library(path: Path) -> dict[str, str]:
    """The same fields, and threads by the first reference. It does less: HTML stays HTML."""
    box = mailbox.mbox(path, partial(message_from_binary_file, policy=policy.default), create=False)
    rows = []
    for message in box:
        chain = re.findall("<(.+?)>", f"{message['References']} {message['Message-ID']}")
        body = message.get_body(("plain", "html")).get_content()
        files = [part.get_filename() for part in message.iter_attachments()]
        sent = message["Date"].datetime
        rows.append((sent, chain[-1], chain[0], str(message["From"]), str(message["Subject"]), body, files))
    box.close()
    return {row[1]: row[2] for row in sorted(rows)}


def seconds(job: Callable[[], Any]) -> float:
    times = []
    for _ in range(3):
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    return min(times)


def peak_megabytes(path: Path) -> float:
    tracemalloc.start()
    ck.load_inbox(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def rows(folder: Path) -> Iterator[tuple[str, str, str, float]]:
    systems = {"ctxkit": with_ctxkit, "mailbox with email.policy.default": with_standard_library}
    for size in SIZES:
        write_mailbox(path := folder / f"{size}.mbox", size)
        if with_ctxkit(path) != with_standard_library(path):
            raise RuntimeError("The two find different threads, so their times cannot be compared.")
        part = f"{size:,} emails"
        for system, load in systems.items():
            yield "Loading a mailbox, messages a second", part, system, size / seconds(partial(load, path))
        yield "Loading a mailbox, peak MB of Python objects", part, "ctxkit", peak_megabytes(path)
    write_mailbox(path := folder / "photos.mbox", SIZES[0], attached=2_000_000)
    part = f"{SIZES[0]:,} emails, attachments 100 times as large"
    yield "Loading a mailbox, peak MB of Python objects", part, "ctxkit", peak_megabytes(path)


def measure(data: Path) -> list[dict[str, Any]]:
    with TemporaryDirectory() as folder:
        names = ("measure", "part", "system", "value")
        return [dict(zip(names, row, strict=True)) for row in rows(Path(folder))]
