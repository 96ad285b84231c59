"""`fit` and history windows beside LangChain's trim_messages.

The folder holds tau-bench/ (sierra-research/tau-bench) and locomo/ (snap-research/LoCoMo).
"""

import json
import re
import time
import timeit
from collections.abc import Callable, Iterator
from copy import deepcopy
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import ctxkit as ck
from ctxkit.counting import REPLY_PRIMER, count_message
from ctxkit.messages import Message, message_text
from ctxkit.repair import problems

ROOM = 500  # tokens beside the system prompt
TUNED = 15  # the tasks before this one were used for tuning
REACH = 60  # characters before an identifier in which its label must stand
CHAT, WINDOW = 660, 2_000  # the messages of the timed chat, and the tokens of its window
# An identifier is a whole argument of five or more characters that has a digit or is all capitals.
IDENTIFIER = re.compile(r"(?=.*\d)[\w-]{5,}|[A-Z]{5,}")
GRAMMAR = set(re.findall(r"\w+", "the and for with you your that this are was is it to of on in my"))
STRATEGIES: list[Callable[..., list[Message]]] = [ck.truncate, ck.history_window, ck.summarize_history]
STRATEGIES += [ck.key_value_memory, ck.layered, ck.fit_history]


class Case(NamedTuple):
    task: int
    history: list[Message]
    budget: int
    needed: dict[str, set[str]]  # each identifier, and the words that told what it is


def values(item: Any, name: str = "") -> Iterator[tuple[str, str]]:
    """Each string in a call's arguments, with the name of its parameter."""
    if isinstance(item, dict):
        yield from (pair for key, inner in item.items() for pair in values(inner, key))
    elif isinstance(item, list):
        yield from (pair for inner in item for pair in values(inner, name))
    elif isinstance(item, str):
        yield item, name


def words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"[a-z]{2,}", text.lower()) if word not in GRAMMAR}


def words_before(identifier: str, messages: list[Message]) -> set[str]:
    """The words that stand within reach before any mention, in the same message. A role is not one."""
    texts = [message_text(m).removeprefix(f"{m['role']}: ") for m in messages]
    spans = [t[max(0, m.start() - REACH) : m.start()] for t in texts for m in re.finditer(identifier, t)]
    tokens = [
        token for span in spans for token in re.findall(r"\w+", span) if not IDENTIFIER.fullmatch(token)
    ]
    return words(" ".join(tokens))


def runs(data: Path) -> list[dict[str, Any]]:
    return [
        run for path in sorted((data / "tau-bench").glob("*.json")) for run in json.loads(path.read_bytes())
    ]


def cases(data: Path) -> Iterator[Case]:
    """Each tool call whose history is over the budget, with the identifiers that it takes from it."""
    for run in runs(data):
        messages = run["traj"]
        budget = ck.count_tokens(messages[:1]) + ROOM
        for n, message in enumerate(messages):
            if message.get("tool_calls") and ck.count_tokens(history := messages[:n]) > budget:
                said = "\n".join(map(message_text, history[1:]))
                used = values([json.loads(call["function"]["arguments"]) for call in message["tool_calls"]])
                needed = {
                    value: words_before(value, history[1:]) | words(name)
                    for value, name in used
                    if IDENTIFIER.fullmatch(value) and value in said
                }
                yield Case(run["task_id"], history, budget, needed)


def kept(case: Case, request: list[Message]) -> bool:
    said = "\n".join(map(message_text, request[1:]))
    return all(
        value in said and (not labels or bool(labels & words_before(value, request[1:])))
        for value, labels in case.needed.items()
    )


def trim(messages: list[Message], budget: int) -> list[Message]:
    """trim_messages, with the same token counts as `fit`, and free to start on any message."""
    from langchain_core.messages import convert_to_messages, trim_messages

    converted = convert_to_messages(
        [m | {"id": str(n), "content": m["content"] or ""} for n, m in enumerate(messages)]
    )

    def originals(some: list[Any]) -> list[Message]:
        return [messages[int(message.id)] for message in some]

    def counter(some: list[Any]) -> int:
        return ck.count_tokens(originals(some))

    return originals(trim_messages(converted, max_tokens=budget, token_counter=counter, include_system=True))


def quality(data: Path) -> Iterator[tuple[str, str, str, float]]:
    every = list(cases(data))
    for system, shorten in {"ctxkit": ck.fit, "LangChain trim_messages": trim}.items():
        results = [(case, shorten(case.history, case.budget)) for case in every]
        for part, held_out in ("tuning", False), ("held out", True):
            marks = [kept(c, request) for c, request in results if c.needed and (c.task >= TUNED) == held_out]
            yield "tau-bench calls with their identifiers kept", part, system, sum(marks) / len(marks)
        yield (
            "tau-bench invalid requests",
            "all",
            system,
            sum(bool(problems(request)) for _, request in results),
        )


