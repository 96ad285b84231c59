"""Keeping a chat's history short. Each strategy gets its own last result plus the new messages."""

from collections.abc import Sequence

from ctxkit.errors import require_whole
from ctxkit.models.calls import Fate
from ctxkit.models.model import Model
from ctxkit.sources.chats import as_note, is_chat, join_turns, split_turns
from ctxkit.sources.validity import repaired
from ctxkit.strategies.knobs import ChatSummaryTokens, EveryTurns, RecentTurns
from ctxkit.tokens import Message, content_text, count_message


def history_window(
    messages: Sequence[Message], question: str, model: Model, turns: RecentTurns = 12
) -> list[Message]:
    """Keep the system prompt and the newest turns."""
    head, old, recent = split_history(messages, turns)
    if old:
        model.record("window", old, loss=Fate.TRUNCATED)
    return head + recent


def summarize_history(
    messages: Sequence[Message],
    question: str,
    model: Model,
    every: EveryTurns = 10,
    turns: RecentTurns = 3,
    summary_tokens: ChatSummaryTokens = 900,
) -> list[Message]:
    """Every few turns, fold all but the newest turns into a running summary."""
    require_whole("every", every, 1)
    require_whole("summary_tokens", summary_tokens, 1)
    head, old, recent = split_history(messages, turns)
    if (
        len(old) >= every
        and (summary := model.summarize([note(head, "summary"), old], summary_tokens)).strip()
    ):
        return with_note(head, "summary", summary) + recent
    return head + join_turns(old) + recent  # too soon, or the model wrote nothing


def split_history(
    messages: Sequence[Message], turns: int
) -> tuple[list[Message], list[list[Message]], list[Message]]:
    """The system messages and notes, the older turns, and the messages of the newest `turns` turns."""
    require_whole("turns", turns, 1)
    head, all_turns = split_turns(as_request(messages))
    return head, all_turns[:-turns], join_turns(all_turns[-turns:])


def as_request(messages: Sequence[Message]) -> list[Message]:
    if messages and not is_chat(messages):
        raise TypeError(f"This strategy works on chat messages, but got {type(messages[0]).__name__} items.")
    return repaired(messages)


def size(messages: Sequence[Message]) -> int:
    """The tokens that these messages add to a request."""
    return sum(map(count_message, messages))


def note(head: Sequence[Message], name: str) -> str:
    """The text of the note called `name`."""
    return next((content_text(message) for message in head if message.get("name") == name), "")


def with_note(head: Sequence[Message], name: str, text: str) -> list[Message]:
    """The system messages and notes, with `text` as the note called `name`."""
    others = [message for message in head if message.get("name") != name]
    return [*others, as_note(name, text)] if text else others
