"""Progress of slow work: a bar in the lab that started it, or else in the cell or terminal."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sized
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
