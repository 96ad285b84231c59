"""Pictures for the lessons on tokens: a text in tokens, a budget as a bar, prices, and a shrinking prompt."""

import difflib
import re
from collections.abc import Mapping, Sequence
from html import escape
from itertools import cycle

import pandas as pd

from ctxkit.counting import Estimate, count_tokens
from ctxkit.display.markup import Html
from ctxkit.display.style import PARTS, RED, Canvas, Figure, axis, bars, line
from ctxkit.judge import missing
from ctxkit.models.prices import price
from ctxkit.scenarios import Fact
from ctxkit.strategies.budget import Budget
from ctxkit.strategies.value import Value
from ctxkit.tables import Table
from ctxkit.tokens import count_text, encode, encoding

TINTS = ("230,159,0", "86,180,233", "0,158,115", "204,121,167")
MOST_TOKENS = 2_000  # that are drawn
MOST_LINES = 6  # that get a count of their own


def show_tokens(text: str, model: str | None = None) -> Html:
    """A text with each token in a colour. Tokens that share one character are drawn as one, and counted."""
    spans, tints = [], cycle(TINTS)
    waiting: list[int] = []
    for token in encode(text, model)[:MOST_TOKENS]:
        waiting.append(token)
        try:
            piece = escape(encoding(model).decode(waiting, errors="strict")).replace("\n", "↵\n")
        except UnicodeDecodeError:  # the rest of the character is in the next token
            continue
        times = f"<sup>×{len(waiting)}</sup>" * (len(waiting) > 1)
        tint = f"background:rgba({next(tints)},0.35)"
        spans.append(f"<span style='{tint}' title='{waiting}'>{piece}{times}</span>")
        waiting = []
    count = count_tokens(text, model=model)
    doubt = f" An estimate: {escape(count.why)}." if isinstance(count, Estimate) else ""
    more = f" The first {MOST_TOKENS:,} are drawn." * (count > MOST_TOKENS)
    lines = [f"{count_text(line, model):,} for {len(line):,}" for line in text.splitlines() if line.strip()]
    by_line = f" Line by line: {'; '.join(lines)}." * (1 < len(lines) <= MOST_LINES)
    return Html(
        f"<p role='status'><b>{count:,} tokens</b> for {len(text):,} characters.{by_line}{doubt}{more}</p>"
        f"<pre style='font-size:15px;line-height:1.6;white-space:pre-wrap'>{''.join(spans)}</pre>"
    )


def show_budget(budget: Budget) -> list[Html | Figure]:
    """The equation with its numbers, and a bar of the parts against the window."""
    parts = {part: tokens for part in PARTS if (tokens := getattr(budget, part)) or part != "memory"}
    spent = " + ".join(f"{tokens:,} {part}" for part, tokens in parts.items() if part != "reply")
    verdict = "It fits." if budget.available >= 0 else "The request fits, but the reply may be cut short."
    verdict = verdict if budget.used <= budget.window else "The request itself does not fit."
    words = (
        f"<p role='status'>{budget.window:,} window − ({spent}) − {budget.reply:,} reply = "
        f"<b>{f'{budget.available:,}'.replace('-', '−')} available. {verdict}</b></p>"
    )
    names = {"reply": "room for the reply"}
    traces = [
        bars(names.get(part, part), [n], [0], PARTS[part][1], orientation="h") for part, n in parts.items()
    ]
    traces.append(line("window limit", [budget.window] * 2, [-0.6, 0.6], RED, "dash"))
    across = axis("tokens", range=[0, 1.05 * max(budget.window, budget.used + budget.reply)], tickformat=",")
    return [Html(words), Canvas(16).chart("One request", 60, across, axis(visible=False), traces).figure()]


def price_table(*model_names: str) -> pd.DataFrame:
    """Windows in tokens, and prices in dollars per million tokens."""
    rows = [
        (f"{p.window:,}" if p.window else "unknown", p.input, p.cache_read or "no cache", p.output)
        for p in map(price, model_names)
    ]
    return pd.DataFrame(rows, index=list(model_names), columns=["window", "input", "cached input", "output"])


def value_table(values: Sequence[Value]) -> pd.DataFrame:
    """Each text with its three factors. Values are small, so they are given per 1,000 tokens."""
    rows = [(v.relevance, v.specificity, v.uniqueness, v.tokens, 1_000 * v.value, v.text) for v in values]
    columns = ["relevance", "specificity", "uniqueness", "tokens", "value × 1,000", "text"]
    return Table(rows, columns=columns).round(2)


def show_reduction(versions: Mapping[str, str], instructions: Sequence[Fact], step: int) -> Html:
    """One version of a prompt: its tokens, the instructions that remain, and what changed from the last."""
    names, texts = list(versions), list(versions.values())
    lost = missing(texts[step], instructions)
    changes = _changes(texts[max(0, step - 1)], texts[step])
    sizes = [count_text(text) for text in texts[: step + 1]]
    trail = " → ".join(f"{size:,}" for size in sizes)
    saved = f"This step saves {sizes[-2] - sizes[-1]:,} tokens. " if step else ""
    marks = "".join(
        f"<div><b style='color:#d55e00'>✗ {escape(one.question)}</b></div>"
        if one.question in lost
        else f"<div>✓ {escape(one.question)}</div>"
        for one in instructions
    )
    return Html(
        f"<p role='status'><b>{escape(names[step].capitalize())}: {trail} tokens.</b> {saved}"
        f"{len(instructions) - len(lost)} of {len(instructions)} instructions remain.</p>"
        f"<div style='columns:220px;margin:6px 0'>{marks}</div>"
        f"<pre style='max-height:none;word-break:normal'>{changes}</pre>"
    )


def _changes(before: str, after: str) -> str:
    """The new text with what was removed struck through; a rewrite is shown as it is."""
    old, new = (re.findall(r" ?\w+|\s+|\S", text) for text in (before, after))
    words = [[word.strip().lower() for word in text] for text in (old, new)]
    matcher = difflib.SequenceMatcher(a=words[0], b=words[1], autojunk=False)
    if sum(block.size for block in matcher.get_matching_blocks()) < 0.9 * len(new):
        return escape(after)
    struck = "<del style='background:rgba(213,94,0,0.2);opacity:0.75;margin-right:2px'>{}</del>"
    return "".join(
        struck.format(escape("".join(old[a:b]))) * (change != "equal") + escape("".join(new[c:d]))
        for change, a, b, c, d in matcher.get_opcodes()
    )
