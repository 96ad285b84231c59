"""The `ctxkit` command."""

import argparse
import shutil
import sys
from pathlib import Path

from ctxkit.paths import LESSONS

FIRST_LESSON = "00-tour.ipynb"


def copy_lessons(folder: Path) -> int:
    """Copy the course to a folder, never over a file that is there. Gives the number of files copied."""
    copied = 0
    for source in sorted([*LESSONS.glob("*.ipynb"), *LESSONS.glob("images/*")]):
        target = folder / source.relative_to(LESSONS)
        if not target.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target)
            copied += 1
    return copied


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="ctxkit", description="A course on managing an LLM's context window."
    )
    commands = parser.add_subparsers(dest="command", required=True)
    lab = commands.add_parser(
        "lab", help="open the course in JupyterLab", epilog="Other options go to JupyterLab."
    )
    lab.add_argument(
        "--dir", type=Path, default=Path("ctxkit-lessons"), help="where your copy is (%(default)s)"
    )
    lessons = commands.add_parser("lessons", help="copy the course to a folder, keeping your edits")
    lessons.add_argument("dir", type=Path, metavar="DIR")
    args, others = parser.parse_known_args(argv)
    if others and args.command != "lab":
        parser.error(f"unrecognized arguments: {' '.join(others)}")

    folder = args.dir.expanduser().resolve()
    try:
        copied = copy_lessons(folder)
    except OSError as error:
        sys.exit(f"ctxkit: cannot copy the lessons to {folder}: {error.strerror}")
    print(f"The lessons are in {folder}: {copied} files copied, none overwritten.", flush=True)

    if args.command == "lab":
        from jupyterlab.labapp import LabApp

        LabApp.launch_instance(
            [f"--ServerApp.root_dir={folder}", f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}", *others]
        )