def breaks_a_promise(history: list[Message], budget: int) -> bool:
    """Is the result invalid, over budget or without its pinned messages, or is the input changed?"""
    before = deepcopy(history)
    pinned = [history[0], *[message for message in history if message["role"] == "user"][-1:]]
    try:
        request = ck.fit(history, budget)
    except ValueError:
        return ck.count_tokens(pinned) <= budget
    intact = request[0] == pinned[0] and pinned[-1] in request and history == before
    return bool(problems(request)) or ck.count_tokens(request) > budget or not intact


def validity(data: Path) -> Iterator[tuple[str, str, str, float]]:
    """Every prefix of every run, also those that end on a call with no result."""
    logs = [run["traj"] for run in runs(data)]
    prefixes = [log[:n] for log in logs for n in range(2, len(log) + 1)]
    yield "tau-bench prefixes", "all", "ctxkit", len(prefixes)
    for room in 40, ROOM, 2_000:
        broken = sum(breaks_a_promise(history, ck.count_tokens(history[:1]) + room) for history in prefixes)
        yield "tau-bench broken promises of fit", f"{room} tokens", "ctxkit", broken
    for strategy in STRATEGIES:
        invalid = sum(bool(problems(request)) for log in logs for request in replay(strategy, log))
        yield "tau-bench invalid requests in a replay", "all", f"ctxkit {strategy.__name__}", invalid


def replay(strategy: Callable[..., list[Message]], log: list[Message]) -> Iterator[list[Message]]:
    model, start = ck.OfflineModel().fork(WINDOW), 0
    context: list[Message] = []
    for stop in (n for n, message in enumerate(log) if message["role"] == "assistant"):
        context, start = strategy(context + log[start:stop], "", model), stop
        yield context


def long_chat(data: Path) -> list[Message]:
    samples = json.loads(next((data / "locomo").glob("*.json")).read_bytes())
    sessions = [turns for s in samples for turns in s["conversation"].values() if isinstance(turns, list)]
    texts = [turn["text"] for turns in sessions for turn in turns][: CHAT - 1]
    said = [{"role": "assistant" if n % 2 else "user", "content": text} for n, text in enumerate(texts)]
    return [{"role": "system", "content": "You are a helpful assistant."}, *said]


def speed(data: Path) -> Iterator[tuple[str, str, str, float]]:
    """The whole history is windowed after each message. The peer's messages are converted beforehand."""
    from langchain_core.messages import convert_to_messages, trim_messages

    chat = long_chat(data)
    converted, model = convert_to_messages(chat), ck.OfflineModel().fork(WINDOW)
    sizes = {id(theirs): count_message(ours) for theirs, ours in zip(converted, chat, strict=True)}

    def counter(some: list[Any]) -> int:
        return sum(sizes[id(message)] for message in some)

    def theirs(n: int) -> list[Any]:
        return trim_messages(
            converted[:n],
            max_tokens=WINDOW - REPLY_PRIMER,
            token_counter=counter,
            include_system=True,
            start_on="human",
        )

    def ours(n: int) -> list[Any]:
        return ck.truncate(chat[:n], "", model)

    def at_every_turn(window: Callable[[int], list[Any]]) -> list[int]:
        return [len(window(n)) for n in range(2, len(chat) + 1)]

    if at_every_turn(ours) != at_every_turn(theirs):
        raise RuntimeError("The two windows differ, so their times cannot be compared.")
    for system, window in {"ctxkit": ours, "LangChain trim_messages, memoized": theirs}.items():
        timer = timeit.Timer(partial(at_every_turn, window), timer=time.process_time)
        seconds = min(timer.repeat(7, 1))
        yield "Windowing a 660-message chat at every turn, ms", "all", system, 1_000 * seconds


def caching(data: Path) -> Iterator[tuple[str, str, str, float]]:
    """`fit` before each reply of a coding agent's log. A request that extends the last is cached."""
    log = ck.load_chats(data / "agent-logs" / "pi-coding-log.jsonl")[0].messages
    stops = [n for n, message in enumerate(log) if message["role"] == "assistant"]
    for part in "its own last result", "the whole history":
        request, start, breaks = [], 0, 0
        for stop in stops:
            given = log[:stop] if part == "the whole history" else request + log[start:stop]
            before, request, start = request, ck.fit(given, 20_000), stop
            breaks += request[: len(before)] != before
        yield (
            f"Of {len(stops)} requests at 20,000 tokens, those that change the prefix",
            part,
            "ctxkit",
            breaks,
        )


def measure(data: Path) -> list[dict[str, Any]]:
    rows = [*quality(data), *speed(data), *caching(data), *validity(data)]
    return [dict(zip(("measure", "part", "system", "value"), row, strict=True)) for row in rows]
