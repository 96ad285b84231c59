import pytest

import ctxkit as ck
from ctxkit.counting import Estimate
from ctxkit.strategies.budget import monitor, plan
from ctxkit.tokens import encoding

START = {"reply": 200, "shrink_to": 0.7, "memory_share": 0.6}


def summaries(run):
    return sum(call.task == "summarize" for call in run.calls)


def first_overdrawn(chat, reply):
    return next(n for n in range(1, 61) if monitor(plan(2_000, reply), chat.data[: 2 * n]).available < 0)


@pytest.fixture
def at(lesson):
    return lambda **settings: lesson.run(3, **START | settings)


def test_a_count_depends_on_the_text_and_the_model(lesson):
    prose, code, greek = lesson["lines"]
    assert 1.7 < (ck.count_tokens(code) / len(code)) / (ck.count_tokens(prose) / len(prose)) < 2.4
    assert ck.count_tokens(greek, model="gpt-4") > 2 * ck.count_tokens(greek, model="gpt-5")
    for model, dearest in ("gpt-5", code), ("gpt-4", greek):
        counts = {line: ck.count_tokens(line, model=model) for line in lesson["lines"]}
        assert max(counts, key=lambda line: counts[line] / len(line)) == dearest
        assert f"{counts[code]} for {len(code)};" in lesson.slide(1, model=model).body.children[0].value
    assert round(encoding("gpt-5").n_vocab / encoding("gpt-4").n_vocab) == 2
    assert "estimate" in lesson.slide(1, model="gpt-6-luna").body.children[0].value
    assert "estimate" not in lesson.slide(1, model="gpt-5").body.children[0].value
    assert any(isinstance(value, Estimate) for value in lesson.shown.values())


def test_the_text_box_keeps_text_as_text(lesson):
    assert "<img" not in lesson.slide(1, text="<img src=x> 🦩").body.children[0].value
    assert "0 tokens" in lesson.slide(1, text="").body.children[0].value


def test_replies_run_short_before_requests_overflow(lesson, chat):
    overflow = lesson["overflow"]
    assert 30 < overflow == first_overdrawn(chat, 0) < 40
    assert first_overdrawn(chat, 400) <= overflow - 5
    for turn, words in (1, "It fits"), (overflow - 1, "cut short"), (60, "does not fit"):
        assert words in lesson.slide(2, turn=turn, room_for_reply=400).body.children[0].value
    late = monitor(plan(2_000), chat.data[:60])
    assert late.history > 0.9 * late.used


def test_adjusting_brings_an_overdrawn_request_within_budget(lesson):
    after = monitor(lesson["budget"], lesson["shorter"])
    assert lesson["budget"].available < 0 <= after.available
    assert 0 < after.memory <= lesson["shares"]["memory"] and after.history <= lesson["shares"]["history"]


def test_shrinking_just_enough_means_shrinking_again(at):
    usual, barely = at(), at(shrink_to=1.0)
    assert not any(call.unread for call in usual.calls + barely.calls)
    assert summaries(barely) > 3 * summaries(usual) and barely.tokens > 1.5 * usual.tokens
    assert barely.survival > usual.survival


def test_the_summary_keeps_facts_and_the_reply_costs_some(at):
    usual, dropped = at(), at(memory_share=0.0)
    assert not summaries(dropped) and dropped.survival < 0.7 * usual.survival
    assert at(reply=1_000).survival < usual.survival


def test_caching_reverses_the_order_of_the_bills(lesson):
    dollars, unlimited, budgeted = lesson["dollars"], lesson["unlimited"], lesson["budgeted"]
    assert unlimited.tokens > 3 * budgeted.tokens
    assert dollars(unlimited, caching=False) > dollars(budgeted, caching=False)
    assert dollars(unlimited) < dollars(budgeted)


def test_figures_in_the_solutions(lesson, chat):
    total = ck.count_tokens(chat.data)
    assert 4 * len(chat.data) > total / 10 and 50 < total / 200 < 70
    assert not lesson["cut_short"]({"reply": 0}) and not lesson["cut_short"]({"alert_at": 1.0})


def test_the_lab_runs_the_cell(lesson, at):
    assert (
        lesson.edited("alert_at * budget.room", "budget.room / 2").runs["within_budget"].tokens != at().tokens
    )


def test_exercises(lesson):
    lesson.check_exercise(
        1,
        right=[
            "def count_request(messages): return 3 + sum(4 + ck.count_tokens(m['content']) for m in messages)",
            "def count_request(messages): return sum(ck.count_tokens(m['content']) for m in messages) + 4 * len(messages) + 3",
        ],
        wrong=[
            "def count_request(messages): return sum(ck.count_tokens(m['content']) for m in messages)",
            "def count_request(messages): return sum(7 + ck.count_tokens(m['content']) for m in messages)",
        ],
    )
    lesson.check_exercise(
        2,
        right=[
            "broken = {'reply': 0, 'alert_at': 1.0, 'shrink_to': 1.0}",
            "broken = {'reply': 0, 'alert_at': 1, 'shrink_to': 0.9}",
        ],
        wrong=["broken = {'reply': 200, 'alert_at': 1.0}", "broken = {}"],
    )
    lesson.check_exercise(
        3,
        right=[
            "def turns_left(budget, per_turn): return int(max(budget.available, 0) / per_turn)",
            "def turns_left(budget, per_turn): return 0 if budget.available < 0 else budget.available // per_turn",
        ],
        wrong=[
            "def turns_left(budget, per_turn): return budget.available // per_turn",
            "def turns_left(budget, per_turn): return max(0, (budget.window - budget.used) // per_turn)",
        ],
    )


def test_cells(lesson):
    lesson.check_cells()
