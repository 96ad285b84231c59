"""The `ctxkit` command."""

import argparse
import shutil
import sys
from pathlib import Path

from ctxkit.paths import LESSONS, cache_folder

FIRST_LESSON = "00-tour.ipynb"
CACHED = {"replies": "replies-v*.db", "vectors": "vectors-v*/*.db"}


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


def show_cache(clear: bool) -> None:
    """Only the kit's own files are counted or deleted, since CTXKIT_CACHE may name any folder."""
    print(f"The cache is in {cache_folder()}")
    for name, pattern in CACHED.items():
        files = list(cache_folder().glob(pattern))
        megabytes = sum(file.stat().st_size for file in files) / 1e6
        for file in files if clear else ():
            file.unlink()
        print(f"  {name}: {f'{megabytes:,.2f} MB' + ', deleted' * clear if files else 'none'}")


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
    cache = commands.add_parser("cache", help="show where stored replies and vectors are, and their size")
    cache.add_argument("--clear", action="store_true", help="delete them")
    args, others = parser.parse_known_args(argv)
    if others and args.command != "lab":
        parser.error(f"unrecognized arguments: {' '.join(others)}")

    if args.command == "cache":
        try:
            return show_cache(args.clear)
        except OSError as error:
            sys.exit(f"ctxkit: cannot use {error.filename}: {error.strerror}")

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
