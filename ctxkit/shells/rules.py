"""Checking a whole shell before any of it runs, and turning it into rules."""

import ast
import inspect
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Any, get_args

from ctxkit.knobs import require_whole
from ctxkit.shells.conditions import names_in, parse_condition
from ctxkit.shells.operations import FIGURES, OPERATIONS, SHARES
from ctxkit.shells.syntax import Place, Shell, ShellError, parse_shell

BUDGETS = ("token.budget", "token.master", "field.token.budget")  # these hold rules under any name
WORKFLOW = "token.workflow"  # and this one under its hooks, which run in this order:
HOOKS = (
    "initialize",
    "after_model_response",
    "before_each_turn",
    "after_user_input",
    "before_model_response",
)
COMMON = {"intent": str, "when": str, "interval": int}
MOST_FAULTS = 20  # in one message


@dataclass(eq=False)
class Rule:
    name: str
    place: Place
    arguments: dict[str, Any] = field(default_factory=dict)
    condition: ast.expr | None = None
    children: list[tuple[str, Rule]] = field(default_factory=list)  # each with its hook

    @property
    def is_operation(self) -> bool:
        return self.name in OPERATIONS

    def walk(self) -> Iterator[Rule]:
        yield self
        for _, child in self.children:
            yield from child.walk()


@lru_cache(maxsize=16)
def compile_shell(text: str, chat: bool = True) -> Rule:
    """The rules of a shell, for a chat or else for mail. One error lists all that cannot be executed."""
    faults: list[ShellError] = []
    rule = _rule(parse_shell(text), chat, faults)
    if faults:
        first, *others = sorted(faults, key=lambda fault: fault.args[0])
        more = [f"There are {len(faults) - MOST_FAULTS:,} more."] * (len(faults) > MOST_FAULTS)
        place, message = first.args
        raise ShellError(place, "\n".join([message, *map(str, others[: MOST_FAULTS - 1]), *more]))
    return rule


def _rule(shell: Shell, chat: bool, faults: list[ShellError]) -> Rule:
    rule = Rule(shell.name, shell.place)
    known = [*BUDGETS, WORKFLOW, *OPERATIONS]
    if shell.name not in known:
        hint = _nearest(f"/{shell.name}", [f"/{name}" for name in known])
        faults.append(ShellError(shell.place, f"/{shell.name} cannot be executed. {hint}"))
        return rule

    kinds = _kinds(shell.name)
    for key, value in shell.parameters.items():
        listed = value if isinstance(value, list) else [value]
        holds_rules = all(isinstance(item, Shell) for item in listed)
        try:
            if shell.name in BUDGETS and key == "allocation" and isinstance(value, dict):
                allocation = Shell("budget.allocate", value, shell.place)
                rule.children.insert(0, ("initialize", _rule(allocation, chat, faults)))
            elif holds_rules and kinds.get(key, list if shell.name in BUDGETS else None) is list:
                hook = key if key in HOOKS else "before_each_turn"
                rule.children += [(hook, _rule(item, chat, faults)) for item in listed]
            elif key not in kinds:
                raise ValueError(f"there is no parameter {key!r}. {_nearest(key, kinds)}")
            else:
                rule.arguments[key] = _checked(key, value, kinds[key])
                rule.condition = _condition(value) if key == "when" else rule.condition
        except ValueError as error:
            faults.append(ShellError(shell.place, f"in /{shell.name}, {error}"))
    rule.children.sort(key=lambda child: HOOKS.index(child[0]))
    if clash := _clash(rule, chat):
        faults.append(ShellError(shell.place, f"/{shell.name} {clash}."))
    return rule


def _kinds(name: str) -> dict[str, Any]:
    """An operation's parameters and their types, from its function's signature."""
    if name in BUDGETS:
        return {"allocation": float, "rules": list} | COMMON
    if name == WORKFLOW:
        return dict.fromkeys(HOOKS, list) | COMMON
    if name == "budget.allocate":
        return dict.fromkeys(SHARES, float) | COMMON
    _, *parameters = inspect.signature(OPERATIONS[name]).parameters.values()
    return {parameter.name: parameter.annotation for parameter in parameters} | COMMON


def _checked(key: str, value: Any, kind: Any) -> Any:
    if kind is int:
        counted = re.fullmatch(r"([0-9]{1,9})[_ ]tokens", value) if isinstance(value, str) else None
        value = int(counted[1]) if counted and key in ("size", "overlap", "tokens") else value
        require_whole(key, value, 0 if key == "overlap" else 1)
        return value
    if choices := get_args(kind):
        fits, advice = value in choices, _nearest(str(value), choices)
    elif kind is float:
        fits, advice = type(value) in (int, float) and 0 <= value <= 1, "Use a share from 0 to 1."
    else:
        wanted = {bool: "true or false", str: "a string in quotes", list: "a list of operations"}[kind]
        fits, advice = kind is not list and isinstance(value, kind), f"Use {wanted}."
    if not fits:
        raise ValueError(f"{key}={value!r:.60} is not allowed. {advice}")
    return value


def _condition(text: str) -> ast.expr:
    try:
        condition = parse_condition(text)
        for name in names_in(condition):
            if name not in FIGURES:
                raise ValueError(f"{name!r} is not a figure. {_nearest(name, FIGURES)}")
    except ValueError as error:
        raise ValueError(f"when={text!r:.60} cannot be read: {error}") from None
    return condition


def _clash(rule: Rule, chat: bool) -> str:
    """What is wrong with the arguments together, or with this operation on this data."""
    given = rule.arguments
    if rule.name == "budget.allocate" and (total := sum(given.get(part, 0) for part in SHARES)) > 1.000001:
        return f"has shares that add up to {total:g}: they may add up to 1 at most"
    if rule.name == "document.chunk" and chat:
        return "works on mail and documents, and this is a chat: the nearest for a chat is /history.window"
    if rule.name == "document.chunk" and given.get("overlap", 0) >= given.get("size", 1_000):
        return f"has overlap={given['overlap']}: it must be less than size={given.get('size', 1_000)}"
    for_chats = rule.name.startswith(("history.", "memory.")) or given.get("target") in ("system", "history")
    if for_chats and not chat:
        return "works on a chat, and this is not one: the nearest for mail is /compress.summarize"
    return ""


def _nearest(word: str, known: Collection[str]) -> str:
    def likeness(name: str) -> float:
        return SequenceMatcher(None, word[:60].lower(), name).ratio() + 0.2 * (name in word)

    return f"The nearest is {max(known, key=likeness)}. Choose from: {', '.join(known)}."
