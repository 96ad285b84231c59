"""Experiments: many settings on many scenarios, as one tidy table."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import product
from typing import Any, Literal

import numpy as np
import pandas as pd

from ctxkit.calls import FatalModelError, Fate
from ctxkit.experiments.code_line import code_line
from ctxkit.experiments.costs import cost
from ctxkit.experiments.own_data import are_chats, scenarios_from
from ctxkit.jobs import track
from ctxkit.knobs import bounds
from ctxkit.load.chats import Chat
from ctxkit.messages import is_chat
from ctxkit.model import Model
from ctxkit.runs import Strategy, as_scenario, by_name, knobs_of, own_settings, require_knobs, run
from ctxkit.scenarios import Scenario
from ctxkit.tables import Table

DEGREES = np.array([np.inf, 30, 15, 10, 7, 5, 4, 3, 2, 1])  # of freedom
STUDENT = [1.96, 2.042, 2.131, 2.228, 2.365, 2.571, 2.776, 3.182, 4.303, 12.706]  # t at 97.5%, for each
STEPS = 6  # how many values are tried from a range with no step

Scenarios = Scenario | str | Chat | Sequence[Any]  # chats become scenarios with automatic facts


def sweep(
    strategy: Strategy | Sequence[Strategy] | Mapping[str, Strategy],
    scenario: Scenarios,
    model: Model | None = None,
    *,
    executor: Executor | None = None,
    priced_as: str | None = None,
    errors: Literal["raise", "keep"] = "raise",
    **ranges: Any,
) -> pd.DataFrame:
    """Run every combination of strategy, settings and scenario. Gives a row for each.

    Ranges are written as for `explore`. `priced_as` names the model whose prices give a `dollars` column.
    A run that fails has its reason in an `error` column. If all fail, `errors` says whether to raise.
    """
    strategies = by_name(strategy)
    scenarios = as_scenarios(scenario)
    require_knobs(list(strategies.values()), ranges)
    if isinstance(model, Model):
        model = model.fork()  # in this thread, where a lab that waits for its button can stop a live model
    plan = [
        (name, each, one, settings)
        for one in scenarios  # outermost, so that what is cached about a scenario is used while it is warm
        for name, each in strategies.items()
        for settings in _settings(each, ranges)
    ]
    if not plan:
        raise ValueError("No setting is left to try: overlap must be less than size in at least one.")

    measure = partial(_measure, model, priced_as)
    outcomes = list(track((executor.map if executor else map)(measure, plan), "runs", len(plan)))
    failures = [outcome for outcome in outcomes if isinstance(outcome, Exception)]
    if errors == "raise" and len(failures) == len(outcomes):
        raise failures[0]
    rows = [
        {"strategy": name, "scenario": one.name}
        | {_column(knob): _cell(settings.get(knob)) for knob in ranges}
        | ({"error": f"{type(outcome).__name__}: {outcome}"} if isinstance(outcome, Exception) else outcome)
        | {"automatic": any(fact.automatic for fact in one.facts)}
        | {"code": code_line(each, one, model, settings)}
        for (name, each, one, settings), outcome in zip(plan, outcomes, strict=True)
    ]
    table = Table(rows)
    table.attrs = {"priced_as": priced_as, "chats": scenarios[0].is_chat}
    return table


def as_scenarios(given: Scenarios) -> list[Scenario]:
    listed: Sequence[Any] = given if isinstance(given, list | tuple) and not is_chat(given) else [given]
    scenarios = scenarios_from(listed) if are_chats(listed) else [as_scenario(one) for one in listed]
    if not scenarios:
        raise ValueError("The list of scenarios is empty: give at least one.")
    return scenarios


def _column(knob: str) -> str:
    return f"{knob}_knob" if knob in NOT_SETTINGS | {"strategy", "low", "high", "runs", "failed"} else knob


def _cell(setting: Any) -> Any:
    """A setting as something that rows can be grouped by."""
    if isinstance(setting, str | int | float | None):
        return setting
    return getattr(setting, "__name__", None) or repr(setting)


def _settings(strategy: Strategy, ranges: dict[str, Any]) -> Iterator[dict[str, Any]]:
    own = {knob: _values(knob, span) for knob, span in own_settings(strategy, ranges).items()}
    defaults = {knob: parameter.default for knob, parameter in knobs_of(strategy).items()}
    for values in product(*own.values()):
        settings = dict(zip(own, values, strict=True))
        size, overlap = ((defaults | settings).get(knob) for knob in ("size", "overlap"))
        if not (isinstance(size, int) and isinstance(overlap, int) and overlap >= size > 0):
            yield settings


def _values(knob: str, span: Any) -> list[Any]:
    if not isinstance(span, tuple):
        values = list(span) if isinstance(span, list | range | np.ndarray) else [span]
        values = [value.item() if isinstance(value, np.generic) else value for value in values]
    else:
        low, high, step = bounds(knob, span)
        points = np.arange(low, high + step / 2, step) if step else np.linspace(low, high, STEPS)
        whole = all(isinstance(end, int) for end in span)
        rounded = (round(float(x), None if whole else 10) for x in points if x <= high + 1e-9)
        values = list(dict.fromkeys(rounded))
    if not values:
        raise ValueError(f"{knob}=[] has no choices: give a list of values, or (low, high).")
    return values


def _measure(
    model: Model | None, priced_as: str | None, trial: tuple[str, Strategy, Scenario, dict[str, Any]]
) -> dict[str, Any] | Exception:
    """One run's figures. A run that fails gives its error, so that hundreds of others are not lost."""
    _, strategy, scenario, settings = trial
    try:
        one = run(strategy, scenario, model, **settings)
    except FatalModelError:
        raise
    except Exception as error:
        return error
    paid = one.paid
    return {
        "survival": one.survival,
        "kept": sum(verdict.fate == Fate.KEPT for verdict in one.verdicts),
        "facts": len(one.verdicts),
        "distinct_facts": len(one.scenario.facts),
        "tokens": one.tokens,
        "calls": len(paid),
        "largest_call": max(call.tokens_in for call in paid),
        "unread": sum(call.tokens_unread for call in paid),
        "fits": not any(call.unread for call in paid),
        **({"dollars": float(cost(one, priced_as))} if priced_as else {}),
        "model": one.model,
    }


