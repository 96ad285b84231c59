"""Automatic facts beside the sentences that people cited in BC3's threads, and the advice built on them."""

import json
from collections import Counter
from pathlib import Path
from typing import Any

import ctxkit as ck
from ctxkit.experiments.advice import no_tools
from ctxkit.experiments.proposals import propose_facts

TUNED = 10  # the threads before this one were used for tuning


def marks(*threads: dict[str, Any]) -> tuple[list[bool], list[bool]]:
    """For each sentence cited twice or more, whether it holds a fact. For each fact, whether it was cited."""
    lines = {f"{t} {n}": email for t, each in enumerate(threads) for n, email in enumerate(each["emails"])}
    emails = [ck.Email(id, id.split()[0], "", "", None, "\n".join(e.values())) for id, e in lines.items()]
    cited = Counter((str(t), key) for t, thread in enumerate(threads) for key in thread["cited"])
    holding, in_cited = set(), []
    for fact in propose_facts(emails):
        [source] = fact.sources
        own = [(source.split()[0], key) for key, line in lines[source].items() if ck.holds(line, fact)]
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
    together = marks(*threads)[1]
    value = sum(together) / len(together)
    rows.append({"measure": "BC3", "part": "as one mailbox", "system": names[1], "value": value})
    return rows + advice(data)


def advice(data: Path) -> list[dict[str, Any]]:
    """On a coding log that fits its window, the facts must tell a useless strategy from a good one."""
    log = ck.scenario_from(ck.load_chats(data / "agent-logs" / "pi-coding-log.jsonl"), limit=400_000)
    advised = ck.recommend(log)
    assert advised.best is not None, advised
    values = {
        "facts kept with no tool calls or results": ck.run(no_tools, log).survival,
        "advised dollars": advised.best.dollars,
        "dollars for doing nothing": advised.results.query("strategy == 'everything'").dollars.item(),
    }
    return [{"measure": "Advice", "part": "coding log", "system": n, "value": v} for n, v in values.items()]
