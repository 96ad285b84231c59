"""Calling any function as a strategy, and noticing what its own code drops."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ctxkit.models.blocks import as_items, item_text
from ctxkit.models.calls import Call, Fate
from ctxkit.models.model import Model

Strategy = Callable[..., Any]

RUN_OPTIONS = {"limit", "per_fact"}  # set like knobs, but taken by `run` itself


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
    return {name: parameter for name, parameter in signature.parameters.items() if name not in given}


def takes(strategy: Strategy, knob: str) -> bool:
    parameters = knobs_of(strategy)
    return knob in parameters or any(p.kind is inspect.Parameter.VAR_KEYWORD for p in parameters.values())


def require_knob(strategies: Sequence[Strategy], knob: str) -> None:
    """Raise unless one of the strategies takes the knob."""
    if not any(takes(strategy, knob) for strategy in strategies):
        names = " and ".join(map(name_of, strategies))
        knobs = dict.fromkeys(name for each in strategies for name in knobs_of(each) if name != "state")
        raise ValueError(f"There is no knob {knob!r} in {names}. Knobs: {', '.join(knobs) or 'none'}.")


def apply(
    strategy: Strategy, data: Sequence[Any], question: str, model: Model, knobs: dict[str, Any]
) -> list[Any]:
    """Call the strategy. If it dropped something that no recorded step saw, record that as a step too."""
    first_call = len(model.calls)
    result = strategy(list(data), question, model, **knobs)
    if result is None or result is ...:
        raise TypeError(
            f"{name_of(strategy)} returned {result}. Return the text, emails or messages to read."
        )
    context = as_items(result)
    if dropped := _unaccounted(data, model.calls[first_call:], context):
        model.record(
            name_of(strategy), dropped, context, Fate.TRUNCATED if _is_cut(data, context) else Fate.FILTERED
        )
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
