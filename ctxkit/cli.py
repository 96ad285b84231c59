"""The `ctxkit` command."""

import argparse
import json
import re
import sys
from pathlib import Path

from ctxkit.paths import LESSONS, cache_folder

FIRST_LESSON = "00-tour.ipynb"
EDITION = b'"ctxkit_lessons": 2'  # in each lesson's metadata; it goes up when older lessons would not run
CACHED = {"replies": "replies-v*.db", "vectors": "vectors-v*/*.db"}
NO_NETWORK = ["--LabApp.news_url=", "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]


def copy_lessons(folder: Path, solutions: bool = True) -> str:
    """Copy the course to a folder, never over a file that is there, and say what was done."""
    copied, older, kept = 0, 0, 0
    for source in sorted([*LESSONS.glob("*.ipynb"), *LESSONS.glob("images/*")]):
        target, is_lesson = folder / source.relative_to(LESSONS), source.suffix == ".ipynb"
        if target.exists():
            older += is_lesson and EDITION.replace(b" ", b"") not in target.read_bytes().replace(b" ", b"")
            kept += is_lesson and b"<summary>Solution" in target.read_bytes()
            continue
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(_without_solutions(source) if is_lesson and not solutions else source.read_bytes())
        copied += 1
    lines = [f"The lessons are in {folder}: {copied} files copied, none overwritten."]
    if older:
        lines.append(
            f"{older} of them are from an older release, and will not run now. Your edits are safe: "
            f'get the new lessons beside them with  ctxkit lab --dir "{folder}-new"'
        )
    if kept and not solutions:
        lines.append(f"{kept} lessons were there already, and have their solutions. Use an empty folder.")
    return "\n".join(lines)


def _without_solutions(lesson: Path) -> bytes:
    notebook = json.loads(lesson.read_bytes())
    for cell in notebook["cells"]:
        cell["source"] = re.sub(r"(?s)<details><summary>Solution.*?</details>", "", "".join(cell["source"]))
    return json.dumps(notebook, indent=1).encode()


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
    parser = argparse.ArgumentParser(prog="ctxkit", description="A course on an LLM's context window.")
    commands = parser.add_subparsers(dest="command", required=True)
    lab = commands.add_parser("lab", help="open the course in JupyterLab, which gets any other options")
    lab.add_argument("--dir", type=Path, default=Path("ctxkit-lessons"), help="your copy (%(default)s)")
    lessons = commands.add_parser("lessons", help="copy the course to a folder, keeping your edits")
    lessons.add_argument("dir", type=Path, metavar="DIR")
    lessons.add_argument("--no-solutions", action="store_true", help="leave the exercises' solutions out")
    about = "run the notebooks in a folder for each learner, and print their marks as CSV. It runs their code"
    grade = commands.add_parser("grade", help=about, description=about)
    grade.add_argument("dir", type=Path, metavar="DIR")
    grade.add_argument("--seconds", type=int, default=120, help="the time limit for a notebook (%(default)s)")
    cache = commands.add_parser("cache", help="show where stored replies and vectors are, and their size")
    cache.add_argument("--clear", action="store_true", help="delete them")
    args, others = parser.parse_known_args(argv)
    if others and args.command != "lab":
        parser.error(f"unrecognized arguments: {' '.join(others)}")

    try:
        if args.command == "cache":
            return show_cache(args.clear)
        folder = args.dir.expanduser().resolve()
        if args.command == "grade":
            from ctxkit import grading

            return print(grading.grade(folder, args.seconds).to_csv(index=False, lineterminator="\n"), end="")
        print(copy_lessons(folder, not getattr(args, "no_solutions", False)), flush=True)
    except OSError as error:
        sys.exit(f"ctxkit: cannot use {error.filename}: {error.strerror}")
    except ValueError as error:
        sys.exit(f"ctxkit: {error}")

    if args.command == "lab":
        from jupyterlab.labapp import LabApp

        start = [f"--ServerApp.root_dir={folder}", f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}"]
        LabApp.launch_instance([*start, *NO_NETWORK, *others])
