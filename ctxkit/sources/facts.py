"""Facts: what a scenario's answer depends on, and the YAML files that list them."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import yaml


@dataclass(frozen=True)
class Fact:
    """A value and what it belongs to. Wherever a list is expected, one string will do."""

    question: str
    value: tuple[str, ...] = ()  # its accepted spellings
    about: tuple[str, ...] = ()  # each must stand near the value; "fee|charge" accepts either word
    sources: tuple[str, ...] = ()  # ids of the messages that state it
    qualifiers: tuple[str, ...] = ()  # words that must stay in its sentence, such as "no|never"
    old: tuple[str, ...] = ()  # values that it replaced
    parts: tuple["Fact", ...] = ()  # a link has parts in place of a value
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


def load_facts(path: str | Path) -> list[Fact]:
    """The facts of a YAML file. Every value is read as text, so `no` and `9:40` stay as they are typed."""
    try:
        with open(path, "rb") as file:
            entries = yaml.load(file, yaml.CBaseLoader)
        if not isinstance(entries, list):
            raise ValueError("expected a list of facts, each starting with '- question:'")
        return [as_fact(entry) for entry in entries]
    except (yaml.YAMLError, ValueError) as error:
        raise ValueError(f"{path}: {error}") from None


def as_fact(entry: Any, question: str = "") -> Fact:
    """A Fact, a dict of its fields, or just a value."""
    if isinstance(entry, Fact):
        return entry
    if isinstance(entry, str):
        return Fact(question or entry, (entry,))
    if not isinstance(entry, dict) or not (question := entry.get("question", question)):
        raise ValueError(f"each fact needs a question, but one is {entry!r:.80}")
    allowed = [field.name for field in fields(Fact)]
    if unknown := entry.keys() - allowed:
        raise ValueError(f"{question!r} has the unknown key {min(unknown)!r}; use {', '.join(allowed)}")
    parts = [as_fact(part, question) for part in entry.get("parts", ())]
    return Fact(**{**entry, "question": question, "parts": parts})
