"""Giving each message an id of its own, and rebuilding the threads."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from hashlib import sha256

from ctxkit.quotes import fingerprints, strip_quotes
from ctxkit.scenarios import Attachment, Email

LONGEST_SILENCE = timedelta(days=60)  # after it, the same subject is no sign of the same thread

_TAG = r"\[[^\]]{1,40}\]\s*"  # a mailing list's name, or [EXTERNAL]
_REPLY = r"(?:re|aw|sv|antw|odp|res|rif|ynt|ответ|回复|答复|回覆)\s*(?:\[\d+\]\s*)?[:：]\s*"
_FORWARD = r"(?:fwd?|wg|tr|rv|enc|i|vs|vb|vl|pd|doorst|пересл|转发|轉寄|転送)\s*[:：]\s*"
_PREFIXES = re.compile(rf"(?i)(?:{_TAG}|{_REPLY}|{_FORWARD})*")
_IS_REPLY, _IS_FORWARD = (re.compile(rf"(?i)(?:{_TAG})*{prefix}") for prefix in (_REPLY, _FORWARD))


@dataclass
class Entry:
    """A message as its file has it, before it is given an id and a thread."""

    place: str
    sender: str
    subject: str
    date: datetime | None
    message_id: str = ""
    parents: tuple[str, ...] = ()  # ids of the messages that it answers
    conversation: str = ""  # the mail service's own thread id
    deleted: bool = False
    body: str = ""
    attachments: tuple[Attachment, ...] = ()
    flaws: list[str] = field(default_factory=list)  # what could not be read


def is_reply(entry: Entry) -> bool:
    return bool(entry.parents or _IS_REPLY.match(entry.subject))


def without_quotes(emails: Sequence[Email], entries: Sequence[Entry]) -> list[Email]:
    """The emails, oldest first, each without what it only repeats."""
    said: dict[str, set[int]] = defaultdict(set)
    last = {email.thread: email for email in emails}
    stripped = []
    for email, entry in zip(emails, entries, strict=True):
        body = email.body
        if not _IS_FORWARD.match(email.subject):
            says_reply = bool(_IS_REPLY.match(email.subject))
            body = strip_quotes(body, said[email.thread], says_reply, bool(entry.parents))
        stripped.append(replace(email, body=body))
        if last[email.thread] is not email:
            said[email.thread] |= fingerprints(email.body) | fingerprints(body)
    return stripped


def thread(entries: Sequence[Entry]) -> list[Email]:
    """The emails of entries that stand oldest first."""
    ids = _ids(entries)
    return [
        Email(ids[n], ids[first], entry.sender, entry.subject, entry.date, entry.body, entry.attachments)
        for n, (entry, first) in enumerate(zip(entries, _firsts(entries), strict=True))
    ]


def _ids(entries: Sequence[Entry]) -> list[str]:
    """The Message-ID, or else a digest that is the same at every load. Repeats get #2, #3 and so on."""
    ids: dict[str, None] = {}
    uses: Counter[str] = Counter()
    for entry in entries:
        name = base = entry.message_id or _digest(entry)
        while name in ids:
            uses[base] += 1
            name = f"{base}#{uses[base] + 1}"
        ids[name] = None
    return list(ids)


def _digest(entry: Entry) -> str:
    content = f"{entry.sender}\n{entry.date}\n{entry.subject}\n{entry.body}"
    return "mail-" + sha256(content.encode(errors="replace")).hexdigest()[:8]


def _firsts(entries: Sequence[Entry]) -> list[int]:
    """For each entry, the position of the first one in its thread."""
    leader = list(range(len(entries)))

    def first(n: int) -> int:
        while leader[n] != n:
            leader[n] = leader[leader[n]]
            n = leader[n]
        return n

    def join(one: int, other: int) -> None:
        early, late = sorted((first(one), first(other)))
        leader[late] = early

    topics = [_topic(entry.subject) for entry in entries]
    # The latest holder so far of each id, and of each topic. A wrong clock or no date can put a reply first.
    holder: dict[Hashable, int] = {e.message_id: n for n, e in reversed(list(enumerate(entries)))}
    latest = {topics[n]: n for n, e in reversed(list(enumerate(entries))) if not e.date and not is_reply(e)}
    shared: dict[Hashable, int] = {}  # the first to name a conversation, or a parent that is not here
    for n, entry in enumerate(entries):
        if entry.conversation:
            join(n, shared.setdefault((entry.conversation,), n))
        else:
            for parent in entry.parents:
                found = holder.get((parent, topics[n]), holder.get(parent))
                join(n, shared.setdefault(parent, n) if found is None else found)
            if first(n) == n and topics[n] in latest and _continues(entry, entries[latest[topics[n]]]):
                join(n, latest[topics[n]])
        holder[entry.message_id] = holder[entry.message_id, topics[n]] = n
        if topics[n]:
            latest[topics[n]] = n
    return [first(n) for n in range(len(entries))]


def _topic(subject: str) -> str:
    return " ".join(_PREFIXES.sub("", subject, count=1).casefold().split())


def _continues(entry: Entry, earlier: Entry) -> bool:
    """Does a shared subject make one thread? Only where ids could not have said so."""
    recent = not entry.date or not earlier.date or entry.date - earlier.date <= LONGEST_SILENCE
    has_ids = entry.parents and earlier.message_id
    return is_reply(entry) and recent and not has_ids and bool(_topic(entry.subject))
