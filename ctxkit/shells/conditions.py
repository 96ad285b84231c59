"""Conditions such as "history > allocation * 0.9". Python parses them, and they never reach eval."""

import ast
import math
import operator
from collections.abc import Callable, Mapping
from typing import Any

LONGEST = 200  # characters, which also bounds the nesting
COMPARE = {ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge", ast.Eq: "eq", ast.NotEq: "ne"}
ARITHMETIC: dict[type, Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: lambda above, below: above / below if below else math.inf if above else 0.0,
}


def parse_condition(text: str) -> ast.expr:
    if len(text) > LONGEST:
        raise ValueError(f"it has {len(text):,} characters, and the limit is {LONGEST}.")
    try:
        condition = ast.parse(" ".join(text.split()), mode="eval").body
    except SyntaxError as error:
        raise ValueError(f"at its character {error.offset or len(text) + 1}, {error.msg}.") from None
    evaluate(condition, dict.fromkeys(names_in(condition), 1))  # which refuses anything else
    return condition


def names_in(condition: ast.expr) -> list[str]:
    """The names that a condition uses, from left to right."""
    names = (node for node in ast.walk(condition) if isinstance(node, ast.Name))
    return list(dict.fromkeys(node.id for node in sorted(names, key=lambda node: node.col_offset)))


def evaluate(node: ast.expr, figures: Mapping[str, float]) -> bool:
    match node:
        case ast.BoolOp(op, values):
            return (all if isinstance(op, ast.And) else any)([evaluate(each, figures) for each in values])
        case ast.Compare(left, [op], [right]) if type(op) in COMPARE:
            return bool(getattr(operator, COMPARE[type(op)])(_number(left, figures), _number(right, figures)))
    raise ValueError(f"at its character {node.col_offset + 1}, expected one comparison such as 'turn > 5'.")


def _number(node: Any, figures: Mapping[str, float]) -> float:
    match node:
        case ast.Name(name):
            return figures[name]
        case ast.Constant(int(value) | float(value)):
            return float(value)
        case ast.BinOp(left, op, right) if type(op) in ARITHMETIC:
            return ARITHMETIC[type(op)](_number(left, figures), _number(right, figures))
    raise ValueError(f"at its character {node.col_offset + 1}, expected a number, a name, or + - * /.")
