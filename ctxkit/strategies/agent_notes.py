"""Notes in a file outside the window, read back when they are needed."""

import shutil
import tempfile
import weakref
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ctxkit.models.calls import Fate
from ctxkit.models.compress import compress
from ctxkit.models.model import Model
from ctxkit.sources.chats import join_turns, message_text
from ctxkit.strategies.agent_steps import START, clear_results, split_steps, tools_of, used_results
from ctxkit.strategies.history import with_note
from ctxkit.tokens import Message

FINDING_TOKENS = 100  # written for each result
RECALL_TOKENS = 500  # read back at a time


class NotesFile:
    """A file in a temporary folder. The folder goes when this object does, or when Python exits."""

    def __init__(self) -> None:
        self.path = Path(tempfile.mkdtemp(prefix="ctxkit-notes-")) / "notes.txt"
        weakref.finalize(self, shutil.rmtree, self.path.parent, ignore_errors=True)
        self.path.touch()

    def add(self, text: str) -> None:
        with self.path.open("a", encoding="utf-8", errors="replace") as file:
            file.write(text + "\n")

    def read(self) -> str:
        return self.path.read_text(encoding="utf-8")


def take_notes(
    messages: Sequence[Message], model: Model, state: dict[str, Any], keep: int = 3
) -> list[Message]:
    """File the findings of each used result and clear it. A new request or task reads some back."""
    file = state["notes"] = state.get("notes") or NotesFile()
    results = used_results(messages, keep)
    context = clear_results(messages, model, keep)
    for result in results:
        findings = model.summarize(result, FINDING_TOKENS, step="take notes")
        file.add(findings)
        model.record("file notes", findings, loss=Fate.NOT_RETRIEVED)

    head, older, newest = split_steps(context, 1)
    if newest and (newest[0][0]["role"] == "user" or START in tools_of(newest[0])) and (filed := file.read()):
        recalled = compress(filed, RECALL_TOKENS, question=message_text(newest[0][0]))
        model.record("read notes", filed, recalled, Fate.NOT_RETRIEVED)
        head = with_note(head, "memory", recalled)
    return head + join_turns(older + newest)
