"""The judge beside model-made labels: on the large model's own summaries, and on texts written to be hard."""

import json
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import ctxkit as ck

LABELS = Path(__file__).with_name("judge_labels")


@cache
def facts(scenario: str) -> dict[tuple[str, str], ck.Fact]:
    every = ck.scenario(scenario).facts
    return {(fact.question, part.answer): as_asked(part) for fact in every for part in fact.parts or [fact]}


def as_asked(fact: ck.Fact) -> ck.Fact:
    """The labels are of a question and a value, so a condition that neither shows does not count."""
    return replace(fact, qualifiers=[words for words in fact.qualifiers if words.startswith("no|")])


def verdicts(part: str) -> Iterator[tuple[dict[str, Any], ck.Fact, bool, bool]]:
    """Each case and fact, with what the label says and what the judge says."""
    for case in json.loads((LABELS / f"{part}.json").read_bytes())["cases"]:
        for label in case["verdicts"]:
            fact = facts(case["scenario"])[label["question"], label["value"]]
            yield case, fact, label["kept"], ck.holds(case["text"], fact)


def measure(_: Path) -> list[dict[str, Any]]:
    rows = []
    for part in "tuning", "held_out":
        every = list(verdicts(part))
        for name, recorded in ("Judge on recorded summaries", True), ("Judge on hard texts", False):
            pairs = [
                (label, said) for case, _, label, said in every if (case["kind"] == "recorded") == recorded
            ]
            counts = {
                "verdicts": len(pairs),
                "stated": sum(label for label, _ in pairs),
                "wrongly lost": pairs.count((True, False)),
                "wrongly kept": pairs.count((False, True)),
            }
            rows += [{"measure": name, "part": part, "system": key, "value": n} for key, n in counts.items()]
    cases = json.loads((LABELS / "held_out.json").read_bytes())["cases"]
    twice = [label["kept"] == label["second"] for c in cases for label in c["verdicts"] if "second" in label]
    agreed = {"measure": "Two labellers", "part": "held_out", "system": "agree"}
    return [*rows, agreed | {"value": sum(twice) / len(twice)}]
