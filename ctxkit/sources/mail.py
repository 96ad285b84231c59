"""An email, and the text that a model reads for it."""

from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property


@dataclass(frozen=True)
class Attachment:
    name: str
    content_type: str
    content: bytes = field(repr=False)


@dataclass(frozen=True)
class Email:
    id: str
    thread: str  # the id of the thread's first email
    sender: str
    subject: str
    date: datetime
    body: str
    attachments: tuple[Attachment, ...] = ()

    def __str__(self) -> str:
        return self.text

    @cached_property
    def text(self) -> str:
        header = f"From: {self.sender}\nDate: {self.date.date()}\nSubject: {self.subject}"
        attached = "".join(f"\n(Attached: {attachment.name})" for attachment in self.attachments)
        return f"{header}\n\n{self.body}{attached}"
