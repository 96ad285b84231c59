"""The story of one fact: where it was said, which call lost it, and why."""

from html import escape

from ctxkit.display.markup import Html, folded, pre
from ctxkit.fates import Verdict, call_name
from ctxkit.judge import holds, sentences_with_value
from ctxkit.runs import Run


def story(one: Run, verdict: Verdict) -> Html:
    fact = verdict.fact

    def box(text: str) -> str:
        return pre(text, [s for part in fact.parts or (fact,) for s in sentences_with_value(text, part)])

    html = f"<p><b>{escape(fact.answer)}: {verdict.fate}.</b> {escape(one.why(verdict))}</p>"
    sources = [source for source in dict.fromkeys(fact.sources) if source in one.scenario.positions]
    for source in sources[-3:]:
        html += folded(f"Source: {source}", box(one.scenario.source_text(source)), is_open=True)

    number = verdict.final if verdict.call is None else verdict.call
    call = one.calls[number]
    name = call_name(one.calls, number)
    name = name[0].upper() + name[1:]
    if call.task == "code":
        texts = [block.text for block in call.read]
        with_fact = [text for text in texts if holds(text, verdict.part or fact)] or texts
        html += folded(f"{name} is plain code. What it dropped", box("\n\n".join(with_fact)))
        return Html(html + (folded("What it passed on", box(call.reply)) if call.wrote else ""))
    html += folded(f"{name}: the prompt, {call.tokens_in:,} tokens", box(call.prompt))
    if call.note:
        html += f"<p>{escape(call.note)}</p>"
    if call.unread:
        html += f"<p>Another {call.tokens_unread:,} tokens lay past the window and were not read.</p>"
    author = "the transcript" if call.task == "reply" else one.model
    return Html(html + folded(f"{name}: the reply, from {author}", box(call.reply)))
