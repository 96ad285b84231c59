import random

import pytest
from lesson_cells import execute

import ctxkit as ck
from ctxkit.display.upload import Upload
from ctxkit.views.facts import FactEditor


def test_each_need_has_its_strategy():
    search = {"k": 5, "method": "keywords"}
    listed, searched = ck.run(ck.map_reduce, "subscriptions"), ck.run(ck.retrieve, "subscriptions", **search)
    assert listed.survival > 2 * searched.survival and listed.tokens > 10 * searched.tokens
    assert (
        ck.run(ck.retrieve, "fare", per_fact=True, **search).survival
        > ck.run(ck.progressive_summary, "fare").survival
    )
    apart, overlapping = (
        ck.run(ck.sliding_window, "meeting", overlap=n).fates.together.sum() for n in (0, 2)
    )
    assert overlapping > apart


def test_both_knobs_at_the_top_overflow_and_lose_the_newest_mail(lesson):
    both = lesson.run(1, **{name: slider.max for name, slider in lesson.labs[0].controls.items()})
    assert both.calls[-1].unread[-1].source == lesson["data"][-1].id


def test_our_strategy_gains_little_on_truncation(lesson):
    table = lesson["table"].query("fits").sort_values("survival")
    plain, ours = (table[table.strategy == name].iloc[-1] for name in ("truncate", "recent_and_notes"))
    assert (
        ours.low < plain.high
        and 4.5 < ours.tokens / plain.tokens < 6.5
        and 0.03 < ours.survival - plain.survival < 0.07
    )
    assert (table[table.strategy == "recent_and_notes"].survival < plain.survival).sum() >= 4
    assert lesson["advice"] and {len(inbox.facts) for inbox in lesson["inboxes"]} == {24}


@pytest.mark.parametrize("name", ["budget.mbox", "chat.json", "document.pdf"])
def test_an_upload_goes_through_facts_a_lab_and_advice_to_a_saved_table(lesson, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    box = Upload()
    box._receive(None, {"step": "start", "names": [name], "size": 1}, [])
    box._receive(None, {"step": "piece", "number": 0}, [(ck.DATA / name).read_bytes()])
    box._receive(None, {"step": "end"}, [])
    names = dict(lesson.names, box=box)
    first, last = (
        next(n for n in lesson.shown if text in lesson.text(n)) for text in ("box.data", "ck.lab(save")
    )
    *_, lab, advice, button = (execute(lesson.text(n), names) for n in lesson.shown if first <= n <= last)
    assert name in names["mine"].name and lab.runs and name in repr(advice)
    button.runner.press().join()
    assert name in next(tmp_path.glob("results-*.csv")).read_text("utf-8")


def test_facts_are_ticked_edited_added_and_saved(lesson, tmp_path):
    editor = FactEditor(lesson["proposed"].facts[:3], tmp_path / "mine.yaml")
    editor.rows.children[0].children[0].value = False
    editor.rows.children[1].children[2].value = "edited"
    editor.add()
    editor.rows.children[0].children[2].value = "$900"
    editor.save()
    assert [fact.answer for fact in ck.load_facts(editor.saved)] == [
        "$900",
        "edited",
        lesson["proposed"].facts[2].answer,
    ]


def test_exercises(lesson):
    random.seed(0)
    lesson.check_exercise(
        1,
        right=[
            "def cheapest(t, wanted):\n    ok = t[t.fits & (t.survival >= wanted)]\n    return None if ok.empty else ok.loc[ok.tokens.idxmin()]",
            "def cheapest(t, wanted): return min((r for r in t.itertuples() if r.fits and r.survival >= wanted), key=lambda r: r.tokens, default=None)",
        ],
        wrong=[
            "def cheapest(t, wanted): return t[t.survival >= wanted].sort_values('tokens').iloc[0]",
            "def cheapest(t, wanted):\n    ok = t[t.fits & (t.survival >= wanted)]\n    return None if ok.empty else ok.iloc[0]",
        ],
    )
    lesson.check_exercise(
        2,
        right=[
            "unlucky_seed = next(n for n in range(99) if our_lead(n) < -0.04)",
            "unlucky_seed = min(range(20, 40), key=our_lead)",
        ],
        wrong=[
            "unlucky_seed = max(range(9), key=our_lead)",
            "unlucky_seed = next(n for n in range(99) if our_lead(n) == 0)",
        ],
    )
    lesson.check_exercise(
        3,
        right=[
            "def my_strategy(emails, q, model): return ck.compress(ck.as_text(list({e.sender: e for e in emails}.values())), model.room(q) - 2)",
            "def my_strategy(emails, q, model): return ck.compress(ck.as_text([e for e in emails if e is {x.sender: x for x in emails}[e.sender]]), 1_900)",
        ],
        wrong=[
            "def my_strategy(emails, q, model): return emails[::-1]",
            "def my_strategy(emails, q, model): return emails[-3:]",
        ],
    )


def test_cells(lesson):
    lesson.check_cells()
