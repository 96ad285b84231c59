"""Knobs: a strategy's settings, with the labels of their sliders and the values that they allow."""

import inspect
import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from numbers import Integral, Real
from typing import Annotated, Any, Literal, cast, get_args, get_origin


@dataclass(frozen=True)
class Knob:
    """Write `keep: Annotated[int, Knob("Emails kept", 1, 50)] = 5` to label a slider of your own.

    `low` and `high` are the slider's ends. A call may go past them, as far as `least` and `most`.
    By default the least whole number is 1 and the least fraction 0, or else `low` if that is lower.
    """

    label: str
    low: float
    high: float
    step: float | None = None
    least: float | None = None
    most: float = math.inf


def parameters(function: Callable[..., Any]) -> dict[str, inspect.Parameter]:
    try:
        return dict(inspect.signature(function, eval_str=True).parameters)
    except NameError:  # an annotation that exists only for type checkers
        return dict(inspect.signature(function).parameters)


def knob_of(parameter: inspect.Parameter | None) -> Knob | None:
    marks = get_args(parameter.annotation) if parameter else ()
    return next((mark for mark in marks if isinstance(mark, Knob)), None)


def require_allowed(parameter: inspect.Parameter, value: Any) -> None:
    """Raise unless the parameter's annotation allows the value."""
    name, annotation = parameter.name, parameter.annotation
    if value is parameter.default:
        return
    if annotation is bool and value not in (False, True):
        raise ValueError(f"{name}={value!r:.60} is not allowed: it is a switch, so use True or False.")
    if get_origin(annotation) is Literal and value not in get_args(annotation):
        choices = " or ".join(map(repr, get_args(annotation)))
        raise ValueError(f"{name}={value!r:.60} is not allowed: use {choices}.")
    if get_origin(annotation) is Annotated and (knob := knob_of(parameter)):
        whole = get_args(annotation)[0] in (int, int | None)
        least = min(knob.low, int(whole)) if knob.least is None else knob.least
        numeric = isinstance(value, Integral if whole else Real) and not isinstance(value, bool)
        if not (numeric and least <= value <= knob.most):
            span = f"of at least {least:g}" if knob.most == math.inf else f"from {least:g} to {knob.most:g}"
            raise ValueError(f"{name}={value!r:.60} is out of range: use a {'whole ' * whole}number {span}.")


def checked[F: Callable[..., Any]](strategy: F) -> F:
    """`run` checks any strategy's knobs. With this decorator, a direct call has them checked too."""
    own = parameters(strategy)
    knobs = list(own.values())[3:]

    @wraps(strategy)
    def check_then_call(*args: Any, **settings: Any) -> Any:
        for parameter, value in zip(knobs, args[3:], strict=False):
            require_allowed(parameter, value)
        for name in settings.keys() & own.keys():
            require_allowed(own[name], settings[name])
        return strategy(*args, **settings)

    return cast(F, check_then_call)


def require_whole(name: str, value: object, low: int, high: int | None = None, why: str = "") -> None:
    """Raise unless `value` is a whole number from `low` to `high`."""
    whole = isinstance(value, int | Integral) and not isinstance(value, bool)
    if not whole or int(value) < low or (high is not None and int(value) > high):  # type: ignore[call-overload]
        allowed = f"of at least {low}" if high is None else f"from {low} to {high}"
        raise ValueError(f"{name}={value!r} is out of range: use a whole number {allowed}{why}.")


def require_many(items: object) -> None:
    """Raise if `items` is one text, which would otherwise be taken for a list of characters."""
    if isinstance(items, str):
        raise TypeError(f"Expected a list of texts, but got the one text {items!r:.40}: use ck.chunk.")


def bounds(name: str, span: tuple[Any, ...]) -> tuple[Any, Any, Any]:
    """The low end, high end and step (or None) of a knob's range."""
    numeric = len(span) in (2, 3) and all(isinstance(end, int | float) for end in span)
    if not numeric or span[0] > span[1] or min(span[2:], default=1) <= 0:
        raise ValueError(f"{name}={span!r} is not a range: use (low, high), (low, high, step) or a list.")
    return span[0], span[1], span[2] if len(span) == 3 else None
