"""What a running shell acts on, and the audit log that it leaves."""

from collections import ChainMap
from dataclasses import dataclass, field
from typing import Any

from ctxkit.calls import Call
from ctxkit.messages import is_chat
from ctxkit.model import Model
from ctxkit.shells.syntax import Place
from ctxkit.strategies.budget import Budget, monitor

SHARES = {"system": 0.1, "memory": 0.3, "history": 0.4, "input": 0.1, "reserve": 0.1}  # until a shell says
PARTS = ("system", "memory", "history", "input", "total")  # each has a size and an allocation
FIGURES = (*PARTS, "allocation", "available", "window", "turn")  # the names that a condition may use


@dataclass(slots=True)
class Entry(Call):
    """A line of the audit log. It stands among the run's calls, and costs no tokens."""

    place: Place = field(kw_only=True)  # of the rule that fired
    why: str = ""
    saved: int = 0  # tokens


@dataclass
class Session:
    data: list[Any]
    question: str
    model: Model
    state: dict[Any, Any]  # lasts from turn to turn
    window: int  # a nested shell has its share of the window
    settings: ChainMap[str, float]  # the shares and the alert; a nested shell sets its own or inherits
    _measured: tuple[list[Any], int, Budget] | None = field(default=None, repr=False)

    @property
    def is_chat(self) -> bool:
        return is_chat(self.data)

    @property
    def turn(self) -> int:
        return int(self.state["turn"])

    @property
    def budget(self) -> Budget:
        """What the context spends on each part. Mail and documents are all input."""
        if not self._measured or self._measured[:2] != (self.data, self.window):
            if self.is_chat:
                budget = monitor(Budget(self.window), self.data)
            else:
                budget = Budget(self.window, input=self.model.size(self.data))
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
