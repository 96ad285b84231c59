import re

import ctxkit as ck
from ctxkit.strategies.records import as_lines


def test_retrieval_misses_most_and_the_pipeline_finds_nine_tenths(lesson):
    five, fifty = (ck.run(ck.retrieve, lesson["archive"], k=k, method="keywords") for k in (5, 50))
    score = lesson["run"].score
    assert score["services"] == 60 and five.score["found"] <= 5 and fifty.score["found"] < 30
    assert 54 <= score["status right"] <= score["found"] < 60 and not score["listed wrongly"]
    missed = [r for r in lesson["records"] if r["service"] in lesson["active"].keys() - lesson["listed"]]
    assert missed and not any(
        r["price"] and r["renews"] and r["period"] and not r["lookalike"] for r in missed
    )
    assert 0.7 < fifty.calls[-1].tokens_in / fifty.limit <= 1
    assert ck.count_tokens("\n".join(as_lines(lesson["records"]))) > 5 * lesson["archive"].limit
    assert lesson["run"].tokens > 2_000 * five.tokens and not lesson["run"].calls[-1].unread


def test_the_steps_are_the_strategy_and_leave_no_gap(lesson):
    coverage, *report = lesson["run"].context
    assert coverage.counts == lesson["coverage"].counts and not coverage.gaps
    assert {line[1 : line.index("]")] for line in report} == lesson["listed"]


def test_no_grace_and_two_years_of_it_make_opposite_mistakes(lesson):
    none, usual, long = (
        [lesson["how_many"](said, not said, grace) for said in (False, True)] for grace in (0, 35, 730)
    )
    assert none[0] > usual[0] and long[1] > usual[1] == 0
    assert f"paying: {long[1]}." in lesson.slide(2, grace=730).body.children[0].value


def test_the_button_runs_the_job_and_lookalikes_take_over_as_it_grows(lesson):
    lab = lesson.slide(3, emails=20_000)
    lab.refresh()
    assert not lab.error.value and "Coverage of 20,000" in lab.body.children[1].value
    tokens = int(re.search(r"took ([\d,]+) tokens", lab.body.children[0].value)[1].replace(",", ""))
    small = lesson["run"].tokens
    assert 7.5 < (small + (tokens - small) * 72_000 / 12_000) / small < 8.5  # the line on to 80,000
    others = len(lesson["flagged"]) - len(lesson["samples"].archive_mail().subscription_ids)
    assert 10 * others > len(lesson["flagged"])


def test_a_million_emails(lesson):
    dollars = lesson["dollars"]
    assert dollars["map"] > 0.8 * sum(dollars.values())


def test_exercises(lesson):
    lesson.check_exercise(
        1,
        right=[
            "def retry(c, model, left=5):\n    if left and c.gaps:\n        ck.map_records(ck.windows(c.gaps, 1), ck.BILLING, model, c)\n        retry(c, model, left - 1)",
            "def retry(c, model): return [ck.map_records(ck.windows(c.gaps, 1), ck.BILLING, model, c) for _ in range(5)]",
        ],
        wrong=[
            "def retry(c, model): ck.map_records(ck.windows(c.gaps, 1), ck.BILLING, model, c)",
            "def retry(c, model):\n    while c.gaps:\n        ck.map_records(ck.windows(c.gaps, 1), ck.BILLING, model, c)",
        ],
    )
    lesson.check_exercise(
        2, right=["threshold = 0.9", "threshold = 0.85"], wrong=["threshold = 0.25", "threshold = 0.4"]
    )


def test_cells(lesson):
    lesson.check_cells()
