"""The 80,000-email job, and the offline model on mail that it was not developed on."""

import re
import time
from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path
from statistics import mean
from typing import Any

import yaml

import ctxkit as ck
from benchmarks.processes import in_new_process, peak_megabytes
from ctxkit.samples.catalog import archive, archive_mail
from ctxkit.strategies.subscriptions import BILLING, CATEGORY
from ctxkit.tokens import encoding
from ctxkit.values import terms

SEEDS = {"tuning seeds": (1, 2, 3), "unseen seeds": (101, 102, 103, 104, 105)}
THRESHOLD, BATCH = 0.25, 10
KEYWORDS = re.compile(r"(?i)subscription|membership|renew|billing|receipt|invoice")

Row = tuple[str, str, str, float]  # measure, part, system, value


def job(size: int) -> tuple[float, float, float]:
    """CPU seconds of the job with its generation and scoring, of one tiktoken pass, and the peak in MB."""
    encode, start = encoding().encode_ordinary, time.process_time()
    scenario = archive(size, seed=101)

    run = ck.run(ck.hierarchical, scenario)
    assert run.score and run.survival
    seconds = time.process_time() - start
    for email in scenario.data:
        encode(email.text)
    return seconds, time.process_time() - start - seconds, peak_megabytes()


def speed() -> Iterator[Row]:
    costs = []
    for size in (8_000, 80_000):
        seconds, floor, peak = min(in_new_process(job, size) for _ in range(2))
        part = f"{size:,} emails"
        yield "CPU seconds", part, "ctxkit", seconds
        yield "CPU seconds", part, "one tiktoken pass", floor
        yield "times one tiktoken pass", part, "ctxkit", seconds / floor
        yield "peak memory (MB)", part, "ctxkit", peak
        costs.append((seconds, peak))
    for what, small, large in zip(("time", "memory"), *costs, strict=True):
        yield f"{what} at ten times the mail", "80,000 emails", "ctxkit", large / small


def classification(part: str, emails: Sequence[ck.Email], truth: Sequence[bool]) -> Iterator[Row]:
    scores = ck.OfflineModel().classify(emails, CATEGORY)
    for system, passed in (
        ("offline model", [score >= THRESHOLD for score in scores]),
        ("keyword filter", [bool(KEYWORDS.search(email.text)) for email in emails]),
    ):
        right = sum(a and b for a, b in zip(passed, truth, strict=True))
        yield "classification recall", part, system, right / sum(truth)
        yield "classification precision", part, system, right / sum(passed)


def generated(part: str, seeds: Sequence[int]) -> Iterator[Row]:
    bags = [archive_mail(8_000, seed) for seed in seeds]
    truth = [email.id in bag.subscription_ids for bag in bags for email in bag.emails]
    yield from classification(part, [email for bag in bags for email in bag.emails], truth)

    scenarios = [archive(8_000, seed) for seed in seeds]
    for system, runs in (
        ("hierarchical", [ck.run(ck.hierarchical, each) for each in scenarios]),
        ("top-5 retrieval", [ck.run(ck.retrieve, each, k=5, method="keywords") for each in scenarios]),
    ):
        total = {mark: sum(run.score[mark] for run in runs) for mark in runs[0].score}
        yield "services found", part, system, total["found"] / total["services"]
        yield "price kept", part, system, mean(run.survival for run in runs)
        if system == "hierarchical":  # retrieval makes no list to mark
            yield "status right", part, system, total["status right"] / total["services"]
            yield "wrong entries an archive", part, system, total["listed wrongly"] / len(runs)


def fresh_wording() -> Iterator[Row]:
    mail = yaml.safe_load(Path(__file__).with_name("fresh_mail.yaml").read_bytes())
    entries = mail["subscriptions"] + mail["others"]
    emails = [ck.Email(str(n), str(n), *e[:2], datetime(2026, 1, 5), e[2]) for n, e in enumerate(entries)]
    yield from classification("fresh wording", emails, [entry in mail["subscriptions"] for entry in entries])

    right: dict[str, list[bool]] = {}
    for email, (*_, truth) in zip(emails, mail["subscriptions"], strict=False):
        [record] = ck.OfflineModel().extract(email, BILLING) or [{}]
        for field, value in truth.items():
            said = terms(record.get(field) or "")
            right.setdefault(field, []).append((said[:1] if field == "renews" else said) == terms(value))
    for field, marks in right.items():
        yield f"extraction: {field} right", "fresh wording", "offline model", mean(marks)


def measure(data: Path) -> list[dict[str, Any]]:
    rows = [*speed(), *(row for part in SEEDS.items() for row in generated(*part)), *fresh_wording()]
    return [dict(zip(("measure", "part", "system", "value"), row, strict=True)) for row in rows]
