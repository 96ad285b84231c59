"""Facts kept per token: `compress` beside its peers.

The folder holds locomo/ (snap-research/LoCoMo), bc3/ (UBC's BC3 corpus) and qmsum/ (Yale-LILY/QMSum).
"""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ctxkit import compress
from ctxkit.text import sentences
from ctxkit.tokens import clip, count_text, encoding

REACH = 200  # characters on either side of a LoCoMo answer


class Case(NamedTuple):
    text: str
    budget: int
    checks: list[Callable[[str], bool]]  # one for each thing counted: does a lower-case output keep it?


def words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def answer_kept(answer: str, evidence: list[str], output: str) -> bool:
    """Is the answer in the output, with half of an evidence sentence's words within reach?"""
    for match in re.finditer(_whole(answer), output):
        near = set(words(output[max(0, match.start() - REACH) : match.end() + REACH]))
        if any(2 * len(own & near) >= len(own) for own in map(set, map(words, evidence))):
            return True
    return False


def sentence_kept(sentence: str, output: str) -> bool:
    """Do 70% of the sentence's words stand together, in a stretch no longer than the sentence?"""
    own, said = Counter(words(sentence)), words(output)
    size = own.total()
    starts = (n for n, word in enumerate(said) if word in own)
    return any((Counter(said[n : n + size]) & own).total() >= 0.7 * size for n in starts)


def _whole(answer: str) -> str:
    return rf"(?<!\w){re.escape(answer)}(?!\w)"


def locomo(data: Path) -> Iterator[Case]:
    for sample in _read(data / "locomo"):
        sessions = [
            turns for name, turns in sample["conversation"].items() if re.fullmatch(r"session_\d+", name)
        ]
        turns = {turn["dia_id"]: turn for session in sessions for turn in session}
        text = "\n".join(f"{turn['speaker']}: {turn['text']}" for turn in turns.values())
        checks: list[Callable[[str], bool]] = []
        for qa in (qa for qa in sample["qa"] if qa["category"] != 5):
            answer = str(qa["answer"]).lower().strip()
            cited = [s for turn in qa["evidence"] if turn in turns for s in sentences(turns[turn]["text"])]
            if evidence := [s for s in cited if re.search(_whole(answer), s.lower())]:
                checks.append(partial(answer_kept, answer, evidence))
        yield Case(text, count_text(text) // 10, checks)


def bc3(data: Path) -> Iterator[Case]:
    for thread in _read(data / "bc3"):
        lines = {number: line for email in thread["emails"] for number, line in email.items()}
        text = "\n".join(lines.values())
        cited = [lines[number] for number in thread["cited"] if number in lines]
        yield Case(text, count_text(text) * 3 // 10, [partial(sentence_kept, line) for line in cited])


def qmsum(data: Path) -> Iterator[Case]:
    """Counted: each pair of adjacent words, of four letters or more, that an answer and its meeting share."""
    for path in sorted((data / "qmsum").glob("*.json")):
        meeting = json.loads(path.read_text(encoding="utf-8"))
        text = "\n".join(f"{turn['speaker']}: {turn['content']}" for turn in meeting["meeting_transcripts"])
        answers = [
            query["answer"] for query in meeting["general_query_list"] + meeting["specific_query_list"]
        ]
        pairs = [pair for answer in answers for pair in re.findall(r"\b(?=(\w{4,} \w{4,}))", answer.lower())]
        spoken = "\n".join(turn["content"] for turn in meeting["meeting_transcripts"]).lower()
        yield Case(text, count_text(text) // 10, [partial(_has, pair) for pair in pairs if pair in spoken])


def _has(phrase: str, output: str) -> bool:
    return phrase in output


def _read(folder: Path) -> list[Any]:
    return [item for path in sorted(folder.glob("*.json")) for item in json.loads(path.read_text("utf-8"))]


def recent_window(text: str, budget: int) -> str:
    return encoding().decode(encoding().encode_ordinary(text)[-budget:])


class _Tokenizer:
    """What sumy asks of a tokenizer, without NLTK's download."""

    to_words = staticmethod(re.compile(r"[^\W\d_]+(?:['-][^\W\d_]+)*").findall)


def sumy(name: str, text: str, budget: int) -> str:
    """The best-ranked sentences that fit, in their order, with sumy's English stemmer and stop words."""
    from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
    from sumy.nlp.stemmers import Stemmer
    from sumy.summarizers.lsa import LsaSummarizer
    from sumy.summarizers.luhn import LuhnSummarizer
    from sumy.summarizers.sum_basic import SumBasicSummarizer
    from sumy.utils import get_stop_words

    def fill(ranked: list[Any]) -> list[Any]:
        kept, left = [], budget
        for info in ranked:
            if (cost := count_text(f"{info.sentence}\n")) <= left:
                kept.append(info)
                left -= cost
        return kept

    kinds = {"SumBasic": SumBasicSummarizer, "Luhn": LuhnSummarizer, "LSA": LsaSummarizer}
    summarizer = kinds[name](Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    document = ObjectDocumentModel([Paragraph([Sentence(s, _Tokenizer()) for s in sentences(text)])])
    return "\n".join(map(str, summarizer(document, fill)))


SYSTEMS: dict[str, Callable[[str, int], str]] = {
    "ctxkit": compress,
    "recent window": recent_window,
    "opening": clip,
    **{f"sumy {name}": partial(sumy, name) for name in ("SumBasic", "Luhn", "LSA")},
}
MEASURES = {  # the cases, and how many of the first ones the weights were tuned on
    "LoCoMo answers kept in 10%": (locomo, 3),
    "BC3 cited sentences kept in 30%": (bc3, 10),
    "QMSum answer phrases kept in 10%": (qmsum, 3),
}


def share_kept(system: Callable[[str, int], str], cases: list[Case]) -> float:
    outputs = [system(case.text, case.budget).lower() for case in cases]
    kept = [check(output) for case, output in zip(cases, outputs, strict=True) for check in case.checks]
    return sum(kept) / len(kept)


def measure(data: Path) -> list[dict[str, Any]]:
    rows = []
    for name, (load, tuned) in MEASURES.items():
        cases = list(load(data))
        for part, some in (("tuning", cases[:tuned]), ("held out", cases[tuned:])):
            for system, summarize in SYSTEMS.items():
                rows.append(
                    {"measure": name, "part": part, "system": system, "value": share_kept(summarize, some)}
                )
    return rows
