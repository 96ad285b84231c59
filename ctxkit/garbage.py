"""A big job makes many objects and keeps them all, so Python's searches for garbage find none."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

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
