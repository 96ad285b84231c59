"""Playing a scenario through a strategy, and making the calls that read its result."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from typing import Any, NamedTuple

from ctxkit.models.blocks import chat_blocks, item_text, message_block, read_within, request_tokens
from ctxkit.models.calls import Call, Fate
from ctxkit.models.model import Model
from ctxkit.progress import track
from ctxkit.sources.chats import is_plain
from ctxkit.sources.facts import Fact
from ctxkit.sources.scenarios import Scenario
from ctxkit.tokens import Message, content_text, count_text

PROBES = 4  # how many turns of a chat are judged, evenly spaced and ending with the last

Prepare = Callable[[Sequence[Any], str], list[Any]]  # the strategy, from data and a question to a context


class Probe(NamedTuple):
    """A point at which facts are judged."""

    calls: range  # the calls that led to it; the last is the one that answers
    facts: Sequence[Fact]
    context: list[Any]


def ask(prepare: Prepare, scenario: Scenario, model: Model, per_fact: bool) -> list[Probe]:
    """Mail and documents: the strategy, then the answering call. Once, or once for each fact's question."""
    asked = (
        [(f.question, (f,)) for f in scenario.facts] if per_fact else [(scenario.question, scenario.facts)]
    )
    probes = []
    for question, facts in track(asked, "questions") if per_fact else asked:
        first = len(model.calls)
        context = prepare(scenario.data, question)
        model.answer(context, question)
        probes.append(Probe(range(first, len(model.calls)), facts, context))
    return probes


def replay(prepare: Prepare, scenario: Scenario, model: Model) -> list[Probe]:
    """A chat: before each reply, the strategy gets its last result plus the new messages.

    The replies are the transcript's own, so every strategy meets the same conversation.
    """
    messages = scenario.data
    stops = [n for n, message in enumerate(messages) if n and message["role"] == "assistant"]
    stops += [] if stops and stops[-1] == len(messages) - 1 else [len(messages)]
    judged = {-(-len(stops) * n // PROBES) for n in range(1, PROBES + 1)}

    context: list[Message] = []
    probes, question, start = [], "", 0
    for model.turn, stop in enumerate(track(stops, "turns"), 1):
        new = _copies(messages[start:stop])
        question = next((content_text(m) for m in reversed(new) if m["role"] == "user"), question)
        context = list(map(_as_message, prepare(context + new, question)))
        model.calls.append(_reply_call(context, messages[stop] if stop < len(messages) else None, model))
        if model.turn in judged:
            said = [fact for fact in scenario.facts if scenario.position(fact) < stop]
            probes.append(Probe(range(len(model.calls)), said, _copies(context)))
        start = stop
    return probes


def _reply_call(context: list[Message], reply: Message | None, model: Model) -> Call:
    """The newest message has its room set aside first. The rest is read from the start."""
    blocks = chat_blocks(context)
    newest = blocks[-1:] if request_tokens(blocks[-1:]) <= model.limit else []
    read, unread = read_within(blocks[: len(blocks) - len(newest)], model.limit - request_tokens(newest))
    call = Call("reply", "reply", Fate.TRUNCATED, read + newest, unread, turn=model.turn)
    call.tokens_in = request_tokens(call.read)
    if reply:
        written = message_block(reply)
        call.wrote = [written.text]
        call.tokens_out = count_text(reply["content"]) if is_plain(reply) else written.tokens
    return call


def _copies(messages: Sequence[Message]) -> list[Message]:
    """A strategy may change what it is given, and that must reach neither the scenario nor the record."""
    return [dict(message) if is_plain(message) else deepcopy(message) for message in messages]


def _as_message(item: Any) -> Message:
    if isinstance(item, dict) and "role" in item:
        return item
    return {"role": "system", "name": "summary", "content": item_text(item)}
