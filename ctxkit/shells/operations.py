"""The operations, and the session that they act on. Each hands its work to a strategy."""

from collections import ChainMap
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

import ctxkit as ck
from ctxkit.calls import Call, Fate, item_text
from ctxkit.shells.syntax import Place
from ctxkit.strategies.value import drop_redundant

SHARES = {"system": 0.1, "memory": 0.3, "history": 0.4, "input": 0.1, "reserve": 0.1}  # until a shell says
PARTS = ("system", "memory", "history", "input", "total")  # each has a size and an allocation
FIGURES = (*PARTS, "allocation", "available", "window", "turn")  # the names that a condition may use
ALLOCATED = 0  # as a number of tokens: whatever the budget allocates


@dataclass(slots=True)
class Entry(Call):
    """A line of the audit log. It stands among the run's calls, and costs no tokens."""

    place: Place = field(kw_only=True)  # of the rule that fired
    why: str = ""
    saved: int = 0  # tokens
    remark: str = ""


@dataclass
class Session:
    data: list[Any]
    question: str
    model: ck.Model
    state: dict[Any, Any]  # lasts from turn to turn
    turn: int
    is_chat: bool
    window: int  # a nested shell has its share of the window
    settings: ChainMap[str, float]  # the shares and the alert; a nested shell sets its own or inherits
    _measured: tuple[list[Any], int, ck.Budget] | None = field(default=None, repr=False)

    @property
    def budget(self) -> ck.Budget:
        """What the context spends on each part. Mail and documents are all input."""
        if not self._measured or self._measured[:2] != (self.data, self.window):
            if self.is_chat:
                budget = ck.monitor(ck.Budget(self.window), self.data)
            else:
                budget = ck.Budget(self.window, input=self.model.size(self.data))
            self._measured = self.data, self.window, budget
        return self._measured[2]

    @property
    def alert(self) -> int:
        return int(self.settings["alert_at"] * self.window)

    def allocation(self, part: str) -> int:
        """The tokens that a part may take. The total is all but the reserve."""
        share = 1 - self.settings["reserve"] if part == "total" else self.settings[part]
        return max(1, round(share * self.window))

    def figures(self, names: list[str]) -> dict[str, float]:
        """The value of each name in a condition. `allocation` is that of the first part among them."""
        budget = self.budget
        known = {part: getattr(budget, part) for part in PARTS if part != "total"} | {
            "total": budget.used,
            "allocation": self.allocation(next((name for name in names if name in PARTS), "total")),
            "available": self.allocation("total") - budget.used,
            "window": self.window,
            "turn": self.turn,
        }
        return {name: known[name] for name in names}


def budget_allocate(s: Session, **shares: float) -> str:
    """The parts that are not named divide what is left, in their usual proportions."""
    left = max(0.0, 1 - sum(shares.values()))
    others = {part: share for part, share in SHARES.items() if part not in shares}
    s.settings.update(shares | {part: left * share / sum(others.values()) for part, share in others.items()})
    return ", ".join(f"{part} {s.settings[part] * s.window:,.0f}" for part in SHARES)


def history_assess(s: Session, method: Literal["token_count"] = "token_count") -> str:
    return f"history takes {s.budget.history:,} of its {s.allocation('history'):,} tokens"


def monitor_usage(s: Session, alert_at: float = 0.9) -> str:
    s.settings["alert_at"] = alert_at
    return f"{'ALERT: ' * (s.budget.used > s.alert)}{s.budget.used:,} of {s.window:,} tokens in use"


