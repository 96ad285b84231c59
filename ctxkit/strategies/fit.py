"""`fit`: any history as a valid request within a budget, in one call and with no model."""

import json
import string
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Annotated, Any, NamedTuple

import ctxkit as ck
from ctxkit.counting import count_tokens, size_of
from ctxkit.forms import is_openai, openai_form
from ctxkit.knobs import Knob, checked, require_whole
from ctxkit.messages import Message, as_dict, is_instruction, is_note, join_turns
from ctxkit.repair import steps
from ctxkit.strategies.fit_note import digest

NOTE_SHARE, NOTE_TOKENS = 0.55, 2_000  # the room that is held back for the note: this share, up to so many
LATER_SHARE = 0.25  # the most of the room for system messages in mid-conversation
HEADROOM = 0.8  # a cut frees this share of the space for messages, so that the next is far off...
CRAMPED = 500  # ...but none of its first so many tokens, which hold too little to share
MARK = "\n[... cut to fit ...]\n"
IN_CODES = string.ascii_letters + string.digits + "_-.,@/"
CUTTABLE = {"content", "output", "text", "arguments", "input", "args", "response"}


class Step(NamedTuple):
    """What must stay together: a message, with its reasoning and its tool results."""

    given: list[Any]  # in the caller's form
    messages: list[Message]  # in the form of Chat Completions
    tokens: int

    @property
    def opens_turn(self) -> bool:
        return self.messages[0]["role"] == "user" and not is_note(self.messages[0])


def fit(
    messages: Iterable[Any], budget: int, *, tools: Iterable[Any] | None = None, model: str | None = None
) -> list[Any]:
    """A valid request of at most `budget` tokens, counted with these `tools` and this `model`'s tokenizer.

    The system prompt and the newest user message stay intact. Older messages leave in large steps, so that
    a prompt cache lasts, and a note holds their identifiers and most telling sentences. The messages may be
    those of Chat Completions, Responses or Anthropic, and come back in that form. The input is not changed.
    """
    require_whole("budget", budget, 1)
    if isinstance(messages, str | dict) or not isinstance(messages, Iterable):
        raise TypeError(f"Expected a list of messages, but got {messages!r:.60}.")
    if not (history := _steps(list(messages), model)):
        raise ValueError("There is nothing to send: give at least one message.")
    start = next((n for n, step in enumerate(history) if not _is_prompt(step)), len(history))
    prompt, history = history[:start], history[start:]
    room = budget - count_tokens(_flat(prompt), tools=list(tools or ()), model=model)
    if _size(history) > room:
        newest = [step for step in history if step.opens_turn][-1:]
        if _size(newest) > room:
            what = "The system prompt, tools" if tools else "The system prompt"
            needed = budget - room + _size(newest)
            raise ValueError(f"{what} and newest user message take {needed:,} tokens, but {budget=:,}.")
        history = _within(history, room, model)
        if not prompt and not history:
            raise ValueError(f"Not even the newest message, shortened, fits in {budget=:,}.")
    return join_turns(step.given for step in prompt + history)


@checked
def fit_history(
    messages: Sequence[Message],
    question: str,
    model: ck.Model,
    budget: Annotated[int | None, Knob("Budget (tokens)", 300, 8_000, 100)] = None,
) -> list[Message]:
    """`fit` as a strategy.

    budget: the most tokens in a request; by default, the context window
    """
    messages = ck.repaired(messages)
    request = ck.fit(messages, budget or model.limit)
    before, after = set(map(id, messages)), set(map(id, request))
    if cut := [message for message in messages if id(message) not in after]:
        model.record("fit", cut, [new for new in request if id(new) not in before], ck.Fate.SUMMARIZED)
    return request


def _within(history: list[Step], room: int, model: str | None) -> list[Step]:
    """Go through the history as it grew, and cut whenever it overflowed.

    So the cuts depend only on the past, and a longer history gives a request with the same start.
    """
    kept: list[int] = []
    users: list[int] = []
    instructions: list[int] = []
    used = cut_at = for_note = 0
    for n, step in enumerate(history):
        users += [n] * step.opens_turn
        instructions += [n] * _is_prompt(step)
        kept.append(n)
        if (used := used + step.tokens) > room:
            kept, for_note = _cut_back(history, n, users, instructions, room)
            cut_at, used = n, sum(history[at].tokens for at in kept) + for_note

    staying = {n: history[n] for n in kept}
    older = [n for n in kept if n <= cut_at]
    last = history[kept[-1]]
    too_long = used > room and not last.opens_turn
    if too_long:  # what is cut from its middle has a chance in the note
        older.pop()
    cut = [n for n in range(cut_at + 1) if n not in older]
    asked = max((n for n in users if n <= cut_at), default=0)
    done = [history[n] for n in cut if n > asked and n not in staying]
    if asked and all(is_note(step.messages[0]) for step in history[:asked]):  # an earlier note lists more
        done = history[:asked] + done
    gone, left = (_flat(history[n] for n in some) for some in (cut, older))
    note = digest(gone, left, _flat(done), for_note, model)
    notes = [Step(note, note, size_of(note, model))]
    if too_long:
        del staying[kept[-1]]
        if shorter := _shortened(last, room - _size([*notes, *staying.values()]), model):
            staying[kept[-1]] = shorter
    return [*notes * bool(note), *staying.values()]


