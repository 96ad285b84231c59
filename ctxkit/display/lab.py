"""A lab: controls above, and below them whatever a function draws from their values."""

import inspect
import traceback
from collections.abc import Callable
from contextlib import nullcontext
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from ctxkit.display.controls import control, is_range, keep_overlap_under_size, natural_range
from ctxkit.display.markup import to_html
from ctxkit.display.plot_widget import Plot
from ctxkit.display.runner import Runner
from ctxkit.knobs import parameters
from ctxkit.models.spending import Held, hold

PACKAGE = str(Path(__file__).parents[1])


class Lab(widgets.VBox):
    """`view(**settings)` returns what to show: figures, tables, text or widgets."""

    def __init__(
        self,
        view: Callable[..., Any],
        knobs: dict[str, inspect.Parameter],
        ranges: dict[str, Any],
        start: dict[str, Any] | None = None,
        button: str = "",
    ) -> None:
        super().__init__()
        self.view = view
        defaults = {name: knob.default for name, knob in knobs.items()} | (start or {})
        if not any(map(is_range, ranges.values())):  # no slider was asked for, so every free knob gets one
            ranges = {name: span for name, knob in knobs.items() if (span := natural_range(knob))} | ranges
        self.fixed = {name: value for name, value in ranges.items() if not is_range(value)}
        self.controls = {
            name: control(name, span, defaults.get(name), knobs.get(name))
            for name, span in ranges.items()
            if is_range(span)
        }
        keep_overlap_under_size(self.controls, defaults | self.fixed)

        self.error = widgets.HTML().add_class("ctxkit-error")
        self.body = widgets.VBox()
        self._styles = Plot()  # empty, but it brings the style sheet to a lab that has no plot
        self._styles.layout.display = "none"
        bar = widgets.Box(list(self.controls.values())).add_class("ctxkit-controls")
        self.runner: Runner | None = None
        self.children = [self._styles, bar, self.error, self.body]
        if button:
            self._add_button(button)
        self.add_class("ctxkit-lab")
        self._shown: dict[str, Any] | None = None
        for each in self.controls.values():
            each.observe(self._on_change, "value")
        self._on_change(None)

    @property
    def settings(self) -> dict[str, Any]:
        return {name: each.value for name, each in self.controls.items()} | self.fixed

    def refresh(self) -> None:
        """Draw again. An error takes the place of the result, which would no longer match the sliders."""
        settings = self._shown = self.settings
        try:
            with nullcontext() if self.runner else hold():
                self.show(self.view(**settings))
        except Held:  # the view reached for a live model, so from now on it waits to be asked
            self._shown, self.error.value = None, ""
            self._add_button("Run on the live model")
            return self._on_change(None)
        except Exception as error:
            self.error.value = f"<pre role='alert'>{escape(_report(error))}</pre>"
        else:
            self.error.value = ""
        self.body.layout.display = "none" if self.error.value or settings != self.settings else None

    def preview(self) -> str:
        """What a lab with a button says while it waits."""
        return "Nothing runs until you press the button."

    def show(self, result: Any) -> None:
        """Update the widgets that are already there, so that nothing flickers."""
        children = []
        for n, item in enumerate(result if isinstance(result, list | tuple) else [result]):
            old = self.body.children[n] if n < len(self.body.children) else None
            if isinstance(item, widgets.Widget):
                child = item
            elif hasattr(item, "to_plotly_json") or (isinstance(item, dict) and "layout" in item):
                child = old if isinstance(old, Plot) else Plot()
                child.figure = item if isinstance(item, dict) else item.to_dict()
            else:
                child = old if isinstance(old, widgets.HTML) else widgets.HTML()
                child.value = to_html(item)
            children.append(child)
        self.body.children = children

    def _add_button(self, label: str) -> None:
        self.runner = Runner(self.refresh, label)
        self.children = [*self.children[:2], self.runner, *self.children[2:]]

    def _on_change(self, _: object) -> None:
        if self.runner:
            self.runner.status.value = to_html(self.preview())
            self.body.layout.display = (
                None if self.settings == self._shown and not self.error.value else "none"
            )
        elif self.settings != self._shown:  # one move can change two sliders
            self.refresh()

    def __repr__(self) -> str:
        return "<A ctxkit lab. Run this cell in JupyterLab to see its sliders.>"


def lab(
    view: Callable[..., Any], *, start: dict[str, Any] | None = None, button: str = "", **ranges: Any
) -> Lab:
    """Sliders for any function that returns figures, tables or text. A live model gets a button."""
    return Lab(view, parameters(view), ranges, start, button)


def _report(error: Exception) -> str:
    """The error, with the lines of the learner's own code that led to it."""
    frames = [f for f in traceback.extract_tb(error.__traceback__) if not f.filename.startswith(PACKAGE)]
    lines = [f"\n  in {frame.name}, line {frame.lineno}: {frame.line}" for frame in frames[:5]]
    return f"{type(error).__name__}: {error}{''.join(lines)}"
