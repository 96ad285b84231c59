"""Running a strategy on a scenario's data, and making the calls that read its result."""

import inspect
from collections.abc import Callable, Sequence
from copy import deepcopy
from typing import Any

from ctxkit.models.blocks import as_items, chat_blocks, item_text, read_within, request_tokens
from ctxkit.models.calls import Call, Fate
from ctxkit.models.model import Model
from ctxkit.sources.chats import message_text
from ctxkit.sources.scenarios import Scenario
from ctxkit.tokens import REPLY_PRIMER, Message, content_text, count_message

Strategy = Callable[..., Any]


def name_of(strategy: Strategy) -> str:
    return getattr(strategy, "__name__", None) or name_of(getattr(strategy, "func", type(strategy)))


def knobs_of(strategy: Strategy) -> dict[str, inspect.Parameter]:
    """A strategy's parameters after (data, question, model)."""
    if not callable(strategy):
        raise TypeError(f"A strategy is a function, such as ck.sliding_window, but got {strategy!r:.60}.")
    signature = inspect.signature(strategy)
    try:
        given = signature.bind_partial("data", "question", "model").arguments
    except TypeError:
        raise TypeError(f"{name_of(strategy)}{signature} must take (data, question, model) first.") from None
    return {name: parameter for name, parameter in signature.parameters.items() if name not in given}


def ask_once(strategy: Strategy, scenario: Scenario, model: Model, knobs: dict[str, Any]) -> Any:
    """Mail and documents: one pass of the strategy, then the answering call. Gives the context."""
    context = _apply(strategy, list(scenario.data), scenario.question, model, knobs)
    model.answer(context, scenario.question)
    return context


def replay(strategy: Strategy, scenario: Scenario, model: Model, knobs: dict[str, Any]) -> list[Message]:
    """A chat: before each reply, the strategy gets its last result plus the new messages.

    The replies are the transcript's own, so every strategy meets the same conversation.
    """
    context: list[Message] = []
    question, model.turn = "", 0
    for position, message in enumerate(scenario.data):
        last = position == len(scenario.data) - 1
        if message["role"] == "assistant":
            context = _take_turn(strategy, context, question, message, model, knobs)
        elif message["role"] == "user":
            question = content_text(message)
        context.append(
            dict(message)
            if len(message) == 2 and isinstance(message.get("content"), str)
            else deepcopy(message)
        )
        if last and message["role"] != "assistant":
            context = _take_turn(strategy, context, question, None, model, knobs)
    return context


def _take_turn(
    strategy: Strategy,
    history: list[Message],
    question: str,
    reply: Message | None,
    model: Model,
    knobs: dict[str, Any],
) -> list[Message]:
    model.turn = (model.turn or 0) + 1
    context = [_as_message(item) for item in _apply(strategy, history, question, model, knobs)]
    blocks = chat_blocks(context)
    # The newest message has its room set aside first. The rest is read from the start.
    newest = blocks[-1:] if blocks and blocks[-1].tokens <= model.limit - REPLY_PRIMER else []
    read, unread = read_within(blocks[: len(blocks) - len(newest)], model.limit - request_tokens(newest))
    read += newest
    wrote, tokens_out = (
        ([message_text(reply)], count_message(reply) - count_message({"role": "assistant"}))
        if reply
        else ([], 0)
    )
    model.calls.append(
        Call(
            "reply",
            "reply",
            Fate.TRUNCATED,
            read,
            unread,
            wrote,
            request_tokens(read),
            tokens_out,
            model.turn,
        )
    )
    return context


def _as_message(item: Any) -> Message:
    return (
        item
        if isinstance(item, dict) and "role" in item
        else {"role": "system", "name": "summary", "content": item_text(item)}
    )


def _apply(
    strategy: Strategy, data: list[Any], question: str, model: Model, knobs: dict[str, Any]
) -> list[Any]:
    """Call the strategy. If its own code dropped something that no recorded step saw, record that too."""
    first_call = len(model.calls)
    result = strategy(list(data), question, model, **knobs)
    if result is None or result is ...:
        raise TypeError(
            f"{name_of(strategy)} returned {result}. Return the text, emails or messages to read."
        )
    context = as_items(result)
    calls = model.calls[first_call:]

    surviving = set(map(id, context))
    gone = [item_text(item).strip() for item in data if id(item) not in surviving]
    gone += [text for call in calls for text in call.wrote]
    if gone:
        seen = {block.text for call in calls for block in (*call.read, *call.unread)}
        gone = [text for text in gone if text and text not in seen]
    if gone:
        texts = [item_text(item).strip() for item in context]
        whole = "\n".join(texts) if len(gone) < 50 else ""
        kept = set(texts)
        if gone := [text for text in gone if text not in kept and text not in whole]:
            model.record(
                name_of(strategy), gone, texts, Fate.TRUNCATED if _is_cut(data, context) else Fate.FILTERED
            )
            model.calls[-1].inferred = True
    return context


def _is_cut(data: Sequence[Any], context: Sequence[Any]) -> bool:
    """Is the context the data with one stretch cut out, or the start or end of its text?"""
    if len(context) == 1 and isinstance(context[0], str):
        ends = context[0].strip()
        return item_text(data[0]).startswith(ends[:40]) or item_text(data[-1]).strip().endswith(ends[-40:])
    start = next((n for n, (a, b) in enumerate(zip(data, context, strict=False)) if a != b), len(context))
    return list(context[start:]) == list(data[len(data) - len(context) + start :])
