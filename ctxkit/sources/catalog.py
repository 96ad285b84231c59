"""The built-in scenarios, by name."""

from collections.abc import Callable
from functools import partial

from ctxkit.sources import samples
from ctxkit.sources.archive import archive
from ctxkit.sources.document import document
from ctxkit.sources.scenarios import Scenario
from ctxkit.sources.subscriptions import subscriptions
from ctxkit.sources.trip import trip

SCENARIOS: dict[str, Callable[[], Scenario]] = {
    "inbox": samples.inbox,
    **{name: partial(samples.thread, name) for name in samples.THREADS},
    "chat": samples.chat,
    "budget": samples.budget,
    "document": document,
    "subscriptions": subscriptions,
    "archive": archive,
    "trip": trip,
}


def scenario(name: str) -> Scenario:
    """A built-in task. Its facts are read afresh, so an edit to their file shows at once."""
    names = ", ".join(SCENARIOS)
    if not isinstance(name, str):
        raise TypeError(f"scenario takes one of {names}. For your own data, use scenario_from.")
    if name not in SCENARIOS:
        raise ValueError(f"There is no scenario {name!r}. Choose from: {names}.")
    return SCENARIOS[name]().made_by(f"scenario({name!r})")
