from collections import Counter
from statistics import mean

import pytest

START = {"size": 20, "overlap": 0, "every": 4}


def fates(run):
    return Counter(verdict.fate for verdict in run.verdicts)


@pytest.fixture
def at(lesson):
    return lambda **settings: lesson.run(1, **START | settings)


def test_everything_truncates_most_and_leaves_a_few_stale(lesson):
    counts = fates(lesson["naive"])
    assert counts["truncated"] > counts.total() / 2 and 2 <= counts["stale"] < 15


def test_larger_windows_are_cheaper_lose_more_and_at_last_overflow(at):
    runs = [at(size=size) for size in (10, 40, 80)]
    assert runs[0].tokens > runs[1].tokens > runs[2].tokens
    assert runs[0].survival > runs[1].survival > runs[2].survival
    assert fates(runs[2])["truncated"] and not fates(runs[1])["truncated"]


def test_overlap_about_doubles_the_bill_and_buys_a_few_facts(at):
    def reach_the_notes(run):
        return sum(v.call is None or run.calls[v.call].step != "notes" for v in run.verdicts)

    none, half = at(), at(overlap=10)
    assert 1.7 < half.tokens / none.tokens < 2.5
    assert 0 < fates(half)["kept"] - fates(none)["kept"] < reach_the_notes(half) - reach_the_notes(none)


def test_summarizing_less_often_saves_tokens_until_the_fold_overflows(at):
    always, sometimes, rarely = at(every=1), at(), at(every=25)
    assert always.tokens > 1.8 * sometimes.tokens and sometimes.tokens > rarely.tokens
    assert not fates(sometimes)["truncated"] and fates(rarely)["truncated"]
    assert rarely.survival < sometimes.survival - 0.03


def test_side_by_side(lesson):
    _, truncate, rolling = lesson.slide(2, limit=8_000).runs.values()
    assert truncate.survival < rolling.survival and rolling.tokens > 10 * truncate.tokens

    def early(run):
        return mean(v.fate == "kept" for v in run.verdicts if run.scenario.position(v.fact) < 350)

    assert early(truncate) < 0.05 and early(rolling) > 0.25
    _, truncate, rolling = lesson.slide(2, limit=32_000).runs.values()
    assert truncate.survival > rolling.survival and truncate.tokens < rolling.tokens
    assert lesson.slide(2, limit=64_000).runs["everything"].survival == 1


def test_exercises(lesson):
    lesson.check_exercises(
        "def count_windows(count, size, overlap): return count // (size - overlap)",
        "broken = {'size': 4, 'every': 1}",
        "def latest_per_sender(emails, question, model): return list({e.sender: e for e in emails}.values())",
    )
