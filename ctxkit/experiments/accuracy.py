"""A fact can be shown to a model and still not come out in its answer: `quiz`, and `position_experiment`."""

import random
import re
from dataclasses import dataclass
from statistics import NormalDist
from string import ascii_uppercase
from typing import TYPE_CHECKING, Any, NamedTuple

from ctxkit.calls import Fate
from ctxkit.fates import Verdict
from ctxkit.judge import sentences_with_value
from ctxkit.knobs import require_whole
from ctxkit.model import NO_LIMIT, Model, require_model
from ctxkit.models.offline import OfflineModel
from ctxkit.runs import Run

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
    def table(self) -> pd.DataFrame:
        from ctxkit.tables import Table  # on demand: pandas is slow to import

        table = Table(self.answers).astype({"correct": "boolean"})
        return table.drop(columns=[name for name in ("turn", "note") if not table[name].any()])

    def plot(self) -> go.Figure:
        """What was shown beside what was answered correctly, as a plotly Figure."""
        from ctxkit.display.style import as_plotly
        from ctxkit.views.accuracy import quiz_figure  # on demand: scoring itself needs no display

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
    results = model.each(ask, run.verdicts, keep_going=True)
    return Quiz(model.name, list(map(_mark, run.verdicts, results, strict=True)))


def _context(run: Run, verdict: Verdict) -> list[str]:
    """What the answering call read, without its own instruction and question."""
    call = run.calls[verdict.final]
    texts = [block.text for block in call.read]
    if run.scenario.is_chat:
        return texts
    questions = (run.scenario.question.strip(), verdict.fact.question.strip())
    return texts[1:-1] if texts[-1] in questions else texts[1:]


def _mark(verdict: Verdict, result: tuple[str, str] | Exception) -> Answer:
    fact = verdict.fact
    asked = (verdict.turn, fact.question, fact.answer, verdict.fate == Fate.KEPT)
    if isinstance(result, Exception):
        return Answer(*asked, None, "", f"Failed: {result}")
    reply, note = result
    return Answer(*asked, all(sentences_with_value(reply, p) for p in fact.parts or (fact,)), reply, note)


INSTRUCTION = "Each line gives the change fee of one booking. Reply with the amount only."


def fee_list(lines: int, seed: int) -> dict[str, int]:
    """Random booking codes, each with a different fee. No model can know them by heart."""
    chance = random.Random(f"{lines}/{seed}")
    fees: dict[str, int] = {}
    for fee in chance.sample(range(100, 10 * max(lines, 100)), lines):
        while (code := "".join(chance.choices(ascii_uppercase, k=4))) in fees:
            pass
        fees[code] = fee
    return fees


def ask_fee(fees: dict[str, int], line: int, model: Model) -> dict[str, Any]:
    """One trial: show the whole list, and ask about one line of it."""
    code, fee = list(fees.items())[line - 1]
    prompt = [f"Booking {code}: ${fee}" for code, fee in fees.items()]
    reply = model.ask("answer", INSTRUCTION, prompt, 24, f"What is the fee of booking {code}?", "answer")
    amounts = [int(digits) for digits in re.findall(r"\d+", reply.replace(",", ""))]
    given = amounts[0] if amounts else None
    taken_from = next((n for n, other in enumerate(fees.values(), 1) if other == given), None)
    marks = {"correct": given == fee, "taken_from": taken_from}
    return {"line": line, "booking": code, "fee": fee, "reply": reply, **marks}


def position_experiment(model: Model, lines: int = 40, positions: int = 5, trials: int = 50) -> pd.DataFrame:
    """A row for each question. Each of `trials` lists is asked about at evenly spaced positions."""
    import pandas as pd

    require_model("model", model)
    require_whole("lines", lines, 2, 50_000)
    require_whole("positions", positions, 2, lines)
    require_whole("trials", trials, 1)
    asked = [1 + round(n * (lines - 1) / (positions - 1)) for n in range(positions)]

    def one_list(seed: int, model: Model) -> list[dict[str, Any]]:
        fees = fee_list(lines, seed)
        return [{"trial": seed + 1, **ask_fee(fees, line, model)} for line in asked]

    lists = model.fork().each(one_list, range(trials))
    table = pd.DataFrame([row for rows in lists for row in rows]).astype({"taken_from": "Int64"})
    return table.assign(lines=lines, model=model.name)


def wilson(right: int, asked: int, confidence: float = 0.95) -> tuple[float, float]:
    """Wilson's interval: the true accuracies with which `right` out of `asked` would be no surprise."""
    require_whole("asked", asked, 1)
    require_whole("right", right, 0, asked)
    z = NormalDist().inv_cdf((1 + confidence) / 2)
    centre = (right + z**2 / 2) / (asked + z**2)
    half = z * (right * (asked - right) / asked + z**2 / 4) ** 0.5 / (asked + z**2)
    return max(0.0, centre - half), min(1.0, centre + half)


def by_position(trials: pd.DataFrame) -> pd.DataFrame:
    """The accuracy at each line, with its 95% confidence interval."""
    table = trials.groupby("line")["correct"].agg(right="sum", asked="count", accuracy="mean").reset_index()
    table[["low", "high"]] = list(map(wilson, table["right"], table["asked"], strict=True))
    return table
