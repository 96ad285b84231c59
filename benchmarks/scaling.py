"""Each feature on a generated input, and on one ten times larger. Nothing was tuned to these seeds."""

import json
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import ctxkit as ck
from benchmarks.processes import in_new_process
from ctxkit.jobs import Job, current
from ctxkit.shells.interpreter import follow_shell

SMALL = 150  # emails, or turns of a chat
SHELL = """/token.budget{rules=[
    /history.summarize{when="history > allocation * 0.9"}, /monitor.usage{interval=5}
]}"""
ON_MAIL = "truncate sliding_window rolling_summary progressive_summary map_reduce hierarchical"
ON_CHATS = "history_window summarize_history key_value_memory layered fit_history"


def messages(inbox: ck.Scenario) -> list[dict[str, str]]:
    """The user pastes in each email, and the assistant names it."""
    turns = [[("user", email.body), ("assistant", f"Noted: {email.subject}.")] for email in inbox.data]
    said = [("system", "You are an email assistant."), *(message for turn in turns for message in turn)]
    return [{"role": role, "content": content} for role, content in said]


def tool_calls(inbox: ck.Scenario) -> list[dict[str, Any]]:
    """An agent reads each email with a tool."""
    log: list[dict[str, Any]] = [{"role": "user", "content": "Read my mail."}]
    for email in inbox.data:
        function = {"name": "read_email", "arguments": json.dumps({"id": email.id})}
        call = {"id": email.id, "type": "function", "function": function}
        log.append({"role": "assistant", "content": None, "tool_calls": [call]})
        log.append({"role": "tool", "tool_call_id": email.id, "content": email.text})
    return log


def text(inbox: ck.Scenario) -> str:
    return "\n\n".join(map(str, inbox.data))


def saved(name: str, content: Any, folder: Path) -> Path:
    (folder / name).write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
    return folder / name


def judged(*arguments: Any, **knobs: Any) -> float:
    return ck.run(*arguments, **knobs).survival


def prepare(name: str, inbox: ck.Scenario, folder: Path) -> Callable[[], Any]:
    """The job, with its input made already."""
    if name in ON_MAIL.split():
        return partial(judged, getattr(ck, name), inbox)
    if name in (*ON_CHATS.split(), "follow_shell"):
        chat = ck.scenario_from(messages(inbox), limit=4_000)
        if name == "follow_shell":
            return partial(judged, follow_shell, chat, shell=SHELL)
        return partial(judged, getattr(ck, name), chat)
    return OTHERS[name](inbox, folder)


OTHERS: dict[str, Callable[[ck.Scenario, Path], Callable[[], Any]]] = {
    "manage_agent": lambda inbox, _: partial(judged, ck.manage_agent, ck.scenario_from(tool_calls(inbox))),
    "retrieve, keywords": lambda inbox, _: partial(judged, ck.retrieve, inbox, method="keywords"),
    "count_tokens": lambda inbox, _: partial(ck.count_tokens, messages(inbox)),
    "chunk": lambda inbox, _: partial(ck.chunk, text(inbox), 200, 30),
    "compress": lambda inbox, _: partial(ck.compress, text(inbox), 10 * len(inbox.data)),
    "fit": lambda inbox, _: partial(ck.fit, messages(inbox), 4_000),
    "parse_shell": lambda inbox, _: partial(ck.parse_shell, "\n".join([SHELL] * len(inbox.data))),
    "generate_inbox": lambda inbox, _: partial(ck.generate_inbox, len(inbox.data), 903),
    "scenario_from": lambda inbox, _: partial(ck.scenario_from, inbox.data),
    "load_chats": lambda inbox, folder: partial(ck.load_chats, saved("a.json", messages(inbox), folder)),
    "load_document": lambda inbox, folder: partial(ck.load_document, saved("a.txt", text(inbox), folder)),
    "sweep": lambda inbox, _: partial(ck.sweep, ck.sliding_window, inbox, size=[10, 20, 40], overlap=[0, 5]),
    "explore": lambda inbox, _: partial(ck.explore, ck.rolling_summary, inbox),
}


def cost(name: str, size: int, memory: bool) -> float:
    """Milliseconds of CPU, or the peak of Python's allocations in MB. A tiny job has done the imports."""
    current.set(Job(report=lambda *_: None))  # no progress bars
    with tempfile.TemporaryDirectory() as folder:
        prepare(name, ck.generate_inbox(40, seed=901), Path(folder))()
        job = prepare(name, ck.generate_inbox(size, seed=902), Path(folder))
        if memory:
            tracemalloc.start()
        start = time.process_time()
        job()
        return tracemalloc.get_traced_memory()[1] / 1e6 if memory else 1000 * (time.process_time() - start)


def measure(data: Path) -> list[dict[str, Any]]:
    rows = []
    for name in (*ON_MAIL.split(), *ON_CHATS.split(), "follow_shell", *OTHERS):
        for unit, repeats in ("ms", 3), ("MB", 1):
            pairs = [
                [in_new_process(cost, name, size, unit == "MB") for size in (SMALL, 10 * SMALL)]
                for _ in range(repeats)
            ]
            small, large = map(min, zip(*pairs, strict=True))
            rows += [
                {"measure": "Feature", "part": name, "system": f"small, {unit}", "value": small},
                {"measure": "Feature", "part": name, "system": f"growth in {unit}", "value": large / small},
            ]
    return rows
