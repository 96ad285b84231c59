"""`run`: one strategy on one scenario, with every call recorded and every fact judged."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ctxkit.errors import require_whole
from ctxkit.garbage import seldom_collected
from ctxkit.models.calls import Call, Fate
from ctxkit.models.model import Model, require_model
from ctxkit.models.offline import OfflineModel
from ctxkit.scoring.fates import Tracer, Verdict
from ctxkit.scoring.replay import Probe, ask, replay
from ctxkit.scoring.strategy import Strategy, apply, knobs_of, name_of, require_knob
from ctxkit.scoring.why import why
from ctxkit.sources import catalog
from ctxkit.sources.scenarios import Scenario

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    name: str  # the strategy's
    scenario: Scenario
    model: str
    limit: int
    knobs: dict[str, Any]
    calls: list[Call]
    probes: list[Probe]

    @cached_property
    def verdicts(self) -> list[Verdict]:
        """Each fact's fate. In a chat: at each probe turn, for the facts that had been said by then."""
        tracer = Tracer(self.scenario, self.calls)
        return [tracer.judge(fact, probe.calls) for probe in self.probes for fact in probe.facts]

    @property
    def survival(self) -> float:
        """The share of facts that the answering call was shown."""
        return sum(verdict.fate == Fate.KEPT for verdict in self.verdicts) / len(self.verdicts)

    @property
    def tokens(self) -> int:
        """Tokens in and out, over all calls."""
        return sum(call.tokens_in + call.tokens_out for call in self.calls)

    @property
    def context(self) -> list[Any]:
        """What the strategy returned last."""
        return self.probes[-1].context

    @cached_property
    def score(self) -> dict[str, Any]:
        """The scenario's own marks for a computed answer, if it has any."""
        return self.scenario.score(self.context) if self.scenario.score else {}

    @property
    def answer(self) -> str:
        return self.calls[-1].reply

    @property
    def fates(self) -> "pd.DataFrame":
        """A table of each fact, its fate, the call that lost it, and why."""
        from ctxkit.scoring.tables import Table  # on demand: pandas is slow to import

        rows = [
            (v.turn, v.fact.question, v.fact.answer, v.fate.value, v.call, v.together, self.why(v))
            for v in self.verdicts
        ]
        table: pd.DataFrame = Table(
            rows, columns=["turn", "fact", "value", "fate", "call", "together", "why"]
        )
        table = table.astype({"call": "Int64", "together": "boolean"})
        if any(fact.automatic for fact in self.scenario.facts):
            table["automatic"] = [verdict.fact.automatic for verdict in self.verdicts]
        return table if self.scenario.is_chat else table.drop(columns="turn")

    def why(self, verdict: Verdict) -> str:
        return why(verdict, self.calls, self.limit)

    def plot(self) -> "go.Figure":
        """Token usage and fact survival, as a plotly Figure."""
        from ctxkit.display.figure import plot  # on demand: scoring itself needs no display

        return plot(self)

    def __repr__(self) -> str:
        settings = "".join(f", {name}={value!r:.40}" for name, value in self.knobs.items())
        return (
            f"<Run of {self.name} on {self.scenario.name!r}{settings}: {self.survival:.0%} of facts kept, "
            f"{self.tokens:,} tokens, {self.model}>"
        )


@seldom_collected()
def run(
    strategy: Strategy,
    scenario: Scenario | str,
    model: Model | None = None,
    *,
    limit: int | None = None,
    per_fact: bool = False,
    **knobs: Any,
) -> Run:
    """Run a strategy on a scenario. `limit` overrides its window; the model is offline by default.

    With `per_fact`, the strategy runs once for each fact, with that fact's question.
    """
    scenario = as_scenario(scenario)
    limit = scenario.limit if limit is None else limit
    require_whole("limit", limit, 10)
    if model is not None:
        require_model("model", model)
    if per_fact and scenario.is_chat:
        raise ValueError("per_fact=True is for mail and documents: a chat is replayed turn by turn.")
    for knob in knobs:
        require_knob([strategy], knob)

    recorder = (model or OfflineModel()).fork(limit)
    state: dict[str, Any] = {"state": {}} if "state" in knobs_of(strategy) else {}

    def prepare(data: Sequence[Any], question: str) -> list[Any]:
        return apply(strategy, data, question, recorder, state | knobs)

    probes = (
        replay(prepare, scenario, recorder)
        if scenario.is_chat
        else ask(prepare, scenario, recorder, per_fact)
    )
    if not probes[-1].facts:
        raise ValueError(f"The facts of {scenario.name!r} are all in its last reply, which no call reads.")
    return Run(name_of(strategy), scenario, recorder.name, limit, knobs, recorder.calls, probes)


def as_scenario(scenario: Scenario | str) -> Scenario:
    if isinstance(scenario, str):
        return catalog.scenario(scenario)
    if not isinstance(scenario, Scenario):
        raise TypeError(
            f"Expected a scenario, from ck.scenario or ck.scenario_from, but got {scenario!r:.60}."
        )
    return scenario
