"""Sub-agents: a chore is done in a fresh window, and only a short report comes back."""

from collections.abc import Sequence
from typing import Any

from ctxkit.models.model import Model
from ctxkit.sources.chats import is_note, join_turns
from ctxkit.strategies.agent_steps import FINISH, START, split_steps, tools_of
from ctxkit.tokens import Message, content_text

REPORT_TOKENS = 250


def delegate(
    messages: Sequence[Message], model: Model, state: dict[str, Any], pinned: Sequence[Message] = ()
) -> list[Message]:
    """The window of whoever acts next. During a task, the main agent's waits in `state["main"]`."""
    if model.calls and model.calls[-1].task == "reply":
        model.calls[-1].lane = model.lane  # the step just taken belongs to whoever was at work
    head, history, _ = split_steps(messages, 0)
    latest = max((n for n, step in enumerate(history) if step[0]["role"] == "assistant"), default=None)
    tools = [] if latest is None else tools_of(history[latest])

    if latest is not None and START in tools and "main" not in state:
        goal = content_text(history[latest][1 + tools.index(START)])
        brief = [*pinned, {"role": "user", "content": goal}]
        state |= {
            "main": list(messages),
            "goal": goal,
            "brief": len(brief),
            "tasks": state.get("tasks", 0) + 1,
        }
        model.lane = f"sub-agent {state['tasks']}"
        return [message for message in head if not is_note(message)] + brief

    if latest is not None and FINISH in tools and "main" in state:
        work, (call, *results) = history[state["brief"] : latest], history[latest]
        report = model.summarize(work, REPORT_TOKENS, state["goal"], step="report")
        results[tools.index(FINISH)] = results[tools.index(FINISH)] | {"content": report}
        said_meanwhile = [step[0] for step in work if step[0]["role"] == "user"]
        model.lane = "main"
        return [*state.pop("main"), *said_meanwhile, call, *results, *join_turns(history[latest + 1 :])]
    return list(messages)
