"""`run`: one strategy on one scenario, with every call recorded and every fact judged."""

import inspect
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ctxkit.errors import require_whole
from ctxkit.models.calls import Call, Fate
from ctxkit.models.model import Model
from ctxkit.models.offline import OfflineModel
from ctxkit.scoring.fates import Tracer, Verdict
from ctxkit.scoring.replay import Strategy, ask_once, knobs_of, name_of, replay
from ctxkit.scoring.why import why
from ctxkit.sources import samples
from ctxkit.sources.scenarios import Scenario

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go

PROBES = 4  # how many turns of a chat are judged, evenly spaced and ending with the last


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    name: str  # the strategy's
    scenario: Scenario
    model: str
    limit: int
    knobs: dict[str, Any]
    calls: list[Call]
    context: list[Any]  # what the strategy returned last

    @cached_property
    def verdicts(self) -> list[Verdict]:
        """Each fact's fate. In a chat: at each probe turn, for the facts that had been said by then."""
        tracer = Tracer(self.scenario, self.calls)
        positions = self.scenario.positions
        return [
            tracer.judge(fact, final)
            for final, said in self._probes()
            for fact in self.scenario.facts
            if all(positions.get(source, 0) < said for source in fact.sources)
        ]

    @property
    def survival(self) -> float:
        """The share of facts that the answering call was shown."""
        return sum(verdict.fate == Fate.KEPT for verdict in self.verdicts) / len(self.verdicts)

    @property
    def tokens(self) -> int:
        """Tokens in and out, over all calls."""
        return sum(call.tokens_in + call.tokens_out for call in self.calls)

    @property
    def answer(self) -> str:
        return self.calls[-1].reply

    @property
    def fates(self) -> "pd.DataFrame":
        """A table of each fact, its fate, the call that lost it, and why."""
        import pandas as pd

        rows = [
            (v.turn, v.fact.question, v.fact.answer, v.fate.value, v.call, v.together, self.why(v))
            for v in self.verdicts
        ]
        table = pd.DataFrame(rows, columns=["turn", "fact", "value", "fate", "call", "together", "why"])
        table = table.astype({"call": "Int64", "together": "boolean"})
        return table if self.scenario.is_chat else table.drop(columns="turn")

    def why(self, verdict: Verdict) -> str:
        return why(verdict, self.calls, self.limit)

    def plot(self) -> "go.Figure":
        """Token usage and fact survival, as a plotly Figure."""
        from ctxkit.display.figure import plot  # on demand: scoring itself needs no display

        return plot(self)

    def _probes(self) -> list[tuple[int, int]]:
        """Each call that is judged, with how many items of the data had come before it."""
        data = self.scenario.data
        if not self.scenario.is_chat:
            return [(len(self.calls) - 1, len(data))]
        replies = [n for n, call in enumerate(self.calls) if call.task == "reply"]
        said = [*(n for n, message in enumerate(data) if message["role"] == "assistant"), len(data)]
        turns = sorted({-(-len(replies) * probe // PROBES) - 1 for probe in range(1, PROBES + 1)})
        return [(replies[turn], said[turn]) for turn in turns]

    def __repr__(self) -> str:
        settings = "".join(f", {name}={value!r:.40}" for name, value in self.knobs.items())
        return (
            f"<Run of {self.name} on {self.scenario.name!r}{settings}: {self.survival:.0%} of facts kept, "
            f"{self.tokens:,} tokens, {self.model}>"
        )


def run(
    strategy: Strategy,
    scenario: Scenario | str,
    model: Model | None = None,
    *,
    limit: int | None = None,
    **knobs: Any,
) -> Run:
    """Run a strategy on a scenario. `limit` overrides the scenario's window; the model is offline by default."""
    scenario = as_scenario(scenario)
    limit = scenario.limit if limit is None else limit
    require_whole("limit", limit, 10)
    if not isinstance(model, Model | None):
        raise TypeError(f"model={model!r:.60} is not a model: pass one such as ck.OfflineModel().")
    check_knobs(strategy, knobs)

    recorder = (model or OfflineModel()).fresh(limit)
    state: dict[str, Any] = {"state": {}} if "state" in knobs_of(strategy) else {}
    context = (replay if scenario.is_chat else ask_once)(strategy, scenario, recorder, state | knobs)
    return Run(name_of(strategy), scenario, recorder.name, limit, knobs, recorder.calls, context)


def as_scenario(scenario: Scenario | str) -> Scenario:
    if isinstance(scenario, str):
        return samples.scenario(scenario)
    if not isinstance(scenario, Scenario):
        raise TypeError(f"Expected a scenario, such as ck.scenario('inbox'), but got {scenario!r:.60}.")
    return scenario


def takes(strategy: Strategy, knob: str) -> bool:
    parameters = knobs_of(strategy)
    return knob in parameters or any(p.kind is inspect.Parameter.VAR_KEYWORD for p in parameters.values())


def check_knobs(strategy: Strategy, knobs: dict[str, Any]) -> None:
    for knob in knobs:
        if not takes(strategy, knob):
            allowed = ", ".join(name for name in knobs_of(strategy) if name != "state") or "none"
            raise ValueError(f"{name_of(strategy)} has no knob {knob!r}. Its knobs: {allowed}.")
