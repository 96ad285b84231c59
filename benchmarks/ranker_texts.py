"""The texts on which the offline summarizer's weights are fitted: the tuning parts of public data."""

import json
from collections.abc import Iterator
from pathlib import Path

from benchmarks import compress, history
from ctxkit.messages import message_text
from ctxkit.tokens import count_text


def jobs(data: Path) -> Iterator[tuple[list[str], int]]:
    """Each job's texts, and the tokens that its summary may take."""
    for case in list(compress.locomo(data))[:3]:
        lines = case.text.split("\n")
        for start in range(0, 360, 60):
            yield _job(lines[start : start + 60], 8)
    for case in list(compress.bc3(data))[:10]:
        yield _job([case.text], 6)
    first_runs = {run["task_id"]: run for run in history.runs(data) if run["task_id"] < history.TUNED}
    for run in first_runs.values():
        yield _job([message_text(message) for message in run["traj"][1:40]], 12)
    for path in sorted((data / "qmsum").glob("*.json"))[:3]:
        turns = json.loads(path.read_bytes())["meeting_transcripts"][100:220]
        yield _job([f"{turn['speaker']}: {turn['content']}" for turn in turns], 10)


def _job(texts: list[str], shrink: int) -> tuple[list[str], int]:
    return texts, max(120, sum(map(count_text, texts)) // shrink // 10 * 10)
