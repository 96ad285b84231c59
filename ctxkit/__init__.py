"""ctxkit: see what each way of managing an LLM's context window costs, and which facts survive it."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from ctxkit.models.calls import Call, Fate
from ctxkit.models.compress import compress
from ctxkit.models.model import Model
from ctxkit.models.offline import OfflineModel
from ctxkit.scoring.judge import holds
from ctxkit.scoring.runs import Run, run
from ctxkit.sources.facts import Fact, load_facts
from ctxkit.sources.mail import Email
from ctxkit.sources.samples import scenario
from ctxkit.sources.scenarios import Scenario
from ctxkit.strategies.baselines import everything, truncate
from ctxkit.strategies.history import history_window, summarize_history
from ctxkit.strategies.knobs import Knob
from ctxkit.strategies.memory import key_value_memory, layered
from ctxkit.strategies.windows import rolling_summary, sliding_window, windows
from ctxkit.tokens import count_tokens

if TYPE_CHECKING:
    from ctxkit.display.exercises import at_least, at_most, check
    from ctxkit.display.explorer import explore
    from ctxkit.display.figure import plot
    from ctxkit.display.lab import lab

__all__ = [
    "Call",
    "Email",
    "Fact",
    "Fate",
    "Knob",
    "Model",
    "OfflineModel",
    "Run",
    "Scenario",
    "at_least",
    "at_most",
    "check",
    "compress",
    "count_tokens",
    "everything",
    "explore",
    "history_window",
    "holds",
    "key_value_memory",
    "lab",
    "layered",
    "load_facts",
    "plot",
    "rolling_summary",
    "run",
    "scenario",
    "sliding_window",
    "summarize_history",
    "truncate",
    "windows",
]

# Loaded on first use, so that `import ctxkit` needs no plotting, widget or API library.
_ON_DEMAND = {
    "at_least": "display.exercises",
    "at_most": "display.exercises",
    "check": "display.exercises",
    "explore": "display.explorer",
    "lab": "display.lab",
    "plot": "display.figure",
}


def __getattr__(name: str) -> Any:
    if name not in _ON_DEMAND:
        raise AttributeError(f"module 'ctxkit' has no attribute {name!r}")
    return getattr(import_module(f"ctxkit.{_ON_DEMAND[name]}"), name)


def __dir__() -> list[str]:
    return [*globals(), *_ON_DEMAND]
