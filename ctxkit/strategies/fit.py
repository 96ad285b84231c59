"""`fit`: any history as a valid request within a budget, in one call and with no model."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import accumulate, takewhile
from typing import Annotated, Any

from ctxkit.calls import Fate
from ctxkit.counting import count_message, count_tokens, size_of
from ctxkit.knobs import Knob, require_whole
from ctxkit.messages import Message, Step, content_text, is_instruction, is_note, is_system, join_turns, steps
from ctxkit.model import Model
from ctxkit.strategies.fit_note import digest
from ctxkit.tokens import clip

NOTE_SHARE = 0.5  # the most of the free room that is held back for the note
NOTE_TOKENS = 2_000  # and the most tokens
LATER_SHARE = 0.25  # the most of the free room for system messages in mid-conversation
MARK = "\n[shortened to fit: the rest was cut]"


def fit(
    messages: Iterable[Message], budget: int, *, tools: Iterable[Any] | None = None, model: str | None = None
) -> list[Message]:
    """A valid request of at most `budget` tokens, counted with these `tools` and this `model`'s tokenizer.

    The system prompt and the newest user message stay intact, then the newest messages as far as they fit.
    A note holds the identifiers and the most telling sentences of the rest. The input is not changed.
    """
    require_whole("budget", budget, 1)
    if isinstance(messages, str | dict) or not isinstance(messages, Iterable):
        raise TypeError(f"Expected a list of messages, but got {messages!r:.60}.")
    history = steps(messages)
    if not history:
        raise ValueError("There is nothing to send: give at least one message that is not a tool result.")
    count = partial(count_tokens, tools=list(tools or ()), model=model)
    if count(request := join_turns(history)) <= budget:
        return request

    pinned = _pinned(history)
    if (needed := count(join_turns([history[n] for n in sorted(pinned)]))) > budget:
        what = "The system prompt, tools" if tools else "The system prompt"
        raise ValueError(f"{what} and newest user message take {needed:,} tokens, but budget={budget:,}.")
    room = budget - needed
    while (excess := count(request := _fill(history, pinned, room)) - budget) > 0:
        room -= excess  # this model's tokenizer counts more than the default one
    if not request:  # there is no prompt and no user turn, and not even the last step fits
        request = [
            _cut({"role": "assistant", "content": content_text(history[-1][0]) + MARK}, budget - needed)
        ]
        if (least := count(request)) > budget:
            raise ValueError(f"Even one shortened message takes {least:,} tokens, but budget={budget:,}.")
    return request


def fit_history(
    messages: Sequence[Message],
    question: str,
    model: Model,
    budget: Annotated[int | None, Knob("Budget (tokens)", 300, 8_000, 100)] = None,
) -> list[Message]:
    """`fit` as a strategy. The budget is the context window unless you set one."""
    request = fit(messages, model.limit if budget is None else budget)
    before, after = set(map(id, messages)), set(map(id, request))
    if cut := [message for message in messages if id(message) not in after]:
        model.record("fit", cut, [m for m in request if id(m) not in before], Fate.SUMMARIZED)
    return request


def _pinned(history: Sequence[Step]) -> set[int]:
    """Where the system prompt and the newest user message stand."""
    opening = takewhile(lambda step: is_system(step[0]), history)
    users = [n for n, step in enumerate(history) if step[0]["role"] == "user"]
    return {n for n, step in enumerate(opening) if is_instruction(step[0])} | set(users[-1:])


def _fill(history: Sequence[Step], pinned: set[int], room: int) -> list[Message]:
    """The pinned steps, the newest others that fit in the room, and a note on the rest."""
    at = sum(is_system(history[n][0]) for n in pinned)
    later = _later_instructions(history, pinned, int(room * LATER_SHARE))
    pinned, room = pinned | later, room - sum(size_of(history[n]) for n in later)
    held_back = min(NOTE_TOKENS, int(room * NOTE_SHARE))
    for _ in range(2):  # a note that needs less than was held back gives it up to further steps
        kept = _newest(history, pinned, room, held_back)
        left = room - sum(size_of(step) for n, step in kept.items() if n not in pinned)
        request = join_turns([kept[n] for n in sorted(kept)])
        cut = join_turns([step for n, step in enumerate(history) if kept.get(n) is not step])
        note = digest(cut, request[at:], left)
        if size_of(note) >= held_back * 0.9:
            break
        held_back = size_of(note)
    return request[:at] + note + request[at:]


def _later_instructions(history: Sequence[Step], pinned: set[int], room: int) -> set[int]:
    """Where the newest other system and developer messages stand, as far as they fit in the room."""
    found = [n for n, step in enumerate(history) if is_instruction(step[0]) and n not in pinned][::-1]
    totals = accumulate(size_of(history[n]) for n in found)
    return {n for n, total in zip(found, totals, strict=True) if total <= room}


def _newest(history: Sequence[Step], pinned: set[int], room: int, held_back: int) -> dict[int, Step]:
    """Whole steps from the newest back. The first that does not fit is shortened if it can be."""
    kept = {n: history[n] for n in pinned}
    sizes = {n: size_of(step) for n, step in enumerate(history) if n not in pinned}
    # A note needs up to half of what it replaces, but all of an earlier note.
    remaining = sum(tokens * (2 if is_note(history[n][0]) else 1) for n, tokens in sizes.items())
    for n, tokens in reversed(sizes.items()):
        first = len(kept) == len(pinned)  # it comes before the note, since the next reply builds on it
        if tokens > room - (0 if first else min(held_back, (remaining - tokens) // 2)):
            shorter = _shortened(history[n], room - min(held_back, remaining // 2))
            if shorter := shorter or (_shortened(history[n], room) if first else []):
                kept[n] = shorter
            break
        kept[n] = history[n]
        room -= tokens
        remaining -= tokens
    return kept


def _shortened(step: Step, budget: int) -> Step:
    """The step with its longest results cut to an equal share, or nothing if even that cannot fit."""
    budget -= count_message(step[0])
    shorter = list(step)
    by_size = sorted(range(1, len(step)), key=lambda n: count_message(step[n]))
    for done, n in enumerate(by_size):
        shorter[n] = _cut(step[n], budget // (len(by_size) - done))
        budget -= count_message(shorter[n])
    return shorter if by_size and budget >= 0 else []


def _cut(result: Message, budget: int) -> Message:
    """The start of a result, marked as cut. It is over the budget only if the mark alone is."""
    shorter, text = result, content_text(result).removesuffix(MARK)
    keep = budget - count_message(result | {"content": MARK})
    while count_message(shorter) > budget and keep >= 0:
        shorter = result | {"content": (clip(text[: 20 * keep], keep) + MARK).lstrip("\n")}
        keep -= 1
    return shorter
