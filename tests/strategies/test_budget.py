import pytest
from hypothesis import given, strategies as st

import ctxkit as ck
from ctxkit.repair import problems
from ctxkit.strategies.budget import allocate, monitor, plan, within_budget

SYSTEM = {"role": "system", "content": "Be brief."}


def test_the_equation():
    budget = ck.Budget(1_000, system=100, history=500, input=50, memory=30, reply=200)
    assert (budget.used, budget.available, budget.room) == (680, 120, 650)
    assert ck.Budget(100, input=150).available == -50


def test_plan_takes_a_model_or_a_number():
    assert plan("gpt-4", reply=192).available == plan(8_000).available == 8_000


def test_the_parts_add_up_to_the_request(chat):
    messages, tools = chat.data[:10], [{"type": "function", "function": {"name": "search"}}]
    plain, with_tools = monitor(plan(2_000), messages), monitor(plan(2_000), messages, tools)
    assert (plain.used, with_tools.used) == (ck.count_tokens(messages), ck.count_tokens(messages, tools))
    assert plain.input == ck.count_tokens(messages[-1:]) - 3 and plain.history == with_tools.history
    assert monitor(plan(2_000), [SYSTEM, *messages]).system == plain.system + ck.count_tokens([SYSTEM]) - 3


@given(st.integers(0, 10**6), st.lists(st.floats(0, 100), min_size=1).filter(any))
def test_shares_are_proportional_and_add_up(tokens, weights):
    shares = list(allocate(tokens, dict(enumerate(weights))).values())
    assert sum(shares) == tokens
    assert shares == pytest.approx([tokens * (weight / sum(weights)) for weight in weights], abs=1.001)


@pytest.mark.parametrize(
    "knobs", [{}, {"reply": 1_000}, {"alert_at": 1, "shrink_to": 1}, {"memory_share": 1}]
)
def test_every_request_of_a_replay_leaves_room_for_the_reply(chat, knobs):
    run = ck.run(within_budget, chat, **knobs)
    assert not any(call.unread for call in run.calls) and not problems(run.context)
    assert max(c.tokens_in for c in run.calls if c.task == "reply") <= chat.limit - knobs.get("reply", 200)


def test_a_long_system_prompt_does_not_set_off_the_alert_at_every_turn(chat):
    prompt = {"role": "system", "content": "rule " * 9_000}
    task = ck.Scenario("long", [prompt, *chat.data[1:]], chat.question, chat.facts, 10_000)
    assert 0 < sum(call.task == "summarize" for call in ck.run(within_budget, task).calls) < 70


def test_a_newest_turn_that_is_too_long_is_cut_to_fit():
    call = {"id": "c", "type": "function", "function": {"name": "read", "arguments": "{}"}}
    messages = [
        SYSTEM,
        {"role": "user", "content": "Read it."},
        {"role": "assistant", "content": None, "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "c", "content": "word " * 3_000},
    ]
    request = within_budget(messages, "", ck.OfflineModel().fork(500), reply=100)
    assert ck.count_tokens(request) <= 400 and request[0] == SYSTEM and not problems(request)


@pytest.mark.parametrize(
    ("attempt", "named"),
    [
        (lambda: plan("my-model"), "'my-model'"),
        (lambda: plan(100, reply=100), "reply=100"),
        (lambda: ck.Budget(100, history=-1), "history=-1"),
        (lambda: allocate(100, {"a": 0}), "not all 0"),
        (lambda: allocate(100, {"a": 2, "b": -1}), "-1"),
        (lambda: within_budget([SYSTEM], "", ck.OfflineModel(), alert_at=90), "alert_at=90"),
    ],
)
def test_bad_input_is_named(attempt, named):
    with pytest.raises(ValueError, match=named):
        attempt()
