"""One sentence on why a fact met its fate."""

from collections.abc import Sequence

from ctxkit.models.calls import Call, Fate
from ctxkit.scoring.fates import Verdict


def why(verdict: Verdict, calls: Sequence[Call], limit: int) -> str:
    fact = verdict.part or verdict.fact
    value = f"“{fact.answer}”"
    if verdict.fate == Fate.KEPT:
        if verdict.together is None:
            return f"The answering call read {value} beside what it belongs to."
        sides = "and one call read them" if verdict.together else "though no call read the originals"
        return f"The answering call read all the parts, {sides} side by side."
    if verdict.call is None:
        return f"No call read {value} beside what it belongs to: check that the data states this fact."

    call = calls[verdict.call]
    where = call_name(calls, verdict.call)
    if verdict.changed_to:
        return f"In {where}, the model read {value} and wrote “{verdict.changed_to}” in its place."
    if verdict.fate == Fate.DISTORTED:
        needed = " and ".join(f"“{words.split('|')[0]}”" for words in fact.qualifiers)
        return f"After {where}, {value} stands without {needed}, which changes its meaning."
    loss = _loss(verdict.cause or verdict.fate, value, where, call, limit)
    if verdict.fate == Fate.STALE:
        return f"Only an older value is left, because {loss}."
    return f"{loss[0].upper()}{loss[1:]}."


def call_name(calls: Sequence[Call], position: int) -> str:
    """A call as the plots place it: by its turn, or else by its number among the calls to a model."""
    call = calls[position]
    if call.turn or call.task == "code":
        kind = "step" if call.task == "code" else "call"
        return f"the {kind} “{call.step}”{f' at turn {call.turn}' if call.turn else ''}"
    return f"call {sum(each.task != 'code' for each in calls[: position + 1])} ({call.step})"


def _loss(fate: Fate, value: str, where: str, call: Call, limit: int) -> str:
    if fate == Fate.SPLIT:
        return f"{value} was parted from what it belongs to at {where}"
    if call.task == "code":
        return f"{where} was plain code that dropped the text with {value}"
    if fate == Fate.TRUNCATED and call.unread:
        offered = call.tokens_in + call.tokens_unread
        return f"{where} was given {offered:,} tokens for a window of {limit:,}, and {value} lay past the end"
    if call.task == "reply":
        return f"{where} was the last to read {value} before the strategy changed that message"
    return f"{where} read {call.tokens_in:,} tokens, wrote {call.tokens_out:,}, and did not pass on {value}"
