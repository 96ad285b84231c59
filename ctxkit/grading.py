"""`ctxkit grade`: run each learner's notebooks, and mark their answers with the course's own checks."""

import os
import sys
import time
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError

from ctxkit.paths import LESSONS
from ctxkit.tables import Table

WARNING = "This runs the learners' code with your rights. Use a machine that you can throw away."
MARKS = {"Solved": "solved", "Not yet:": "wrong", "Not yet.": "not tried"}  # by how a check's result starts


def grade(folder: Path, seconds: int) -> Table:
    """A row for each learner's folder, and a column for each exercise of the lessons handed in."""
    print(WARNING, file=sys.stderr)
    learners = sorted(each for each in folder.iterdir() if each.is_dir() and not each.name.startswith("."))
    handed_in = {
        lesson: {learner: min(learner.rglob(lesson.name), default=None) for learner in learners}
        for lesson in sorted(LESSONS.glob("*.ipynb"))
    }
    rows: dict[Path, dict[str, str]] = {learner: {"learner": learner.name} for learner in learners}
    for lesson, copies in handed_in.items():
        cells = _read(lesson).cells
        checks = [
            check.source for cell, check in pairwise(cells) if "exercise" in cell.metadata.get("tags", ())
        ]
        for learner, copy in copies.items() if any(copies.values()) else ():
            marks = _marks(copy, checks, seconds) if copy else ["missing"] * len(checks)
            rows[learner] |= {f"{lesson.name[:2]}.{n}": mark for n, mark in enumerate(marks, 1)}
    if all(len(row) == 1 for row in rows.values()):
        raise ValueError(f"{folder} needs a folder for each learner, with notebooks named as ours are.")
    return Table(rows.values())


def _marks(path: Path, checks: list[str], seconds: int) -> list[str]:
    """The learner's cells run first, and then the checks. Their own copies of the checks do not count."""
    deadline = time.monotonic() + seconds
    try:
        code = [cell.source for cell in _read(path).cells if cell.cell_type == "code"]
        theirs = [source for source in code if source not in checks]
        notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, theirs + checks)))
        client = NotebookClient(
            notebook,
            allow_errors=True,
            timeout_func=lambda _: max(1, int(deadline - time.monotonic())),
            shutdown_kernel="immediate",
            store_widget_state=False,
        )
        with TemporaryDirectory() as scratch:  # and with no key, so that marking spends nothing
            keyless = {name: value for name, value in os.environ.items() if not name.startswith("OPENAI_")}
            client.execute(cwd=scratch, env=keyless)
    except Exception as error:  # whatever is wrong with one notebook, the others are marked
        mark = "timed out" if isinstance(error, CellTimeoutError) else "broken"
        print(f"{path}: {mark} ({type(error).__name__})", file=sys.stderr)
        return [mark] * len(checks)
    results = [
        cell.outputs[-1].get("data", {}).get("text/plain", "") if cell.outputs else ""
        for cell in notebook.cells
    ]
    return [next((MARKS[s] for s in MARKS if text.startswith(s)), "error") for text in results[len(theirs) :]]


def _read(path: Path) -> Any:
    return nbformat.reads(path.read_text(encoding="utf-8-sig"), 4)
