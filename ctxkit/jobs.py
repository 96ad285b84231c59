"""Slow work as a job: it shows its progress, can be stopped, and may be forbidden to spend."""

import gc
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sized
from concurrent.futures import Future, wait
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

QUIET = 2.0  # seconds before progress is printed; a lab shows it at once
SELDOM = 100_000  # new objects between two garbage collections; Python's own figure is 2,000 at most


class Held(BaseException):
    """A job that may not spend reached a live model. Like an interrupt, it passes `except Exception`."""


@dataclass(eq=False)
class Job:
    may_spend: bool = True
    report: Callable[[str, int, int | None], None] | None = None  # hears (label, done, total)
    stopped: bool = False

    def __reduce__(self) -> tuple[Any, ...]:  # in another process, nobody listens
        return Job, (self.may_spend,)


current: ContextVar[Job | None] = ContextVar("job", default=None)
running: list[Job] = []  # in any thread


@contextmanager
def working(job: Job | None = None) -> Iterator[Job]:
    """Do the block as part of a job: this one, or the one in hand, or a new one. An interrupt stops it."""
    job = job or current.get() or Job()
    before = current.set(job)
    running.append(job)
    try:
        yield job
    except KeyboardInterrupt:
        job.stopped = True
        raise
    finally:
        running.remove(job)
        current.reset(before)


def checkpoint(job: Job | None = None, spends: bool = False) -> None:
    """Raise if the job may not go on. A thread that a learner's code started may belong to any job."""
    job = current.get() or job
    on_main_thread = threading.current_thread() is threading.main_thread()
    for each in [job] if job else [] if on_main_thread else running:
        if each.stopped:
            raise KeyboardInterrupt
        if spends and not each.may_spend:
            raise Held


def patiently[T](call: Callable[[], T], job: Job | None = None) -> T:
    """Wait for a call that may hang, such as a request, for only as long as the job goes on."""
    outcome: Future[T] = Future()

    def make() -> None:
        try:
            outcome.set_result(call())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=make, daemon=True).start()
    while not wait([outcome], 0.05).done:
        checkpoint(job)
    return outcome.result()


def track[T](items: Iterable[T], label: str, total: int | None = None) -> Iterator[T]:
    """Yield the items, with progress such as "12 of 50 turns", where the label is "turns"."""
    total = len(items) if isinstance(items, Sized) else total
    job = current.get() or Job()
    due, printed = time.monotonic() + (0 if job.report else QUIET), ""
    for done, item in enumerate(items):
        if job.stopped:
            raise KeyboardInterrupt
        if (now := time.monotonic()) >= due:
            due = now + 0.2
            if job.report:
                job.report(label, done, total)
            else:
                print(printed := f"\r{progress(label, done, total)}", end="", flush=True)
        yield item
    if printed:
        print("\r" + " " * len(printed), end="\r", flush=True)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def progress(label: str, done: int, total: int | None) -> str:
    return f"{done:,} of {total:,} {label}" if total else f"{done:,} {label}"


@contextmanager
def seldom_collected() -> Iterator[None]:
    """Collect garbage less often for a while. On 80,000 emails, it took a sixth of the time."""
    usual = gc.get_threshold()
    mine = 0 < usual[0] < SELDOM  # or else an outer job, or the user, has seen to it
    if mine:
        gc.set_threshold(SELDOM, *usual[1:])
    try:
        yield
    finally:
        if mine:
            gc.set_threshold(*usual)
