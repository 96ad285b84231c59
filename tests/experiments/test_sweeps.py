import json
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pandas as pd
import pytest

import ctxkit as ck
from ctxkit.experiments.sweeps import frontier


@pytest.fixture(scope="module")
def inboxes():
    return [ck.generate_inbox(60, seed) for seed in range(3)]


@pytest.fixture(scope="module")
def results(inboxes):
    return ck.sweep(
        [ck.truncate, ck.sliding_window],
        inboxes,
        size=[2, 6],
        overlap=(0, 2, 2),
        limit=3_000,
        priced_as="gpt-6-luna",
    )


def test_each_row_is_a_run_that_its_code_reproduces(results):
    assert len(results) == 3 * (1 + 3)  # overlap 2 is skipped at size 2
    for row in results.itertuples():
        run = eval(row.code, {"ck": ck})
        assert (run.survival, run.tokens, ck.cost(run, "gpt-6-luna")) == (
            row.survival,
            row.tokens,
            row.dollars,
        )


def test_worker_processes_give_the_same_table(inboxes):
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        pooled = ck.sweep(ck.sliding_window, inboxes, size=[3, 6], executor=pool)
    pd.testing.assert_frame_equal(pooled, ck.sweep(ck.sliding_window, inboxes, size=[3, 6]))


def test_the_interval_is_students(results):
    three = results[results.strategy == "truncate"].assign(survival=[0.4, 0.5, 0.6])
    [row] = ck.average(three).itertuples()
    assert (row.low, row.survival, row.high) == pytest.approx((0.2516, 0.5, 0.7484), abs=1e-4)


def test_a_failed_run_is_listed_and_never_recommended(inboxes):
    def fussy(emails, question, model):
        if emails[0] == inboxes[0].data[0]:
            raise KeyError("no")
        return emails

    table = ck.sweep(fussy, inboxes, limit=10**5)
    assert table.error.iloc[0] == "KeyError: 'no'" and list(table.survival[1:]) == [1, 1]
    assert not ck.recommend(table, 0.5)
    with pytest.raises(KeyError):
        ck.sweep(fussy, inboxes[0])


def test_nothing_beats_the_frontier(results):
    table = ck.average(results)
    best = frontier(table)
    for row in table.itertuples():
        beaten = ((table.tokens <= row.tokens) & (table.survival >= row.survival)).sum() > 1
        assert beaten != (row.Index in best.index)


def test_plots_hold_the_tables_numbers(results):
    table = ck.average(results).query("strategy == 'sliding_window'")
    assert list(ck.plot_frontier(results, "dollars").data[2].x) == list(table.dollars)
    assert list(ck.plot_heatmap(results, "size", "overlap").data[0].z) == list(table.survival)


def test_plots_mark_what_overflows(inboxes):
    results = ck.sweep(ck.truncate, inboxes[0], budget=[500, 2_000], limit=[1_000, 3_000])
    [heat] = ck.plot_heatmap(results, "budget", "limit").data
    marked = [(x, y) for x, y, text in zip(heat.x, heat.y, heat.text, strict=True) if "overflows" in text]
    assert marked == [("2,000", "1,000")]
    assert ck.plot_frontier(results).data[1].marker.symbol.count("circle-open") == 1


def test_a_name_stays_text_in_a_plot(meeting):
    figure = ck.plot_frontier(ck.sweep({"<a href='x'>": ck.truncate}, meeting))
    assert "<a " not in json.dumps(json.loads(figure.to_json()))


@pytest.mark.parametrize("name, wanted", [("fare", 0.7), ("chat", 0.4)])
def test_recommend_gives_the_cheapest_that_is_enough_and_fits(name, wanted):
    advice = ck.recommend(name, wanted)
    run = eval(advice.code, {"ck": ck})
    assert run.survival >= wanted and not run.calls[-1].unread and advice.code in repr(advice)
    by = "dollars" if name == "chat" else "tokens"
    cheaper = advice.results[(advice.results[by] < advice.best[by]) & advice.results.fits]
    assert len(cheaper) and (cheaper.survival < wanted).all()


def test_recommend_says_when_nothing_will_do():
    advice = ck.recommend("fare", 1.0, limit=500)
    assert not advice and advice.code is None and "None of the" in repr(advice) and "nearest" in repr(advice)


@pytest.mark.parametrize(
    "attempt, message",
    [
        (lambda: ck.sweep(ck.truncate, "fare", sise=[1]), "no knob 'sise'"),
        (lambda: ck.sweep(ck.sliding_window, "fare", size=[2], overlap=[2]), "overlap must be less"),
        (lambda: ck.sweep(ck.truncate, []), "scenarios is empty"),
        (lambda: ck.recommend("fare", 80), "survival=80.*0 to 1"),
        (lambda: ck.recommend(ck.sweep(ck.truncate, "fare"), by="dollars"), "priced_as"),
        (lambda: ck.plot_heatmap(ck.sweep(ck.truncate, "fare"), "size", "overlap"), "no column 'size'"),
    ],
)
def test_bad_input(attempt, message):
    with pytest.raises(ValueError, match=message):
        attempt()


def test_a_knob_may_be_named_like_a_measure_or_hold_a_dict(meeting):
    def newest(emails, question, model, tokens=1, style=None):
        return emails[-tokens:]

    table = ck.average(ck.sweep(newest, meeting, tokens=[1, 5], style={"a": 1}))
    assert list(table.tokens_knob) == [1, 5] and 5 < table.tokens[0] < table.tokens[1]
