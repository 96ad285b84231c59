"""Each lesson on one core: its first plot, all its cells, its memory, and each lab's slowest slider."""

import io
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from benchmarks.processes import in_new_process, peak_megabytes
from ctxkit.paths import LESSONS

MOVES = 5


def values_to_try(control: Any) -> list[Any]:
    """Settings spread evenly over a control's range, apart from the one that it is on."""
    if hasattr(control, "options"):
        values = [option[1] if isinstance(option, tuple) else option for option in control.options]
    elif hasattr(control, "step"):
        values = [
            control.min + n * control.step for n in range(int((control.max - control.min) / control.step) + 1)
        ]
    else:
        values = [False, True] if isinstance(control.value, bool) else [control.value + " "]
    values = [value for value in values if value != control.value]
    return values[:: -(-len(values) // MOVES) or 1]


def move_times(lab: Any) -> Iterator[tuple[float, str]]:
    """The median time of a move of each control. No setting has been worked out ahead."""
    for name, control in lab.controls.items():
        start, times = dict(lab.settings), []
        for value in values_to_try(control):
            began = time.process_time()
            control.value = value
            if lab.runner:
                lab.refresh()
            times.append(time.process_time() - began)
        for other, each in lab.controls.items():
            each.value = start[other]
        yield statistics.median(times or [0]), name


def take_lesson(path: Path) -> list[tuple[str, str, str, float]]:
    from IPython.core.interactiveshell import InteractiveShell

    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    shell, labs, first = InteractiveShell.instance(), [], 0.0
    start = time.process_time()
    with tempfile.TemporaryDirectory() as folder, redirect_stdout(io.StringIO()):
        os.environ["CTXKIT_CACHE"] = folder
        for cell in json.loads(path.read_bytes())["cells"]:
            if cell["cell_type"] == "code":
                result = shell.run_cell("".join(cell["source"]))
                result.raise_error()
                if hasattr(result.result, "controls"):
                    labs.append(result.result)
                    first = first or time.process_time() - start
        totals = {
            "first lab, s": first,
            "all cells, s": time.process_time() - start,
            "peak, MB": peak_megabytes(),
        }
        rows = [("Lesson", path.stem, name, value) for name, value in totals.items()]
        for number, lab in enumerate(labs, 1):
            if lab.body.children:  # all but the job that waits for its button
                seconds, _ = max(move_times(lab))
                rows.append(("Slowest control, ms", path.stem, f"lab {number}", 1000 * seconds))
    return rows


def time_import() -> float:
    code = "import time; t = time.process_time(); import ctxkit; print(time.process_time() - t)"
    return 1000 * float(subprocess.check_output([sys.executable, "-c", code]))


def measure(data: Path) -> list[dict[str, Any]]:
    rows = [("Import, ms", "import ctxkit", "ctxkit", min(time_import() for _ in range(3)))]
    rows += [row for path in sorted(LESSONS.glob("*.ipynb")) for row in in_new_process(take_lesson, path)]
    return [dict(zip(("measure", "part", "system", "value"), row, strict=True)) for row in rows]
