"""Loading your own mail. Messages are chosen as they stream past, so only the chosen ones are in memory."""

import heapq
import math
import warnings
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path
from typing import Any

from ctxkit.jobs import counted, track
from ctxkit.knobs import require_whole
from ctxkit.load.files import Problem, as_text, walk
from ctxkit.load.mail_dates import AmbiguousDate
from ctxkit.load.mail_tables import read_export
from ctxkit.load.mbox import Raw, raw_messages
from ctxkit.load.mime import read_message
from ctxkit.load.threads import Entry, thread, without_quotes
from ctxkit.scenarios import Email
from ctxkit.tokens import count_text


class Selection:
    """The newest `limit` messages from `since` to `until`, without deleted ones and exact copies."""

    def __init__(self, since: date | str | None, until: date | str | None, limit: int | None) -> None:
        if limit is not None:
            require_whole("limit", limit, 1)
        self.since, self.until, self.limit = _bound("since", since), _bound("until", until), limit or math.inf
        if self.since and self.until and self.since.isoformat()[:10] > self.until.isoformat()[:10]:
            raise ValueError(f"since={since!r} is after until={until!r}, so no email can match.")
        self.skipped: Counter[str] = Counter()
        self.problems: list[Problem] = []
        self._heap: list[tuple[float, int, Entry]] = []  # the oldest on top
        self._held: set[Hashable] = set()
        self._added = 0

    def wants(self, entry: Entry) -> bool:
        """Judged by the headers alone. Each refusal is counted."""
        if entry.deleted:
            self.skipped["deleted"] += 1
        elif (self.since or self.until) and not entry.date:
            self.problems.append(Problem(entry.place, "it has no date to compare with since and until."))
        elif entry.date and not self._in_range(entry.date):
            self.skipped["outside the dates"] += 1
        elif len(self._heap) >= self.limit and _moment(entry) < self._heap[0][0]:
            self.skipped["over the limit"] += 1
        else:
            return True
        return False

    def add(self, entry: Entry) -> None:
        if entry.message_id and _content(entry) in self._held:
            self.skipped["duplicate"] += 1
            return
        self._added += 1
        self._held.add(_content(entry))
        heapq.heappush(self._heap, (_moment(entry), self._added, entry))
        if len(self._heap) > self.limit:
            self._held.discard(_content(heapq.heappop(self._heap)[2]))
            self.skipped["over the limit"] += 1

    def oldest_first(self) -> list[Entry]:
        return [entry for _, _, entry in sorted(self._heap)]

    def _in_range(self, sent: datetime) -> bool:
        def like(bound: date) -> date:  # a bound with no time zone means the sender's own calendar and clock
            if not isinstance(bound, datetime):
                return sent.date()
            return sent if bound.tzinfo else sent.replace(tzinfo=None)

        since, until = self.since, self.until
        return (not since or like(since) >= since) and (not until or like(until) <= until)


def _bound(name: str, given: date | str | None) -> date | None:
    if given is None or isinstance(given, date):
        return given
    try:
        return date.fromisoformat(given) if len(given) <= 10 else datetime.fromisoformat(given)
    except TypeError, ValueError:
        raise ValueError(f"{name}={given!r} is not a date: write it as '2026-01-31'.") from None


def _moment(entry: Entry) -> float:
    return entry.date.timestamp() if entry.date else -math.inf


def _content(entry: Entry) -> Hashable:
    return entry.message_id, entry.sender, entry.subject, _moment(entry), entry.body, entry.attachments


TABLES = (".csv", ".tsv", ".json", ".jsonl", ".ndjson")
SHOWN = 5  # problems in a summary
FORMATS = "an mbox, .eml files, a Maildir, a CSV or JSON export, or a folder, .zip, .tgz or .gz of those"


@dataclass(frozen=True, repr=False)
class Inbox(Sequence[Email]):
    """Emails, oldest first, and an account of all that is not among them."""

    title: str
    emails: list[Email]
    problems: list[Problem]
    skipped: Mapping[str, int]  # how many messages were left out on purpose, by reason
    ignored: list[str]  # files that are not mail
    tokens_saved: int | None = None  # by strip_quotes

    def __len__(self) -> int:
        return len(self.emails)

    def __getitem__(self, index: Any) -> Any:
        return self.emails[index]

    def __repr__(self) -> str:
        days = [email.date.date() for email in self.emails if email.date]
        threads = len({email.thread for email in self.emails})
        lines = [f"Inbox {self.title!r}: {counted(len(self), 'email')} in {counted(threads, 'thread')}"]
        lines[0] += f", {min(days)} to {max(days)}" if days else ""
        lines[0] += f", {len(self) - len(days):,} with no date" * (len(days) < len(self))
        if self.tokens_saved is not None:
            lines.append(f"Quoted replies stripped: {counted(self.tokens_saved, 'token')} saved")
        if self.skipped:
            lines.append("Skipped: " + ", ".join(f"{n:,} {why}" for why, n in self.skipped.items()))
        if self.ignored:
            lines.append(f"Not mail: {counted(len(self.ignored), 'file')} (see .ignored)")
        if self.problems:
            lines.append(f"{counted(len(self.problems), 'problem')} (see .problems):{_listed(self.problems)}")
        return "<" + "\n ".join(lines) + ">"


