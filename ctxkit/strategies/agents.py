"""Keeping an agent's own history short: compaction, clearing, notes outside the window, and sub-agents."""

import shutil
import tempfile
import weakref
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import ctxkit as ck
from ctxkit.knobs import Knob, checked
from ctxkit.messages import Message, content_text, is_note
from ctxkit.repair import Step
from ctxkit.strategies.history import ChatSummaryTokens
from ctxkit.tokens import clip

START, FINISH = "start_task", "finish_task"  # the tools with which an agent marks a chore
CLEARED = "[cleared] "
FINDING_TOKENS = 100  # written for each result
RECALL_TOKENS = 500  # read back at a time
REPORT_TOKENS = 250

Threshold = Annotated[int, Knob("Compact at (tokens)", 2_000, 10_000, 500)]
RecentSteps = Annotated[int, Knob("Steps kept word for word", 1, 15)]


@checked
def compaction(
    messages: Sequence[Message],
    question: str,
    model: ck.Model,
    pin: bool = True,
    threshold: Threshold = 5_000,
    keep: RecentSteps = 3,
    summary_tokens: ChatSummaryTokens = 600,
    instruction: str = "",
) -> list[Message]:
    """Past a threshold, replace all but the newest steps with a summary.

    pin: keep all that the user said
    threshold: compact at this many tokens
    keep: steps kept word for word
    summary_tokens: the longest summary
    instruction: what the summarizer is told
    """
    messages = ck.repaired(messages)
    if ck.size_of(messages) <= threshold:
        return messages
    head, old, recent = ck.split_steps(messages, keep)
    said = ck.pinned(messages)
    spared = set(map(id, said if pin else said[-1:]))  # the newest is the task in hand
    staying = [message for message in ck.join_turns(old) if id(message) in spared]
    leaving = [message for message in ck.join_turns(old) if id(message) not in spared]
    if ck.size_of(leaving) <= max(summary_tokens, threshold // 3):  # too little to be worth a call
        return messages
    material = [ck.note(head, "summary"), leaving]
    summary = model.try_summarize(material, summary_tokens, step="compact", instruction=instruction)
    return ck.with_note(head, "summary", summary) + staying + ck.join_turns(recent) if summary else messages


@checked
def clearing(
    messages: Sequence[Message],
    question: str,
    model: ck.Model,
    threshold: Threshold = 5_000,
    keep: RecentSteps = 3,
) -> list[Message]:
    """Past a threshold, cut every used tool result to a line. Between two such steps, a prompt cache lasts.

    threshold: clear at this many tokens
    keep: steps kept word for word
    """
    messages = ck.repaired(messages)
    return ck.clear_results(messages, model, keep) if ck.size_of(messages) > threshold else messages


@checked
def manage_agent(
    messages: Sequence[Message],
    question: str,
    model: ck.Model,
    state: dict[str, Any],
    compact: bool = True,
    pin: bool = True,
    clear: bool = False,
    notes: bool = False,
    subagents: bool = False,
    reattach: Annotated[int, Knob("Items re-attached", 0, 5)] = 0,
    threshold: Threshold = 5_000,
    keep: RecentSteps = 3,
    summary_tokens: ChatSummaryTokens = 600,
    instruction: str = "",
) -> list[Message]:
    """The request for an agent's next step. The cheap techniques go first, and compaction last.

    compact: summarize past the threshold
    pin: keep all that the user said
    clear: cut used results to a line
    notes: file findings outside the window
    subagents: do each chore in a fresh window
    reattach: items put back after a compaction
    threshold: compact at this many tokens
    keep: steps kept word for word
    summary_tokens: the longest summary
    instruction: what the summarizer is told
    """
    context = ck.repaired(messages)
    if subagents:
        context = ck.delegate(context, model, state, ck.pinned(context) if pin else [])
        if "main" in state:  # this is a sub-agent's window, which ends with its task
            return context
    if notes:
        context = ck.take_notes(context, model, state, keep)
    if clear:
        context = ck.clear_results(context, model, keep)
    if compact:
        shorter = ck.compaction(context, question, model, pin, threshold, keep, summary_tokens, instruction)
        if reattach and shorter != context:
            shorter = ck.reattach_recent(context, shorter, reattach, (threshold - ck.size_of(shorter)) // 2)
        context = shorter
    return context


def pinned(messages: Sequence[Message]) -> list[Message]:
    """What is pinned: all that the user said, since nobody can tell yet which words will matter."""
    return [message for message in messages if message["role"] == "user" and not is_note(message)]


def reattach_recent(
    before: Sequence[Message], after: Sequence[Message], count: int, room: int
) -> list[Message]:
    """Put back the last few different items that the agent read, as far as they fit in `room` tokens."""
    kept, history = set(map(id, after)), ck.split_steps(before, 0)[1]
    gone = [step for step in history if id(step[0]) not in kept and not is_cleared(step[-1])]
    reads = [step for step in gone if any(tool.startswith("read") for tool in tools_of(step))]
    newest_first: dict[str, Step] = {}
    for step in reversed(reads):
        newest_first.setdefault(ck.message_text(step[0]), step)
    for step in list(newest_first.values())[:count]:
        if (room := room - ck.size_of(step)) >= 0:
            kept |= set(map(id, step))
    head = ck.split_steps(after, 0)[0]
    return head + [message for message in ck.join_turns(history) if id(message) in kept]


def tools_of(step: Step) -> list[str]:
    return [call.get("function", {}).get("name", "") for call in step[0].get("tool_calls") or ()]


def clear_results(messages: Sequence[Message], model: ck.Model, keep: int = 3) -> list[Message]:
    """Cut each used result to a one-line note. Its call stays, so the agent can make it again."""
    lines = {id(result): one_line(result) for result in used_results(messages, keep)}
    if lines:
        model.record("clear", [m for m in messages if id(m) in lines], list(lines.values()), ck.Fate.CLEARED)
    return [lines.get(id(message), message) for message in messages]


def one_line(result: Message) -> Message:
    return result | {"content": CLEARED + clip(content_text(result).strip().partition("\n")[0], 20)}


def is_cleared(result: Message) -> bool:
    return content_text(result).startswith(CLEARED)


def used_results(messages: Sequence[Message], keep: int) -> list[Message]:
    """The results before the newest steps that are longer than their note. A task's report is not one."""
    older = [step for step in ck.split_steps(messages, keep)[1] if FINISH not in tools_of(step)]
    whole = [result for step in older for result in step[1:] if not is_cleared(result)]
    return [result for result in whole if len(content_text(result)) > len(one_line(result)["content"])]


class NotesFile:
    """A file in a temporary folder. The folder goes when this object does, or when Python exits."""

    def __init__(self) -> None:
        self.path = Path(tempfile.mkdtemp(prefix="ctxkit-notes-")) / "notes.txt"
        weakref.finalize(self, shutil.rmtree, self.path.parent, ignore_errors=True)
        self.path.touch()

    def add(self, text: str) -> None:
        with self.path.open("a", encoding="utf-8", errors="replace") as file:
            file.write(text + "\n")

    def read(self) -> str:
        return self.path.read_text(encoding="utf-8")


def take_notes(
    messages: Sequence[Message], model: ck.Model, state: dict[str, Any], keep: int = 3
) -> list[Message]:
    """File the findings of each used result and clear it. A new request or task reads some back."""
    file = state["notes"] = state.get("notes") or NotesFile()
    results = used_results(messages, keep)
    context = clear_results(messages, model, keep)
    for result in results:
        findings = model.summarize(result, FINDING_TOKENS, step="take notes")
        file.add(findings)
        model.record("file notes", findings, loss=ck.Fate.NOT_RETRIEVED)

    head, older, newest = ck.split_steps(context, 1)
    if newest and (newest[0][0]["role"] == "user" or START in tools_of(newest[0])) and (filed := file.read()):
        recalled = ck.compress(filed, RECALL_TOKENS, question=ck.message_text(newest[0][0]))
        model.record("read notes", filed, recalled, ck.Fate.NOT_RETRIEVED)
        head = ck.with_note(head, "memory", recalled)
    return head + ck.join_turns(older + newest)


def delegate(
    messages: Sequence[Message], model: ck.Model, state: dict[str, Any], pinned: Sequence[Message] = ()
) -> list[Message]:
    """The window of whoever acts next. During a task, the main agent's waits in `state["main"]`."""
    if model.calls and model.calls[-1].task == "reply":
        model.calls[-1].lane = model.lane  # the step just taken belongs to whoever was at work
    head, history, _ = ck.split_steps(messages, 0)
    latest = max((n for n, step in enumerate(history) if step[0]["role"] == "assistant"), default=None)
    tools = [] if latest is None else tools_of(history[latest])

    if latest is not None and START in tools and "main" not in state:
        goal = content_text(history[latest][1 + tools.index(START)])
        brief = [*pinned, {"role": "user", "content": goal}]
        state.update(main=list(messages), goal=goal, brief=len(brief), tasks=state.get("tasks", 0) + 1)
        model.lane = f"sub-agent {state['tasks']}"
        return [message for message in head if not is_note(message)] + brief

    if latest is not None and FINISH in tools and "main" in state:
        work, (call, *results) = history[state["brief"] : latest], history[latest]
        report = model.summarize(work, REPORT_TOKENS, state["goal"], step="report")
        results[tools.index(FINISH)] = results[tools.index(FINISH)] | {"content": report}
        said_meanwhile = [step[0] for step in work if step[0]["role"] == "user"]
        model.lane = "main"
        return [*state.pop("main"), *said_meanwhile, call, *results, *ck.join_turns(history[latest + 1 :])]
    return list(messages)
