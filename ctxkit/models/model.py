"""The interface that strategies call. It enforces the window and records every call."""

import re
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any, Self

from ctxkit.errors import require_whole
from ctxkit.models import prompts
from ctxkit.models.blocks import (
    FRAME,
    Block,
    as_items,
    chat_part,
    item_text,
    message_block,
    read_within,
    request_tokens,
    text_block,
)
from ctxkit.models.calls import Call, Fate
from ctxkit.tokens import count_text

NO_LIMIT = 10**9


@dataclass(frozen=True)
class Request:
    """One task. An LLM reads its `blocks`; the offline model works from the other fields."""

    task: str
    blocks: tuple[Block, ...]  # the whole prompt
    texts: tuple[str, ...]  # the material alone
    budget: int  # the most tokens that the reply may take
    question: str = ""


class Model:
    """What every model can do. A particular model supplies `name` and `complete`."""

    name = "model"

    def __init__(self) -> None:
        self.limit = NO_LIMIT
        self.turn: int | None = None
        self.lane = "main"
        self.calls: list[Call] = []
        self._written: dict[str, None] = {}  # its replies in order, to tell notes from raw input

    def complete(self, request: Request) -> str:
        raise NotImplementedError

    def fresh(self, limit: int) -> Self:
        """The same model with an empty record and a window of `limit` tokens."""
        model = copy(self)
        model.limit, model.calls, model._written = limit, [], {}
        return model

    def summarize(self, items: Any, budget: int = 150, question: str = "", step: str = "summary") -> str:
        """A summary of at most `budget` tokens, which favours what bears on the question if there is one."""
        require_whole("budget", budget, 1)
        instruction = prompts.SUMMARIZE.format(words=max(1, budget * 2 // 3))
        return self._ask("summarize", instruction, items, budget, question, step)

    def remember(self, items: Any, known: Sequence[str] = (), step: str = "remember") -> dict[str, str]:
        """The facts in a conversation as keys and values. An update reuses its key from `known`."""
        keys = "Known keys: " + "; ".join(known) if known else ""
        reply = self._ask("remember", prompts.REMEMBER, items, 200, keys, step)
        return dict(re.findall(r"(?m)^[-*\s]*([^:\n]+): *(\S.*)$", reply))

    def answer(self, items: Any, question: str, budget: int = 150, step: str = "answer") -> str:
        return self._ask("answer", prompts.ANSWER, items, budget, question, step)

    def record(self, step: str, before: Any, after: Any = (), loss: str = Fate.FILTERED) -> None:
        """Record a step in plain code, so that what it drops is blamed on it."""
        read = [
            Block("input", item_text(i).strip(), 0, None, getattr(i, "id", None)) for i in as_items(before)
        ]
        wrote = [item_text(item).strip() for item in as_items(after)]
        self.calls.append(Call(step, "code", Fate(loss), read, (), wrote, turn=self.turn, lane=self.lane))

    def room(self, question: str = "") -> int:
        """The tokens that the answering call has left for context."""
        return self._room(*_frame(prompts.ANSWER, question))

    def blocks(self, items: Any) -> list[Block]:
        """The items as a prompt holds them, each with its count of tokens."""
        blocks = (text_block(self._part(i), item_text(i), getattr(i, "id", None)) for i in as_items(items))
        return [block for block in blocks if block.text]

    def _ask(self, task: str, instruction: str, items: Any, budget: int, question: str, step: str) -> str:
        system, closing = _frame(instruction, question)
        read, unread = read_within(self.blocks(items), self._room(system, closing))
        prompt = (system, *read, *closing)
        reply = self.complete(Request(task, prompt, tuple(block.text for block in read), budget, question))
        tokens = request_tokens(prompt), count_text(reply)
        self.calls.append(
            Call(step, task, Fate.SUMMARIZED, prompt, unread, [reply], *tokens, self.turn, self.lane)
        )
        if reply:
            self._written[reply] = None
        return reply

    def _room(self, system: Block, closing: list[Block]) -> int:
        needed = FRAME + sum(block.tokens for block in (system, *closing))
        require_whole("limit", self.limit, needed + 1, why=", since the instruction and question come first")
        return self.limit - needed

    def _part(self, item: Any) -> str:
        if isinstance(item, dict):
            return chat_part(item) if "role" in item else "memory"
        if isinstance(item, str) and self._written:
            return "memory" if item in self._written or next(reversed(self._written)) in item else "input"
        return "input"


def _frame(instruction: str, question: str) -> tuple[Block, list[Block]]:
    system = message_block({"role": "system", "content": instruction}, "system")
    return system, [text_block("input", question)] if question.strip() else []
