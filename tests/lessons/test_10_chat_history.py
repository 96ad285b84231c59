from collections import Counter

import pytest

import ctxkit as ck
from ctxkit.experiments.costs import bill

PRICES = ["gpt-6-luna", "gpt-6.2-sol", "claude-sonnet-5-5"]
START = {"every": 10, "summary_tokens": 900}


def overflows(run):
    return sum(bool(call.unread) for call in run.calls if call.task == "reply")


def test_a_window_forgets_nearly_everything(lesson):
    assert sum(message["role"] == "user" for message in lesson["chat"].data) == 200
    assert lesson["window"].survival < 0.1


def test_the_memory_holds_the_early_rule_and_only_the_newer_date(lesson):
    assert any("no flights before 9 am" in entry for entry in lesson["entries"])
    [party] = [entry for entry in lesson["entries"] if entry.startswith("party")]
    assert "August 22" in party and "August 15" not in "".join(lesson["entries"])


def test_only_the_workflow_stays_in_half_the_window(lesson):
    layered, workflow = lesson["small"]
    assert overflows(layered) > 50 and not overflows(workflow)


@pytest.mark.parametrize("prices", PRICES)
def test_with_caching_a_window_costs_more_than_the_whole_history(lesson, prices):
    whole = lesson["whole"]
    wins, loses = (11, 12) if prices == PRICES[0] else (5, 7)
    small, larger, forty = (lesson["replayed"](ck.history_window, turns=n) for n in (wins, loses, 40))
    assert ck.cost(forty, prices, caching=False) < ck.cost(whole, prices, caching=False) / 2
    assert ck.cost(forty, prices) > 2 * ck.cost(whole, prices) and forty.survival < 1 / 3
    assert ck.cost(small, prices) < ck.cost(whole, prices) < ck.cost(larger, prices) and small.survival < 0.1
    assert not any(charge.cache_read for charge in bill(forty, prices)[40:])
    assert ck.cost(forty, prices) > ck.cost(forty, prices, caching=False)
    lesson.slide(2, turns=1, prices=prices)


def test_a_short_summary_saves_a_third_and_loses_a_fifth(at):
    short, usual = at(summary_tokens=300), at()
    assert short.tokens < usual.tokens * 2 / 3 and 0.15 < usual.survival - short.survival < 0.25


def test_folding_seldom_overflows_and_costs_more(at):
    assert 80 < overflows(at(every=40)) < 120 and not overflows(at()) and at(every=40).tokens > at().tokens


def test_the_models_disagree_on_summary_and_memory(lesson):
    summary, memory, _ = lesson["kept"].values()
    assert summary[0] > memory[0] + 0.3 and memory[1] > summary[1] + 0.1
    run = ck.run(ck.key_value_memory, "chat", lesson["large"])
    filed = [line for call in run.written for line in call.reply.splitlines() if ":" in line]
    assert 270 < len(filed) < 330 and any("bringing the spreadsheet" in line for line in filed)
    assert Counter(verdict.fate for verdict in run.verdicts).most_common(1)[0][0] == "cleared"


def test_the_lab_runs_the_cell(lesson):
    assert lesson.edited('ck.note(head, "summary"), old', "old").runs["summarize_history"].survival < 0.3


def test_exercises(lesson):
    lesson.check_exercise(
        1,
        right=[
            "from itertools import dropwhile\ndef safe_window(m, size): return m[:1] + list(dropwhile(lambda x: x['role'] == 'tool', m[1:][-size:]))",
            "def safe_window(m, size):\n    n = max(1, len(m) - size)\n    while m[n]['role'] == 'tool':\n        n += 1\n    return [m[0], *m[n:]]",
        ],
        wrong=[
            "def safe_window(m, size): return [m[0], *m[1:][-size:]]",
            "def safe_window(m, size): return [x for x in m[-size:] if x['role'] != 'tool']",
        ],
    )
    lesson.check_exercise(
        2,
        right=["correction = 'Make that $240.'", "correction = 'Actually I can go up to $240 for lodging.'"],
        wrong=["correction = 'The hotel budget is now $240.'", "correction = 'Thanks.'"],
    )
    lesson.check_exercise(
        3,
        right=[
            "def stepped_window(m, q, model): return ck.history_window(m, q, model, 25) if len(ck.pinned(m)) > 59 else m",
            "def stepped_window(m, q, model): return m if len(ck.pinned(m)) < 60 else [m[0], *m[-39:]]",
        ],
        wrong=[
            "def stepped_window(m, q, model): return ck.history_window(m, q, model, 20)",
            "def stepped_window(m, q, model): return m",
        ],
    )


def test_cells(lesson):
    lesson.check_cells()
