"""An email, and the text that a model reads for it."""

from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import NamedTuple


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


class Problem(NamedTuple):
    place: str
    reason: str
    loaded: bool = False  # the message is in the inbox all the same

    def __str__(self) -> str:
        return f"{self.place}: {'loaded, but' if self.loaded else 'not loaded:'} {self.reason}"


@dataclass
class Entry:
    """A message as its file has it, before it is given an id and a thread."""

    place: str
    sender: str
    subject: str
    date: datetime | None
    message_id: str = ""
    parents: tuple[str, ...] = ()  # ids of the messages that it answers
    conversation: str = ""  # the mail service's own thread id
    deleted: bool = False
    body: str = ""
    attachments: tuple[Attachment, ...] = ()
    flaws: list[str] = field(default_factory=list)  # what could not be read
