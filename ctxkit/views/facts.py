"""A form in which to tick, edit and add facts, and save them as a facts file."""

from collections.abc import Sequence
from dataclasses import replace
from html import escape
from pathlib import Path

import ipywidgets as widgets

from ctxkit.load.facts import save_facts
from ctxkit.scenarios import Fact

WIDTHS = {"question": "4 1 0", "value": "2 1 0", "about": "2 1 0"}
_editors: dict[tuple[Fact, ...], FactEditor] = {}


class FactEditor(widgets.VBox):
    """`facts` has the ticked rows as they stand, and `saved` the last file that was written."""

    def __init__(self, facts: Sequence[Fact], path: str | Path) -> None:
        self.rows = widgets.VBox(layout={"max_height": "330px", "display": "block"})
        self.status, self.path = widgets.HTML(), path
        self.saved: Path | None = None
        self._originals: list[Fact | None] = []
        for fact in facts:
            self.add(fact)
        add = widgets.Button(description="Add a fact")
        save = widgets.Button(description="Save", button_style="primary")
        add.on_click(lambda _: self.add())
        save.on_click(lambda _: self.save())
        heading = widgets.HTML("<b>Question</b>, <b>value</b>, and what it is <b>about</b> (a|b is either)")
        super().__init__([heading, self.rows, widgets.HBox([add, save]), self.status])

    def add(self, fact: Fact | None = None) -> None:
        """A new row goes on top, where it is in view."""
        texts = (fact.question, fact.answer, "; ".join(fact.about)) if fact else ("", "", "")
        boxes = [
            widgets.Text(text, placeholder=name, tooltip=text, layout={"flex": flex, "min_width": "0"})
            for text, (name, flex) in zip(texts, WIDTHS.items(), strict=True)
        ]
        tick = widgets.Checkbox(True, indent=False, layout={"width": "24px", "flex": "none"})
        row = widgets.HBox([tick, *boxes])
        self._originals.insert(at := len(self._originals) if fact else 0, fact)
        self.rows.children = [*self.rows.children[:at], row, *self.rows.children[at:]]

    @property
    def facts(self) -> list[Fact]:
        found = []
        for original, row in zip(self._originals, self.rows.children, strict=True):
            ticked, question, value, about = (box.value for box in row.children)
            subjects = tuple(filter(None, map(str.strip, about.split(";"))))
            if ticked and original and (value, subjects) == (original.answer, original.about):
                found.append(replace(original, question=question))
            elif ticked and value.strip():
                found.append(Fact(question or value, (value.strip(),), subjects))
        return found

    def save(self) -> None:
        try:
            self.saved = save_facts(self.facts, self.path)
            self.status.value = escape(f"Saved {len(self.facts)} facts as {self.saved}.")
        except OSError as error:
            self.status.value = escape(f"Nothing was saved: {error}")

    def __repr__(self) -> str:
        return "<A form for facts. Run this cell in JupyterLab to see it.>"


def fact_editor(facts: Sequence[Fact], path: str | Path = "my-facts.yaml") -> FactEditor:
    """Running its cell again with the same facts gives the same form, with your edits."""
    if (key := tuple(facts)) not in _editors:
        _editors[key] = FactEditor(key, path)
    return _editors[key]
