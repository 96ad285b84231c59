"""Running independent tasks, here or on any executor, with the same results and the same record."""

from collections.abc import Callable, Iterable
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from typing import Any, TypeVar

from ctxkit.errors import require_many
from ctxkit.garbage import seldom_collected
from ctxkit.models.calls import Call
from ctxkit.models.model import Model
from ctxkit.models.requests import FatalModelError
from ctxkit.progress import track

T = TypeVar("T")
R = TypeVar("R")


@dataclass(frozen=True)
class Failure:
    """Stands in for the result of a task that raised."""

    error: Exception


def try_each(
    task: Callable[[T, Model], R],
    items: Iterable[T],
    model: Model,
    executor: Executor | None = None,
    label: str = "tasks",
) -> list[R | Failure]:
    """`task(item, model)` for each item, in order. One that fails gives a Failure, unless all do."""
    results = _gather(task, items, model, executor, label, keep_going=True)
    if results and all(isinstance(result, Failure) for result in results):
        raise results[0].error
    return results


def each(
    task: Callable[[T, Model], R],
    items: Iterable[T],
    model: Model,
    executor: Executor | None = None,
    label: str = "tasks",
) -> list[R]:
    """`task(item, model)` for each item, in order. The first failure is raised."""
    return _gather(task, items, model, executor, label, keep_going=False)


@seldom_collected()
def _gather(
    task: Callable[..., Any],
    items: Iterable[Any],
    model: Model,
    executor: Executor | None,
    label: str,
    keep_going: bool,
) -> list[Any]:
    require_many(items)
    if executor is not None and not isinstance(executor, Executor):
        raise TypeError(
            f"executor={executor!r:.60} is not an executor: pass one such as ThreadPoolExecutor(8)."
        )
    items, executor = list(items), executor or model.executor()
    futures = [executor.submit(_attempt, task, item, model.fork()) for item in items] if executor else []
    outcomes = map(_outcome, futures) if executor else (_attempt(task, i, model.fork()) for i in items)
    results = []
    try:
        for result, calls in track(outcomes, label, len(items)):
            model.calls += calls
            if isinstance(result, Failure) and (not keep_going or isinstance(result.error, FatalModelError)):
                raise result.error
            results.append(result)
    finally:  # after an error or an interrupt, what has not started never starts
        for future in futures[len(results) :]:
            future.cancel()
    return results


def _outcome(future: Future[tuple[Any, list[Call]]]) -> tuple[Any, list[Call]]:
    try:
        return future.result()
    except Exception as error:  # not the task's own error: its worker died, or it could not be sent
        return Failure(error), []


def _attempt(task: Callable[..., Any], item: Any, model: Model) -> tuple[Any, list[Call]]:
    try:
        return task(item, model), model.calls
    except Exception as error:
        return Failure(error), model.calls
