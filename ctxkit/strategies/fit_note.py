"""The note that `fit` leaves for what it cuts: whole sentences, calls made, and labelled identifiers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from ctxkit.counting import size_of
from ctxkit.identifiers import arguments_of, identifiers
from ctxkit.messages import ASK_FOR_NOTE, FIT_HEADING, ROLES, Message, content_text, is_note, tool_calls
from ctxkit.models.compress import ranked
from ctxkit.text import WISH, thoughts
from ctxkit.tokens import count_text, fill

CALLED = "already called for the request below"
LINE = 36  # the most characters between a label and an identifier
SKIM = 2_000  # the characters at the start of a long tool result that are read for sentences
ENDS = 50_000  # the same for any other message; identifiers are read from so many at each end
VALUES_FIRST = 250  # identifiers may take so many tokens of a note, or a third of it if that is more
TIGHT = 150  # with fewer tokens than this for sentences, only the user's are kept

HALF_LIFE = 6  # a mention so many messages ago counts for half
SPOKEN = 2.0  # a speaker picks out what matters, while a tool lists all there is
IN_USE = 5.0  # it is labelled like an identifier that a call has used
KEYED = {"tool": 3, "call": 2}  # a key makes a better label than the words nearby


def digest(
    cut: Sequence[Message], kept: Sequence[Message], done: Sequence[Message], budget: int, model: str | None
) -> list[Message]:
    """A request for a note, and a note on the `cut` messages, in `budget` tokens. `done` has new calls."""

    def written(lines: Iterable[str]) -> list[Message]:
        text = "\n".join([FIT_HEADING, *lines])
        return [{"role": "user", "content": ASK_FOR_NOTE["content"]}, {"role": "assistant", "content": text}]

    said = list(dict.fromkeys(line for message in reversed(cut) for line in reversed(_said(message))))[::-1]
    wished = [line for line in reversed(said) if line[:6] == "user: " and WISH.search(line[6:])]
    room = budget - size_of(written([]))
    while room > 0:
        wishes = _filling(wished, room // 2)
        calls = _filling([line for message in done for line in _called(message)][::-1], room // 6)[::-1]
        left = room - _tokens(wishes + calls)
        values = value_lines(cut, kept, min(left, max(VALUES_FIRST, left // 3)))
        left -= _tokens(values)
        others = [line for line in said if line not in wishes and (left >= TIGHT or line[:6] == "user: ")]
        chosen = {*wishes, *_filling(ranked(others), left)}
        lines = [*(line for line in said if line in chosen), *calls, *values]
        if (excess := size_of(written(lines), model) - budget) <= 0:
            return written(lines) if lines else []
        room -= excess
    return []


def _filling(lines: Iterable[str], budget: int) -> list[str]:
    return fill(lines, lambda line: _tokens([line]), budget)


def _tokens(lines: Iterable[str]) -> int:
    return sum(count_text(line + "\n") for line in lines)


def _said(message: Message) -> list[str]:
    """A line for each thought, under its speaker, so that no text can pass for another speaker's."""
    text, role = content_text(message), message["role"]
    if text.startswith(FIT_HEADING) and role == "assistant":  # an earlier note; identifiers are listed afresh
        return [line for line in text.split("\n") if line.partition(": ")[0] in ROLES]
    if role == "user" and is_note(message):
        return []
    reach = SKIM if role == "tool" else ENDS
    whole = thoughts(text) if len(text) <= 2 * reach else thoughts(text[:reach])[:-1]
    is_prose = role != "tool" or not text.lstrip().startswith(("{", "["))
    return [f"{role}: {thought}" for thought in whole if is_prose and (role != "tool" or thought[-1] in ".!")]


def _called(message: Message) -> Iterator[str]:
    if is_note(message):
        yield from (line for line in content_text(message).split("\n") if line.startswith(CALLED))
    for name, arguments in tool_calls(message):
        short = [value for _, value in arguments_of(arguments) if len(value) < 120 and "\n" not in value]
        yield f"{CALLED}: {name}({', '.join(short[:2])})"


def value_lines(cut: Sequence[Message], kept: Sequence[Message], budget: int) -> list[str]:
    """Lines of `label: identifier ...`, for those that `kept` lacks and that are likeliest to be needed."""
    shown: dict[str, set[str]] = defaultdict(set)  # a bare "it's AB123" does not show what AB123 is
    for where, label, value in (mention for message in kept for mention in _mentions(message)):
        shown[value] |= {where, *_words(label)}
    lines: dict[str, list[str]] = defaultdict(list)
    for label, value in _likeliest([*cut, *kept]):
        opens = not lines[label] or len(lines[label][-1]) > LINE
        cost = count_text(f"\n{label}: {value}" if opens else f" {value}")
        if shown[value].isdisjoint({*KEYED, *_words(label)}) and cost <= budget:
            lines[label].append(value if opens else f"{lines[label].pop()} {value}")
            budget -= cost
    return [f"{label}: {line}" for label in lines for line in lines[label]]


def _likeliest(messages: Sequence[Message]) -> list[tuple[str, str]]:
    """Each identifier with its best label. Those mentioned often, lately and on their own come first."""
    mentions = [list(_mentions(message)) for message in messages]
    used = {value for some in mentions for where, _, value in some if where == "call"}
    in_use = {label for some in mentions for _, label, value in some if value in used}
    labels: dict[str, tuple[int, str]] = {}
    scores: dict[str, float] = defaultdict(float)
    for age, some in zip(range(len(mentions), 0, -1), mentions, strict=True):
        found = {value: (where, label) for where, label, value in some}
        alike = Counter(label for _, label in found.values())
        for value, (where, label) in found.items():
            worth = (1.0 if where in KEYED else SPOKEN) * (IN_USE if label in in_use else 1.0)
            scores[value] += worth / (1 + age / HALF_LIFE) / (alike[label] * count_text(value)) ** 0.5
            trust = KEYED.get(where, 1) if label else 0
            if value not in labels or trust > labels[value][0]:
                labels[value] = trust, f"{label} id" if label in ROLES else label or "mentioned"
    return [(labels[value][1], value) for value in sorted(scores, key=scores.__getitem__, reverse=True)]


def _words(label: str) -> list[str]:
    return label.lower().replace("_", " ").split()


def _mentions(message: Message) -> Iterator[tuple[str, str, str]]:
    """Where, label and value, for each identifier in a message."""
    texts = [(message["role"], content_text(message)), *(("call", each) for _, each in tool_calls(message))]
    if texts[0][1].startswith(FIT_HEADING):  # its labels were vetted when it was written
        rows = (line.partition(": ") for line in texts.pop(0)[1].split("\n")[1:])
        listed = ((label, values) for label, _, values in rows if label not in (*ROLES, CALLED))
        yield from (("assistant", label, value) for label, values in listed for value in values.split())
    for where, text in texts:
        if len(text) > 2 * ENDS:  # half a code is a wrong code
            text = re.sub(r"\S{0,200}\0\S{0,200}", "\n", f"{text[:ENDS]}\0{text[-ENDS:]}")
        yield from ((where, label, value) for label, value in identifiers(text))
