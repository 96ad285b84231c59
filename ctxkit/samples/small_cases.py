"""The small runs that were recorded on a small open model. After a change here, run scripts/record.py."""

from collections.abc import Container, Sequence
from dataclasses import replace
from typing import Any

from ctxkit.counting import count_tokens
from ctxkit.messages import Message
from ctxkit.model import Model
from ctxkit.models.recorded import RecordedModel
from ctxkit.runs import Run, run
from ctxkit.samples.catalog import scenario
from ctxkit.scenarios import Scenario
from ctxkit.strategies.history import summarize_history
from ctxkit.strategies.records import as_lines
from ctxkit.strategies.windows import sliding_window, windows

CASES = ("extraction", "notes", "history", "compaction")

RECEIPTS = ("mail-230", "mail-332", "mail-349", "mail-363", "mail-367", "mail-374")
SCHEMA = {
    "service": "The name of the service: the sender, or the seller that it writes for.",
    "price": "The amount paid or billed now.",
    "renews": "The date of the next renewal or payment.",
    "notes": "Anything unusual: a promotional price and the price afterwards, a rise, or being canceled.",
}


def small_case(case: str, model: Model | None = None) -> Run:
    """Run one of the cases: by default, as it was recorded on SmolLM2-1.7B-Instruct."""
    model = model or RecordedModel()
    if case == "extraction":
        return run(map_step, excerpt("inbox", RECEIPTS, "What do I pay for?"), model)
    if case == "notes":
        thread = excerpt("meeting", [f"meeting-{n}" for n in range(1, 11)])
        return run(sliding_window, thread, model, size=4, overlap=1, note_tokens=120)
    if case == "history":
        chat = excerpt("chat", [f"chat-{n}" for n in range(55)])
        return run(summarize_history, chat, model, every=13, turns=1, summary_tokens=200)
    if case == "compaction":
        return run(compact_all, excerpt("trip", [f"chat-{n}" for n in range(26)]), model)
    raise ValueError(f"There is no recorded case {case!r}. Choose from: {', '.join(CASES)}.")


def map_step(emails: Sequence[Any], question: str, model: Model) -> list[str]:
    """Map-reduce's first half: records from two emails at a time."""
    return as_lines([record for chunk in windows(emails, 2) for record in model.extract(chunk, SCHEMA)])


def compact_all(messages: Sequence[Message], question: str, model: Model) -> Sequence[Any]:
    """Compaction with nothing pinned: past 1,000 tokens, all but the system prompt becomes a summary."""
    if count_tokens(list(messages)) <= 1_000:
        return messages
    return [messages[0], model.summarize(messages[1:], 200, step="compact")]


def excerpt(name: str, ids: Container[str], question: str = "") -> Scenario:
    """Some of a scenario's messages, and the facts whose last word is said in them."""
    whole = scenario(name)
    chosen = [n for source, n in whole.positions.items() if source in ids]
    return replace(
        whole,
        name=f"part of {name}",
        data=[whole.data[n] for n in chosen],
        question=question or whole.question,
        facts=[fact for fact in whole.facts if whole.position(fact) in chosen],
    )
