"""Evidence found within 1,000 tokens: `Index.search` beside its peers.

The folder holds locomo/ (snap-research/LoCoMo), qmsum/ (Yale-LILY/QMSum) and chunking/
(brandonstarxel/chunking_evaluation).
"""

import csv
import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

import bm25s
import numpy as np

import ctxkit as ck
from ctxkit.models.embeddings import fetch
from ctxkit.tokens import count_text, fill

BUDGET = 1_000

Search = Callable[[str], list[int]]  # from a question to the positions of its hits


class Case(NamedTuple):
    texts: list[str]
    questions: list[tuple[str, Counter[int]]]  # each with how much of its evidence is at each position


def locomo(data: Path) -> Iterator[Case]:
    """A turn is a text. Every category of question counts, if its evidence names a turn."""
    for path in sorted((data / "locomo").glob("*.json")):
        for sample in json.loads(path.read_bytes()):
            talk = sample["conversation"]
            turns = [turn for name in talk if re.fullmatch(r"session_\d+", name) for turn in talk[name]]
            at = {turn["dia_id"]: n for n, turn in enumerate(turns)}
            asked = [
                (qa["question"], Counter({at[e] for e in qa["evidence"] if e in at})) for qa in sample["qa"]
            ]
            yield Case([f"{turn['speaker']}: {turn['text']}" for turn in turns], asked)


def qmsum(data: Path) -> Iterator[Case]:
    """A turn is a text. The evidence is every turn of a query's spans, often more than the budget holds."""
    for path in sorted((data / "qmsum").glob("*.json")):
        meeting = json.loads(path.read_bytes())
        asked = [
            (q["query"], Counter({n for a, b in q["relevant_text_span"] for n in range(int(a), int(b) + 1)}))
            for q in meeting["specific_query_list"]
        ]
        yield Case([f"{t['speaker']}: {t['content']}" for t in meeting["meeting_transcripts"]], asked)


def chunking(data: Path) -> Iterator[Case]:
    """Chunks of 200 tokens with no overlap. The evidence is counted in characters."""
    with open(data / "chunking" / "questions.csv", encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    for corpus in "wikitexts", "state_of_the_union", "finance":
        chunks = ck.chunk((data / "chunking" / f"{corpus}.md").read_text("utf-8"), 200, 0)
        starts = [chunk.start for chunk in chunks]
        asked = []
        for row in (row for row in rows if row["corpus_id"] == corpus):
            gold = [n for r in json.loads(row["references"]) for n in range(r["start_index"], r["end_index"])]
            asked.append((row["question"], Counter((np.searchsorted(starts, gold, "right") - 1).tolist())))
        yield Case([chunk.text for chunk in chunks], asked)


def mailmind(_: Path) -> Iterator[Case]:
    """An email is a text. The evidence is a fact's source emails."""
    for inbox in ck.scenario("inbox"), *(ck.generate_inbox(500, seed) for seed in (101, 102, 103)):
        asked = [(f.question, Counter({inbox.positions[s] for s in f.sources})) for f in inbox.facts]
        yield Case([str(email) for email in inbox.data], asked)


def plain_bm25(texts: list[str]) -> Search:
    """bm25s with its own defaults."""
    words = partial(bm25s.tokenize, return_ids=False, show_progress=False)
    index, sizes = bm25s.BM25(), [count_text(text) for text in texts]
    index.index(words(texts), show_progress=False)
    return lambda q: fill(
        np.argsort(-index.get_scores(words(q)[0]), kind="stable").tolist(), sizes.__getitem__, BUDGET
    )


def kit(texts: list[str], **settings: Any) -> Search:
    index = ck.Index(texts, **settings)
    return lambda question: [hit.position for hit in index.search(question, budget=BUDGET)]


SYSTEMS: dict[str, Callable[[list[str]], Search]] = {
    "ctxkit": kit,
    "ctxkit, no neighbours": partial(kit, neighbours=False),
    "ctxkit, keywords only": partial(kit, method="keywords"),
    "BM25": plain_bm25,
    "BM25 on stems": partial(kit, method="keywords", neighbours=False),
    "MiniLM": partial(kit, method="embeddings", neighbours=False),
}
MEASURES = {  # the cases, and how many of the first ones the weights were tuned on
    "LoCoMo evidence in 1,000 tokens": (locomo, 3),
    "QMSum evidence in 1,000 tokens": (qmsum, 3),
    "Chunking evidence in 1,000 tokens": (chunking, 1),
    "Mailmind evidence in 1,000 tokens": (mailmind, 1),
}


def recalls(system: Callable[[list[str]], Search], case: Case) -> list[float]:
    search = system(case.texts)
    return [
        sum(gold[n] for n in search(question)) / gold.total() for question, gold in case.questions if gold
    ]


def measure(data: Path) -> list[dict[str, Any]]:
    fetch()  # or the default index would go on with keywords alone
    rows = []
    for name, (load, tuned) in MEASURES.items():
        cases = list(load(data))
        for part, some in (("tuning", cases[:tuned]), ("held out", cases[tuned:])):
            for label, system in SYSTEMS.items():
                value = mean(recall for case in some for recall in recalls(system, case))
                rows.append({"measure": name, "part": part, "system": label, "value": value})
    return rows
