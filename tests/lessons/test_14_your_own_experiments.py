import random
import re
from statistics import mean

import pytest

import ctxkit as ck
from ctxkit.experiments.sweeps import frontier


def test_the_tours_settings_do_not_travel(lesson):
    assert all(fact.automatic for fact in lesson["mine"].facts)
    assert lesson["copied"].survival < 0.5 and 0.65 < lesson["copied"].calls[-1].tokens_in / 3_000 < 0.76


def test_both_knobs_at_the_top_overflow_and_lose_the_newest_mail(lesson):
    both = lesson.run(1, recent=30, note_tokens=350)
    assert both.calls[-1].unread[-1].source == lesson["mail"][-1].id
    assert both.survival < lesson.run(1, recent=1, note_tokens=350).survival


def test_the_frontier(lesson):
    table = lesson["table"]
    best = frontier(table)
    plain, ours = (best[best.strategy == name].iloc[-1] for name in ("truncate", "recent_and_notes"))
    assert len(table) == 20 and (ours.recent, ours.note_tokens) == (14, 150)
    assert 0.03 < ours.survival - plain.survival < 0.07 and 4.5 < ours.tokens / plain.tokens < 5.5
    assert ours.low < plain.high and (best.strategy == "recent_and_notes").sum() == 1
    assert (table[table.strategy == "recent_and_notes"].survival < plain.survival).sum() >= 3
    assert not table.nlargest(3, "survival").fits.any()


def test_the_settings_that_overflow_lie_past_a_diagonal(lesson):
    fitting = lesson["table"].groupby("recent").fits.sum().tolist()
    assert fitting == sorted(fitting, reverse=True) and fitting[0] > fitting[-1] > 0


def test_the_recommendations_and_the_quiz(lesson):
    found = [bool(shown) for shown in lesson.shown.values() if type(shown).__name__ == "Recommendation"]
    assert found == [True, False, True]
    assert lesson["quiz"].accuracy < lesson["quiz"].shown


def test_ours_leads_on_inboxes_that_did_not_choose_it(lesson):
    assert 0.02 < mean(map(lesson["our_lead"], range(8, 28))) < 0.09
    assert {len(inbox.facts) for inbox in lesson["inboxes"]} == {24}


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


def test_the_langchain_snippet_runs(lesson):
    pytest.importorskip("langchain_text_splitters")
    prose = "\n".join(lesson.text(n) for n in range(len(lesson.cells)))
    names = dict(lesson.names)
    exec(re.search(r"(?s)```python\n(from langchain.*?)```", prose)[1], names)
    assert ck.run(names["langchain_chunks"], lesson["mine"]).survival > 0.2


def test_exercises(lesson):
    random.seed(0)
    lesson.check_exercises(
        "def cheapest(table, wanted): return table[table.survival >= wanted].sort_values('tokens').iloc[0]",
        "unlucky_seed = 0",
        "def my_strategy(emails, question, model): return emails[::-1]",
    )