def _cut_back(
    history: list[Step], last: int, users: list[int], instructions: list[int], room: int
) -> tuple[list[int], int]:
    """Which steps up to `last` stay, and the tokens that the note may take."""
    pinned = set(users[-1:])
    room -= sum(history[n].tokens for n in pinned)
    allowance = int(room * LATER_SHARE)
    for n in reversed(instructions[-20:]):
        if (allowance := allowance - history[n].tokens) >= 0:
            pinned.add(n)
            room -= history[n].tokens
    for_note = max(0, min(NOTE_TOKENS, int(room * NOTE_SHARE)))
    space = room - for_note - int(HEADROOM * max(0, room - for_note - CRAMPED))

    kept, opener = pinned | {last}, len(users) - 1
    space -= history[last].tokens * (last not in pinned)
    for n in range(last - 1, -1, -1):
        while opener >= 0 and users[opener] > n:
            opener -= 1
        new = {n, *users[opener : opener + 1]} - kept  # a step brings the user message that opened its turn
        cost = sum(history[at].tokens for at in new)
        if is_note(history[n].messages[0]) or (new and cost > space) or (users and opener < 0):
            break
        kept, space = kept | new, space - cost
    return sorted(kept), min(NOTE_TOKENS, for_note + max(0, space))


def _shortened(step: Step, budget: int, model: str | None) -> Step | None:
    """The step with the middles of its longest texts cut out, or nothing if even that cannot fit."""
    best, low, high = None, 0, 10 * max(0, budget)  # the characters that a text may keep
    while low <= high:
        longest = (low + high) // 2
        shorter = _step([_cut(as_dict(item), longest) for item in step.given], model)
        if shorter.tokens <= budget:
            best, low = shorter, longest + 1 + longest // 50
        else:
            high = longest - 1
    return best


def _cut(value: Any, longest: int, key: str = "", is_data: bool = False) -> Any:
    """Only content, arguments and results are cut: never an id, a picture, or reasoning, which is signed."""
    if isinstance(value, list):
        return [_cut(item, longest, key, is_data) for item in value]
    if isinstance(value, dict):
        is_data = is_data or key in CUTTABLE - {"content", "output"}
        signed = not is_data and (value.get("type") == "reasoning" or "signature" in value)
        return value if signed else {name: _cut(item, longest, name, is_data) for name, item in value.items()}
    if not isinstance(value, str) or not (is_data or key in CUTTABLE):
        return value
    if key == "arguments" and not is_data:  # they must stay valid JSON, and their short values stay whole
        with suppress(ValueError):
            return json.dumps(_cut(json.loads(value), longest, key, is_data=True), ensure_ascii=False)
    if len(value) <= max(longest + len(MARK), 120 * is_data):
        return value
    start, end = value[: longest // 2], value[len(value) - longest // 2 :]
    return start.rstrip(IN_CODES) + MARK + end.lstrip(IN_CODES)  # half a code is a wrong code


def _steps(items: list[Any], model: str | None) -> list[Step]:
    if all(is_openai(as_dict(item)) for item in items):
        return [Step(step, step, size_of(step, model)) for step in steps(items)]
    groups: list[list[Any]] = []
    waiting, roles = 0, [""]  # calls with no result yet, and the roles that the last item stood for
    for item in items:
        messages = openai_form([item]) or [{"role": "assistant"}]  # reasoning may have no text
        first = messages[0]["role"]
        if groups and (first == "tool" or (first == "assistant" and (waiting or roles[-1] == "assistant"))):
            groups[-1].append(item)
        else:
            groups.append([item])
            waiting = 0
        roles = [message["role"] for message in messages]
        waiting = max(0, waiting + sum(len(m.get("tool_calls", ())) for m in messages) - roles.count("tool"))
    return [_step(group, model) for group in groups]


def _step(given: list[Any], model: str | None) -> Step:
    messages = openai_form(given) or [{"role": "assistant", "content": ""}]
    return Step(given, messages, size_of(messages, model))


def _is_prompt(step: Step) -> bool:
    return is_instruction(step.messages[0]) and not is_note(step.messages[0])


def _flat(some: Iterable[Step]) -> list[Message]:
    return join_turns(step.messages for step in some)


def _size(some: Iterable[Step]) -> int:
    return sum(step.tokens for step in some)
