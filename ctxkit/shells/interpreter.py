"""Running a protocol shell as a strategy."""

from collections import ChainMap
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import ctxkit as ck
from ctxkit.calls import Call, Fate
from ctxkit.shells.conditions import evaluate, names_in
from ctxkit.shells.operations import OPERATIONS, SHARES, Entry, Session
from ctxkit.shells.rules import COMMON, Rule, compile_shell
from ctxkit.shells.syntax import ShellError


def follow_shell(
    data: Sequence[Any], question: str, model: ck.Model, state: dict[Any, Any], shell: str
) -> list[Any]:
    """Do what the text of a shell says, before each reply.

    shell: the policy
    """
    turn = ck.ShellTurn(data, question, model, state, shell)
    ck.apply_rule(turn.outermost, turn)
    return ck.repaired(turn.data) if turn.is_chat else turn.data


def apply_rule(rule: Rule, turn: ShellTurn, hook: str = "before_each_turn") -> None:
    """If the rule fires, carry out its operation, or else the rules that it holds."""
    why = turn.reason_to_fire(rule, hook)
    if why and rule.is_operation:
        turn.operate(rule, why)
    elif why:
        with turn.inside(rule) as due:
            for inner_hook, inner_rule in due:
                ck.apply_rule(inner_rule, turn, inner_hook)


class ShellTurn(Session):
    """One pass through a shell's rules."""

    def __init__(
        self, data: Sequence[Any], question: str, model: ck.Model, state: dict[Any, Any], shell: str
    ) -> None:
        chat = ck.is_chat(data)
        state = state if chat else {}  # mail is read in one pass, afresh for each question
        if state.get("shell") != shell:
            state |= {"shell": shell, "rule": compile_shell(shell, chat)}
        state["turn"] = state.get("turn", 0) + 1
        settings = ChainMap(state.setdefault("settings", {}), SHARES, {"alert_at": 0.9})
        super().__init__(list(data), question, model, state, state["turn"], chat, model.limit, settings)
        self.outermost: Rule = state["rule"]

    def reason_to_fire(self, rule: Rule, hook: str) -> str | None:
        """Why the rule fires now, or None if it does not."""
        interval = rule.arguments.get("interval", 1) if self.is_chat else 1
        if self.turn % interval:
            return None
        if not rule.condition and not self.is_chat:
            return "once, as mail and documents have no turns"
        if not rule.condition:
            return f"every {interval} turns" if interval > 1 else hook.replace("_", " ")
        figures = self.figures(names_in(rule.condition))
        values = ", ".join(f"{name} {value:,}" for name, value in figures.items())
        return f"{rule.arguments['when']} ({values})" if evaluate(rule.condition, figures) else None

    def operate(self, rule: Rule, why: str) -> None:
        """Carry out an operation, and enter it in the audit log."""
        before, arguments = self.budget.used, {k: v for k, v in rule.arguments.items() if k not in COMMON}
        try:
            remark = OPERATIONS[rule.name](self, **arguments)
        except ValueError as error:
            raise ShellError(rule.place, f"/{rule.name} failed at turn {self.turn}. {error}") from None
        entry = Entry(f"/{rule.name}", "code", Fate.FILTERED, (), turn=self.model.turn, place=rule.place)
        entry.why, entry.saved, entry.remark = why, before - self.budget.used, remark or ""
        self.model.calls.append(entry)

    @contextmanager
    def inside(self, rule: Rule) -> Iterator[list[tuple[str, Rule]]]:
        """Work in the rule's share of the window. It gives the rules whose hooks have come."""
        due = {
            "initialize": rule not in self.state,
            "after_model_response": self.turn > 1,
            "after_user_input": not self.is_chat or self.data[-1]["role"] == "user",
        }
        outer = self.window, self.settings
        self.window = max(1, int(self.window * rule.arguments.get("allocation", 1)))
        self.settings = self.settings.new_child(self.state.setdefault(rule, {}))
        yield [(hook, child) for hook, child in rule.children if due.get(hook, True)]
        self.window, self.settings = outer


def audit_log(calls: Sequence[Call]) -> list[Entry]:
    """What fired and why, given `run.calls`."""
    return [call for call in calls if isinstance(call, Entry)]
