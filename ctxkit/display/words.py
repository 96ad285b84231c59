"""What a lab says in words: its result, the story of one fact, and what a live model would cost."""

import math
import re
from collections.abc import Iterable
from html import escape

from ctxkit.calls import Fate
from ctxkit.display.markup import Html, folded, pre
from ctxkit.fates import Verdict, call_name
from ctxkit.jobs import counted
from ctxkit.judge import holds, sentences_that_state
from ctxkit.models.live import OpenAIModel
from ctxkit.runs import Run


def findings(runs: dict[str, Run]) -> Html:
    """For a glance, and for a screen reader."""
    lines = [f"{escape(name)}: " * (len(runs) > 1) + _finding(one) for name, one in runs.items()]
    return Html(f"<p role='status'>{'<br>'.join(lines)}</p>")


def _finding(one: Run) -> str:
    kept, asked = sum(verdict.fate == Fate.KEPT for verdict in one.verdicts), len(one.verdicts)
    turns = f" checks at {len(one.probes)} turns" * one.scenario.is_chat
    paid = one.paid
    headline = (
        f"<b>{one.survival:.0%} of facts kept</b> ({kept} of {asked}{turns}) "
        f"for <b>{one.tokens:,} tokens</b> in {counted(len(paid), 'call')}."
    )
    more = []
    if over := [call.tokens_unread for call in paid if call.unread]:
        more.append(f"{len(over):,} ran past the window: {sum(over):,} tokens unread.")
    if failed := [call.note for call in paid if call.note.startswith("Failed")]:
        more.append(f"{len(failed):,} failed: {failed[0].removeprefix('Failed: ')}")
    if cut := sum("cut off" in call.note for call in paid if call.task != "answer"):
        more.append(f"Replies cut off at their budget: {cut:,}.")
    if links := [bool(v.together) for v in one.verdicts if v.fact.parts and v.turn is None]:
        more.append(f"Links read together: {sum(links)} of {len(links)}.")
    notes = dict.fromkeys(call.note for call in one.calls if call.note)
    more += [note for note in notes if not re.search("^Failed|cut off", note)]
    more += [f"{mark.capitalize()}: {value}." for mark, value in one.score.items()]
    return " ".join([headline, *map(escape, more)])


def story(one: Run, verdict: Verdict) -> Html:
    """Where a fact was said, which call lost it, and what that call read and wrote."""
    fact, number = verdict.fact, verdict.final if verdict.call is None else verdict.call
    call, name = one.calls[number], call_name(one.calls, number).capitalize()

    def box(key: str, title: str, text: str, is_open: bool = False) -> str:
        return folded(key, title, pre(text, sentences_that_state(text, fact)), is_open)

    parts = [f"<p><b>{escape(fact.answer)}: {verdict.fate}.</b> {escape(one.why(verdict))}</p>"]
    sources = [source for source in dict.fromkeys(fact.sources) if source in one.scenario.positions]
    parts += [box(s, f"Source: {s}", one.scenario.source_text(s), is_open=True) for s in sources[-2:]]
    if call.task == "code":
        texts = [block.text for block in call.read]
        with_fact = [text for text in texts if holds(text, verdict.part or fact)] or texts
        parts.append(box("prompt", f"{name} is plain code. What it was given", "\n\n".join(with_fact)))
        return Html("".join(parts) + box("reply", "What it passed on", call.reply) * bool(call.wrote))
    parts.append(box("prompt", f"{name}: the prompt, {call.tokens_in:,} tokens", call.prompt))
    if call.unread:
        unread = "\n\n".join(block.text for block in call.unread)
        parts.append(box("unread", f"Past the window: {call.tokens_unread:,} tokens, unread", unread))
    author = "the transcript" if call.task == "reply" else one.model
    parts.append(box("reply", f"{name}: the reply, from {author}", call.reply, is_open=True))
    return Html("".join(parts) + f"<p>{escape(call.note)}</p>")


def estimate(dry_runs: Iterable[Run], model: OpenAIModel) -> str:
    """What a lab would spend on a live model, judged from the same runs on the offline model."""
    calls = [call for one in dry_runs for call in one.written]
    tokens = sum(call.tokens_in + call.tokens_out for call in calls)
    dollars = sum(model.price.dollars(c.tokens_in, c.tokens_out) for c in calls) if model.price else 0.0
    cost = f"${dollars:,.2f}" if dollars >= 0.01 else "under $0.01" if model.price else "at an unknown price"
    text = f"Estimate for {model.name}: {counted(len(calls), 'call')}, {tokens:,} tokens, {cost}"
    text += ", plus its reasoning." if model.reasoning_tokens else "."

    cap, spent = model.cap, model.spent
    tokens_left, dollars_left = cap.tokens - spent.tokens, cap.dollars - spent.dollars
    left = [f"${dollars_left:,.2f}"] if model.price and dollars_left < math.inf else []
    left += [f"{tokens_left:,.0f} tokens"] if tokens_left < math.inf else []
    if left:
        too_little = ", which may stop this run" if tokens > tokens_left or dollars > dollars_left else ""
        text += f" Left under the cap: {' and '.join(left)}{too_little}."
    return f"{text} Cached replies are free."
