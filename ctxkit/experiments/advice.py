"""`recommend`: the cheapest measured setting that keeps enough facts, or why there is none."""

import ast
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

import ctxkit as ck
from ctxkit.experiments.own_data import GIVE_FACTS
from ctxkit.experiments.sweeps import Scenarios, as_scenarios, average, sweep
from ctxkit.knobs import require_whole
from ctxkit.messages import Message
from ctxkit.models.prices import EXAMPLE
from ctxkit.runs import Strategy, by_name

FEWEST_FACTS = 10
AS_WELL = 0.05  # two scores or costs within this share are as good as each other
LLM_GAP = 41  # the most points by which the large model beats the offline one, at the lessons' defaults


@dataclass(frozen=True, eq=False, repr=False)
class Recommendation:
    """True if a setting was found. `results` is the whole sweep, ready for `plot_frontier`."""

    best: pd.Series[Any] | None  # its row of `average(results)`
    message: str
    results: pd.DataFrame

    @property
    def code(self) -> str | None:
        return None if self.best is None else str(self.best.code)

    def __bool__(self) -> bool:
        return self.best is not None

    def __repr__(self) -> str:
        return self.message


def recommend(
    scenario: Scenarios | pd.DataFrame,
    survival: float = 0.8,
    limit: int | None = None,
    *,
    strategies: Strategy | Sequence[Strategy] | Mapping[str, Strategy] | None = None,
    by: str | None = None,
    **options: Any,
) -> Recommendation:
    """The cheapest setting whose mean survival is enough, and whose every call fits.

    Give scenarios, to try the built-in strategies or your own, or a sweep that you have already run. Chats
    are ranked `by` "dollars", with prompt caching, and mail by "tokens". Other options are those of `sweep`.
    """
    if not isinstance(survival, int | float) or not 0 <= survival <= 1:
        raise ValueError(f"survival={survival!r} is out of range: use a share from 0 to 1, such as 0.8.")
    if by not in (None, "tokens", "dollars"):
        raise ValueError(f"by={by!r} is not allowed: use 'tokens' or 'dollars'.")
    if isinstance(scenario, pd.DataFrame):
        if by == "dollars" and "dollars" not in scenario:
            raise ValueError("by='dollars' needs prices: give the sweep priced_as=, the name of a model.")
        usual = "dollars" if scenario.attrs.get("chats") and "dollars" in scenario else "tokens"
        return Recommendation(*_choose(scenario, survival, limit, by or usual, {}), scenario)

    scenarios = as_scenarios(scenario)
    if len({one.is_chat for one in scenarios}) > 1:
        raise ValueError("Chats and mail need different strategies: ask about each on its own.")
    limit, chats = min(one.limit for one in scenarios) if limit is None else limit, scenarios[0].is_chat
    require_whole("limit", limit, 10)
    by = by or ("dollars" if chats else "tokens")
    options = {"priced_as": EXAMPLE if by == "dollars" else None, "limit": limit, "errors": "keep"} | options
    if strategies:
        nothing = {"everything": ck.everything} if chats else {}  # with caching, it is the one to beat
        results = sweep(nothing | by_name(strategies), scenarios, **options)
    else:
        tries = _built_in(scenarios, limit, options.get("per_fact", False))
        tables = [sweep(each, scenarios, **knobs | options) for each, knobs in tries.items()]
        results = pd.concat(tables, ignore_index=True)
    controls: list[Strategy] = [the_newest_alone, *[no_tools] * _has_tools(scenarios)]
    marks = {str(each.__doc__): sweep(each, scenarios, limit=limit).survival.mean() for each in controls}
    return Recommendation(*_choose(results, survival, limit, by, marks), results)


def the_newest_alone(data: Sequence[Any], question: str, model: ck.Model) -> Sequence[Any]:
    """keeping only the newest message"""
    return data[-1:]


def no_tools(messages: Sequence[Message], question: str, model: ck.Model) -> list[Message]:
    """deleting every tool call and result"""
    return [{"role": m["role"], "content": ck.content_text(m)} for m in messages if m["role"] != "tool"]


def _has_tools(scenarios: list[ck.Scenario]) -> bool:
    return any(message["role"] == "tool" for one in scenarios if one.is_chat for message in one.data)


