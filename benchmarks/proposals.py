"""Automatic facts beside the sentences that people cited in their summaries of BC3's threads."""

import json
from collections import Counter
from pathlib import Path
from typing import Any

import ctxkit as ck
from ctxkit.experiments.proposals import propose_facts

TUNED = 10  # the threads before this one were used for tuning


def marks(thread: dict[str, Any]) -> tuple[list[bool], list[bool]]:
    """For each sentence cited twice or more, whether it holds a fact. For each fact, whether it was cited."""
    emails = [
        ck.Email(str(n), "", "", "", None, "\n".join(e.values())) for n, e in enumerate(thread["emails"])
    ]
    cited, holding, in_cited = Counter(thread["cited"]), set(), []
    for fact in propose_facts(emails):
        own = [key for key, line in thread["emails"][int(fact.sources[0])].items() if ck.holds(line, fact)]
        holding.update(own)
        in_cited.append(any(cited[key] for key in own))
    return [key in holding for key, times in cited.items() if times > 1], in_cited


def measure(data: Path) -> list[dict[str, Any]]:
    threads = [
        each for path in sorted((data / "bc3").glob("*.json")) for each in json.loads(path.read_bytes())
    ]
    rows = []
    for part, some in ("tuning", threads[:TUNED]), ("held out", threads[TUNED:]):
        names = ("twice-cited sentences with a fact", "facts in a cited sentence")
        for name, lists in zip(names, zip(*map(marks, some), strict=True), strict=True):
            every = [mark for each in lists for mark in each]
            rows.append({"measure": "BC3", "part": part, "system": name, "value": sum(every) / len(every)})
    return rows
