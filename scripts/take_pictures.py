"""Take the picture that stands for each lab where there is no kernel, in real JupyterLab.

Usage: python scripts/take_pictures.py [LESSON ...] [--review FOLDER]
"""

import argparse
import tempfile
from pathlib import Path

from jupyter_browser import browse, run_lesson, serve, set_theme, settle, show_lab

from ctxkit.paths import LESSONS


def snap(page, cell, path):
    lab = show_lab(page, cell)
    page.wait_for_timeout(500)
    lab.screenshot(path=path)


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
    parser.add_argument("lessons", nargs="*", default=[""], help="numbers such as 00; all by default")
    parser.add_argument("--review", type=Path, help="also save each lab in other themes, widths and settings")
    args = parser.parse_args()
    names = [path.name for number in args.lessons for path in sorted(LESSONS.glob(f"{number}*.ipynb"))]
    with tempfile.TemporaryDirectory() as copy, serve(copy) as address, browse(address, height=1500) as page:
        for name in names:
            cells = run_lesson(page, name)
            for number, cell in enumerate(cells, 1):
                snap(page, cell, LESSONS / "images" / f"{name[:2]}-lab-{number}.png")
            if args.review:
                review(page, cells, args.review / name[:2])
            print(name, len(cells), "labs")


if __name__ == "__main__":
    main()
