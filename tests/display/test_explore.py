import asyncio
import html
import json
import math
import re
import threading
from functools import partial, wraps
from types import SimpleNamespace

import pytest

import ctxkit as ck
from ctxkit.display import ahead
from ctxkit.display.plot_widget import Plot
from ctxkit.display.style import FATES
from ctxkit.jobs import track


def newest_only(emails, question, model, keep=5):
    if keep == 13:
        raise RuntimeError("<b>unlucky</b>")
    return emails[-keep:]


def traces(lab, name):
    return [trace for trace in lab.plot.figure["data"] if trace["name"] == name]


def code(lab):

    return html.unescape(re.sub("<.*?>", "", lab.body.children[-1].value))


def test_a_learners_strategy_gets_a_slider_that_redraws_in_place(meeting):
    lab = ck.explore(newest_only, meeting, keep=(1, 24))
    shown = lab.body.children
    lab.controls["keep"].value = 20
    run = ck.run(newest_only, meeting, keep=20)
    assert traces(lab, "total")[0]["x"] == [run.tokens, ck.run(ck.everything, meeting).tokens]
    assert lab.body.children == shown


def test_without_ranges_every_knob_gets_a_labelled_control(meeting):
    assert ck.explore(newest_only, meeting).controls["keep"].description == "Keep"
    assert ck.explore(ck.sliding_window, meeting).controls["size"].description == "Window size (emails)"
    assert list(ck.explore(ck.sliding_window, meeting, note_tokens=60).controls) == ["size", "overlap"]


@pytest.mark.parametrize(("strategy", "name"), [(ck.fit_history, "chat"), (ck.truncate, "meeting")])
def test_a_budget_slider_starts_inside_the_window(strategy, name):
    [run] = ck.explore(strategy, name).runs.values()
    assert 0.8 * run.limit < run.knobs["budget"] <= run.limit and not any(call.unread for call in run.calls)


def test_overlap_cannot_reach_the_size(meeting):
    lab = ck.explore(ck.sliding_window, meeting, size=(1, 12), overlap=(0, 8))
    size, overlap = lab.controls.values()
    for size.value, wanted, allowed in [(4, 8, 3), (12, 8, 8), (2, 8, 1), (1, 1, 0)]:
        assert not lab.error.value
        overlap.value = wanted
        assert overlap.value == allowed and lab.runs["sliding_window"].knobs == {
            "size": size.value,
            "overlap": allowed,
        }
    assert ck.explore(ck.sliding_window, meeting, size=(1, 12), overlap=3).controls["size"].min == 4


def test_an_error_shows_in_the_lab_until_it_is_gone(meeting):
    lab = ck.explore(newest_only, meeting, keep=(1, 24))
    lab.controls["keep"].value = 13
    assert "RuntimeError: &lt;b&gt;unlucky" in lab.error.value and "in newest_only" in lab.error.value
    assert lab.body.layout.display == "none"
    lab.controls["keep"].value = 14
    assert not lab.error.value and lab.body.layout.display is None


def test_side_by_side_strategies_take_only_their_own_knobs_and_the_code_reproduces_them(chat):
    lab = ck.explore(
        [ck.truncate, partial(ck.summarize_history, turns=2)], chat, every=(5, 20), limit=[1500, 3000]
    )
    lab.controls["every"].value = 7
    again = [eval(line, {"ck": ck}) for line in code(lab).splitlines()]
    assert [(run.tokens, run.survival) for run in again] == [
        (run.tokens, run.survival) for run in lab.runs.values()
    ]
    assert again[1].knobs == {"turns": 2, "every": 7}


def test_a_clicked_fact_shows_its_source_call_and_reason(meeting):
    lab = ck.explore(ck.sliding_window, meeting, size=8, overlap=0, note_tokens=(40, 60))
    lab.plot.clicked = [*traces(lab, "summarized away")[0]["customdata"][0], 0]
    run = lab.runs["sliding_window"]
    verdict = next(verdict for verdict in run.verdicts if verdict.fact == lab.fact.value)
    assert verdict.fate == "summarized away"
    for expected in (
        f"Source: {verdict.fact.sources[-1]}",
        f"Call {verdict.call} (notes): the prompt",
        "did not pass on",
    ):
        assert expected in lab.story.value


