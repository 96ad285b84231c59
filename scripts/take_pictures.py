"""Make the lessons read whole with no kernel: store their plain outputs, and a picture of each lab and plot.

Usage: python scripts/take_pictures.py [LESSON ...] [--review FOLDER]
"""

import argparse
import base64
import tempfile
from pathlib import Path

import nbformat
from jupyter_browser import browse, run_lesson, serve, set_theme, settle, show_lab
from lesson_cells import lesson_paths, refresh

from ctxkit.paths import LESSONS


def snap(page, cell, path):
    lab = show_lab(page, cell)
    page.wait_for_timeout(500)
    lab.screenshot(path=path)


def store_plots(page, path):
    """A plot outside any lab is stored in its cell, as a picture."""
    notebook = nbformat.read(path, 4)
    for n, cell in enumerate(page.evaluate("jupyterapp.shell.currentWidget.model.toJSON().cells")):
        if any("application/vnd.plotly.v1+json" in out.get("data", {}) for out in cell.get("outputs", [])):
            page.evaluate("n => jupyterapp.shell.currentWidget.content.scrollToItem(n, 'center')", n)
            plot = page.locator(f".jp-Notebook:visible [data-windowed-list-index='{n}'] .js-plotly-plot")
            plot.locator(".main-svg").first.wait_for()
            picture = {"image/png": base64.b64encode(plot.screenshot()).decode()}
            printed = [output for output in notebook.cells[n].outputs if output.output_type == "stream"]
            notebook.cells[n].outputs = [*printed, nbformat.v4.new_output("display_data", picture)]
    nbformat.write(notebook, path)


def review(page, cells, stem):
    """Each lab in both themes and at two widths, with its sliders at one end or the other."""
    for theme, width, key in (
        ("Dark", 1280, "End"),
        ("Dark", 800, "Home"),
        ("Light", 800, "End"),
        ("Light", 1280, "Home"),
    ):
        set_theme(page, theme)
        page.set_viewport_size({"width": width, "height": 1500})
        for number, cell in enumerate(cells, 1):
            lab = show_lab(page, cell)
            for handle in lab.locator(".noUi-handle").all():
                handle.press(key)
                settle(page, lab)
            snap(page, cell, f"{stem}-{number}-{theme}-{width}-{key}.png".lower())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", help="numbers such as 00; all by default")
    parser.add_argument("--review", type=Path, help="also save each lab in other themes, widths and settings")
    args = parser.parse_args()
    for path in (paths := lesson_paths(args.lessons)):
        refresh(path)
    with tempfile.TemporaryDirectory() as copy, serve(copy) as address, browse(address, height=1500) as page:
        for name in (path.name for path in paths):
            cells = run_lesson(page, name)
            for number, cell in enumerate(cells, 1):
                snap(page, cell, LESSONS / "images" / f"{name[:2]}-lab-{number}.png")
            store_plots(page, LESSONS / name)
            if args.review:
                review(page, cells, args.review / name[:2])
            print(name, len(cells), "labs")


if __name__ == "__main__":
    main()
