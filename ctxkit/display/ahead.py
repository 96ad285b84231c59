"""Working out a lab's next settings while the kernel is idle, so that the next move finds them ready."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, Generic, TypeVar

import ipywidgets as widgets
from IPython.core.getipython import get_ipython

T = TypeVar("T")
Settings = dict[str, Any]

PAINT = 0.1  # seconds before the first job, in which the browser has the processor to itself
HURRY = 0.25  # seconds; when moves come closer together than this, the first job does not wait
PAUSE = 0.3  # seconds between the others, so that a move seldom has to wait for one
SLOW = 0.4  # seconds; a job this long would make the learner wait for it


class Ahead(Generic[T]):
    """Holds `work(settings)` for the settings near the current one, until any cell is run."""

    def __init__(self, work: Callable[[Settings], T]) -> None:
        self.work = work
        self.ready: dict[str, T] = {}
        self._to_do: list[Settings] = []
        self._timer: asyncio.TimerHandle | None = None
        self._cells_run, self._took, self._moved = cells_run(), 0.0, 0.0

    def get(self, settings: Settings) -> T:
        if self._cells_run != cells_run():  # a cell can change anything: the data, or the kit itself
            self._cells_run, self.ready = cells_run(), {}
        if repr(settings) not in self.ready:
            started = time.thread_time()
            self.ready[repr(settings)] = self.work(settings)
            self._took = time.thread_time() - started
        return self.ready[repr(settings)]

    def expect(self, nearby: list[Settings]) -> None:
        """Forget all other settings, and start on these, likeliest first."""
        self.ready = {key: self.ready[key] for key in map(repr, nearby) if key in self.ready}
        self._to_do = [settings for settings in nearby if repr(settings) not in self.ready]
        last_move, self._moved = self._moved, time.monotonic()
        self._later(PAINT / 10 if self._moved - last_move < HURRY else PAINT)

    def _later(self, delay: float) -> None:
        if self._timer:
            self._timer.cancel()
        with suppress(RuntimeError):  # outside a kernel there is no loop, and no idle time
            self._timer = asyncio.get_running_loop().call_later(delay, self._work_on_one)

    def _work_on_one(self) -> None:
        if self._to_do and self._took < SLOW and self._cells_run == cells_run():
            with suppress(Exception):  # it is raised again, and shown, if the learner does go there
                self.get(self._to_do.pop(0))
            self._later(PAUSE)


def cells_run() -> int:
    return int(getattr(get_ipython(), "execution_count", 0))


def neighbours(controls: dict[str, Any], now: Settings, before: Settings) -> list[Settings]:
    """The settings one key press away. The slider that has just moved comes first."""
    moved_first = sorted(controls, key=lambda name: now[name] == before.get(name))
    return [now | {name: value} for name in moved_first for value in _next_values(controls[name])]


def _next_values(slider: Any) -> Iterator[Any]:
    for step in (1, -1):
        if isinstance(slider, widgets.SelectionSlider):
            if 0 <= slider.index + step < len(slider.options):
                yield slider.options[slider.index + step][1]
        elif isinstance(slider, widgets.IntSlider | widgets.FloatSlider):
            value = round(slider.value + step * slider.step, 10)
            if slider.min <= value <= slider.max:
                yield value


def is_built_in(value: Any) -> bool:
    """A plain value or one of the kit's functions. A learner's code runs only when the learner asks."""
    if isinstance(value, partial):
        return all(map(is_built_in, [value.func, *value.args, *value.keywords.values()]))
    home = getattr(value, "__globals__", {}).get("__name__", "")  # `wraps` copies __module__, but not this
    return isinstance(value, str | int | float | None) or home.startswith("ctxkit.")
