"""A recorded run of a real model beside the offline model's, with what the real one got wrong marked."""

from dataclasses import dataclass
from html import escape

import yaml

from ctxkit.calls import Fate
from ctxkit.display.markup import Html, folded
from ctxkit.display.style import FATES
from ctxkit.experiments.accuracy import written
from ctxkit.experiments.recorded_cases import play
from ctxkit.fates import Verdict
from ctxkit.models.offline import OfflineModel
from ctxkit.models.recorded import RECORDINGS, RecordedModel
from ctxkit.runs import Run
from ctxkit.scenarios import Fact

CELL = "text-align:left; vertical-align:top; white-space:pre-wrap; overflow-wrap:break-word; max-width:none"
MARK = "background:rgba(224,52,60,0.3); color:inherit"


@dataclass(frozen=True, repr=False)
class Comparison:
    offline: Run
    recorded: Run
    remarks: list[dict[str, str]]  # each has a quote from a recorded reply, its fault, and a remark

    @property
    def dropped(self) -> list[Fact]:
        """The facts that the real model's last context does not keep."""
        return [verdict.fact for verdict in last_verdicts(self.recorded) if verdict.fate != Fate.KEPT]

    def __repr__(self) -> str:
        return f"{self.offline!r}\n{self.recorded!r}"

    def _repr_html_(self) -> str:
        runs = (self.offline, self.recorded)
        names = [escape(one.model) for one in runs]
        verdicts = [last_verdicts(one) for one in runs]
        facts = [
            [escape(a.fact.question), escape(a.fact.answer), _fate(a), _fate(b)]
            for a, b in zip(*verdicts, strict=True)
        ]
        kept = [f"<b>{sum(v.fate == Fate.KEPT for v in each)} of {len(each)}</b>" for each in verdicts]
        facts.append(["<b>Kept at the end</b>", "", *kept])
        facts += [
            [escape(mark.capitalize()), "", *(escape(r.score[mark]) for r in runs)] for mark in runs[0].score
        ]

        replies = [[_replies(self.offline, []), _replies(self.recorded, self.remarks)]]
        prompts = "".join(f"<p style='{CELL}'>{escape(c.prompt)}</p><hr>" for c in written(self.recorded))
        return Html(
            _table(["Fact", "Value", *names], facts)
            + _table(names, replies, "table-layout:fixed")
            + "<p>The fates are computed. The marks and remarks in the replies are model-labelled.</p>"
            + folded("What the real model was given", prompts)
        )._repr_html_()


def compare_recorded(case: str) -> Comparison:
    """The cases are "extraction", "notes", "history" and "compaction"."""
    offline, recorded = play(case, OfflineModel()), play(case, RecordedModel())
    return Comparison(offline, recorded, yaml.safe_load((RECORDINGS / "remarks.yaml").read_bytes())[case])


def last_verdicts(one: Run) -> list[Verdict]:
    return [verdict for verdict in one.verdicts if verdict.final == one.verdicts[-1].final]


def _fate(verdict: Verdict) -> str:
    return f"<span style='color:{FATES[verdict.fate][0]}'>{verdict.fate}</span>"


def _replies(one: Run, remarks: list[dict[str, str]]) -> str:
    html, told = "", []
    for n, call in enumerate(written(one), 1):
        text, found = escape(call.reply), [remark for remark in remarks if remark["quote"] in call.reply]
        for quote in (escape(remark["quote"]) for remark in found):
            text = text.replace(quote, f"<mark style='{MARK}'>{quote}</mark>")
        new = [remark for remark in found if remark not in told]  # later replies may only repeat the words
        told += new
        notes = [f"<mark style='{MARK}'>{r['fault'].capitalize()}</mark> {escape(r['remark'])}" for r in new]
        notes += [escape(call.note)] if call.note else []
        html += (
            f"<b>{n}. {escape(call.step)}</b>\n{text}\n"
            + "".join(f"<i>{note}</i>\n" for note in notes)
            + "\n"
        )
    return html.rstrip()


def _table(head: list[str], rows: list[list[str]], style: str = "table-layout:auto") -> str:
    lines = [[f"<th style='{CELL}'>{text}</th>" for text in head]]
    lines += [[f"<td style='{CELL}'>{text}</td>" for text in row] for row in rows]
    body = "".join(f"<tr>{''.join(cells)}</tr>" for cells in lines)
    return f"<table style='width:100%; margin-left:0; {style}'>{body}</table>"