def load_inbox(
    path: str | Path,
    *,
    since: date | str | None = None,
    until: date | str | None = None,
    limit: int | None = None,
    attachments: bool = False,
    strip_quotes: bool = False,
    day_first: bool | None = None,
) -> Inbox:
    """The emails of an mbox, .eml files, a Maildir, a CSV or JSON export, or a folder or archive of those.

    `since` and `until` are both included, and `limit` keeps the newest so many. `attachments` reads the text
    of PDF and text files. `strip_quotes` drops the history that replies quote. `day_first` says how an export
    means 01/02/2026. A message that cannot be read is listed in `.problems`, and the rest are loaded.
    """
    path = Path(path).expanduser()
    if not (path.is_file() or path.is_dir()):
        raise FileNotFoundError(f"There is no file or folder at {path}: give the path of {FORMATS}.")
    if path.is_file() and not path.stat().st_size:
        raise ValueError(f"{path} is empty.")
    if day_first not in (None, True, False):
        raise ValueError(f"day_first={day_first!r} is not a choice: use True or False.")
    ignored: list[str] = []

    def mail(name: str, stream: Any) -> Iterator[Raw]:
        found = None if name.lower().endswith(TABLES) else raw_messages(name, stream)
        ignored.extend([name] * (found is None))
        return found or iter(())

    def exports(name: str, stream: Any) -> Iterator[Raw | Entry | Problem]:
        if name.lower().endswith(TABLES) or (name == path.name and name.lower().endswith(".txt")):
            ignored.remove(name)
            yield from read_export(name, as_text(stream), day_first)

    # Beside real mail, a CSV or JSON file is something else, such as the settings in a Takeout.
    if not _offer(walk(path, mail), chosen := Selection(since, until, limit), attachments) and ignored:
        try:
            _offer(walk(path, exports), chosen, attachments)
        except AmbiguousDate as error:
            raise ValueError(str(error)) from None

    entries, lost = chosen.oldest_first(), chosen.problems
    if not entries and not chosen.skipped:
        raise ValueError(
            f"No mail could be read from {path}" + (f":{_listed(lost)}" if lost else f". Give {FORMATS}.")
        )
    if lost:
        warnings.warn(f"Some of {path.name} was not loaded (see .problems):{_listed(lost)}", stacklevel=2)
    flawed = [Problem(e.place, flaw, loaded=True) for e in entries for flaw in dict.fromkeys(e.flaws)]
    emails, saved = thread(entries), None
    if strip_quotes:
        whole, emails = emails, without_quotes(emails, entries)
        pairs = zip(whole, emails, strict=True)
        saved = sum(count_text(old.text) - count_text(new.text) for old, new in pairs if old != new)
    return Inbox(path.resolve().name, emails, lost + flawed, dict(chosen.skipped), ignored, saved)


def _offer(messages: Iterator[Raw | Entry | Problem], chosen: Selection, attachments: bool) -> bool:
    """Offer each message to the selection. Was there any?"""
    any_mail = False
    for found in track(messages, "messages read"):
        any_mail = any_mail or not isinstance(found, Problem)
        if isinstance(found, Problem):
            chosen.problems += [found] * (found not in chosen.problems[:100])  # both walks meet damage
        elif isinstance(found, Entry):
            if chosen.wants(found):
                chosen.add(found)
        else:
            try:
                if entry := read_message(found, chosen.wants, attachments):
                    chosen.add(entry)
            except ValueError as error:
                chosen.problems.append(Problem(found.place, str(error)))
    return any_mail


def _listed(problems: Sequence[Problem]) -> str:
    more = f"\n   and {len(problems) - SHOWN:,} more" if len(problems) > SHOWN else ""
    return "".join(f"\n   {problem}" for problem in problems[:SHOWN]) + more
