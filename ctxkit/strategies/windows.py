"""Reading a long run of emails a few at a time."""

from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial
from typing import Any, TypeVar

from ctxkit.errors import require_many, require_whole
from ctxkit.models.model import Model
from ctxkit.models.tasks import each
from ctxkit.progress import track
from ctxkit.strategies.knobs import EveryWindows, NoteTokens, Overlap, SummaryTokens, WindowSize
from ctxkit.strategies.reduce import condense

T = TypeVar("T")


def windows(items: Sequence[T], size: int, overlap: int = 0) -> list[Sequence[T]]:
    """Runs of `size` items, each starting with the last `overlap` of the one before."""
    require_many(items)
    require_whole("size", size, 1)
    require_whole("overlap", overlap, 0, size - 1, why=f", since it must be less than size={size}")
    starts = range(0, max(1, len(items) - overlap), size - overlap)
    return [items[start : start + size] for start in starts if items]


def sliding_window(
    emails: Sequence[Any],
    question: str,
    model: Model,
    size: WindowSize = 4,
    overlap: Overlap = 2,
    note_tokens: NoteTokens = 160,
    executor: Executor | None = None,
) -> list[str]:
    """Take notes on overlapping windows of emails, then synthesize the notes."""
    require_whole("note_tokens", note_tokens, 1)
    notes = each(partial(notes_on, note_tokens), windows(emails, size, overlap), model, executor, "notes")
    return condense(notes, model.room(question), model, step="synthesis")


def notes_on(budget: int, window: Sequence[Any], model: Model) -> str:
    return model.summarize(window, budget, step="notes")


def rolling_summary(
    emails: Sequence[Any],
    question: str,
    model: Model,
    size: WindowSize = 20,
    overlap: Overlap = 0,
    every: EveryWindows = 4,
    note_tokens: NoteTokens = 350,
    summary_tokens: SummaryTokens = 6_500,
) -> str:
    """Take notes on overlapping windows, and fold them into a running summary every few windows."""
    require_whole("every", every, 1)
    require_whole("note_tokens", note_tokens, 1)
    require_whole("summary_tokens", summary_tokens, 1)
    summary = ""
    for batch in track(windows(windows(emails, size, overlap), every), "folds"):
        notes = [model.summarize(window, note_tokens, step="notes") for window in batch]
        summary = model.summarize([summary, *notes], summary_tokens, step="summary")
    return summary
