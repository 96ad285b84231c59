"""Choosing messages as they stream past, so that only the chosen ones are in memory."""

import heapq
import math
from collections import Counter
from collections.abc import Hashable
from datetime import date, datetime

from ctxkit.knobs import require_whole
from ctxkit.load.files import Problem
from ctxkit.load.threads import Entry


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
