"""A button for work that is slow or costs money: it shows progress, and a second press stops the work."""

import threading
from collections.abc import Callable
from contextlib import suppress
from html import escape
from typing import Any

import ipywidgets as widgets
from IPython.core.getipython import get_ipython

from ctxkit.jobs import Job, progress, working

_at_work: set[Runner] = set()


class Runner(widgets.HBox):
    """The work also stops when the kernel is interrupted, or when the lab's own cell is run again."""

    def __init__(self, work: Callable[[], None], label: str) -> None:
        self.button = widgets.Button(
            description=label, button_style="primary", layout={"width": "auto", "flex": "none"}
        )
        self.status = widgets.HTML()
        super().__init__([self.button, self.status], layout={"align_items": "center", "grid_gap": "8px"})
        self.button.on_click(self.press)
        self._work, self._label, self._thread = work, label, threading.Thread()
        self.job: Job | None = None
        self.cell = None
        shell: Any = get_ipython()
        if kernel := getattr(shell, "kernel", None):
            self.cell = shell.get_parent().get("metadata", {}).get("cellId")
            shell.events.register("pre_run_cell", _stop_those_of_cell)
            kernel.saved_sigint_handler = _stop_all  # what an interrupt does while no cell is running

    def press(self, _: object = None) -> threading.Thread:
        """Start the work, or stop it. It has a thread of its own, so that the button stays alive."""
        if self.job:
            self._end("Stopped.")
        else:
            self.job = Job(report=self._report)
            _at_work.add(self)
            self.button.description, self.status.value = "Stop", "Running…"
            self._thread = threading.Thread(target=self._run, args=[self.job], daemon=True)
            self._thread.start()
        return self._thread

    def _run(self, job: Job) -> None:
        with suppress(KeyboardInterrupt), working(job):
            self._work()
        if self.job is job:
            self._end("Stopped." * job.stopped)

    def _end(self, status: str) -> None:
        if self.job and status:
            self.job.stopped = True
        self.job = None
        _at_work.discard(self)
        self.button.description, self.status.value = self._label, status

    def _report(self, label: str, done: int, total: int | None) -> None:
        bar = f" <progress value='{done}' max='{total}'></progress>" if total else ""
        if self.job:
            self.status.value = escape(progress(label, done, total)) + bar


def _stop_all(*_: object) -> None:
    for runner in list(_at_work):
        runner.press()


def _stop_those_of_cell(cell: Any) -> None:
    for runner in list(_at_work):
        if runner.cell and runner.cell == cell.cell_id:
            runner.press()
