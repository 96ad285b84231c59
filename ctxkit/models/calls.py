"""The record of a call: what it read, what lay past the window, and what it wrote."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from ctxkit.models.blocks import PARTS, Block, to_messages
from ctxkit.tokens import Message


class Fate(StrEnum):
    KEPT = "kept"
    TRUNCATED = "truncated"
    SPLIT = "split across chunks"
    FILTERED = "filtered out"
    NOT_RETRIEVED = "not retrieved"
    SUMMARIZED = "summarized away"
    CLEARED = "cleared"
    STALE = "stale"
    DISTORTED = "distorted"


@dataclass(slots=True)
class Call:
    """One call to a model, or one step in plain code, which costs no tokens."""

    step: str  # its name in the strategy, such as "notes"
    task: str  # "summarize", "answer" and so on; "code" for plain code
    loss: Fate  # the fate of a fact that goes in and does not come out
    read: Sequence[Block] = field(repr=False)
    unread: Sequence[Block] = field(default=(), repr=False)  # what lay past the window
    wrote: Sequence[str] = field(default=(), repr=False)
    tokens_in: int = 0
    tokens_out: int = 0
    turn: int | None = None  # in a chat, the turn that it served
    lane: str = "main"  # a sub-agent has a lane of its own
    note: str = ""  # anything unusual, such as a reply that was cut off or a failure
    inferred: bool = field(default=False, repr=False)  # `run` saw the strategy's own code drop something

    @property
    def messages(self) -> list[Message]:
        """The request, as an API takes it."""
        return to_messages(self.read)

    @property
    def prompt(self) -> str:
        return "\n\n".join(block.text for block in self.read)

    @property
    def reply(self) -> str:
        return "\n\n".join(self.wrote)

    @property
    def tokens_unread(self) -> int:
        return sum(block.tokens for block in self.unread)

    @property
    def parts(self) -> dict[str, int]:
        """Input tokens by what they were spent on. The request's framing goes under system."""
        tokens = dict.fromkeys(PARTS, 0)
        if self.task != "code":
            for block in self.read:
                tokens[block.part] += block.tokens
            tokens["system"] += self.tokens_in - sum(tokens.values())
        return tokens
