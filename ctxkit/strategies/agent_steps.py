"""An agent's history as steps, and clearing the results that it has used."""

from collections.abc import Sequence

from ctxkit.models.calls import Fate
from ctxkit.models.model import Model
from ctxkit.sources.chats import join_turns, split_turns
from ctxkit.sources.validity import Step
from ctxkit.tokens import Message, clip, content_text

START, FINISH = "start_task", "finish_task"  # the tools with which an agent marks a chore
CLEARED = "[cleared] "


def split_steps(messages: Sequence[Message], keep: int) -> tuple[list[Message], list[Step], list[Step]]:
    """Of a valid request: the system prompt and notes, the older steps, and the newest `keep` steps."""
    head, turns = split_turns(messages)
    every: list[Step] = []
    for message in join_turns(turns):
        if message["role"] in ("tool", "function") and every:
            every[-1].append(message)
        else:
            every.append([message])
    cut = max(0, len(every) - keep)
    return head, every[:cut], every[cut:]


def tools_of(step: Step) -> list[str]:
    return [call.get("function", {}).get("name", "") for call in step[0].get("tool_calls") or ()]


def clear_results(messages: Sequence[Message], model: Model, keep: int = 3) -> list[Message]:
    """Cut each used result to a one-line note. Its call stays, so the agent can make it again."""
    lines = {id(result): one_line(result) for result in used_results(messages, keep)}
    if lines:
        model.record("clear", [m for m in messages if id(m) in lines], list(lines.values()), Fate.CLEARED)
    return [lines.get(id(message), message) for message in messages]


def one_line(result: Message) -> Message:
    return result | {"content": CLEARED + clip(content_text(result).strip().partition("\n")[0], 20)}


def is_cleared(result: Message) -> bool:
    return content_text(result).startswith(CLEARED)


def used_results(messages: Sequence[Message], keep: int) -> list[Message]:
    """The results before the newest steps that are longer than their note. A task's report is not one."""
    return [
        result
        for step in split_steps(messages, keep)[1]
        for result in step[1:]
        if not is_cleared(result)
        and FINISH not in tools_of(step)
        and len(content_text(result)) > len(one_line(result)["content"])
    ]
