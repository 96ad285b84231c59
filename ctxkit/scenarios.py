"""What a run is about: emails, the facts to look for, and the scenario that holds them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any

from ctxkit.knobs import require_whole
from ctxkit.messages import copies, is_chat, message_text


@dataclass(frozen=True)
class Fact:
    """A value and what it belongs to. Wherever a list is expected, one string will do."""

    question: str
    value: tuple[str, ...] = ()  # its accepted spellings
    about: tuple[str, ...] = ()  # each must stand near the value; "fee|charge" accepts either word
    sources: tuple[str, ...] = ()  # ids of the messages that state it
    qualifiers: tuple[str, ...] = ()  # words that must stay in its sentence, such as "no|never"
    old: tuple[str, ...] = ()  # values that it replaced
    parts: tuple[Fact, ...] = ()  # a link has parts in place of a value
    automatic: bool = False  # proposed by the kit, and not chosen by a person

    def __post_init__(self) -> None:
        for name in ("value", "about", "sources", "qualifiers", "old"):
            given = getattr(self, name)
            items = given if isinstance(given, list | tuple) else [given]
            object.__setattr__(self, name, tuple(str(item) for item in items if item not in ("", None)))
        object.__setattr__(self, "parts", tuple(self.parts))
        if bool(self.value) == bool(self.parts):
            raise ValueError(f"The fact {self.question!r} needs either a value or, for a link, parts.")
        if self.parts and not self.sources:
            object.__setattr__(self, "sources", tuple(s for part in self.parts for s in part.sources))

    @property
    def answer(self) -> str:
        """The value as it is shown in tables."""
        return " + ".join(part.value[0] for part in self.parts or (self,))


@dataclass(frozen=True)
class Attachment:
    name: str
    content_type: str
    text: str = field(default="", repr=False)  # of a PDF or a text file, if it was asked for


@dataclass(frozen=True)
class Email:
    id: str
    thread: str  # the id of the thread's first email
    sender: str
    subject: str
    date: datetime | None
    body: str
    attachments: tuple[Attachment, ...] = ()

    def __str__(self) -> str:
        return self.text

    @cached_property
    def text(self) -> str:
        day = self.date.date() if self.date else "unknown"
        attached = "".join(f"\n(Attached: {file.name})\n{file.text}".rstrip() for file in self.attachments)
        return f"From: {self.sender}\nDate: {day}\nSubject: {self.subject}\n\n{self.body}{attached}"


class _Protected:
    """A scenario's data. Each reader gets its own copy of a chat, so that no edit reaches the scenario."""

    def __get__(self, scenario: Scenario | None, _: type | None = None) -> Sequence[Any]:
        if scenario is None:
            raise AttributeError("data")  # which tells `dataclass` that there is no default
        items: tuple[Any, ...] = vars(scenario)["items"]
        return tuple(copies(items)) if is_chat(items) else items

    def __set__(self, scenario: Scenario, data: Iterable[Any]) -> None:
        items = (data,) if isinstance(data, str) else tuple(data)
        vars(scenario)["items"] = tuple(copies(items)) if is_chat(items) else items


@dataclass(frozen=True, eq=False, repr=False)
class Scenario:
    name: str
    # Emails or texts, or the messages of a chat.
    data: Sequence[Any] = _Protected()  # type: ignore[assignment]
    question: str  # type: ignore[misc]
    facts: Sequence[Fact]  # type: ignore[misc]
    limit: int = 8_000  # the most tokens that one call can read
    score: Callable[[list[Any]], dict[str, Any]] | None = None  # marks a computed answer, given the context
    missing: Sequence[Fact] = ()  # facts that were given but are not in the data, and so are not judged
    code: str = field(default="", init=False)  # the call that makes it, if ctxkit does

    def __post_init__(self) -> None:
        object.__setattr__(self, "facts", tuple(self.facts))
        require_whole("limit", self.limit, 1)
        if not self.data:
            raise ValueError(f"The data of {self.name!r} is empty: give at least one email, text or message.")
        if not self.facts:
            raise ValueError(f"{self.name!r} has no facts to judge: give at least one.")

    def made_by(self, code: str) -> Scenario:
        object.__setattr__(self, "code", code)
        return self

    @cached_property
    def is_chat(self) -> bool:
        return is_chat(self.data)

    @cached_property
    def positions(self) -> dict[str, int]:
        """Where each source stands in the data."""
        return {source: n for n, source in enumerate(ids_of(self.data))}

    def position(self, fact: Fact) -> int:
        """Where the last of a fact's sources stands."""
        return max((self.positions.get(source, 0) for source in fact.sources), default=0)

    def source_text(self, source: str) -> str:
        item = vars(self)["items"][self.positions[source]]
        return message_text(item) if self.is_chat else str(item)

    def __repr__(self) -> str:
        items = "messages" if self.is_chat else "texts" if isinstance(self.data[0], str) else "emails"
        automatic = "automatic " if self.facts[0].automatic else ""
        return (
            f"<Scenario {self.name!r}: {len(self.data):,} {items}, {len(self.facts)} {automatic}facts, "
            f"a window of {self.limit:,} tokens>"
        )


def texts_by_id(data: Sequence[Any]) -> dict[str, str]:
    return dict(zip(ids_of(data), map(message_text if is_chat(data) else str, data), strict=True))


def ids_of(data: Sequence[Any]) -> list[str]:
    """What has no id of its own goes by `chat-N` or `text-N`."""
    prefix = "chat" if is_chat(data) else "text"
    return [getattr(item, "id", f"{prefix}-{n}") for n, item in enumerate(data)]
