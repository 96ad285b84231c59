"""The exercise checker: expected beside actual, and never an exception."""

import dis
import math
import operator
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from typing import Any, NamedTuple

from ctxkit.display.markup import Html


class Bound(NamedTuple):
    words: str
    holds: Callable[[Any, Any], bool]
    value: float

    def __repr__(self) -> str:
        return f"{self.words} {_shown(self.value)}"


def at_least(value: float) -> Bound:
    return Bound("at least", operator.ge, value)


def at_most(value: float) -> Bound:
    return Bound("at most", operator.le, value)


class Outcome(NamedTuple):
    case: str
    expected: str
    actual: str
    passed: bool


@dataclass(frozen=True, repr=False)
class Checked:
    outcomes: list[Outcome]
    attempted: bool

    @property
    def passed(self) -> bool:
        return all(outcome.passed for outcome in self.outcomes)

    def __bool__(self) -> bool:
        return self.passed

    @property
    def message(self) -> str:
        if not self.attempted:
            return (
                "Not yet. Replace the ... above with your answer, then run both cells again. "
                "(Did Run All bring you here? The lesson starts at the top of this page.)"
            )
        if self.passed:
            return "Solved."
        right = sum(outcome.passed for outcome in self.outcomes)
        return f"Not yet: {right} of {len(self.outcomes)} match. There is a hint below."

    def __repr__(self) -> str:
        lines = [f"{each.case}: expected {each.expected}, got {each.actual}" for each in self.outcomes]
        return "\n".join([self.message, *lines])

    def _repr_html_(self) -> str:
        rows = [("", "Check", "Expected", "Yours")]
        failed = "✗" if self.attempted else ""
        rows += [("✓" if o.passed else failed, o.case, o.expected, o.actual) for o in self.outcomes]
        cell = "<{0} style='text-align:left'>{1}</{0}>"
        table = "".join(
            f"<tr>{''.join(cell.format('td' if n else 'th', escape(text)) for text in row)}</tr>"
            for n, row in enumerate(rows)
        )
        return Html(f"<p><b>{self.message}</b></p><table style='margin-left:0'>{table}</table>")._repr_html_()


def check(answer: Any, *cases: tuple[str, Callable[[], Any], Any]) -> Checked:
    """Check an exercise. A case is (what it tries, a function for the actual value, the expected value)."""
    if not cases:
        raise ValueError("check needs at least one case: (description, lambda: actual, expected).")
    if _is_stub(answer):
        blank = [Outcome(case, _shown(expected), "", False) for case, _, expected in cases]
        return Checked(blank, attempted=False)
    return Checked([_try(*case) for case in cases], attempted=True)


def _try(case: str, compute: Callable[[], Any], expected: Any) -> Outcome:
    try:
        actual = compute()
        if isinstance(expected, Bound):
            passed = expected.holds(actual, expected.value)
        else:
            passed = math.isclose(actual, expected) if isinstance(expected, float) else actual == expected
        return Outcome(case, _shown(expected), _shown(actual), bool(passed))
    except Exception as error:
        return Outcome(case, _shown(expected), f"{type(error).__name__}: {error}", False)


def _is_stub(answer: Any) -> bool:
    """Is it still `...`, or a function whose body is?"""
    if not hasattr(answer, "__code__"):
        return answer is ...
    return all(step.opname == "RESUME" or step.argval in (None, ...) for step in dis.get_instructions(answer))


def _shown(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:,.4f}".rstrip("0").rstrip(".")
    text = f"{value:,}" if type(value) is int else repr(value)
    return text if len(text) <= 300 else text[:300] + "…"
