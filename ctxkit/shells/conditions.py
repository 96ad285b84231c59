"""Conditions such as "history > allocation * 0.9". They have a grammar of their own, and never reach eval."""

import math
import operator
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from ctxkit.shells.syntax import WORDS, explain

LONGEST = 200  # characters, which also bounds the nesting

GRAMMAR = r"""
?start: both | start OR both -> apply
?both: test | both AND test -> apply
?test: sum COMPARE sum -> apply | "(" start ")"
?sum: product | sum ADD product -> apply
?product: atom | product TIMES atom -> apply
?atom: NUMBER | KEY | "(" sum ")"

OR: "or"
AND: "and"
COMPARE: /[<>=!]=|[<>]/
ADD: /[-+]/
TIMES: /[*\/]/
KEY: /[a-zA-Z_]\w*/
NUMBER: /[0-9]+\.?[0-9]*|\.[0-9]+/
%ignore /\s+/
"""

SIGNS = {"COMPARE": "a comparison such as '>'", "ADD": "'+', '-'", "TIMES": "'*', '/'"}
OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "or": operator.or_,
    "and": operator.and_,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda above, below: above / below if below else math.inf if above else 0.0,
}

Condition = Tree[Token]


def parse_condition(text: str) -> Condition:
    if len(text) > LONGEST:
        raise ValueError(f"it has {len(text):,} characters, and the limit is {LONGEST}.")
    parser: Any = _parser().parse_interactive(text)
    try:
        parser.exhaust_lexer()
        condition: Condition = parser.feed_eof()
    except (UnexpectedCharacters, UnexpectedToken) as error:
        fault = explain(error, text, parser.accepts(), _parser(), WORDS | SIGNS)
    else:
        return condition
    raise ValueError(f"at its character {fault.column}, {fault.args[1]}")


def names_in(condition: Condition) -> list[str]:
    """The names that a condition uses, from left to right."""
    tokens = condition.scan_values(lambda leaf: isinstance(leaf, Token) and leaf.type == "KEY")
    return list(dict.fromkeys(map(str, tokens)))


def evaluate(node: Condition | Token, figures: Mapping[str, float]) -> Any:
    if isinstance(node, Token):
        return figures[node] if node.type == "KEY" else float(node)
    left, sign, right = node.children
    return OPERATORS[str(sign)](evaluate(left, figures), evaluate(right, figures))


@cache
def _parser() -> Lark:
    return Lark(GRAMMAR, parser="lalr")
