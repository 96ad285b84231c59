"""A lab's cache of runs. It fills while the kernel is idle, so that the next move finds its run ready."""

import asyncio
import dis
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from types import CodeType, FunctionType, ModuleType
from typing import Any

from IPython.core.getipython import get_ipython

from ctxkit.jobs import Held, Job, working
from ctxkit.runs import Run

Task = tuple[str, Callable[[], Run]]  # a run's key, and the way to make it
Move = list[Task]  # the runs of one setting
Listener = Callable[[list[Run]], None]

CAPACITY = 150  # runs
IDLE_WORK = 4.0  # seconds of the processor after each move, since Binder has only one core
SLOW = 0.3  # seconds; a run this long would make the learner wait, so after three a lab works ahead no more
PAINT = 0.1  # seconds after a move, in which the browser has the processor
BREATH = 0.005  # seconds between runs, in which a move can come in
STILL = 2.0  # seconds since a move, after which the far settings are worked out too

HARMLESS = {"ctxkit", "collections", "functools", "itertools", "math", "operator", "re", "statistics"}
EFFECTS = {"print", "open", "input", "display", "exec", "eval", "globals", "__import__", "get_ipython"}


class Ahead:
    """It forgets everything when any cell is run, since a cell can change the data or the code."""

    def __init__(self) -> None:
        self.ready: dict[str, Run] = {}
        self._cells_run, self._seconds, self._slow = cells_run(), 0.0, 0
        self._work: asyncio.Task[None] | None = None

    def get(self, key: str, make: Callable[[], Run]) -> Run:
        self._forget_if_stale()
        if (run := self.ready.pop(key, None)) is None:
            _ = (run := make()).verdicts
        self.ready[key] = run
        if len(self.ready) > CAPACITY:
            del self.ready[next(iter(self.ready))]
        return run

    def expect(self, ways: list[Iterator[Move]], likely: Listener, moved: bool) -> None:
        """Work along each way that a control can go. `likely` gets the moves of the first control."""
        self._forget_if_stale()
        if self._work:
            self._work.cancel()
        with suppress(RuntimeError):  # outside a kernel there is no loop, and no idle time
            self._work = asyncio.get_running_loop().create_task(self._fill(ways, likely, STILL * moved))

    def _forget_if_stale(self) -> None:
        if self._cells_run != cells_run():
            self._cells_run, self.ready = cells_run(), {}

    async def _fill(self, ways: list[Iterator[Move]], likely: Listener, wait: float) -> None:
        self._seconds = IDLE_WORK
        await asyncio.sleep(PAINT)
        for n, way in enumerate(ways):  # what is a key press away
            if (move := next(way, None)) and await self._prepare(move) and n < 2:
                likely([self.ready[key] for key, _ in move])
        await asyncio.sleep(wait)
        for n, way in enumerate(ways):  # what is a click away
            for move in way:
                is_new = any(key not in self.ready for key, _ in move)
                if not await self._prepare(move):
                    break
                if is_new and n < 2:
                    likely([self.ready[key] for key, _ in move])

    async def _prepare(self, move: Move) -> bool:
        """False if the work should go no further this way."""
        for key, make in [task for task in move if task[0] not in self.ready]:
            if self._seconds <= 0 or self._slow > 2 or self._cells_run != cells_run():
                return False
            started = time.thread_time()
            with suppress(Exception, Held), working(Job(may_spend=False)):  # an error shows if one goes there
                self.get(key, make)
            self._seconds -= (took := time.thread_time() - started)
            self._slow += took > SLOW
            await asyncio.sleep(BREATH)
            if took > SLOW:
                return False
        return all(key in self.ready for key, _ in move)


def cells_run() -> int:
    return int(getattr(get_ipython(), "execution_count", 0))


def is_harmless(value: Any, seen: tuple[Any, ...] = ()) -> bool:
    """Can it run unasked? Only if it reaches nothing but plain values, the kit and a few pure libraries."""
    if isinstance(value, partial):
        return all(is_harmless(each, seen) for each in [value.func, *value.args, *value.keywords.values()])
    if isinstance(value, dict):  # a schema
        return bool(value) and all(isinstance(each, str) for each in value.values())
    if isinstance(value, ModuleType):
        return value.__name__.partition(".")[0] in HARMLESS
    if not isinstance(value, FunctionType):
        home = (value if isinstance(value, type) else type(value)).__module__
        return isinstance(value, str | int | float | None) or home.partition(".")[0] in HARMLESS
    if value in seen or value.__globals__.get("__name__", "").partition(".")[0] in HARMLESS:
        return True
    steps = list(_steps(value.__code__))
    names = {step.argval for step in steps if step.opname == "LOAD_GLOBAL"}
    reached = [value.__globals__.get(name) for name in names] + list(value.__defaults__ or ())
    reached += [cell.cell_contents for cell in value.__closure__ or ()]
    reaches_out = names & EFFECTS or any(step.opname in ("IMPORT_NAME", "STORE_GLOBAL") for step in steps)
    return not reaches_out and all(is_harmless(each, (*seen, value)) for each in reached)


def _steps(code: CodeType) -> Iterator[dis.Instruction]:
    for step in dis.get_instructions(code):
        yield from _steps(step.argval) if isinstance(step.argval, CodeType) else [step]
