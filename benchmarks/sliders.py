"""From a key press on a slider to the redrawn plot, in real JupyterLab: the tour's lab beside `interact`."""

import random
import statistics
import sys
import tempfile
from collections import defaultdict
from itertools import product
from pathlib import Path
from typing import Any

import nbformat

import ctxkit as ck

sys.path.append(str(Path(__file__).parents[1] / "scripts"))
from jupyter_browser import browse, run_lesson, serve

LABS = {
    "ctxkit": "ck.explore(ck.rolling_summary, inbox, size=(4, 80), overlap=(0, 15), every=(1, 25))",
    "ipywidgets.interact": """from ipywidgets import interact

@interact(size=(4, 80), overlap=(0, 15), every=(1, 25))
def show(size=20, overlap=0, every=4):
    ck.run(ck.rolling_summary, inbox, size=size, overlap=overlap, every=every).plot().show()""",
}
PAUSES = {"0.2 to 1 s between presses": (200, 1_000), "no pause between presses": (0, 0)}
ROUNDS = 4  # the systems take turns, so that a slow minute hurts both
PRESSES = 5  # on each slider, always to a setting that is new

# Resolves in the frame after the one in which the plot shows the new total.
TIME_NEXT_PRESS = """total => {
    window.timed = new Promise(resolve => document.addEventListener("keydown", event => {
        const shown = () => [...document.querySelectorAll(".js-plotly-plot .textpoint text")]
            .some(label => label.textContent.trim() === total);
        const look = () => requestAnimationFrame(
            () => shown() ? setTimeout(() => resolve(performance.now() - event.timeStamp)) : look());
        look();
    }, {once: true, capture: true}));
}"""


def presses(page: Any, pause: tuple[int, int], moves: list[tuple[int, str]]) -> list[float]:
    page.locator(".js-plotly-plot .textpoint").first.wait_for()
    times, chance = [], random.Random(0)
    for slider, total in moves:
        page.evaluate(TIME_NEXT_PRESS, total)
        page.wait_for_timeout(chance.uniform(*pause))
        page.locator(".noUi-handle:visible").nth(slider).press("ArrowRight")
        times.append(page.evaluate("window.timed"))
    return times


def measure(data: Path) -> list[dict[str, Any]]:
    knobs, moves = {"size": 20, "overlap": 0, "every": 4}, []
    for slider, knob in enumerate(knobs):
        for _ in range(PRESSES):
            knobs[knob] += 1
            moves.append((slider, f"{ck.run(ck.rolling_summary, 'inbox', **knobs).tokens:,}"))

    times: dict[tuple[str, str], list[float]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        for system, code in LABS.items():
            cell = nbformat.v4.new_code_cell(f"import ctxkit as ck\ninbox = ck.scenario('inbox')\n{code}")
            kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
            nbformat.write(
                nbformat.v4.new_notebook(cells=[cell], metadata=kernel), f"{folder}/{system}.ipynb"
            )
        with serve(folder) as address, browse(address) as page:
            for _, part, system in product(range(ROUNDS), PAUSES, LABS):
                run_lesson(page, f"{system}.ipynb")
                times[part, system] += presses(page, PAUSES[part], moves)
    return [
        {"measure": "Slider to repaint, ms", "part": part, "system": system, "value": statistics.median(some)}
        for (part, system), some in times.items()
    ]
