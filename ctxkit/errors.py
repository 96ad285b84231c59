"""One wording for a number that is out of range."""

from numbers import Integral


def require_whole(name: str, value: object, low: int, high: int | None = None, why: str = "") -> None:
    """Raise unless `value` is a whole number from `low` to `high`."""
    whole = isinstance(value, int | Integral) and not isinstance(value, bool)
    if not whole or int(value) < low or (high is not None and int(value) > high):  # type: ignore[call-overload]
        allowed = f"of at least {low}" if high is None else f"from {low} to {high}"
        raise ValueError(f"{name}={value!r} is out of range: use a whole number {allowed}{why}.")
