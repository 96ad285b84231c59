"""Checks of knobs, with one wording for what is out of range."""

from numbers import Integral
from typing import Any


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
        raise ValueError(
            f"{name}={span!r} is not a range: use (low, high), (low, high, step) or a list of choices."
        )
    return span[0], span[1], span[2] if len(span) == 3 else None
