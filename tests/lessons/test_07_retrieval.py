import re
import subprocess
import sys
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


def test_each_method_has_its_blind_spot(lesson, embedding_model):
    code, music, fee, cost = lesson["answers"]
    assert found_by(lesson, code) == [True, False, True]
    assert found_by(lesson, music) == [False, True, False]
    assert found_by(lesson, fee) == [False, False, False]
    assert found_by(lesson, cost)[2]
    hits = ck.run(ck.retrieve, lesson["reworded"]).context
    assert "$250" in hits[0].body and any("Let us wait for Carla" in hit.body for hit in hits)
    assert "fee" not in lesson["inbox"].source_text("fare-25")


def test_five_hits_find_nine_in_ten_and_more_buy_little(lesson, embedding_model):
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
    assert reply not in shown_by(lesson, '"keywords", neighbours=False')
    assert reply in shown_by(lesson, 'ck.Index(talk, "keywords").search')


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


def test_embeddings_follow_meaning(lesson, embedding_model):
    assert (
        ck.Index(lesson["texts"], "embeddings", neighbours=False)
        .search("the fee to change my flight", k=1)[0]
        .position
        == 0
    )


def test_without_embeddings_the_lesson_says_so_and_goes_on():
    code = "import sys, lesson_cells as c, nbformat; sys.modules['onnxruntime'] = None\n"
    code += "cells = list(c.run_cells(nbformat.read(c.lesson_paths(['07'])[0], 4).cells, {}))\n"
    code += "assert not any(getattr(value, 'error', None) and value.error.value for _, value, _ in cells); print(cells)"
    said = subprocess.check_output(
        [sys.executable, "-c", code], cwd=LESSONS.parent / "scripts", encoding="utf-8"
    )
    assert "keywords alone" in said


def test_the_lab_runs_the_cell(lesson):
    assert lesson.edited("k=k", "k=1").runs["retrieve"].survival < 0.8


def test_exercises(lesson):
    lesson.check_exercise(
        1,
        right=[
            "def fuse(rs): return sorted(dict.fromkeys(x for r in rs for x in r), key=lambda x: -sum(1 / (61 + r.index(x)) for r in rs if x in r))",
            "def fuse(rs):\n    p = {}\n    for r in rs:\n        for n, x in enumerate(r):\n            p[x] = p.get(x, 0) + 1 / (n + 61)\n    return sorted(p, key=p.get, reverse=True)",
        ],
        wrong=[
            "def fuse(rs): return list(dict.fromkeys(x for r in rs for x in r))",
            "def fuse(rs): return sorted(dict.fromkeys(x for r in rs for x in r), key=lambda x: -sum(x in r for r in rs))",
        ],
    )
    lesson.check_exercise(
        2,
        right=[
            "decoys = [boston.question] * 5",
            "decoys = [f'{name} asks the cost to change my Boston flight.' for name in 'ABCDE']",
        ],
        wrong=["decoys = ['Lunch on Friday?'] * 5", "decoys = [boston.question] * 9"],
    )
    lesson.check_exercise(
        3,
        right=[
            "def with_replies(emails, question, model):\n    hits = ck.retrieve(emails, question, model)\n    later = [[e for e in emails[emails.index(h) + 1 :] if e.thread == h.thread][:1] for h in hits]\n    return list(dict.fromkeys(hits + sum(later, [])))",
            "def with_replies(emails, question, model):\n    hits = ck.retrieve(emails, question, model)\n    return list({*hits, *(b for t in ck.by_thread(emails) for a, b in zip(t, t[1:]) if a in hits)})",
        ],
        wrong=[
            "def with_replies(emails, question, model): return ck.retrieve(emails, question, model)",
            "def with_replies(emails, question, model): return [e for e in emails if e.id == 'fare-25']",
        ],
    )


def test_cells(lesson, embedding_model):
    lesson.check_cells()
