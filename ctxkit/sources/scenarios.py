"""A scenario: data, a question about it, the facts that answer it, and the window to do it in."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ctxkit.errors import require_whole
from ctxkit.sources.chats import is_chat, message_text
from ctxkit.sources.facts import Fact


@dataclass(frozen=True, eq=False, repr=False)
class Scenario:
    name: str
    data: Sequence[Any]  # emails or texts, or the messages of a chat
    question: str
    facts: Sequence[Fact]
    limit: int = 8_000  # the most tokens that one call can read
    score: Callable[[list[Any]], dict[str, Any]] | None = None  # marks a computed answer, given the context
    missing: Sequence[Fact] = ()  # facts that were given but are not in the data, and so are not judged
    code: str = field(default="", init=False)  # the call that makes it, if ctxkit does

    def __post_init__(self) -> None:
        # Tuples, so that no strategy or experiment can change a scenario under another.
        object.__setattr__(self, "data", (self.data,) if isinstance(self.data, str) else tuple(self.data))
        object.__setattr__(self, "facts", tuple(self.facts))
        require_whole("limit", self.limit, 1)
        if not self.data:
            raise ValueError(f"The data of {self.name!r} is empty: give at least one email, text or message.")
        if not self.facts:
            raise ValueError(f"{self.name!r} has no facts to judge: give at least one.")

    def made_by(self, code: str) -> "Scenario":
        object.__setattr__(self, "code", code)
        return self

    @property
    def is_chat(self) -> bool:
        return is_chat(self.data)

    @cached_property
    def positions(self) -> dict[str, int]:
        """Where each source stands in the data."""
        return {source: n for n, source in enumerate(_ids(self.data))}

    def position(self, fact: Fact) -> int:
        """Where the last of a fact's sources stands."""
        return max((self.positions.get(source, 0) for source in fact.sources), default=0)

    def source_text(self, source: str) -> str:
        item = self.data[self.positions[source]]
        return message_text(item) if self.is_chat else str(item)

    def __repr__(self) -> str:
        items = "messages" if self.is_chat else "texts" if isinstance(self.data[0], str) else "emails"
        automatic = "automatic " if self.facts[0].automatic else ""
        return (
            f"<Scenario {self.name!r}: {len(self.data):,} {items}, {len(self.facts)} {automatic}facts, "
            f"a window of {self.limit:,} tokens>"
        )


def texts_by_id(data: Sequence[Any]) -> dict[str, str]:
    return dict(zip(_ids(data), map(message_text if is_chat(data) else str, data), strict=True))


def _ids(data: Sequence[Any]) -> list[str]:
    """What has no id of its own goes by `chat-N` or `text-N`."""
    prefix = "chat" if is_chat(data) else "text"
    return [getattr(item, "id", f"{prefix}-{n}") for n, item in enumerate(data)]
