"""Progress of slow work: a bar in the lab that started it, or else in the cell or terminal."""

import gc
import sys
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from tqdm import tqdm

T = TypeVar("T")

# A lab sets this to hear (label, done, total), and stops the work by raising KeyboardInterrupt from it.
watcher: ContextVar[Callable[[str, int, int | None], None] | None] = ContextVar("watcher", default=None)


def track(items: Iterable[T], label: str, total: int | None = None) -> Iterator[T]:
    """Yield the items. Work that ends within two seconds shows no bar."""
    total = len(items) if isinstance(items, Sized) else total
    if not (watch := watcher.get()):
        yield from tqdm(items, label, total, leave=False, file=sys.stdout, delay=2)
        return
    for done, item in enumerate(items):
        watch(label, done, total)
        yield item


SELDOM = 100_000  # new objects between two searches; Python's own figure is 2,000 at most


@contextmanager
def seldom_collected() -> Iterator[None]:
    """Search less often for a while. On 80,000 emails, the searches took a sixth of the time."""
    usual = gc.get_threshold()
    mine = 0 < usual[0] < SELDOM  # or else an outer job, or the user, has seen to it
    if mine:
        gc.set_threshold(SELDOM, *usual[1:])
    try:
        yield
    finally:
        if mine:
            gc.set_threshold(*usual)
