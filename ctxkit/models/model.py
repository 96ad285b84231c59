"""The interface that strategies call. It enforces the window and records every call."""

import re
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from copy import copy
from typing import Any, Self, TypeVar

from ctxkit.errors import require_whole
from ctxkit.models import prompts, structured
from ctxkit.models.blocks import (
    FRAME,
    Block,
    Notes,
    as_items,
    chat_part,
    item_text,
    message_block,
    read_within,
    request_tokens,
    text_block,
)
from ctxkit.models.calls import Call, Fate
from ctxkit.models.requests import Embedder, ModelError, Reply, Request, Schema
from ctxkit.tokens import count_text

NO_LIMIT = 10**9
T = TypeVar("T")


class Model:
    """What every model can do. A particular model supplies `name` and `complete`."""

    name = "model"
    embedder: Embedder | None = None  # a server's own embeddings, in place of the built-in ones

    def __init__(self) -> None:
        self.limit = NO_LIMIT
        self.turn: int | None = None
        self.lane = "main"
        self.calls: list[Call] = []

    def complete(self, request: Request) -> Reply:
        raise NotImplementedError

    def executor(self) -> Executor | None:
        """Where independent calls run, if not one after another."""
        return None

    def summarize(self, items: Any, budget: int = 150, question: str = "", step: str = "summary") -> str:
        """A summary of at most `budget` tokens, which favours what bears on the question if there is one."""
        require_whole("budget", budget, 1)
        instruction = prompts.SUMMARIZE.format(words=max(1, budget * 2 // 3))
        return self.ask("summarize", instruction, items, budget, question, step)

    def remember(self, items: Any, known: Sequence[str] = (), step: str = "remember") -> dict[str, str]:
        """The facts in a conversation as keys and values. An update reuses its key from `known`."""
        keys = "Known keys: " + "; ".join(known) if known else ""
        reply = self.ask("remember", prompts.REMEMBER, items, 200, keys, step)
        return dict(re.findall(r"(?m)^[-*\s]*([^:\n]+): *(\S.*)$", reply))

    def extract(
        self, items: Any, schema: Schema, question: str = "", step: str = "extract"
    ) -> list[dict[str, Any]]:
        """Records with the schema's fields, and None for what is not stated."""
        return self.examine(items, schema, question, step).records

    def examine(
        self, items: Any, schema: Schema, question: str = "", step: str = "extract"
    ) -> structured.Findings:
        """`extract`, with what became of each item as well."""
        instruction, form = structured.extraction(schema)
        if not (items := as_items(items)):
            return structured.Findings([], [])
        budget = structured.reply_budget(schema, len(items))
        self.ask("extract", instruction, structured.numbered(items), budget, question, step, form, schema)
        return self._parse(lambda call: structured.findings(call, schema, len(items)))

    def classify(self, items: Any, category: str, step: str = "classify") -> list[float]:
        """How surely each item is of the category, from 0 to 1. One that lay past the window scores 0."""
        instruction, form = structured.classification(category)
        if not (items := as_items(items)):
            return []
        budget, wanted = 20 + 8 * len(items), {"category": category}
        self.ask("classify", instruction, structured.numbered(items), budget, "", step, form, wanted)
        return self._parse(lambda call: structured.scores(call, len(items)))

    def answer(self, items: Any, question: str, budget: int = 150, step: str = "answer") -> str:
        return self.ask("answer", prompts.ANSWER, items, budget, question, step)

    def ask(
        self,
        task: str,
        instruction: str,
        items: Any,
        budget: int,
        question: str,
        step: str,
        schema: dict[str, Any] | None = None,
        wanted: Schema | None = None,
    ) -> str:
        """The one way to a model: read what fits in the window, reply, and record it."""
        system, closing = _frame(instruction, question)
        read, unread = read_within(self.blocks(items), self.room(question, instruction))
        prompt = (system, *read, *closing)
        loss = Fate.FILTERED if task == "classify" else Fate.SUMMARIZED
        call = Call(step, task, loss, prompt, unread, turn=self.turn, lane=self.lane)
        try:
            reply = self.complete(
                Request(task, prompt, tuple(b.text for b in read), budget, question, schema, wanted)
            )
        except ModelError as error:
            call.note = f"Failed: {error}"
            self.calls.append(call)
            raise
        call.wrote, call.note = [reply.text], reply.note
        call.tokens_in = reply.tokens_in or request_tokens(prompt)
        call.tokens_out = reply.tokens_out or count_text(reply.text)
        self.calls.append(call)
        return Notes(reply.text)

    def record(self, step: str, before: Any, after: Any = (), loss: str = Fate.FILTERED) -> None:
        """Record a step in plain code, so that what it drops is blamed on it."""
        read = [
            Block("input", item_text(i).strip(), 0, None, getattr(i, "id", None)) for i in as_items(before)
        ]
        wrote = [item_text(item).strip() for item in as_items(after)]
        self.calls.append(Call(step, "code", Fate(loss), read, (), wrote, turn=self.turn, lane=self.lane))

    def room(self, question: str = "", instruction: str = prompts.ANSWER) -> int:
        """The tokens that a call has left for context; by default, the answering call."""
        system, closing = _frame(instruction, question)
        needed = FRAME + sum(block.tokens for block in (system, *closing))
        require_whole("limit", self.limit, needed + 1, why=", since the instruction and question come first")
        return self.limit - needed

    def blocks(self, items: Any) -> list[Block]:
        """The items as a prompt holds them, each with its count of tokens."""
        blocks = (text_block(self._part(i), item_text(i), getattr(i, "id", None)) for i in as_items(items))
        return [block for block in blocks if block.text]

    def fork(self, limit: int | None = None) -> Self:
        """The same model with a record of its own, for one run or one task."""
        model = copy(self)
        model.limit, model.calls = limit or self.limit, []
        return model

    def _parse(self, parse: Callable[[Call], T]) -> T:
        """Read the last call's reply. If it is of no use, the record says so too."""
        call = self.calls[-1]
        try:
            return parse(call)
        except ValueError as error:
            cause = f"The reply of {self.name} is unusable: {error}. It began {call.reply[:60]!r}."
            message = " ".join(filter(None, [cause, call.note, "Try fewer items a call, or another model."]))
            call.note = f"Failed: {message}"
            raise ModelError(message) from None

    def _part(self, item: Any) -> str:
        if isinstance(item, dict):
            return chat_part(item) if "role" in item else "memory"
        # Notes that were joined or wrapped are a plain string again, but one that holds the latest reply.
        latest = (
            self.calls[-1].reply if isinstance(item, str) and self.calls and self.calls[-1].tokens_out else ""
        )
        return "memory" if isinstance(item, Notes) or (latest and latest in item) else "input"


def require_model(name: str, value: object) -> None:
    if not isinstance(value, Model):
        raise TypeError(f"{name}={value!r:.60} is not a model: pass one such as ck.OfflineModel().")


def _frame(instruction: str, question: str) -> tuple[Block, list[Block]]:
    system = message_block({"role": "system", "content": instruction}, "system")
    return system, [text_block("input", question)] if question.strip() else []
