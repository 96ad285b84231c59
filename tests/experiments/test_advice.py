import pytest

import ctxkit as ck


def test_every_call_of_the_advised_setting_fits(emails):
    bodies = [
        f"The rent of unit {n}0 is ${n}95. " + "We talked about the weather again. " * 48
        for n in range(1, 61)
    ]
    facts = [{"value": f"${n}95", "about": f"{n}0"} for n in range(1, 61, 3)]
    advice = ck.recommend(ck.scenario_from(emails(*bodies), facts), 0.3, limit=3_000)
    run = eval(advice.code, {"ck": ck, "scenario": ck.scenario_from(emails(*bodies), facts)})
    assert not any(call.unread for call in run.calls)


def test_an_agents_advice_never_costs_more_than_doing_nothing_and_its_loop_lines_run():
    advice, trip = ck.recommend("trip", limit=20_000), ck.scenario("trip")
    assert {"everything", "clearing", "compaction", "stepped_window"} <= set(advice.results.strategy)
    assert advice.best.dollars <= ck.cost(ck.run(ck.everything, trip, limit=20_000), "gpt-6-luna")
    assert "Measured with the offline model" in repr(advice)

    lines = repr(ck.recommend("trip", 0.5, limit=4_000)).partition("before each request:\n")[2]
    names = {"ck": ck, "messages": list(trip.data)}
    exec(lines.replace("  ", ""), names)
    assert ck.count_tokens(names["messages"]) < ck.count_tokens(trip.data) and not ck.problems(
        names["messages"]
    )


def test_it_declines_when_a_useless_control_scores_as_well(emails):
    newest = " ".join(f"Unit {n}0 costs ${n}95." for n in range(1, 13))
    facts = [{"value": f"${n}95", "about": f"{n}0"} for n in range(1, 13)]
    advice = ck.recommend(ck.scenario_from(emails("Hello there.", "Hello again.", newest), facts))
    assert not advice and "keeping only the newest message keeps 100%" in repr(advice)


def test_a_setting_that_is_no_better_than_a_control_is_passed_over(emails):
    bodies = [f"Unit {n}0 costs ${n}95." for n in range(1, 13)]
    facts = [{"value": f"${n}95", "about": f"{n}0"} for n in range(1, 13)]
    scenario = ck.scenario_from(emails(*bodies[:6], " ".join(bodies[6:])), facts)
    advice = ck.recommend(scenario, 0.3)
    assert advice.best.survival > 0.55 and "more than keeping only the newest message (50%)" in repr(advice)


def test_when_nothing_reaches_the_target_it_names_the_next_step():
    assert "Next, try" in repr(ck.recommend("budget", 1.0))


@pytest.mark.parametrize("saving, advised", [(0.03, "everything"), (0.2, "truncate")])
def test_a_tiny_saving_is_not_worth_losing_facts(saving, advised):
    results = ck.sweep([ck.everything, ck.truncate], "budget", limit=100_000)
    results["survival"], results["tokens"] = [1.0, 0.9], [1_000, 1_000 * (1 - saving)]
    assert ck.recommend(results).best.strategy == advised


def test_it_says_when_doing_nothing_fits_and_keeps_more():
    assert "Doing nothing fits too, and keeps 100%" in repr(ck.recommend("budget", 0.3, limit=100_000))
    assert "Doing nothing" not in repr(ck.recommend("budget", 0.1, limit=1_000))