def token_audit(s: Session, log: bool = True, adjust_strategy: bool = False) -> str | None:
    """Past the alert, `adjust_strategy` swaps in the most drastic compression."""
    budget, remarks = s.budget, []
    if log:
        remarks.append(", ".join(f"{name} {n:,}" for name, n in s.figures([*SHARES][:4]).items()))
    if adjust_strategy and budget.used > s.alert:
        remarks.append(f"tightened, as {budget.used:,} tokens passed the alert at {s.alert:,}")
        if s.is_chat:  # a quarter of the alert stays free for the next turns
            shares = ck.allocate(max(0, s.alert - budget.system) * 3 // 4, {"memory": 3, "history": 1})
            s.data = ck.fit_history(ck.adjust(s.data, s.model, **shares), s.question, s.model)
        else:
            s.data = ck.by_token_value(s.data, s.question, s.model, min(s.alert, s.model.room(s.question)))
    return "; ".join(remarks) or None


def history_keep(s: Session, turns: int = 12) -> None:
    s.data = ck.history_window(s.data, s.question, s.model, turns)


def history_summarize(
    s: Session,
    every: int = 1,
    turns: int = 3,
    tokens: int = ALLOCATED,
    method: Literal["key_points"] = "key_points",
) -> None:
    s.data = ck.summarize_history(s.data, s.question, s.model, every, turns, tokens or s.allocation("memory"))


def memory_update(
    s: Session,
    turns: int = 3,
    tokens: int = ALLOCATED,
    method: Literal["key_value_store"] = "key_value_store",
) -> None:
    s.data = ck.key_value_memory(s.data, s.question, s.model, turns, tokens or s.allocation("memory"))


def compress(
    s: Session, target: Literal["redundant_sections", "system", "history"] = "redundant_sections"
) -> None:
    if target == "system":
        s.data = ck.lean_prompt(s.data, s.allocation("system"), s.model)
    elif target == "history":
        s.data = ck.fit_history(s.data, s.question, s.model, s.allocation("total"))
    else:
        s.data = drop_redundant(s.data, s.question, s.model, s.state.setdefault("redundancy", {}))


def compress_summarize(s: Session, target: Literal["oldest"] = "oldest", ratio: float = 0.5) -> None:
    """Shrink to `ratio` of the present size: a chat's history by summarizing its oldest turns."""
    if s.is_chat:
        s.data = ck.adjust(s.data, s.model, int(ratio * s.budget.history), s.allocation("memory"))
    else:
        tokens = min(int(ratio * s.budget.input), _room(s))
        size = max(50, _room(s) // 2)
        pieces = [piece.text for item in s.data for piece in ck.chunk(item_text(item), size)]
        s.data = [ck.summarize_tree(pieces, max(1, tokens - 2), s.model, fan_in=None, step="condense")]


def filter_relevance(s: Session, threshold: float = 0.0, tokens: int = ALLOCATED, query: str = "") -> None:
    """Keep the older turns, emails or chunks that reach the threshold, by token value as far as they fit."""
    head, units, newest = ck.split_history(s.data, 1) if s.is_chat else ([], [[item] for item in s.data], [])
    texts = ["\n".join(map(ck.message_text if s.is_chat else item_text, unit)) for unit in units]
    scores = ck.relevance(texts, query or s.question)
    passed = [text for text, score in zip(texts, scores, strict=True) if score >= threshold]
    room = tokens or (s.allocation("history") if s.is_chat else _room(s))
    chosen = set(map(id, ck.select_by_value(passed, query or s.question, room)))
    kept = {n for n, text in enumerate(texts) if id(text) in chosen}
    s.model.record("filter", [unit for n, unit in enumerate(units) if n not in kept], loss=Fate.FILTERED)
    s.data = head + ck.join_turns([units[n] for n in sorted(kept)]) + newest


def document_chunk(s: Session, size: int = 1_000, overlap: int = 0) -> str:
    chunks = [piece.text for piece in ck.chunk("\n\n".join(map(item_text, s.data)), size, overlap)]
    s.model.record("chunk", s.data, chunks, Fate.SPLIT)
    s.data = chunks
    return f"{len(chunks):,} chunks"


def _room(s: Session) -> int:
    return min(s.allocation("total"), s.model.room(s.question))


OPERATIONS: dict[str, Callable[..., Any]] = {
    "budget.allocate": budget_allocate,
    "history.assess": history_assess,
    "monitor.usage": monitor_usage,
    "token.audit": token_audit,
    "history.window": history_keep,
    "history.summarize": history_summarize,
    "memory.update": memory_update,
    "compress": compress,
    "compress.summarize": compress_summarize,
    "filter.relevance": filter_relevance,
    "document.chunk": document_chunk,
}
