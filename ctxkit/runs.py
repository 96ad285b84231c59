"""`run`: one strategy on one scenario, with every call recorded and every fact judged."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from ctxkit import calls as recorded
from ctxkit.calls import Call, Fate, ModelError, as_items, chat_blocks, item_text, read_within, request_tokens
from ctxkit.fates import Tracer, Verdict, why
from ctxkit.jobs import seldom_collected, track, working
from ctxkit.knobs import parameters, require_allowed, require_whole
from ctxkit.messages import Message, content_text, copies, is_plain
from ctxkit.model import Model, require_model
from ctxkit.models.offline import OfflineModel
from ctxkit.samples import catalog
from ctxkit.scenarios import Fact, Scenario
from ctxkit.tokens import count_text

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go


Strategy = Callable[..., Any]
Prepare = Callable[[Sequence[Any], str], list[Any]]  # the strategy, from data and a question to a context

RUN_OPTIONS = {"limit", "per_fact", "executor"}  # set like knobs, but taken by `run` itself
FATE_COLUMNS = ["turn", "fact", "value", "fate", "call", "together", "why"]
PROBES = 4  # how many turns of a chat are judged, evenly spaced and ending with the last


class Probe(NamedTuple):
    """A point at which facts are judged."""

    calls: range  # the calls that led to it; the last is the one that answers
    facts: Sequence[Fact]
    context: list[Any]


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
    def paid(self) -> list[Call]:
        """The calls that cost tokens: all but the steps in plain code."""
        return [call for call in self.calls if call.task != "code"]

    @property
    def written(self) -> list[Call]:
        """The calls that the model itself answered. A chat's own replies come from its transcript."""
        return [call for call in self.paid if call.task != "reply"]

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
    def fates(self) -> pd.DataFrame:
        """A table of each fact, its fate, the call that lost it, and why."""
        from ctxkit.tables import Table  # on demand: pandas is slow to import

        rows = [
            (v.turn, v.fact.question, v.fact.answer, v.fate.value, v.call, v.together, self.why(v))
            for v in self.verdicts
        ]
        table: pd.DataFrame = Table(rows, columns=FATE_COLUMNS)
        table = table.astype({"call": "Int64", "together": "boolean"})
        if any(fact.automatic for fact in self.scenario.facts):
            table["automatic"] = [verdict.fact.automatic for verdict in self.verdicts]
        return table if self.scenario.is_chat else table.drop(columns="turn")

    def why(self, verdict: Verdict) -> str:
        return why(verdict, self.calls, self.limit)

    def plot(self) -> go.Figure:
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
@working()
def run(
    strategy: Strategy,
    scenario: Scenario | str,
    model: Model | None = None,
    *,
    limit: int | None = None,
    per_fact: bool = False,
    executor: Executor | None = None,
    **knobs: Any,
) -> Run:
    """Run a strategy on a scenario. `limit` overrides its window; the model is offline by default.

    With `per_fact`, the strategy runs once for each fact, with that fact's question. With an `executor`,
    the calls of `model.each` run there.
    """
    scenario, own = as_scenario(scenario), knobs_of(strategy)
    for option, given in {"limit": limit is not None, "per_fact": per_fact}.items():
        if given and option in own:
            raise ValueError(f"`{option}` is an option of ck.run: rename that knob of {name_of(strategy)}.")
    if executor and "executor" in own:
        knobs["executor"] = executor
    limit = scenario.limit if limit is None else limit
    require_whole("limit", limit, 10)
    if model is not None:
        require_model("model", model)
    if (chat := scenario.is_chat) and per_fact:
        raise ValueError("per_fact=True is for mail and documents: a chat is replayed turn by turn.")
    require_knobs([strategy], knobs)
    for knob in knobs.keys() & own.keys():
        require_allowed(own[knob], knobs[knob])

    recorder = (model or OfflineModel()).fork(limit, executor)
    state: dict[str, Any] = {"state": {}} if "state" in own else {}

    def prepare(data: Sequence[Any], question: str) -> list[Any]:
        return apply(strategy, data, question, recorder, state | knobs)

    probes = replay(prepare, scenario, recorder) if chat else ask(prepare, scenario, recorder, per_fact)
    result = Run(name_of(strategy), scenario, recorder.name, limit, knobs, recorder.calls, probes)
    notes = [call.note for call in result.written]
    if notes and all(note.startswith("Failed: ") for note in notes):  # a chat's strategies go on after one
        raise ModelError(f"Every call failed. The first: {notes[0].removeprefix('Failed: ')}")
    if not probes[-1].facts:
        raise ValueError(f"The facts of {scenario.name!r} are all in its last reply, which no call reads.")
    return result