def test_mail_stays_text(emails):
    trap = "<img src=x onerror=alert(1)> <a href='https://a.example'>x</a>"
    fact = ck.Fact(f"{trap}?", "$200", about="fee", sources="m1")
    lab = ck.explore(
        {trap: ck.sliding_window, "all": ck.everything},
        ck.Scenario(trap, emails(f"{trap} fee $200", subject=trap), trap, [fact]),
        size=(3, 4),
    )
    lab.fact.index = 1
    pages = [json.dumps(lab.plot.figure), *(getattr(child, "value", "") for child in lab.body.children)]
    assert "&lt;img" in pages[0] and "&lt;img" in lab.story.value
    assert not any("<img" in page or "<a " in page for page in pages)


def test_each_fate_has_a_shape_of_its_own():
    assert len({symbol for _, symbol, _ in FATES.values()}) == len(ck.Fate)


@pytest.mark.parametrize(
    "strategy, name", [(ck.sliding_window, "inbox"), (ck.everything, "inbox"), (ck.layered, "chat")]
)
def test_plot_is_a_plotly_figure_whose_stacks_add_up(strategy, name):
    run = ck.run(strategy, name)
    parts = [
        t
        for t in run.plot().data
        if t.xaxis == "x" and t.name in ("system", "summary, memory", "history", "input")
    ]
    drawn = [
        call.tokens_in
        for call in run.calls
        if call.task != "code" and (name == "inbox" or call.task == "reply")
    ]
    assert [sum(column) for column in zip(*(trace.y for trace in parts), strict=True)] == drawn


@pytest.mark.parametrize(
    "ranges, message",
    [
        ({"size": (9, 2)}, r"size=\(9, 2\)"),
        ({"size": []}, "no choices"),
        ({"sise": (1, 2)}, "no knob 'sise'"),
        ({"size": (1, 3), "overlap": (3, 5)}, "overlap=3.*size=3"),
    ],
)
def test_a_bad_range_is_named(meeting, ranges, message):
    with pytest.raises(ValueError, match=message):
        ck.explore(ck.sliding_window, meeting, **ranges)


def test_a_lab_with_a_button_waits_and_can_be_stopped():
    finished, started = [], threading.Event()

    def count(n=3):
        for _ in track(range(n), "counting", n):
            started.set()
        finished.append(n)
        return n

    lab = ck.lab(count, n=[3, 10**12], button="Count")
    assert not finished
    lab.runner.press().join()
    assert finished == [3] and lab.body.layout.display is None

    started.clear()
    lab.controls["n"].value = 10**12
    assert lab.body.layout.display == "none"
    lab.runner.press()
    started.wait()
    lab.runner.press().join()
    assert finished == [3] and "Stopped" in lab.runner.status.value


def test_any_function_can_be_a_lab():
    lab = ck.lab(lambda n=2: f"<i>{n * n}</i>", n=(1, 5))
    lab.controls["n"].value = 3
    assert lab.body.children[0].value == "<p>&lt;i&gt;9&lt;/i&gt;</p>"


def idle(work):
    """Do something as a kernel would, and then leave its loop idle until nothing more is scheduled."""

    async def kernel():
        result = work()
        for _ in range(50):
            await asyncio.sleep(0.001)
        return result

    return asyncio.run(kernel())


@pytest.fixture
def no_pause(monkeypatch):
    monkeypatch.setattr(ahead, "PAINT", 0)
    monkeypatch.setattr(ahead, "BREATH", 0)
    monkeypatch.setattr(ahead, "SLOW", math.inf)


