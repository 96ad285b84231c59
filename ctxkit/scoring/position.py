"""The position experiment: does a model find a line as well in the middle of a prompt as at its ends?"""

import random
import re
from statistics import NormalDist
from string import ascii_uppercase
from typing import TYPE_CHECKING, Any

from ctxkit.errors import require_whole
from ctxkit.models.model import Model, require_model
from ctxkit.models.tasks import each

if TYPE_CHECKING:
    import pandas as pd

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


def position_experiment(
    model: Model, lines: int = 40, positions: int = 5, trials: int = 50
) -> "pd.DataFrame":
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

    lists = each(one_list, range(trials), model.fork(), label="lists")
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


def by_position(trials: "pd.DataFrame") -> "pd.DataFrame":
    """The accuracy at each line, with its 95% confidence interval."""
    table = trials.groupby("line")["correct"].agg(right="sum", asked="count", accuracy="mean").reset_index()
    table[["low", "high"]] = list(map(wilson, table["right"], table["asked"]))
    return table
