"""Coverage: what became of every message, so that a skipped one shows as a gap and not as silence."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from ctxkit.calls import ModelError
from ctxkit.structured import Findings, Outcome

GAPS = (Outcome.SKIPPED, Outcome.FAILED, Outcome.UNREAD)
_BEST_FIRST = (Outcome.RECORD, Outcome.NONE, Outcome.FILTERED, *GAPS)


@dataclass(repr=False)
class Coverage:
    """Starts with every message never read. A message that is read twice keeps its better outcome."""

    messages: Sequence[Any]
    errors: list[str] = field(default_factory=list)  # of the tasks that failed

    def __post_init__(self) -> None:
        self.outcomes = dict.fromkeys(map(_key, self.messages), Outcome.UNREAD)

    def mark(self, message: Any, outcome: Outcome) -> None:
        key = _key(message)
        self.outcomes[key] = min(self.outcomes[key], outcome, key=_BEST_FIRST.index)

    def add(self, chunk: Sequence[Any], result: Findings | Exception) -> None:
        """Note what one task made of its chunk."""
        if isinstance(result, Exception):
            self.errors.append(f"{type(result).__name__}: {result}")
            result = Findings([], [Outcome.FAILED] * len(chunk))
        for message, outcome in zip(chunk, result.outcomes, strict=True):
            self.mark(message, outcome)

    def require_a_verdict(self) -> None:
        """If no message was read there is nothing to keep, and an error says more than an empty report."""
        seen = set(self.outcomes.values())
        if self.errors and seen <= {Outcome.FILTERED, Outcome.FAILED}:
            raise ModelError(f"Every call failed. The first: {self.errors[0]}")
        if seen == {Outcome.UNREAD}:
            raise ValueError("No call had room for one whole item: use a larger limit, or ck.chunk.")

    def having(self, *outcomes: str) -> list[Any]:
        """The messages with any of these outcomes."""
        wanted = set(map(Outcome, outcomes))
        return [message for message in self.messages if self.outcomes[_key(message)] in wanted]

    @property
    def gaps(self) -> list[Any]:
        """The messages on which there is no verdict: the ones to try again."""
        return self.having(*GAPS)

    @property
    def counts(self) -> dict[str, int]:
        counts = Counter(self.outcomes[_key(message)] for message in self.messages)
        return {outcome.value: counts[outcome] for outcome in _BEST_FIRST if counts[outcome]}

    @property
    def warning(self) -> list[str]:
        """A line for the answering call if there are gaps, and none if there are not."""
        gaps = ", ".join(f"{count:,} {name}" for name, count in self.counts.items() if name in GAPS)
        return [f"Incomplete, so tell the user. Of {len(self.messages):,} messages: {gaps}."] if gaps else []

    def __str__(self) -> str:
        """As the answering call reads it."""
        return "".join(self.warning) or f"All {len(self.messages):,} messages are accounted for."

    def __repr__(self) -> str:
        counts = ", ".join(f"{name} {count:,}" for name, count in self.counts.items())
        return f"<Coverage of {len(self.messages):,} messages: {counts or 'none'}>"


def _key(message: Any) -> str:
    return getattr(message, "id", None) or str(message)
