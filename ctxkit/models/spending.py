"""The cap on what a live model spends."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from numbers import Real
from typing import Any
from uuid import uuid4

from ctxkit.calls import FatalModelError
from ctxkit.jobs import Job, checkpoint
from ctxkit.models.server import NotBilled
from ctxkit.models.stores import transaction
from ctxkit.paths import cache_folder

TABLE = "spent (id text unique, tokens integer, dollars real)"
CAPACITY = 10_000  # models whose spending is remembered


@dataclass
class Cost:
    tokens: int = 0
    dollars: float = 0.0


class Cap:
    """The total is kept in a file, so that a copy in another process draws on the same cap."""

    def __init__(self, tokens: float, dollars: float, concurrency: int) -> None:
        for name, value in ("cap_tokens", tokens), ("cap_dollars", dollars):
            if isinstance(value, bool) or not isinstance(value, Real) or not value >= 0:
                raise ValueError(f"{name}={value!r} is not a cap: use a number, 0 or more, or math.inf.")
        self.tokens, self.dollars, self.concurrency = tokens, dollars, concurrency
        self._path, self._id = cache_folder().absolute() / "spending-v1.db", uuid4().hex
        self._running, self._turn = 0, threading.Condition()
        with transaction(self._path, TABLE) as db:
            db.execute("insert into spent values (?, 0, 0)", [self._id])
            db.execute("delete from spent where rowid <= last_insert_rowid() - ?", [CAPACITY])

    @property
    def spent(self) -> Cost:
        with transaction(self._path, TABLE) as db:
            row = db.execute("select tokens, dollars from spent where id = ?", [self._id]).fetchone()
        if row is None:
            raise FatalModelError("The record of this model's spending is gone. Make a new ck.OpenAIModel.")
        return Cost(row[0], max(0.0, round(row[1], 12)))

    @contextmanager
    def reserve(self, worst: Cost, job: Job | None = None, priced: bool = True) -> Iterator[Cost]:
        """Set aside the most that a call can cost. The caller corrects the Cost that it is given."""
        with self._turn:
            checkpoint(job, spends=True)
            while self._running >= self.concurrency or not self._add(worst.tokens, worst.dollars):
                if not self._running:
                    raise FatalModelError(self._refusal(worst, priced))
                self._turn.wait(0.1)  # a call that ends gives back what it did not use
                checkpoint(job)
            self._running += 1
        actual = Cost(worst.tokens, worst.dollars)
        try:
            yield actual
        except NotBilled:
            actual = Cost()
            raise
        finally:
            with self._turn:
                self._running -= 1
                self._turn.notify_all()
                self._add(actual.tokens - worst.tokens, actual.dollars - worst.dollars, even_past_cap=True)

    def _add(self, tokens: int, dollars: float, even_past_cap: bool = False) -> bool:
        update = """update spent set tokens = tokens + ?, dollars = dollars + ?
            where id = ? and (? or tokens + ? <= ? and dollars + ? <= ?)"""
        values = [tokens, dollars, self._id, even_past_cap, tokens, self.tokens, dollars, self.dollars]
        with transaction(self._path, TABLE) as db:
            return db.execute(update, values).rowcount == 1

    def _refusal(self, worst: Cost, priced: bool) -> str:
        spent, cure = self.spent, "a higher cap"
        if spent.tokens + worst.tokens > self.tokens:
            cap, used, more = f"cap_tokens={self.tokens:_}", f"{spent.tokens:,} tokens", f"{worst.tokens:,}"
        else:
            cap, used, more = f"cap_dollars={self.dollars}", f"${spent.dollars:.4f}", f"${worst.dollars:.4f}"
            if not priced:
                more += " at the dearest known price, since this model's own is unknown"
                cure = "price=ck.price(name, input=..., output=...), or with cap_tokens="
        return (
            f"Stopped at {cap}: {used} spent, and the next call could take up to {more}. "
            f"To go on, make the model again with {cure}. Finished calls are cached, and cost nothing."
        )

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_running": 0, "_turn": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _turn=threading.Condition())
