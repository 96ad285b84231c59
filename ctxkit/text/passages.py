"""Passages: stretches of text under the heading that says what they are about."""

import re
from typing import NamedTuple

_EMAIL_HEADER = re.compile(r"^((?:From|Subject): .*(?:\n(?:From|To|Cc|Date|Subject):.*)*)$", re.MULTILINE)
_NOTE = re.compile(r"^\[([^\]\n]+)\] (.*)$", re.MULTILINE)


class Passage(NamedTuple):
    heading: str  # "sender: subject" for an email; empty if there is none
    body: str


def passages(text: str) -> list[Passage]:
    """Split a text into its emails, its `[heading] note` lines, and whatever stands between them."""
    found = []
    sections = ["", *_EMAIL_HEADER.split(text)]
    for header, section in zip(sections[::2], sections[1::2], strict=True):
        heading = _heading(header)
        pieces = _NOTE.split(section)  # text, then a note's heading and body, then text again, ...
        found += [Passage(heading, pieces[0])] if heading or pieces[0].strip() else []
        for note_heading, note, rest in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
            found.append(Passage(note_heading, note))
            if rest.strip():
                found.append(Passage(heading, rest))
    return found


def _heading(header: str) -> str:
    fields = {name: value for name, _, value in (line.partition(": ") for line in header.split("\n"))}
    sender = fields.get("From", "").split(" <")[0].strip('"')
    subject = re.sub(r"(?i)^((re|fwd?):\s*)+", "", fields.get("Subject", ""))
    heading = subject if sender in subject else f"{sender}: {subject}"
    return heading.strip(": ").replace("[", "(").replace("]", ")")
