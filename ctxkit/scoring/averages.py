"""What a sweep comes to: means with their intervals, and the frontier."""

from typing import Any

import pandas as pd

from ctxkit.scoring.tables import Table

MEASURES = ["survival", "kept", "facts", "tokens", "calls", "largest_call", "unread", "fits", "dollars"]
NOT_SETTINGS = {*MEASURES, "scenario", "automatic", "model", "code", "error"}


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
    from scipy.special import stdtrit  # the quantiles of Student's t

    return standard_error * stdtrit(count - 1, 0.975)


def frontier(averages: pd.DataFrame, by: str = "tokens") -> pd.DataFrame:
    """Of the settings that fit the window, those that no other beats on both counts, cheapest first."""
    ranked = averages[averages.fits & (averages.failed == 0)].sort_values(
        [by, "survival"], ascending=[True, False]
    )
    return ranked[ranked.survival > ranked.survival.cummax().shift(fill_value=-1)]