def test_the_next_settings_are_ready_and_right(meeting, no_pause, monkeypatch):
    lab = idle(lambda: ck.explore(ck.sliding_window, meeting, size=(2, 9), note_tokens=[80, 160]))
    expected = ck.run(ck.sliding_window, meeting, size=5)
    monkeypatch.setattr(ck, "run", lambda *_, **__: 1 / 0)  # so anything that is not ready fails
    lab.controls["size"].value = 5
    assert not lab.error.value
    assert lab.runs["sliding_window"].tokens == expected.tokens
    lab.controls["size"].value = 9
    assert not lab.error.value
    lab.controls["note_tokens"].value = 80  # two moves away
    assert lab.error.value


def test_the_browser_is_sent_the_figures_along_the_slider(meeting, no_pause, monkeypatch):
    sent = []
    monkeypatch.setattr(Plot, "send", lambda _, figure: sent.append(figure))
    lab = idle(lambda: ck.explore(ck.sliding_window, meeting, size=(3, 7)))
    for size, expected in zip([5, 3, 6, 7], sent, strict=True):
        lab.controls["size"].value = size
        assert lab.plot.get_state()["figure"] == expected


def test_a_learners_strategy_runs_only_for_the_settings_that_are_shown(meeting, no_pause):
    asked = []

    @wraps(ck.truncate)
    def mine(emails, question, model, budget):
        asked.append(budget)
        return emails[-1:]

    idle(lambda: ck.explore(partial(mine), meeting, budget=(1, 9)))
    assert asked == [9]


def test_a_strategy_that_the_slider_does_not_touch_is_not_run_again(meeting):
    lab = ck.explore([ck.truncate, ck.sliding_window], meeting, size=(3, 9))
    before = lab.runs
    lab.controls["size"].value = 8
    assert lab.runs["truncate"] is before["truncate"] and lab.runs["sliding_window"].knobs == {"size": 8}


def test_a_lab_works_ahead_again_when_it_comes_into_sight(meeting, no_pause, monkeypatch):
    lab = ck.explore(ck.sliding_window, meeting, size=(4, 7))
    monkeypatch.setattr(ahead, "get_ipython", lambda: SimpleNamespace(execution_count=1))
    idle(lambda: lab.plot._handle_custom_msg("in sight", []))
    monkeypatch.setattr(ck, "run", lambda *_, **__: 1 / 0)
    lab.controls["size"].value = 7
    assert not lab.error.value and lab.runs["sliding_window"].knobs == {"size": 7}


def test_what_was_ready_is_dropped_when_a_cell_runs(meeting, no_pause, monkeypatch):
    lab = idle(lambda: ck.explore(ck.sliding_window, meeting, size=(4, 5)))
    monkeypatch.setattr(ahead, "get_ipython", lambda: SimpleNamespace(execution_count=1))
    monkeypatch.setattr(ck, "run", lambda *_, **__: 1 / 0)
    lab.controls["size"].value = 5
    assert lab.error.value


def test_on_the_recorded_model_sliders_snap_and_a_changed_strategy_goes_offline(meeting):
    def sliding_window(emails, question, model, size=4, overlap=2, note_tokens=160):
        return model.summarize(emails[:size], 99)

    models = [ck.RecordedModel(), ck.OfflineModel()]
    lab = ck.explore(ck.sliding_window, meeting, models, size=(2, 16))
    assert [value for _, value in lab.controls["size"].options] == [4, 8, 16]
    assert "recorded" in lab.runs["sliding_window"].model
    lab.switch.value = 1
    assert lab.controls["size"].max == 16 and lab.runs["sliding_window"].model == "offline model"
    mine = ck.explore(sliding_window, meeting, models, size=(2, 16))
    assert "never recorded" in mine.notice.value and mine.runs["sliding_window"].model == "offline model"


def test_a_button_lab_shows_a_result_only_under_its_own_settings():
    lab = ck.lab(lambda n: f"Result {n}", n=(1, 3), button="Run")
    lab.runner.press().join()
    assert lab.body.layout.display is None
    lab.controls["n"].value = 1
    assert lab.body.layout.display == "none"
    lab.controls["n"].value = 3
    assert lab.body.layout.display is None and "Result 3" in lab.body.children[0].value
