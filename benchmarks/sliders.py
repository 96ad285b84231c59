"""From a key, a click or a drag to the redrawn plot, in real JupyterLab: a lab beside `interact`."""

import statistics
import sys
import tempfile
from collections import defaultdict
from itertools import product
from pathlib import Path
from typing import Any

import nbformat

sys.path.append(str(Path(__file__).parents[1] / "scripts"))
from jupyter_browser import browse, run_lesson, serve

LABS = {  # the strategy, its scenario, and the one slider that is moved, with its ends
    "tour": ("rolling_summary", "inbox", "size", 4, 80),
    "chat": ("summarize_history", "chat", "every", 1, 40),
}
SYSTEMS = {
    "ctxkit": "ck.explore(ck.{0}, data, {2}=({3}, {4}))",
    "ipywidgets.interact": """from ipywidgets import interact
interact(lambda {2}: ck.run(ck.{0}, data, {2}={2}).plot().show(), {2}=({3}, {4}));""",
}
ROUNDS = 2  # the systems take turns, so that a slow minute hurts both
PLACES = (0.9, 0.35, 0.7, 0.15, 0.8, 0.55)  # along the track

# Notes the time of the last input, and of the frame after each in which the plot's labels changed.
WATCH = """() => {
    for (const name of ["keydown", "mousedown", "mousemove"])
        document.addEventListener(name, event => { window.input = event.timeStamp }, true);
    const texts = () => [...document.querySelectorAll(".js-plotly-plot .main-svg text")];
    const labels = () => texts().map(text => text.textContent).join();
    let last = labels();
    const look = () => requestAnimationFrame(() => {
        const now = labels();
        if (now && now !== last) setTimeout(() => { window.drawn = performance.now() });
        last = now || last;
        look();
    });
    look();
}"""


def move(page: Any, how: str, place: float) -> float:
    """Milliseconds from the last input to the last repaint that it brought."""
    handle = page.locator(".noUi-handle:visible").first
    track = page.locator(".noUi-base:visible").first.bounding_box()
    to = track["x"] + place * track["width"], track["y"] + track["height"] / 2
    if how == "key":
        handle.press("ArrowRight")
    elif how == "click":
        page.mouse.click(*to)
    else:
        handle.hover()
        page.mouse.down()
        page.mouse.move(*to, steps=8)
        page.mouse.up()
    page.wait_for_function("drawn > input && performance.now() - drawn > 900", polling=300)
    return page.evaluate("drawn - input")


def measure(data: Path) -> list[dict[str, Any]]:
    times: dict[tuple[str, str], list[float]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        for lab, system in product(LABS, SYSTEMS):
            code = ("import ctxkit as ck\ndata = ck.scenario({1!r})\n" + SYSTEMS[system]).format(*LABS[lab])
            kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
            notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)], metadata=kernel)
            nbformat.write(notebook, f"{folder}/{lab}-{system}.ipynb")
        with serve(folder) as address, browse(address) as page:
            page.evaluate("window.drawn = window.input = 0")
            page.evaluate(WATCH)
            for _, lab, how, system in product(range(ROUNDS), LABS, ("key", "click", "drag"), SYSTEMS):
                run_lesson(page, f"{lab}-{system}.ipynb")
                page.locator(".js-plotly-plot .main-svg").first.wait_for()
                page.wait_for_timeout(5_000)  # a learner reads the question first
                times[f"{lab}, {how}", system] += [move(page, how, place) for place in PLACES]
    return [
        {"measure": "Slider to repaint, ms", "part": part, "system": system, "value": statistics.median(some)}
        for (part, system), some in times.items()
    ]
