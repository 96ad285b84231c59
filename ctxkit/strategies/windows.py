"""Reading a long run of emails a few at a time: sliding windows, and rolling and progressive summaries."""

from collections.abc import Sequence
from typing import Annotated, Any

import ctxkit as ck
from ctxkit.knobs import Knob, checked, require_many, require_whole

WindowSize = Annotated[int, Knob("Window size (emails)", 1, 40)]
Overlap = Annotated[int, Knob("Overlap (emails)", 0, 10)]
NoteTokens = Annotated[int, Knob("Notes per window (tokens)", 20, 600, 20)]


def windows[T](items: Sequence[T], size: int, overlap: int = 0) -> list[Sequence[T]]:
    """Runs of `size` items, each starting with the last `overlap` of the one before."""
    require_many(items)
    require_whole("size", size, 1)
    require_whole("overlap", overlap, 0, size - 1, why=f", since it must be less than size={size}")
    starts = range(0, max(1, len(items) - overlap), size - overlap)
    return [items[start : start + size] for start in starts if items]


@checked
def rolling_summary(
    emails: Sequence[Any],
    question: str,
    model: ck.Model,
    size: WindowSize = 20,
    overlap: Overlap = 0,
    every: Annotated[int, Knob("Summarize every (windows)", 1, 20)] = 4,
    note_tokens: NoteTokens = 350,
    summary_tokens: Annotated[int, Knob("Summary (tokens)", 100, 7_500, 100)] = 6_500,
) -> str:
    """Take notes on overlapping windows, and fold them into a running summary every few windows.

    size: emails in a window
    overlap: emails shared with the window before
    every: windows between two folds
    note_tokens: the longest notes on a window
    summary_tokens: the longest summary
    """
    summary = ""
    for batch in ck.windows(ck.windows(emails, size, overlap), every):
        notes = model.each(model.summarize, batch, note_tokens, step="notes")
        summary = model.summarize([summary, *notes], summary_tokens, step="summary")
    return summary


@checked
def sliding_window(
    emails: Sequence[Any],
    question: str,
    model: ck.Model,
    size: WindowSize = 4,
    overlap: Overlap = 2,
    note_tokens: NoteTokens = 160,
) -> str:
    """Take notes on overlapping windows of emails, then synthesize the notes.

    size: emails in a window
    overlap: emails shared with the window before
    note_tokens: the longest notes on a window
    """
    notes = model.each(model.summarize, ck.windows(emails, size, overlap), note_tokens, step="notes")
    return ck.summarize_tree(notes, model.room(question) - 2, model, fan_in=None, step="synthesis")


@checked
def progressive_summary(
    emails: Sequence[Any],
    question: str,
    model: ck.Model,
    group: Annotated[int, Knob("Group size (summaries)", 2, 30, least=2)] = 10,
    sentence_tokens: Annotated[int, Knob("Each message (tokens)", 20, 120, 10)] = 50,
    summary_tokens: Annotated[int, Knob("Each summary (tokens)", 100, 1_500, 50)] = 350,
) -> str:
    """A sentence for each email, a summary for each group of those, and so on until one is left.

    group: texts that one summary stands for
    sentence_tokens: the longest sentence on an email
    summary_tokens: the longest summary, at any level
    """
    sentences = model.each(model.summarize, emails, sentence_tokens, step="sentence")
    return ck.summarize_tree(sentences, summary_tokens, model, fan_in=group)


@checked
def fact_check(
    emails: Sequence[Any],
    question: str,
    model: ck.Model,
    k: Annotated[int, Knob("Originals fetched (k)", 1, 10)] = 3,
) -> list[Any]:
    """The originals that best match a question or claim, oldest first, so that a correction comes last.

    k: how many are fetched
    """
    found = set(map(id, ck.retrieve(emails, question, model, k, method="keywords")))
    return [email for email in emails if id(email) in found]
