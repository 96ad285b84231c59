import pytest
from genai_prices import Usage, calc_price
from hypothesis import given, strategies as st

import ctxkit as ck
from ctxkit.calls import chat_blocks, request_tokens
from ctxkit.experiments.costs import CacheRules, bill, cache_rules, cache_use
from ctxkit.models.prices import find_price, price

BREAKPOINTS, STEPS = CacheRules(), CacheRules(step=128)
LONG = "word " * 1_500


def call(*contents):
    blocks = chat_blocks([{"role": "user", "content": content} for content in contents])
    return ck.Call("reply", "reply", ck.Fate.TRUNCATED, blocks, tokens_in=request_tokens(blocks))


def reads(rules, *calls):
    return [read for read, _ in cache_use(calls, rules)]


@pytest.fixture(scope="module")
def whole(chat):
    return ck.run(ck.everything, chat, limit=32_000)


@pytest.mark.parametrize("name", ["gpt-6-luna", "gpt-5.4", "claude-sonnet-4-5"])
@pytest.mark.parametrize("tokens", [2_000, 272_000, 500_000])
def test_prices_agree_with_the_library_on_both_sides_of_a_tier(name, tokens):
    usage = Usage(input_tokens=tokens, output_tokens=70, cache_read_tokens=900, cache_write_tokens=300)
    assert price(name).dollars(tokens, 70, 900, 300) == pytest.approx(
        float(calc_price(usage, name).total_price)
    )


def test_overrides():
    own = price("gpt-6-luna", input=10, window=500)
    assert (own.window, own.dollars(1_000_000), own.cache_write) == (500, 10, pytest.approx(12.5))
    assert price("my-model", input=1, output=2).dollars(1_000_000, 500_000) == 2


def test_bad_prices_are_named():
    assert find_price("my-model") is None
    with pytest.raises(ValueError, match=r"'my-model'.*input="):
        price("my-model")
    for bad in {"input": -1}, {"output": float("nan")}, {"window": 0}, {"inptu": 1}:
        with pytest.raises(ValueError, match=next(iter(bad))):
            price("gpt-6-luna", **bad)


def test_each_model_gets_its_providers_rules():
    names = "gpt-6-luna", "gpt-5.4", "gpt-5.5", "claude-haiku-4-5", "claude-opus-5", "claude-sonnet-5"
    rules = [cache_rules(price(name)) for name in names]
    assert [each.minimum for each in rules] == [1_024, 1_024, 1_024, 4_096, 512, 1_024]
    assert [each.step for each in rules] == [None, 128, 2_048, None, None, None]


def test_a_growing_prompt_reads_the_last_one_and_writes_the_rest():
    first, second = call(LONG), call(LONG, "and more")
    size = first.read[0].tokens
    assert list(cache_use([first, second], BREAKPOINTS)) == [(0, size), (size, second.read[1].tokens)]
    assert reads(STEPS, first, second) == [0, 1_408]


def test_a_shared_start_is_cached_only_where_the_rules_allow():
    for calls in (call(LONG, "one"), call(LONG, "two")), (call(LONG + "one"), call(LONG + "two")):
        assert reads(BREAKPOINTS, *calls) == [0, 0] and reads(STEPS, *calls) == [0, 1_408]
    assert reads(BREAKPOINTS, call(LONG), call(LONG, *"x" * 25)) == [0, 0]


@pytest.mark.parametrize("rules", [BREAKPOINTS, STEPS])
def test_a_short_or_changed_prefix_misses_but_another_call_in_between_does_no_harm(rules):
    assert list(cache_use([call("hi"), call("hi")], rules)) == [(0, 0), (0, 0)]
    assert reads(rules, call("Monday", LONG), call("Tuesday", LONG)) == [0, 0]
    assert reads(rules, call(LONG), call("other", LONG), call(LONG, "more"))[2] > 1_400


@given(st.lists(st.lists(st.sampled_from(["a", "a b", "c " * 9]), min_size=1)), st.sampled_from([None, 4]))
def test_cached_tokens_are_part_of_the_input(prompts, step):
    calls = [call(*prompt) for prompt in prompts]
    for one, (read, written) in zip(calls, cache_use(calls, CacheRules(10, step)), strict=True):
        assert written >= 0 and (read == 0 or read >= 10) and read + written <= one.tokens_in


def test_with_no_cache_the_cost_is_tokens_times_price(whole):
    assert ck.cost(whole, "gpt-6-luna", caching=False, input=2, output=2) == pytest.approx(
        whole.tokens * 2e-6
    )
    assert ck.cost(whole, "gpt-4") == ck.cost(whole, "gpt-4", caching=False)


@pytest.mark.parametrize("name", ["gpt-6-sol", "gpt-5.4", "claude-sonnet-4-6"])
def test_a_sliding_window_can_cost_more_than_the_whole_history(name, chat, whole):
    narrow, wide = (ck.run(ck.history_window, chat, turns=turns) for turns in (3, 20))
    assert ck.cost(wide, name, caching=False) < ck.cost(whole, name, caching=False)
    assert ck.cost(narrow, name) < ck.cost(whole, name) < ck.cost(wide, name)
    assert len(bill(wide, name)) == sum(call.task != "code" for call in wide.calls)
