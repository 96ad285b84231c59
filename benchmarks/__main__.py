"""Run the benchmarks, each in a process of its own, and print their tables as Markdown."""

import argparse
from importlib import import_module
from pathlib import Path

import pandas as pd

from benchmarks.processes import in_new_process

TOPICS = {  # topic: the folders of public data that it reads
    "compress": ["locomo", "bc3", "qmsum"],
    "search": ["locomo", "qmsum", "chunking"],
    "history": ["tau-bench", "locomo", "agent-logs"],
    "judge": [],
    "models": [],
    "proposals": ["bc3", "agent-logs"],
    "counting": ["token-counts"],
    "chunking": ["chunking"],
    "loading": [],
    "archive": [],
    "sliders": [],
    "lessons": [],
    "scaling": [],
}


def tables(rows: list[dict]) -> str:
    """A table for each measure, with a row for each part of the data and a column for each system."""
    written = []
    for name, some in pd.DataFrame(rows).groupby("measure", sort=False):
        table = some.pivot_table("value", "part", "system", sort=False).rename_axis(name)
        cells = table.map(
            lambda value: f"{value:,.0f}" if value >= 100 else f"{value:.3g}", na_action="ignore"
        )
        written.append(cells.fillna("").to_markdown(disable_numparse=True))
    return "\n\n".join(written)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("topics", nargs="*", default=TOPICS, help=f"{', '.join(TOPICS)}; all by default")
    parser.add_argument("--data", type=Path, default=Path("datasets"), help="see docs/benchmarks.md")
    args = parser.parse_args()
    for topic in args.topics:
        if topic not in TOPICS:
            parser.error(f"there is no topic {topic!r}: choose from {', '.join(TOPICS)}")
        if missing := [str(args.data / name) for name in TOPICS[topic] if not (args.data / name).is_dir()]:
            parser.error(f"{topic} needs {', '.join(missing)}: docs/benchmarks.md says where to get them")
    for topic in args.topics:
        rows = in_new_process(import_module(f"benchmarks.{topic}").measure, args.data)
        print(f"## {topic}\n\n{tables(rows) if rows else ''}\n", flush=True)


if __name__ == "__main__":
    main()