def as_scenario(scenario: Scenario | str) -> Scenario:
    if isinstance(scenario, str):
        return catalog.scenario(scenario)
    if not isinstance(scenario, Scenario):
        raise TypeError(f"Expected a scenario (see ck.scenario_from), but got {scenario!r:.60}.")
    return scenario


def name_of(strategy: Strategy) -> str:
    return getattr(strategy, "__name__", None) or name_of(getattr(strategy, "func", type(strategy)))


def knobs_of(strategy: Strategy) -> dict[str, inspect.Parameter]:
    """A strategy's parameters after (data, question, model)."""
    if not callable(strategy):
        raise TypeError(f"A strategy is a function, such as ck.sliding_window, but got {strategy!r:.60}.")
    signature = inspect.signature(strategy)
    try:
        given = signature.bind_partial("data", "question", "model").arguments
    except TypeError:
        raise TypeError(f"{name_of(strategy)}{signature} must take (data, question, model) first.") from None
    return {name: parameter for name, parameter in parameters(strategy).items() if name not in given}


def own_settings(strategy: Strategy, settings: dict[str, Any]) -> dict[str, Any]:
    """Those that the strategy takes, or that `run` does."""
    knobs = knobs_of(strategy)
    takes_any = any(knob.kind is inspect.Parameter.VAR_KEYWORD for knob in knobs.values())
    return {name: value for name, value in settings.items() if takes_any or name in {*knobs, *RUN_OPTIONS}}


def require_knobs(strategies: Sequence[Strategy], settings: dict[str, Any]) -> None:
    """Raise unless each setting is taken by one of the strategies."""
    if unknown := set(settings).difference(*(own_settings(each, settings) for each in strategies)):
        names = " and ".join(map(name_of, strategies))
        knobs = dict.fromkeys(name for each in strategies for name in knobs_of(each) if name != "state")
        listed = ", ".join(knobs) or "none"
        raise ValueError(f"There is no knob {min(unknown)!r} in {names}. Knobs: {listed}.")


def apply(
    strategy: Strategy, data: Sequence[Any], question: str, model: Model, knobs: dict[str, Any]
) -> list[Any]:
    """Call the strategy. If it dropped something that no recorded step saw, record that as a step too."""
    first_call = len(model.calls)
    result = strategy(list(data), question, model, **knobs)
    if result is None or result is ...:
        raise TypeError(f"{name_of(strategy)} returned {result}. Return text, emails or messages.")
    context = as_items(result)
    if dropped := _unaccounted(data, model.calls[first_call:], context):
        loss = Fate.TRUNCATED if _is_cut(data, context) else Fate.FILTERED
        model.record(name_of(strategy), dropped, context, loss)
        model.calls[-1].inferred = True
    return context


def _unaccounted(data: Sequence[Any], calls: Sequence[Call], context: Sequence[Any]) -> list[Any]:
    """The items and replies that neither went into a call nor reached the context."""
    returned = set(map(id, context))
    gone = [item for item in data if id(item) not in returned]
    gone += [text for call in calls if call.task not in ("classify", "extract") for text in call.wrote]
    if not gone:
        return []
    blocks = [block for call in calls for block in (*call.read, *call.unread)]
    read = {"", *(block.text for block in blocks)}
    sources = {block.source for block in blocks} - {None}
    gone = [i for i in gone if getattr(i, "id", None) not in sources and item_text(i).strip() not in read]
    texts = {item_text(item).strip() for item in context} if gone else set()
    joined = context[0] if len(context) == 1 and isinstance(context[0], str) else ""
    return [i for i in gone if (text := item_text(i).strip()) not in texts and text not in joined]


