import re

import ctxkit as ck
from ctxkit.strategies.records import as_lines


def test_retrieval_misses_most_and_the_pipeline_finds_all(lesson):
    five, fifty = (ck.run(ck.retrieve, lesson["archive"], k=k, method="keywords") for k in (5, 50))
    score = lesson["run"].score
    assert score["services"] == 60 and five.score["found"] <= 5 and fifty.score["found"] < 30
    assert score["status right"] == score["found"] == 60
    assert lesson["listed"] - lesson["active"].keys() == {"Paywren", "Tillpoint", "Upcoming Backstop Drive"}
    assert 0.7 < fifty.calls[-1].tokens_in / fifty.limit <= 1
    assert ck.count_tokens("\n".join(as_lines(lesson["records"]))) > 5 * lesson["archive"].limit
    assert lesson["run"].tokens > 2_000 * five.tokens and not lesson["run"].calls[-1].unread


def test_the_steps_are_the_strategy_and_leave_no_gap(lesson):
    coverage, *report = lesson["run"].context
    assert coverage.counts == lesson["coverage"].counts and not coverage.gaps
    assert {line[1 : line.index("]")] for line in report} == lesson["listed"]


def test_no_grace_and_two_years_of_it_make_opposite_mistakes(lesson):
    stopped, paying = lesson["mistakes"].values()
    assert (stopped[0], paying[0]) == (1, 0) and (stopped[730], paying[730]) == (0, 3)
    assert not any(stopped[10:366] + paying[10:366])
    lesson.slide(2, grace=730)


def test_the_button_runs_the_job_and_lookalikes_take_over_as_it_grows(lesson):
    lab = lesson.slide(3, emails=20_000)
    lab.refresh()
    assert not lab.error.value and "Coverage of 20,000" in lab.body.children[1].value
    tokens = int(re.search(r"took ([\d,]+) tokens", lab.body.children[0].value)[1].replace(",", ""))
    small = lesson["run"].tokens
    assert 7.5 < (small + (tokens - small) * 72_000 / 12_000) / small < 8.5  # the line on to 80,000
    others = len(lesson["flagged"]) - len(lesson["archive_mail"]().subscription_ids)
    assert 10 * others > len(lesson["flagged"])


def test_a_million_emails(lesson):
    dollars = lesson["plan"].dollars
    assert dollars[0] > 0.8 * dollars.sum()


def test_exercises(lesson):
    lesson.check_exercises(
        "def retry(coverage, model): map_records(ck.windows(coverage.gaps, 1), BILLING, model, coverage)",
        "threshold = 0.25",
    )
