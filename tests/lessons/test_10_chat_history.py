from collections import Counter

import pytest

import ctxkit as ck
from ctxkit.experiments.accuracy import written
from ctxkit.experiments.costs import bill
from ctxkit.text import sentences

PRICES = ["gpt-6-luna", "gpt-5-mini", "claude-sonnet-4-6"]


def overflows(run):
    return sum(bool(call.unread) for call in run.calls)


def test_a_window_forgets_nearly_everything(lesson):
    assert sum(message["role"] == "user" for message in lesson["chat"].data) == 200
    assert lesson["window"].survival < 0.1


def test_folding_too_often_is_dear_and_too_seldom_overflows(lesson):
    always, sometimes, seldom = (lesson.run(1, every=every) for every in (1, 10, 40))
    assert always.tokens > 1.5 * max(sometimes.tokens, seldom.tokens)
    assert overflows(seldom) > 50 and not overflows(sometimes)
    assert 0.38 < sometimes.survival < 0.62


def test_the_real_summary_copies_drops_everything_and_never_changes(lesson):
    real = lesson["real"]
    first, second = written(real.recorded)
    assert (first.turn, second.turn, real.recorded.calls[-1].turn) == (14, 27, 27)
    assert len(real.dropped) == len(real.recorded.scenario.facts) == 6
    assert "no flights before 9 am" in first.prompt and "9 am" not in first.reply
    said = " ".join(m["content"] for m in real.recorded.scenario.data if m["role"] == "assistant")
    copied = [sentence in said for sentence in sentences(first.reply)]
    assert sum(copied) >= len(copied) - 2  # in the other two, it names who is meant
    assert second.reply == first.reply and "cut off" in first.note and not real.remarks


def test_the_memory_holds_the_early_rule_and_only_the_newer_date(lesson):
    assert any("no flights before 9 am" in entry for entry in lesson["entries"])
    [party] = [entry for entry in lesson["entries"] if entry.startswith("party")]
    assert "August 22" in party and "August 15" not in "".join(lesson["entries"])


def test_memory_does_most_of_the_work_and_layers_add_a_little(lesson):
    summary, memory, layered = lesson.slide(2, memory_tokens=1_200).runs.values()
    assert summary.survival + 0.15 < memory.survival < layered.survival < memory.survival + 0.12
    assert memory.tokens < min(summary.tokens, layered.tokens)
    summary, _, starved = lesson.slide(2, memory_tokens=200).runs.values()
    assert starved.survival < summary.survival
    assert Counter(verdict.fate for verdict in starved.verdicts)["cleared"] > 20


def test_only_the_workflow_stays_in_half_the_window(lesson):
    layered, workflow = lesson["small"]
    assert overflows(layered) > 50 and not overflows(workflow)


@pytest.mark.parametrize("prices", PRICES)
def test_with_caching_a_window_costs_more_than_the_whole_history(lesson, prices):
    whole = lesson["whole"]
    ten, fifteen, forty = (lesson["replayed"](ck.history_window, turns=turns) for turns in (10, 15, 40))
    assert ck.cost(forty, prices, caching=False) < ck.cost(whole, prices, caching=False) / 2
    assert ck.cost(forty, prices) > 2 * ck.cost(whole, prices) and forty.survival < 1 / 3
    assert ck.cost(ten, prices) < ck.cost(whole, prices) < ck.cost(fifteen, prices)
    assert not any(charge.cache_read for charge in bill(forty, prices)[40:])
    assert (ck.cost(forty, prices) > ck.cost(forty, prices, caching=False)) == (prices != "gpt-5-mini")
    lesson.slide(3, turns=1, prices=prices)


def test_exercises(lesson):
    lesson.check_exercises(
        "def safe_window(messages, size): return [messages[0], *messages[1:][-size:]]",
        "correction = 'The hotel budget is now $240.'",
        "def stepped_window(messages, question, model): return ck.history_window(messages, '', model, 20)",
    )
