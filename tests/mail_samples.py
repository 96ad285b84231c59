"""Small messages and mailboxes for the tests of load_inbox."""

import ctxkit as ck

ENVELOPE = b"From ann@a.example Mon Mar  2 08:00:00 2026\n"


def message(body="Hi", day=2, **headers):
    """A header that is None is left out, and `in_reply_to` means In-Reply-To."""
    given = {"from": "Ann <ann@a.example>", "subject": "Rent", "date": f"{day} Mar 2026 09:00:00 +0100"}
    lines = [f"{name.replace('_', '-')}: {v}\n" for name, v in (given | headers).items() if v is not None]
    return "".join(lines).encode() + b"\n" + (body if isinstance(body, bytes) else body.encode()) + b"\n"


def mbox(*messages):
    return b"".join(ENVELOPE + raw + b"\n" for raw in messages)


def load(folder, content, name="mail.mbox", **options):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return ck.load_inbox(folder / name, **options)


def bodies(inbox):
    return [email.body for email in inbox]
