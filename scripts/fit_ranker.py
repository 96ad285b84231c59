"""Fit the offline summarizer's weights to the clauses that a large model's summaries keep.

Usage: python -m scripts.fit_ranker DATA, with the public data of docs/benchmarks.md. It reads the tuning
parts of LoCoMo, BC3, tau-bench and QMSum, and the inboxes and chats of ranker_texts.json: no sample, and no
one's labels. ranker_replies.json has the summaries. Both files are model-written.
"""

import json
import sys
from pathlib import Path

import numpy as np

import ctxkit as ck
from benchmarks import compress, history
from ctxkit.models.clauses import clauses, weights

SHRINK = 10.0  # how strongly a weight is drawn towards 0


def jobs(data):
    """Each job's texts, and how many times shorter its summary was to be."""
    for case in list(compress.locomo(data))[:3]:
        lines = case.text.split("\n")
        yield from ((lines[start : start + 60], 8) for start in range(0, 360, 60))
    yield from (([case.text], 6) for case in list(compress.bc3(data))[:10])
    for run in {run["task_id"]: run for run in history.runs(data) if run["task_id"] < history.TUNED}.values():
        yield [ck.message_text(message) for message in run["traj"][1:40]], 12
    for path in sorted((data / "qmsum").glob("*.json"))[:3]:
        turns = json.loads(path.read_bytes())["meeting_transcripts"][100:220]
        yield [f"{turn['speaker']}: {turn['content']}" for turn in turns], 10
    for texts in json.loads(Path(__file__).with_name("ranker_texts.json").read_bytes())["texts"]:
        yield from ((texts, shrink) for shrink in (5, 10))


def examples(data):
    """Each clause's features, and the share of what was new in it that the summary has."""
    model = ck.RecordedModel("ranker_replies", Path(__file__).parent)
    for texts, shrink in jobs(data):
        budget = max(120, sum(map(ck.count_tokens, texts)) // shrink // 10 * 10)
        kept, said = weights(model.summarize(texts, budget)), set()
        for clause in clauses("\n".join(texts)):
            news = {term: weight for term, weight in clause.weights.items() if term not in said}
            said |= news.keys()
            if total := sum(news.values()):
                yield clause.features, sum(news[term] for term in news.keys() & kept) / total, min(total, 3)


def fit(data):
    """Logistic regression, by Newton's method."""
    features, shares, counts = zip(*examples(data), strict=True)
    names = sorted({name for some in features for name in some})
    x = np.array([[1, *(name in some for name in names)] for some in features], float)
    w, ridge = np.zeros(x.shape[1]), SHRINK * np.eye(x.shape[1])
    for _ in range(20):
        p = 1 / (1 + np.exp(-x @ w))
        w += np.linalg.solve(
            x.T * (counts * p * (1 - p)) @ x + ridge, x.T @ (counts * (shares - p)) - ridge @ w
        )
    return dict(zip(names, w[1:].round(2).tolist(), strict=True))


if __name__ == "__main__":
    (ck.DATA / "ranker.json").write_text(json.dumps(fit(Path(sys.argv[1])), indent=1) + "\n")