def _built_in(scenarios: list[ck.Scenario], limit: int, per_fact: bool) -> dict[Any, dict[str, Any]]:
    """Strategies that suit the data, with settings in proportion to the window or, if smaller, the data."""
    room = min(limit, max(ck.OfflineModel().size(one.data) for one in scenarios))

    def percent(*shares: int) -> list[int]:
        return [max(1, room * share // 100) for share in shares]

    tries: dict[Any, dict[str, Any]] = {
        ck.everything: {},
        ck.truncate: {"budget": [*percent(25, 50, 75), None]},
    }
    if per_fact:
        return tries | {ck.retrieve: {"k": [1, 2, 3, 5, 10, 20], "method": "keywords"}}
    if not scenarios[0].is_chat:
        tries[ck.sliding_window] = {"size": [2, 5, 15], "overlap": 0, "note_tokens": [100, 300]}
        lengths = {"note_tokens": percent(4), "summary_tokens": percent(40, 75)}
        return tries | {ck.rolling_summary: {"size": [2, 5, 15], **lengths}}
    tries[ck.stepped_window] = {"budget": percent(50, 100)}
    tries[ck.fit_history] = {"budget": percent(25, 50, 75, 100)}
    if _has_tools(scenarios):
        tries[ck.clearing] = {"threshold": percent(40, 80)}
        tries[ck.compaction] = {"threshold": percent(40, 70), "summary_tokens": min(2_000, *percent(15))}
    else:
        tries[ck.history_window] = {"turns": [3, 10]}
        tries[ck.summarize_history] = {"every": [2, 8], "turns": 2, "summary_tokens": percent(15, 45)}
        tries[ck.layered] = {"memory_tokens": percent(25, 55), "summary_tokens": percent(10)}
    return tries


def _choose(
    results: pd.DataFrame, survival: float, limit: int | None, by: str, controls: dict[str, float]
) -> tuple[Any, str]:
    """The row of the best setting or None, and the advice in words."""
    table, chats = average(results), results.attrs.get("chats")
    fitting = table[table.fits & (table.failed == 0) & (table.largest_call <= (limit or table.largest_call))]
    enough = fitting[fitting.survival >= survival - 1e-9]
    goal = f"keeps {survival:.0%} of the facts" + (f" within a window of {limit:,} tokens" if limit else "")
    if not len(fitting):
        return None, f"None of the {len(table)} settings {goal}.{_obstacle(results)}"
    if (facts := int(results.groupby("scenario").distinct_facts.max().sum())) < FEWEST_FACTS:
        return None, f"No advice: {facts} facts are too few to tell settings apart. {GIVE_FACTS}"
    if not len(enough):
        nearest = _describe(fitting.sort_values(["survival", by], ascending=[False, True]).iloc[0], results)
        other = "pin what must stay (lesson 11)" if chats else "retrieve, with per_fact=True"
        then = f"Next, try a larger limit=, or a real model=, or {other}."
        return None, f"None of the {len(table)} settings {goal}. The nearest:\n{nearest}\n{then}"

    control, score = max(controls.items(), key=lambda pair: pair[1], default=("", -1.0))
    if (better := enough[enough.survival > score + AS_WELL]).empty:
        why = f"{control} keeps {score:.0%} of these facts, and the best setting {enough.survival.max():.0%}"
        return None, f"No advice: {why}, so they cannot tell good from useless. {GIVE_FACTS}"
    best = better.sort_values([by, "survival"], ascending=[True, False]).iloc[0]
    goal += f", and clearly more than {control} ({score:.0%})" * (len(better) < len(enough))
    lead, aside = f"Of {len(table)} settings, the cheapest that {goal}", ""
    if len(nothing := fitting[(fitting.strategy == "everything") & (fitting.survival > best.survival)]):
        whole = nothing.iloc[0]
        if (times := whole[by] / best[by]) <= 1 + AS_WELL:
            best, lead = whole, f"{lead} saves under {AS_WELL:.0%} and loses some, so do nothing"
        else:
            aside = f"\nDoing nothing fits too, and keeps {whole.survival:.0%} for {times:.1f}x the {by}."
    return best, f"{lead}:\n{_describe(best, results)}{aside}" + (_in_a_loop(best.code) if chats else "")


def _obstacle(results: pd.DataFrame) -> str:
    """Why no setting could even be considered. One huge message among hundreds of chats is enough."""
    fitted = results.fits.eq(True).groupby(results.scenario, sort=False).any()
    errors = results.error.dropna() if "error" in results else ()
    cause = f" The first error: {next(iter(errors))}" if len(errors) else ""
    if not (names := list(fitted.index[~fitted])):
        return f" Each one overflowed the window or failed at least once. Raise limit.{cause}"
    return f" Nothing fits {len(names)} of the scenarios: {names!r:.300}. Drop them or raise limit.{cause}"


def _describe(row: pd.Series[Any], results: pd.DataFrame) -> str:
    data = repr(results.scenario.iloc[0]) if row.runs == 1 else f"{row.runs} scenarios"
    spread = f" (95% interval {row.low:.0%} to {row.high:.0%})" if row.runs > 1 else ""
    priced_as = results.attrs.get("priced_as")
    bill = f", or ${row.dollars:,.4f} with caching on {priced_as}" if "dollars" in row else ""
    kept = f"On {data} it keeps {row.survival:.0%}{spread}, for {row.tokens:,.0f} tokens a run{bill}."
    gap = f" An LLM's summaries may keep up to {LLM_GAP} points more." * (row.model == ck.OfflineModel.name)
    caution = "\nThe facts are automatic: check that they are the ones you care about." * bool(row.automatic)
    return f"  {row.code}\n{kept}\nMeasured with the {row.model}.{gap}{caution}"


def _in_a_loop(code: str) -> str:
    """The line of `ck.run`, as the lines to put before each request."""
    call: Any = ast.parse(code, mode="eval").body
    strategy, settings = ast.unparse(call.args[0]), {k.arg: ast.unparse(k.value) for k in call.keywords}
    if strategy.endswith(".everything"):
        return "\nIn your loop, send the whole history as it is."
    model = f"model = {settings.pop('model', 'ck.OfflineModel()')}.fork({settings.pop('limit', '')})"
    knobs = "".join(f", {name}={value}" for name, value in settings.items())
    step = f'messages = {strategy}(messages, "", model{knobs})'
    return f"\nIn your loop (lesson 15), before each request:\n  {model}\n  {step}"
