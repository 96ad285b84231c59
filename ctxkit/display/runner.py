"""A button for work that is slow or costs money: it shows progress, and a second press stops the work."""

import threading
import time
from collections.abc import Callable
from html import escape

import ipywidgets as widgets

from ctxkit.models.spending import exempt
from ctxkit.progress import watcher


class Runner(widgets.HBox):
    def __init__(self, work: Callable[[], None], label: str) -> None:
        self.button = widgets.Button(
            description=label, button_style="primary", layout={"width": "auto", "flex": "none"}
        )
        self.status = widgets.HTML()
        super().__init__([self.button, self.status], layout={"align_items": "center", "grid_gap": "8px"})
        self.button.on_click(self.press)
        self._work, self._label = work, label
        self._thread = threading.Thread()
        self._stopping, self._reported = False, 0.0

    def press(self, _: object = None) -> threading.Thread:
        """Start the work, or stop it. It has a thread of its own, so that the button stays alive."""
        self._stopping = self._thread.is_alive()
        if not self._stopping:
            self.button.description, self.status.value = "Stop", "Running…"
            self._thread = threading.Thread(target=self._run, daemon=True)
            self._thread.start()
        return self._thread

    def _run(self) -> None:
        watcher.set(self._watch)
        exempt()
        try:
            self._work()
            self.status.value = ""
        except KeyboardInterrupt:
            self.status.value = "Stopped."
        finally:
            self.button.description = self._label

    def _watch(self, label: str, done: int, total: int | None) -> None:
        if self._stopping:
            raise KeyboardInterrupt
        if time.monotonic() - self._reported > 0.2:
            self._reported = time.monotonic()
            bar = f" of {total:,} <progress value='{done}' max='{total}'></progress>" if total else ""
            self.status.value = f"{escape(label.capitalize())}: {done:,}{bar}"