def _is_cut(data: Sequence[Any], context: Sequence[Any]) -> bool:
    """Is the context the data with one stretch cut out, or the start or end of its text?"""
    if len(context) == 1 and isinstance(context[0], str):
        ends = context[0].strip()
        return item_text(data[0]).startswith(ends[:40]) or item_text(data[-1]).strip().endswith(ends[-40:])
    start = next((n for n, (a, b) in enumerate(zip(data, context, strict=False)) if a != b), len(context))
    return list(context[start:]) == list(data[len(data) - len(context) + start :])


def by_name(given: Strategy | Sequence[Strategy] | Mapping[str, Strategy]) -> dict[str, Strategy]:
    """One strategy, a list of them or a dict of them, as a dict."""
    if isinstance(given, Mapping):
        strategies = dict(given)
    else:
        listed: list[Any] = list(given) if isinstance(given, list | tuple) else [given]
        strategies = dict(zip(numbered([name_of(each) for each in listed]), listed, strict=True))
    if not strategies:
        raise ValueError("The list of strategies is empty: give at least one.")
    return strategies


def numbered(names: list[str]) -> list[str]:
    """The names, with a number on those that repeat."""
    return [
        name if names.count(name) == 1 else f"{name} {names[: n + 1].count(name)}"
        for n, name in enumerate(names)
    ]


def ask(prepare: Prepare, scenario: Scenario, model: Model, per_fact: bool) -> list[Probe]:
    """Mail and documents: the strategy, then the answering call. Once, or once for each fact's question."""
    asked: Iterable[tuple[str, Sequence[Fact]]] = [(scenario.question, scenario.facts)]
    if per_fact:
        asked = track([(fact.question, (fact,)) for fact in scenario.facts], "questions")
    probes = []
    for question, facts in asked:
        first = len(model.calls)
        context = prepare(scenario.data, question)
        model.answer(context, question)
        probes.append(Probe(range(first, len(model.calls)), facts, context))
    return probes


def replay(prepare: Prepare, scenario: Scenario, model: Model) -> list[Probe]:
    """A chat: before each reply, the strategy gets its last result plus the new messages.

    The replies are the transcript's own, so every strategy meets the same conversation.
    """
    messages = scenario.data
    stops = [n for n, message in enumerate(messages) if n and message["role"] == "assistant"]
    stops += [] if stops and stops[-1] == len(messages) - 1 else [len(messages)]
    judged = {-(-len(stops) * n // PROBES) for n in range(1, PROBES + 1)}

    context: list[Message] = []
    probes, question, start = [], "", 0
    for model.turn, stop in enumerate(track(stops, "turns"), 1):
        new = list(messages[start:stop])
        question = next((content_text(m) for m in reversed(new) if m["role"] == "user"), question)
        context = list(map(_as_message, prepare(context + new, question)))
        model.calls.append(_reply_call(context, messages[stop] if stop < len(messages) else None, model))
        if model.turn in judged:
            said = [fact for fact in scenario.facts if scenario.position(fact) < stop]
            probes.append(Probe(range(len(model.calls)), said, copies(context)))
        start = stop
    return probes


def _reply_call(context: list[Message], reply: Message | None, model: Model) -> Call:
    """The newest message has its room set aside first. The rest is read from the start."""
    blocks = chat_blocks(context)
    newest = blocks[-1:] if request_tokens(blocks[-1:]) <= model.limit else []
    read, unread = read_within(blocks[: len(blocks) - len(newest)], model.limit - request_tokens(newest))
    call = Call("reply", "reply", Fate.TRUNCATED, read + newest, unread, turn=model.turn)
    call.tokens_in = request_tokens(call.read)
    if reply:
        written = recorded.message_block(reply)
        call.wrote = [written.text]
        call.tokens_out = count_text(reply["content"]) if is_plain(reply) else written.tokens
    return call


def _as_message(item: Any) -> Message:
    if isinstance(item, dict) and "role" in item:
        return item
    return {"role": "system", "name": "summary", "content": item_text(item)}
