"""Running a protocol shell as a strategy."""

from collections import ChainMap
from collections.abc import Sequence
from typing import Any

from ctxkit.calls import Call, Fate
from ctxkit.messages import is_chat
from ctxkit.model import Model
from ctxkit.repair import repaired
from ctxkit.shells.conditions import evaluate, names_in
from ctxkit.shells.operations import OPERATIONS, SHARES, Entry, Session
from ctxkit.shells.rules import COMMON, Rule, compile_shell
from ctxkit.shells.syntax import ShellError


def follow_shell(
    data: Sequence[Any], question: str, model: Model, state: dict[Any, Any], shell: str
) -> list[Any]:
    """A strategy that does what the text of a shell says, before each reply."""
    chat = is_chat(data)
    state = state if chat else {}  # mail is read in one pass, afresh for each question
    if state.get("shell") != shell:
        state |= {"shell": shell, "rule": compile_shell(shell, chat)}
    state["turn"] = state.get("turn", 0) + 1
    settings = ChainMap(state.setdefault("settings", {}), SHARES, {"alert_at": 0.9})
    session = Session(list(data), question, model, state, model.limit, settings)
    apply_rule(state["rule"], session)
    return repaired(session.data) if chat else session.data


def apply_rule(rule: Rule, session: Session, hook: str = "before_each_turn") -> None:
    if (why := reason_to_fire(rule, session, hook)) is None:
        return
    if rule.name in OPERATIONS:
        return _operate(rule, session, why)

    first = rule not in session.state
    outer = session.window, session.settings
    session.window = max(1, int(session.window * rule.arguments.get("allocation", 1)))
    session.settings = session.settings.new_child(session.state.setdefault(rule, {}))
    due = {
        "initialize": first,
        "after_model_response": session.turn > 1,
        "after_user_input": not session.is_chat or session.data[-1]["role"] == "user",
    }
    for inner_hook, child in rule.children:
        if due.get(inner_hook, True):
            apply_rule(child, session, inner_hook)
    session.window, session.settings = outer


def reason_to_fire(rule: Rule, session: Session, hook: str) -> str | None:
    """Why the rule fires now, or None if it does not."""
    interval = rule.arguments.get("interval", 1) if session.is_chat else 1
    if session.turn % interval:
        return None
    if not rule.condition and not session.is_chat:
        return "once, as mail and documents have no turns"
    if not rule.condition:
        return f"every {interval} turns" if interval > 1 else hook.replace("_", " ")
    figures = session.figures(names_in(rule.condition))
    values = ", ".join(f"{name} {value:,}" for name, value in figures.items())
    return f"{rule.arguments['when']} ({values})" if evaluate(rule.condition, figures) else None


def _operate(rule: Rule, session: Session, why: str) -> None:
    before = session.budget.used
    try:
        remark = OPERATIONS[rule.name](
            session, **{k: v for k, v in rule.arguments.items() if k not in COMMON}
        )
    except ValueError as error:
        raise ShellError(rule.place, f"/{rule.name} failed at turn {session.turn}. {error}") from None
    entry = Entry(f"/{rule.name}", "code", Fate.FILTERED, (), turn=session.model.turn, place=rule.place)
    entry.why, entry.saved, entry.note = why, before - session.budget.used, remark or ""
    session.model.calls.append(entry)


def audit_log(calls: Sequence[Call]) -> list[Entry]:
    """What fired and why, given `run.calls`."""
    return [call for call in calls if isinstance(call, Entry)]