COSTS = {"tokens", "calls", "largest_call", "unread", "fits", "dollars"}
SCORES = {"survival", "kept", "facts", "distinct_facts"}
NOT_SETTINGS = {*COSTS, *SCORES, "scenario", "automatic", "model", "code", "error"}


def average(results: pd.DataFrame) -> pd.DataFrame:
    """A row for each setting of a sweep: means over its scenarios, and a 95% interval for survival."""
    if "survival" not in results:
        first = f"the first with {results.error.iloc[0]}" if "error" in results else "or this is not a sweep"
        raise ValueError(f"Every run failed, {first}")
    settings = [column for column in results if column not in NOT_SETTINGS]
    groups = results.groupby(settings, dropna=False, sort=False)
    table = groups[[c for c in ("survival", "tokens", "calls", "dollars") if c in results]].mean()
    table["runs"] = groups.survival.count()
    spread = margin(groups.survival.sem(), table.runs)
    table.insert(1, "low", (table.survival - spread).clip(lower=0))
    table.insert(2, "high", (table.survival + spread).clip(upper=1))
    table["failed"] = groups.size() - table.runs
    table["largest_call"] = groups.largest_call.max()
    table["fits"] = groups.fits.all().astype(bool)
    table["automatic"] = groups.automatic.any()
    return Table(table.join(groups[["model", "code"]].first()).reset_index())


def margin(standard_error: Any, count: Any) -> Any:
    """Half the width of a 95% interval for the mean of so many runs."""
    return standard_error * np.interp(1 / np.maximum(count - 1, 1), 1 / DEGREES, STUDENT)  # nearly a line


def frontier(averages: pd.DataFrame, by: str = "tokens") -> pd.DataFrame:
    """Of the settings that fit the window, those that no other beats on both counts, cheapest first."""
    usable = averages[averages.fits & (averages.failed == 0)]
    ranked = usable.sort_values([by, "survival"], ascending=[True, False])
    return ranked[ranked.survival > ranked.survival.cummax().shift(fill_value=-1)]
