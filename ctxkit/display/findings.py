"""A lab's result in words, for a glance and for a screen reader."""

from html import escape

from ctxkit.calls import Fate
from ctxkit.display.markup import Html
from ctxkit.runs import Run


def findings(runs: dict[str, Run]) -> Html:
    lines = []
    for name, one in runs.items():
        kept, asked = sum(verdict.fate == Fate.KEPT for verdict in one.verdicts), len(one.verdicts)
        turns = len({verdict.turn for verdict in one.verdicts})
        facts = f"{kept} of {asked} checks at {turns} turns" if one.scenario.is_chat else f"{kept} of {asked}"
        paid = [call for call in one.calls if call.task != "code"]
        line = (
            f"<b>{one.survival:.0%} of facts kept</b> ({facts}) for <b>{one.tokens:,} tokens</b> "
            f"in {len(paid):,} call{'s' * (len(paid) != 1)}."
        )
        if over := sum(bool(call.unread) for call in paid):
            line += f" {over:,} ran past the window: {sum(c.tokens_unread for c in paid):,} tokens unread."
        if failed := [call.note for call in paid if call.note.startswith("Failed")]:
            line += f" <b>{len(failed):,} failed</b>: {escape(failed[0].removeprefix('Failed: '))}"
        if cut := sum("cut off" in call.note for call in paid):
            line += f" Replies cut off at their budget: {cut:,}."
        if links := [
            verdict.together for verdict in one.verdicts if verdict.fact.parts and verdict.turn is None
        ]:
            line += f" Links read together: {sum(map(bool, links))} of {len(links)}."
        line += "".join(
            f" {escape(mark.capitalize())}: {escape(str(value))}." for mark, value in one.score.items()
        )
        lines.append(f"{escape(name)}: {line}" if len(runs) > 1 else line)
    return Html(f"<p role='status'>{'<br>'.join(lines)}</p>")
