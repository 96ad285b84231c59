"""`recommend`: the cheapest measured setting that keeps enough facts within a window."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from ctxkit.experiments.sweeps import Scenarios, as_scenarios, average, sweep
from ctxkit.knobs import require_whole
from ctxkit.runs import Strategy
from ctxkit.scenarios import Scenario, texts_by_id
from ctxkit.strategies.baselines import everything, truncate
from ctxkit.strategies.fit import fit_history
from ctxkit.strategies.history import history_window, layered, summarize_history
from ctxkit.strategies.retrieval import retrieve
from ctxkit.strategies.windows import rolling_summary, sliding_window
from ctxkit.tokens import count_text


@dataclass(frozen=True, eq=False, repr=False)
class Recommendation:
    """True if a setting was found. `results` is the whole sweep, ready for `plot_frontier`."""

    best: "pd.Series[Any] | None"  # its row of `average(results)`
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
    by: str = "tokens",
    **options: Any,
) -> Recommendation:
    """The cheapest setting, in tokens or dollars, whose mean survival is enough and whose context fits.

    Give scenarios, to try the built-in strategies or your own, or a sweep that you have already run.
    Other options and ranges are those of `sweep`.
    """
    if not isinstance(survival, int | float) or not 0 <= survival <= 1:
        raise ValueError(f"survival={survival!r} is out of range: use a share from 0 to 1, such as 0.8.")
    if by not in ("tokens", "dollars"):
        raise ValueError(f"by={by!r} is not allowed: use 'tokens' or 'dollars'.")
    priced = "dollars" in scenario if isinstance(scenario, pd.DataFrame) else options.get("priced_as")
    if by == "dollars" and not priced:
        raise ValueError("by='dollars' needs prices: give the sweep priced_as=, the name of a model.")
    if isinstance(scenario, pd.DataFrame):
        return _choose(scenario, survival, limit, by)

    scenarios = as_scenarios(scenario)
    limit = min(one.limit for one in scenarios) if limit is None else limit
    require_whole("limit", limit, 10)
    tries = [(strategies, {})] if strategies else _built_in(scenarios, limit, options.get("per_fact", False))
    sweeps = [
        sweep(each, scenarios, limit=limit, errors="keep", **ranges | options) for each, ranges in tries
    ]
    return _choose(pd.concat(sweeps, ignore_index=True), survival, limit, by)


def _built_in(scenarios: list[Scenario], limit: int, per_fact: bool) -> list[tuple[Any, dict[str, Any]]]:
    """Strategies that suit the data, with settings in proportion to the window or, if smaller, the data."""
    if len({one.is_chat for one in scenarios}) > 1:
        raise ValueError("Chats and mail need different strategies: ask about each on its own.")
    room = min(limit, max(sum(map(count_text, texts_by_id(one.data).values())) for one in scenarios))

    def percent(*shares: int) -> list[int]:
        return [max(1, room * share // 100) for share in shares]

    simple: list[tuple[Any, dict[str, Any]]] = [
        (everything, {}),
        (truncate, {"budget": [*percent(25, 50, 75), None]}),
    ]
    if per_fact:
        return [*simple, (retrieve, {"k": [1, 2, 3, 5, 10, 20], "method": "keywords"})]
    if scenarios[0].is_chat:
        return [
            *simple,
            (history_window, {"turns": [1, 3, 10]}),
            (fit_history, {"budget": percent(25, 40, 60, 80, 100)}),
            (summarize_history, {"every": [2, 8], "turns": 2, "summary_tokens": percent(15, 45)}),
            (layered, {"memory_tokens": percent(25, 55), "summary_tokens": percent(10)}),
        ]
    return [
        *simple,
        (sliding_window, {"size": [2, 5, 15], "overlap": 0, "note_tokens": [100, 300]}),
        (rolling_summary, {"size": [5, 15], "note_tokens": percent(4), "summary_tokens": percent(40, 80)}),
    ]


def _choose(results: pd.DataFrame, survival: float, limit: int | None, by: str) -> Recommendation:
    table = average(results)
    fitting = table[table.fits & (table.failed == 0) & (table.largest_call <= (limit or table.largest_call))]
    enough = fitting[fitting.survival >= survival - 1e-9]
    goal = f"keeps {survival:.0%} of the facts" + (f" within a window of {limit:,} tokens" if limit else "")
    if len(enough):
        best = enough.sort_values([by, "survival"], ascending=[True, False]).iloc[0]
        return Recommendation(
            best, f"Of {len(table)} settings, the cheapest that {goal}:\n{_describe(best)}", results
        )
    message = f"None of the {len(table)} settings {goal}."
    if len(fitting):
        nearest = fitting.sort_values(["survival", by], ascending=[False, True]).iloc[0]
        message += f" The nearest:\n{_describe(nearest)}"
    else:
        message += _obstacle(results)
    return Recommendation(None, message, results)


def _obstacle(results: pd.DataFrame) -> str:
    """Why no setting could even be considered. One huge message among hundreds of chats is enough."""
    fitted = results.fits.eq(True).groupby(results.scenario, sort=False).any()
    names = list(fitted.index[~fitted])
    errors = results.error.dropna() if "error" in results else ()
    cause = f" The first error: {next(iter(errors))}" if len(errors) else ""
    if not names:
        return f" Each one overflowed the window or failed at least once.{cause}"
    return f" Nothing fits {len(names)} of the scenarios: {names!r:.300}. Drop them or raise limit.{cause}"


def _describe(row: "pd.Series[Any]") -> str:
    spread = (
        f" (95% interval {row.low:.0%} to {row.high:.0%}, over {row.runs} scenarios)" if row.runs > 1 else ""
    )
    dollars = f" or ${row.dollars:,.4f}" if "dollars" in row else ""
    price = f"{row.tokens:,.0f} tokens{dollars} a run"
    caution = "\nThe facts are automatic: check that they are the ones you care about." * bool(row.automatic)
    return f"  {row.code}\nIt keeps {row.survival:.0%}{spread} for {price}, with the {row.model}.{caution}"
