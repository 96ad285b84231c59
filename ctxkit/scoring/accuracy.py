"""`quiz`: a fact can be shown to a model and still not come out in its answer."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from ctxkit.errors import require_whole
from ctxkit.models.calls import Call, Fate
from ctxkit.models.model import NO_LIMIT, Model, require_model
from ctxkit.models.offline import OfflineModel
from ctxkit.models.tasks import Failure, try_each
from ctxkit.scoring.fates import Verdict
from ctxkit.scoring.judge import sentences_with_value
from ctxkit.scoring.runs import Run

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go


class Answer(NamedTuple):
    turn: int | None
    fact: str
    value: str
    shown: bool
    correct: bool | None  # None if the call failed
    reply: str
    note: str


@dataclass(frozen=True, repr=False)
class Quiz:
    model: str
    answers: list[Answer]

    @property
    def marked(self) -> list[Answer]:
        """The answers but for the calls that failed, which count neither way."""
        return [answer for answer in self.answers if answer.correct is not None]

    @property
    def shown(self) -> float:
        return sum(answer.shown for answer in self.marked) / len(self.marked)

    @property
    def accuracy(self) -> float:
        return sum(bool(answer.correct) for answer in self.marked) / len(self.marked)

    @property
    def table(self) -> "pd.DataFrame":
        from ctxkit.scoring.tables import Table  # on demand: pandas is slow to import

        table = Table(self.answers).astype({"correct": "boolean"})
        return table.drop(columns=[name for name in ("turn", "note") if not table[name].any()])

    def plot(self) -> "go.Figure":
        """What was shown beside what was answered correctly, as a plotly Figure."""
        from ctxkit.display.accuracy_plots import quiz_figure  # on demand: scoring itself needs no display
        from ctxkit.display.figure import as_plotly

        return as_plotly(quiz_figure(self))

    def __repr__(self) -> str:
        failed = len(self.answers) - len(self.marked)
        return (
            f"<Quiz of {self.model}: {self.shown:.0%} shown, {self.accuracy:.0%} answered correctly, "
            f"of {len(self.marked)} questions{f'; the calls for {failed} more failed' if failed else ''}>"
        )


def quiz(run: Run, model: Model | None = None, budget: int = 60) -> Quiz:
    """Ask each fact's question from the context that survived the run. Any model can sit any run's quiz.

    An answer is correct if it holds the fact's value, in any accepted spelling; for a link, every part's.
    """
    if not isinstance(run, Run):
        raise TypeError(f"Expected the result of ck.run(...), but got {run!r:.60}.")
    if model is not None:
        require_model("model", model)
    require_whole("budget", budget, 1)

    def ask(verdict: Verdict, model: Model) -> tuple[str, str]:
        reply = model.answer(_context(run, verdict), verdict.fact.question, budget)
        return reply, model.calls[-1].note

    model = (model or OfflineModel()).fork(NO_LIMIT)  # the context is already within the run's window
    results = try_each(ask, run.verdicts, model, label="questions")
    return Quiz(model.name, list(map(_mark, run.verdicts, results)))


def written(one: Run) -> list[Call]:
    """The calls that the model itself answered. A chat's own replies come from its transcript."""
    return [call for call in one.calls if call.task not in ("code", "reply")]


def _context(run: Run, verdict: Verdict) -> list[str]:
    """What the answering call read, without its own instruction and question."""
    call = run.calls[verdict.final]
    texts = [block.text for block in call.read]
    if run.scenario.is_chat:
        return texts
    questions = (run.scenario.question.strip(), verdict.fact.question.strip())
    return texts[1:-1] if texts[-1] in questions else texts[1:]


def _mark(verdict: Verdict, result: tuple[str, str] | Failure) -> Answer:
    fact = verdict.fact
    asked = (verdict.turn, fact.question, fact.answer, verdict.fate == Fate.KEPT)
    if isinstance(result, Failure):
        return Answer(*asked, None, "", f"Failed: {result.error}")
    reply, note = result
    return Answer(*asked, all(sentences_with_value(reply, p) for p in fact.parts or (fact,)), reply, note)
