"""A lab: controls above, and below them whatever a function draws from their values."""

import inspect
import sysconfig
import traceback
from collections.abc import Callable
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as widgets
from IPython.display import display

from ctxkit.display.controls import control, is_range, keep_overlap_under_size, natural_range
from ctxkit.display.markup import Html, to_html
from ctxkit.display.plot_widget import Plot
from ctxkit.display.runner import Runner
from ctxkit.jobs import Held, Job, checkpoint, working
from ctxkit.knobs import parameters

LIBRARIES = (str(Path(__file__).parents[1]), sysconfig.get_path("stdlib"), sysconfig.get_path("purelib"))
# It is saved with the notebook, and lab.css hides it for as long as the lab above it is alive.
NOT_RUNNING = Html(
    "<p class='ctxkit-not-running'><b>This lab is out of date: its kernel has stopped or restarted.</b> "
    "Choose Run ▸ Run All Cells to bring it back.</p>"
)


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
        self.view, self.knobs = view, knobs
        self.error = widgets.HTML().add_class("ctxkit-error")
        self.retry = widgets.Button(description="Try again", layout={"display": "none"})
        self.retry.on_click(lambda _: self.refresh())
        self.bar, self.body = widgets.Box().add_class("ctxkit-controls"), widgets.VBox()
        styles = Plot(layout={"display": "none"})  # it brings the style sheet to a lab that has no plot
        self.children = [styles, self.bar, self.error, self.retry, self.body]
        self.add_class("ctxkit-lab")
        self.runner: Runner | None = None
        self._shown: dict[str, Any] | None = None  # the settings that the body belongs to
        if button:
            self._add_button(button)
        if not any(map(is_range, ranges.values())):  # no slider was asked for, so every free knob gets one
            ranges = {name: span for name, knob in knobs.items() if (span := natural_range(knob))} | ranges
        self.ranges = ranges
        self.set_controls(ranges, start or {})

    @property
    def settings(self) -> dict[str, Any]:
        return {name: each.value for name, each in self.controls.items()} | self.fixed

    def set_controls(self, ranges: dict[str, Any], start: dict[str, Any]) -> None:
        start = {name: knob.default for name, knob in self.knobs.items()} | start
        self.fixed = {name: value for name, value in ranges.items() if not is_range(value)}
        self.controls = {
            name: control(name, span, start.get(name), self.knobs.get(name))
            for name, span in ranges.items()
            if is_range(span)
        }
        keep_overlap_under_size(self.controls, start | self.fixed)
        for each in self.controls.values():
            each.observe(self._on_change, "value")
        self.bar.children, self._shown = list(self.controls.values()), None
        self._on_change(None)

    def refresh(self) -> None:
        """Draw again. An error takes the place of the result, which would no longer match the sliders."""
        settings, self._shown = self.settings, None
        if self.runner:
            self._reveal("")
        try:
            with working(None if self.runner else Job(may_spend=False)):
                result = self.view(**settings)
                checkpoint()
                self.show(result)
        except Held:  # the view reached for a live model, so from now on it waits to be asked
            self._add_button("Run on the live model")
            self._on_change(None)
        except Exception as error:
            self._reveal(f"<pre role='alert'>{escape(_report(error))}</pre>")
        else:
            self._shown = settings
            self._reveal("")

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

    def _reveal(self, error: str) -> None:
        """The one place that shows the body, and only under its own settings."""
        self.error.value = error
        self.retry.layout.display = None if error and not self.runner else "none"
        self.body.layout.display = None if self._shown == self.settings else "none"

    def _add_button(self, label: str) -> None:
        self.runner = Runner(self.refresh, label)
        self.children = [*self.children[:2], self.runner, *self.children[2:]]

    def _on_change(self, _: object) -> None:
        if self.runner:
            stopped = "Stopped, since a setting changed. " if self.runner.job and self.runner.press() else ""
            self.runner.status.value = to_html(stopped + self.preview())
            self._reveal("")
        elif self.settings != self._shown:  # one move can change two sliders
            self.refresh()

    def _ipython_display_(self) -> None:
        display(self._repr_mimebundle_(), raw=True)
        display(NOT_RUNNING)

    def __repr__(self) -> str:
        return "<A ctxkit lab. Run this cell in JupyterLab to see its sliders.>"


def lab(
    view: Callable[..., Any], *, start: dict[str, Any] | None = None, button: str = "", **ranges: Any
) -> Lab:
    """Sliders for any function that returns figures, tables or text. A live model gets a button."""
    return Lab(view, parameters(view), ranges, start, button)


def _report(error: Exception) -> str:
    """The error, with the lines of the learner's own code that led to it. The kit's own need no type."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not frame.filename.startswith((*LIBRARIES, "<frozen"))]
    lines = "".join(f"\n  in {frame.name}, line {frame.lineno}: {frame.line}" for frame in own[:5])
    in_words = frames[-1].filename.startswith(LIBRARIES[0]) and (frames[-1].line or "").startswith("raise")
    return f"{error}{lines}" if in_words else f"{type(error).__name__}: {error}{lines}"
