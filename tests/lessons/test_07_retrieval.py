import re
from collections import Counter

import pytest

import ctxkit as ck
from ctxkit.paths import LESSONS

pytestmark = pytest.mark.filterwarnings("ignore:Searching by keywords alone")


def fates(run):
    return Counter(verdict.fate for verdict in run.verdicts)


def shown_by(lesson, code):
    return next(value for n, value in lesson.shown.items() if code in lesson.text(n))


def found_by(lesson, question):
    """For keywords, embeddings and both: is the answer in the top five?"""
    html = lesson.slide(1, question=question, hits=5).body.children[0].value
    return [word == "Found" for word in re.findall("(Found|Missed):", html)]


def test_three_hits_find_the_fee_that_the_whole_inbox_loses(lesson):
    assert fates(shown_by(lesson, "ck.everything")) == {"truncated": 1}
    three = shown_by(lesson, 'k=3, method="keywords"')
    assert three.survival == 1 and three.tokens < 800


def test_embeddings_follow_meaning(lesson, embedding_model):
    first, reworded, lookalike = lesson["vectors"]
    assert first @ reworded > first @ lookalike
    one, two, _ = lesson["keywords"](lesson["texts"])
    assert not set(one) & set(two)


def test_each_method_has_its_blind_spot(lesson, embedding_model):
    code, music, fee, cost = lesson["answers"]
    assert found_by(lesson, code) == [True, False, True]
    assert found_by(lesson, music) == [False, True, False]
    assert found_by(lesson, fee) == [False, False, False]
    assert found_by(lesson, cost)[2]
    hits = ck.run(ck.retrieve, lesson["reworded"]).context
    assert "$250" in hits[0].body and any("Let us wait for Carla" in hit.body for hit in hits)
    assert "fee" not in lesson["inbox"].source_text("fare-25")


def test_five_hits_find_nine_in_ten_and_more_buy_little(lesson):
    one, three, five, many = (lesson.run(2, k=k, method="both") for k in (1, 3, 5, 15))
    assert 0.6 < one.survival < 0.75 and fates(one)["stale"]
    assert 0.85 < three.survival < five.survival and five.tokens / len(five.verdicts) < 1_000
    assert many.survival - five.survival < 0.08 and many.tokens > 2 * five.tokens


def test_both_beat_keywords_which_beat_embeddings(lesson, embedding_model):
    both, keywords, embeddings = (lesson.run(2, k=5, method=m) for m in ("both", "keywords", "embeddings"))
    assert both.survival > keywords.survival > embeddings.survival and both.survival > 0.9
    everywhere = [ck.run(ck.retrieve, lesson["inbox"], per_fact=True, method=m) for m in lesson["methods"]]
    assert everywhere[0].survival > everywhere[1].survival > everywhere[2].survival


def test_neighbours_bring_the_reply(lesson):
    reply = lesson["talk"][-1]
    assert reply not in shown_by(lesson, "neighbours=False")
    assert reply in shown_by(lesson, 'ck.Index(talk, "keywords").search')


def test_the_table_agrees_with_the_benchmark_page(lesson):
    page = (LESSONS.parent / "docs" / "benchmarks.md").read_text("utf-8")
    measured = dict(re.findall(r"(?m)^\| ([^|]+) \| \**([\d.]+)%", page))
    rows = "MiniLM", "BM25", "BM25 on stems", "`Index`, no neighbours", "`Index`"
    table = next(lesson.text(n) for n in range(len(lesson.cells)) if "Evidence found" in lesson.text(n))
    assert re.findall(r"\| (\d+)% \|", table) == [f"{float(measured[row]):.0f}" for row in rows]


def test_a_comparison_needs_more_than_one_window_of_hits(lesson):
    def retrieved(k):
        return lesson.slide(3, k=k).runs["retrieve"]

    assert retrieved(5).survival < 0.2
    assert retrieved(100).calls[-1].unread and retrieved(100).survival == retrieved(400).survival
    assert fates(retrieved(400))["truncated"] > fates(retrieved(100))["truncated"]


def test_retrieval_then_map_reduce_keeps_most_for_half(lesson, embedding_model):
    alone, combined, everything = lesson.slide(3, k=200).runs.values()
    assert combined.survival > max(alone.survival, 0.75 * everything.survival)
    assert 0.4 < combined.tokens / everything.tokens < 0.6


def test_exercises(lesson):
    lesson.check_exercises(
        "def fuse(rankings): return list(dict.fromkeys(item for ranking in rankings for item in ranking))",
        "decoys = ['Lunch on Friday?'] * 5",
        "def with_replies(emails, question, model): return ck.retrieve(emails, question, model)",
    )
